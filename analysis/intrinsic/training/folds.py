"""Groups of authors with models that never saw them, and the texts that are spliced from their works."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from analysis.intrinsic.detector.background import SAMPLE_WORDS, TOPIC_AXES, Background
from analysis.intrinsic.detector.manner import Manner
from analysis.intrinsic.detector.span_features import SpanFeatures
from analysis.intrinsic.detector.token_features import PERSONS, TokenFeatures
from analysis.intrinsic.mlp import Floats
from analysis.intrinsic.training.splices import Splice, Work, choose_work, draw_join, draw_splice
from analysis.text.markup import Indices

FOLDS = 4
RENAMED_SHARE, REPLACING_SHARE, UNEVEN_SHARE = 0.3, 0.25, 0.6
SAME_SUBJECT_SHARE, SAME_GENRE_SHARE, NEAREST_WORKS = 0.35, 0.4, 3
OUT_OF_DOMAIN_WORDS, EXTRACT_WORDS, EXTRACTS_OF_WORK, EXTRACT_SAMPLE_WORDS = 180_000, 110, 110, 50
Drawn = tuple[SpanFeatures, Indices]
"""A text, and its foreign ranges in words."""


@dataclass(frozen=True)
class Fold:
    """Some authors, with a background that never saw them: so the networks learn on what they will meet in use."""

    works: list[Work]
    background: Background
    manner: Manner | None

    def insertions(self, words: int, sizes: Sequence[int], rng: np.random.Generator, own: bool = False) -> Drawn:
        """With `own`, they come from other works by the host's author."""
        host, words, guests = self._cast(words, own, rng)
        sizes = [min(size, _longest(guests)) for size in sizes]
        return self._read(draw_splice([host], words, sizes, rng, guests, rng.random() < REPLACING_SHARE), rng)

    def join(self, words: int, rng: np.random.Generator, own: bool = False) -> Drawn:
        """Two parts, of which the longer has so many words."""
        host, words, guests = self._cast(words, own, rng)
        size = min(round(words * rng.uniform(0.5, 1)) if rng.random() < UNEVEN_SHARE else words, _longest(guests))
        parts = [(host, words), (choose_work(guests, size, rng), size)]
        return self._read(draw_join(parts if rng.random() < 0.5 else parts[::-1], rng), rng)

    def _cast(self, words: int, own: bool, rng: np.random.Generator) -> tuple[Work, int, list[Work]]:
        """A host, the words that it can give, and its guests. Most are of its genre or nearest to it in subject."""
        authors = [work.author for work in self.works]
        hosts = [work for work in self.works if not own or authors.count(work.author) > 1]
        words = min(words, _longest(hosts))
        host, chance = choose_work(hosts, words, rng), rng.random()
        nearest = np.argsort(-self._subjects @ self._subjects[self.works.index(host)], kind="stable")
        guests = [self.works[n] for n in nearest if (authors[n] == host.author) == own and self.works[n] is not host]
        if chance < SAME_SUBJECT_SHARE:
            return host, words, guests[:NEAREST_WORKS]
        if chance < SAME_SUBJECT_SHARE + SAME_GENRE_SHARE:
            return host, words, [work for work in guests if work.genre == host.genre] or guests
        return host, words, guests

    def _read(self, splice: Splice, rng: np.random.Generator) -> Drawn:
        tokens = splice.tokens(renamed=rng.random() < RENAMED_SHARE)
        return SpanFeatures(tokens, self.background), np.array(splice.spans(), np.intp).reshape(-1, 2)

    @cached_property
    def _subjects(self) -> Floats:
        sums = np.array([self.background.vectors(work.tokens)[:, -TOPIC_AXES:].sum(axis=0) for work in self.works])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def _longest(works: Sequence[Work]) -> int:
    return max(int(work.offsets[-1]) for work in works)


def learn_background(works: Sequence[Work], sample_words: int = SAMPLE_WORDS) -> Background:
    return Background.learn([work.tokens for work in works], [work.author for work in works], sample_words)


def learn_manner(works: Sequence[Work]) -> Manner:
    return Manner.learn([work.tokens for work in works], [work.author for work in works])


def author_folds(works: Sequence[Work], rng: np.random.Generator) -> list[Fold]:
    authors, folds = rng.permutation(sorted({work.author for work in works})), []
    for names in np.array_split(authors, min(FOLDS, len(authors) // 2)):
        own, others = ([work for work in works if (work.author in names) == inside] for inside in (True, False))
        folds.append(Fold(own, learn_background(others), learn_manner(others)))
    return folds


def out_of_domain_fold(works: Sequence[Work]) -> Fold:
    """With no manner, and a background of short extracts from the most impersonal works, as Portuguese has.

    Networks that have never met a background of the wrong genre find nothing with one.
    """
    extracts: list[TokenFeatures] = []
    sources: set[str] = set()
    most_sources = len({work.author for work in works}) // 2
    for work in sorted(works, key=lambda work: work.tokens.cues[:, PERSONS].mean()):
        if len(extracts) * EXTRACT_WORDS >= OUT_OF_DOMAIN_WORDS or len(sources | {work.author}) > most_sources:
            break
        sources.add(work.author)
        edges = np.unique(np.searchsorted(work.offsets, np.arange(0, work.offsets[-1], EXTRACT_WORDS)))
        extracts += [work.tokens.cut(first, stop) for first, stop in pairwise(edges[:EXTRACTS_OF_WORK])]
    background = Background.learn(extracts, list(map(str, range(len(extracts)))), EXTRACT_SAMPLE_WORDS)
    return Fold([work for work in works if work.author not in sources], background, None)
