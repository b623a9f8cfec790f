"""The explored texts, sorted into the panels that stand side by side."""

from analysis.method import Study
from analysis.networks.building import LemmaEncoder, LemmaStream
from analysis.networks.explore.settings import ExploreParameters
from analysis.networks.neighbours import Corpus


def corpus_of(study: Study, settings: ExploreParameters) -> Corpus:
    """A text with no author has a panel of its own: nothing says that two unsigned texts are by one hand."""
    encoder = LemmaEncoder(study.texts[0].markup.language, settings)
    panels: dict[str, list[LemmaStream]] = {}
    for number, text in enumerate(study.texts, 1):
        if settings.side_by_side == "authors" and text.author:
            name = text.author
        else:
            name = f"{text.title} ({number})" if text.title in panels else text.title
        panels.setdefault(name, []).append(encoder.encode(text))
    return Corpus(encoder, panels, settings)
