"""Checks that texts are of a size whose complexity can be measured."""

from collections.abc import Sequence

from analysis.messages import InputError, _
from analysis.networks.building import LemmaEncoder, LemmaStream
from analysis.networks.complexity.settings import LEAST_WORDS, MOST_TEXTS, MOST_WORDS
from analysis.text.document import Document


def streams_of(documents: Sequence[Document], encoder: LemmaEncoder) -> list[LemmaStream]:
    if len(documents) > MOST_TEXTS:
        raise InputError(_("Choose at most {limit} texts.", limit=MOST_TEXTS))
    streams = [encoder.encode(document) for document in documents]
    for stream in streams:
        title = stream.document.title
        if len(set(stream.nodes.tolist())) < LEAST_WORDS:
            raise InputError(
                _(
                    "“{title}” is too short: it needs {least} different words beyond the stop list.",
                    title=title,
                    least=LEAST_WORDS,
                )
            )
        if len(stream.nodes) > MOST_WORDS:
            raise InputError(
                _(
                    "“{title}” has more than {limit} words beyond the stop list. Give a chapter of it.",
                    title=title,
                    limit=MOST_WORDS,
                )
            )
    return streams
