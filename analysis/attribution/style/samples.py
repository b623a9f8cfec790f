"""The texts of a study as patterns. Each is read once, for the population's features and for the study's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from analysis.attribution.sampling import fair_shares, spread_sample
from analysis.method import Progress
from analysis.population.patterns import Occurrences, Patterns
from analysis.text.document import Document
from analysis.text.markup import Indices, Markup
from analysis.text.style_tokens import StyleVocabulary

MOST_WORDS_OF_AUTHOR = 150_000
MOST_WORDS = 2_400_000
MOST_WORDS_OF_IMPOSTOR = 24_000


@dataclass(frozen=True)
class Sample:
    document: Document
    patterns: Patterns
    occurrences: list[Occurrences]

    @classmethod
    def of(cls, document: Document, markup: Markup, vocabulary: StyleVocabulary, words: int | None = None) -> Self:
        """All of the markup, or so many of its words."""
        patterns = Patterns.of(markup, vocabulary, True if words is None else spread_sample(markup, words))
        return cls(document, patterns, list(patterns.occurrences()))

    @property
    def sizes(self) -> Indices:
        """The words in each sentence."""
        return self.patterns.own.sizes


def sample_works(
    groups: Mapping[str, Sequence[Document]], vocabulary: StyleVocabulary, budget: int, progress: Progress
) -> dict[str, list[Sample]]:
    """Up to `budget` words of each author, shared among the works."""
    samples = {}
    for number, (author, works) in enumerate(groups.items()):
        progress(number / len(groups))
        shares = fair_shares([len(work.markup.counted) for work in works], budget).tolist()
        pairs = zip(works, shares, strict=True)
        samples[author] = [Sample.of(work, work.markup, vocabulary, share) for work, share in pairs if share]
    return {author: own for author, own in samples.items() if own}
