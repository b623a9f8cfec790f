"""Each author's books, cut so that all authors have the same number of words."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence

import numpy as np

from analysis.messages import InputError, _
from analysis.method import Progress, Study, ignore_progress
from analysis.networks.building import LemmaEncoder, LemmaStream, join
from analysis.networks.consistency.settings import LEAST_TOKENS, ConsistencyParameters
from analysis.networks.downloads import graph_file
from analysis.networks.neighbours import Corpus
from analysis.result import Result
from analysis.text.document import Document


def equal_samples(
    groups: Mapping[str, Sequence[Document]], settings: ConsistencyParameters, progress: Progress = ignore_progress
) -> Corpus:
    """`settings.tokens` words of each author, or as many as the smallest has."""
    encoder = LemmaEncoder(next(iter(groups.values()))[0].markup.language, settings)
    _refuse_copies(groups)
    books: dict[str, list[LemmaStream]] = {}
    for author, documents in groups.items():
        books[author] = [encoder.encode(document) for document in documents]
        progress(len(books) / len(groups))
        if length_of(books[author]) < LEAST_TOKENS:
            raise InputError(_("The texts of “{author}” have too few words beyond the stop list.", author=author))
    size = min(map(length_of, books.values()))
    size = min(size, settings.tokens or size)
    return Corpus(encoder, {author: _cut(streams, size) for author, streams in books.items()}, settings)


def author_graph_files(study: Study, settings: ConsistencyParameters, result: Result, suffix: str) -> bytes:
    """A zip of the networks that were compared. The shared words carry their indices."""
    corpus, file = equal_samples(study.groups, settings), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, (author, streams) in enumerate(corpus.panels.items(), 1):
            network, name = join(streams, corpus.encoder, settings, directed=False), re.sub(r"\W+", "-", author)
            archive.writestr(f"{place}-{name[:60]}.{suffix}", graph_file(network, suffix, result.summary["words"]))
    return file.getvalue()


def length_of(streams: Sequence[LemmaStream]) -> int:
    return sum(len(stream.nodes) for stream in streams)


def _cut(books: Sequence[LemmaStream], size: int) -> list[LemmaStream]:
    """The same share of every book, from its middle, away from prefaces and indexes."""
    books = sorted(books, key=lambda book: (len(book.nodes), book.document.title))
    lengths = np.array([len(book.nodes) for book in books])
    taken = np.diff(np.cumsum(lengths) * size // lengths.sum(), prepend=0)
    starts = (lengths - taken) // 2
    return [book.part(start, start + count) for book, start, count in zip(books, starts, taken, strict=True) if count]


def _refuse_copies(groups: Mapping[str, Sequence[Document]]) -> None:
    """A text given twice would pass for agreement."""
    seen: dict[str, Document] = {}
    for documents in groups.values():
        for document in documents:
            if document.markup.text in seen:
                first = seen[document.markup.text].title
                raise InputError(
                    _("“{first}” and “{second}” are the same text. Leave one out.", first=first, second=document.title)
                )
            seen[document.markup.text] = document
