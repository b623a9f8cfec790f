"""What the package's entry points and the modules behind them both need."""

from typing import NamedTuple

from analysis.text.tagset import Code, Upos


class Parse(NamedTuple):
    lemma: str
    code: Code
    upos: Upos
    feats: str
    probability: float


def installed_pipelines() -> list[str]:
    """The names of the trained spaCy pipelines that are installed as packages."""
    from importlib.metadata import entry_points

    return sorted(entry_points(group="spacy_models").names)
