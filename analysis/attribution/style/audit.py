"""The references on trial: each work is held out and verified, and each author's works are tested for a split."""

from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from analysis.attribution.sampling import folds_of_parts
from analysis.attribution.style.verdict import Evidence
from analysis.attribution.style.verification import Unit, Verifier
from analysis.attribution.verdicts import standard_length
from analysis.population.calibration import NOVELTIES
from analysis.population.scoring import Residuals
from analysis.text.markup import Indices
from analysis.validation import Flags, splits

SUSPECT = np.log(1 / 5)
"""A work, or a group of works, is in doubt if its log ratio for its own author is lower."""
SHORTEST_EXCERPT = 250


class Split(NamedTuple):
    """An author's works fall into two groups, each of which speaks against the other."""

    author: int
    first: Flags
    second: Flags


@dataclass(frozen=True)
class Trial:
    """A unit, or an excerpt of it, weighed without it."""

    unit: Unit
    evidence: Evidence

    @property
    def is_suspect(self) -> bool:
        own = self.unit.author
        is_unlike = self.evidence.is_covered and self.evidence.unbounded[own] < SUSPECT
        return bool(is_unlike or self.evidence.author not in (own, None))


class Audit:
    """By the population's evidence alone. An author's only work cannot be tried."""

    def __init__(self, verifier: Verifier, closed: bool) -> None:
        self._verifier, self._closed, author = verifier, closed, verifier.author
        self.is_checked = np.bincount(author)[: verifier.candidates] > 1
        tried = np.isin(author, np.flatnonzero(self.is_checked))
        self._words, self._fold = verifier.scorer.works.projection.words, np.full(len(author), -1)
        if tried.any():
            self._fold[tried] = folds_of_parts(author[tried], self._words[tried])
        self.works = self._hold_out(verifier.scorer.works[tried], np.flatnonzero(tried))
        self.splits = [split for number in np.flatnonzero(self.is_checked).tolist() if (split := self._split(number))]
        self._excerpts = cache(self._try_excerpts)

    def units(self, chosen: Flags) -> list[Unit]:
        return list(compress(self._verifier.units, chosen))

    def excerpts(self, words: int) -> tuple[int, list[Trial]]:
        """The length, about the text's if half of the works allow it, and a trial from the middle of each."""
        longest = int(np.median(self._words[self._fold >= 0])) if self.works else 0
        length = standard_length(max(words, SHORTEST_EXCERPT), longest)
        return length, self._excerpts(length) if self.works else []

    def _try_excerpts(self, length: int) -> list[Trial]:
        verifier, units = self._verifier, np.flatnonzero((self._fold >= 0) & (self._words >= length))
        starts = (self._words[units] - length) // 2
        hits = [verifier.units[unit].hits.between(at, at + length) for unit, at in zip(units, starts, strict=True)]
        return self._hold_out(verifier.scorer.residuals(verifier.project(hits)), units)

    def _hold_out(self, texts: Residuals, units: Indices) -> list[Trial]:
        verifier, trials = self._verifier, {}
        for train, test in splits(self._fold):
            if (rows := test[units]).any():
                ratios = verifier.ratios(verifier.scorer, texts[rows], train)
                for row, unit in enumerate(units[rows]):
                    evidence = verifier.evidence(ratios.log_ratios[row], ratios.row(row), self._closed)
                    trials[unit] = Trial(verifier.units[unit], evidence)
        return [trials[unit] for unit in sorted(trials)]

    def _split(self, author: int) -> Split | None:
        """Works by a namesake vouch for one another when held out singly. Spectral bisection parts them."""
        verifier, own = self._verifier, self._verifier.author == author
        correlations = verifier.scorer.work_correlations(verifier.scorer.works[own])[:, own]
        np.fill_diagonal(correlations, 0)
        np.fill_diagonal(correlations, correlations.max(axis=1))
        centring = np.eye(own.sum()) - 1 / own.sum()
        axis, first = np.linalg.eigh(centring @ correlations @ centring + 1e-6 * centring)[1][:, -1], own.copy()
        first[own] = axis * np.sign(axis[0]) > 0
        groups = first, own & ~first
        if not all(group.any() for group in groups):
            return None
        across = [verifier.ratios(verifier.scorer, verifier.scorer.works[g], ~g, np.array([author])) for g in groups]
        if any(each.is_novel[..., NOVELTIES.index("kinship")].all() for each in across):
            return None  # A rival is so like the author as to explain the works away.
        return Split(author, *groups) if np.mean([each.log_ratios.mean() for each in across]) < SUSPECT else None
