"""λG of sentences: by all the references for the texts in question, and by folds for the trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.attribution.lambdag.kneser_ney import NgramIndex, Query
from analysis.attribution.lambdag.masking import MaskedText, Masker
from analysis.attribution.sampling import LONGEST_TRIAL, fair_shares, longest_trial, parts_of_author, spread_sample
from analysis.method import Progress
from analysis.text.document import Document
from analysis.text.markup import Indices
from analysis.validation import Flags, Floats, assign_folds

WORDS_OF_AUTHOR, WORDS_OF_IMPOSTORS = 100_000, 500_000
FOLDS = 4
TRIAL_REPETITIONS = 4
"""Fewer than for the text, which only makes the trials a little noisier than the answer."""
PARTS_TRIED, IMPOSTOR_WORKS_TRIED = 12, 40
"""At most so many of each candidate, and about so many in all."""


class HeldOutPart(NamedTuple):
    number: int
    author: int
    sizes: Indices
    """The words in each sentence."""
    scores: Floats
    """A row a sentence, and a column a candidate."""


@dataclass(frozen=True)
class References:
    """The sentences of the candidates, who come first, and of the impostors."""

    texts: list[MaskedText]
    candidates: int
    sizes: Indices
    part: Indices
    """Of each sentence."""
    author_of_part: Indices
    checked: Flags
    """For each candidate: whether the parts are whole works."""

    @property
    def authors(self) -> int:
        return int(self.author_of_part[-1]) + 1

    @property
    def words_of_part(self) -> Indices:
        return np.bincount(self.part, self.sizes).astype(np.intp)

    @property
    def longest(self) -> int:
        own = self.author_of_part < self.candidates
        return longest_trial(self.author_of_part[own], self.words_of_part[own])


def mask_references(
    masker: Masker, groups: Mapping[str, Sequence[Document]], impostors: Sequence[Sequence[Document]]
) -> References:
    texts, parts, authors, checked = [], [], list[int](), []
    for author, works in enumerate([*groups.values(), *impostors]):
        budget = WORDS_OF_AUTHOR if author < len(groups) else min(WORDS_OF_AUTHOR, WORDS_OF_IMPOSTORS // len(impostors))
        shares = fair_shares([len(work.markup.counted) for work in works], max(budget, len(works)))
        own = [masker.mask(w.markup, spread_sample(w.markup, n)) for w, n in zip(works, shares.tolist(), strict=True)]
        if author < len(groups):
            part, whole = parts_of_author([text.own.sizes for text in own])
            checked.append(whole)
        else:
            part = np.repeat(np.arange(len(own)), [len(text.lengths) for text in own])
        texts += own
        parts.append(part + len(authors))
        authors += [author] * (part.max() + 1)
    sizes = np.concatenate([text.own.sizes for text in texts])
    return References(texts, len(groups), sizes, np.concatenate(parts), np.array(authors), np.array(checked))


def lambda_g(query: Query, known: Indices, others: Indices, repetitions: int, random: np.random.Generator) -> Floats:
    """For each sentence, log10 P(by the known sentences) − the mean log10 P(by as many drawn from the others).

    Where the others are the fewer, it is the known sentences that are drawn: the larger model would win by size alone.
    """
    size = min(len(known), len(others))

    def mean(sentences: Indices) -> Floats:
        draws = repetitions if len(sentences) > size else 1
        samples = (np.sort(random.choice(sentences, size, replace=False)) for _draw in range(draws))
        return np.sum([query.log_probabilities(sample) for sample in samples], axis=0) / draws

    return mean(known) - mean(others)


class GrammarModels:
    def __init__(self, references: References, texts: Sequence[MaskedText], order: int, seed: int) -> None:
        self._references, self._texts, self._seed = references, texts, seed
        everything = [*references.texts, *texts]
        symbols = np.concatenate([text.symbols for text in everything])
        self._index = NgramIndex(symbols, np.concatenate([text.lengths for text in everything]), order)
        self._author = references.author_of_part[references.part]

    def _scores(self, asked: Indices, known: Flags, pool: Flags, repetitions: int, progress: Progress) -> Floats:
        query, columns, count = Query(self._index, asked), [], self._references.candidates
        for candidate in range(count):
            progress(candidate / count)
            own, random = self._author == candidate, np.random.default_rng([self._seed, candidate])
            columns.append(
                lambda_g(query, np.flatnonzero(known & own), np.flatnonzero(pool & ~own), repetitions, random)
            )
        return np.column_stack(columns)

    def of_texts(self, repetitions: int, progress: Progress) -> list[Floats]:
        """For each text: a row a sentence, and a column a candidate."""
        everything = np.ones(len(self._author), bool)
        asked = np.arange(len(self._author), len(self._index.lengths))
        scores = self._scores(asked, everything, everything, repetitions, progress)
        return np.split(scores, np.cumsum([len(text.lengths) for text in self._texts])[:-1])

    def held_out(self, progress: Progress) -> tuple[list[HeldOutPart], list[HeldOutPart]]:
        """The candidates' parts, by models that lack them; and anyone's parts, by models that lack their author.

        Each fold strikes some authors off the reference population. With only two authors none can be spared.
        """
        references, random = self._references, np.random.default_rng(self._seed)
        author, words = references.author_of_part, references.words_of_part
        by_size = np.lexsort((-words, author))
        place = np.argsort(by_size) - np.searchsorted(author, author)
        is_candidate = author < references.candidates
        fold = np.where(is_candidate, assign_folds(author, FOLDS, by_size), -1)
        impostors = random.permutation(np.arange(references.candidates, references.authors))[:IMPOSTOR_WORKS_TRIED]
        of_impostor = np.isin(author, impostors) & (place * len(impostors) < IMPOSTOR_WORKS_TRIED)
        tried = np.where(is_candidate, place < PARTS_TRIED, of_impostor)
        sentences = [np.flatnonzero(references.part == part) for part in range(len(author))]
        openings = [own[: np.searchsorted(np.cumsum(references.sizes[own]), LONGEST_TRIAL) + 1] for own in sentences]

        def scored(chosen: Flags, known: Flags, pool: Flags, stage: int) -> list[HeldOutPart]:
            """The flags are the parts'."""
            if not (parts := np.flatnonzero(chosen & tried).tolist()):
                return []
            asked, staged = np.concatenate([openings[part] for part in parts]), partial(_stage, progress, stage)
            scores = self._scores(asked, known[references.part], pool[references.part], TRIAL_REPETITIONS, staged)
            return [
                HeldOutPart(
                    part, author[part], references.sizes[openings[part]], scores[references.part[asked] == part]
                )
                for part in parts
            ]

        own, strangers = [], []
        for number in range(FOLDS):
            known, struck = fold != number, author % FOLDS == number
            own += scored(~known, known, known, 2 * number)
            if references.authors > 2:
                # A lone candidate is a stranger to nobody.
                strange = struck & ~(is_candidate & (references.candidates == 1))
                strangers += scored(strange, known, known & ~struck, 2 * number + 1)
        return own, strangers


def _stage(progress: Progress, stage: int, share: float) -> None:
    progress((stage + share) / (2 * FOLDS))
