"""From a trial's measures to a likelihood ratio: logistic regression with quality measures, as in speaker verification.

The ratio sets "this candidate wrote it" against "someone else did", in natural logarithms.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.population.features import CHUNK
from analysis.population.scoring import Measures
from analysis.text.markup import Indices
from analysis.validation import Flags, Floats

KNEE = 0.06
"""Beyond this correlation, more says less and less."""
CHANCE_CORRELATION = 0.02
USUAL_REFERENCES = 12_000
NOVELTIES = ("kinship", "oddness", "leverage")
"""The measures that rise when a candidate's kind of writing lies outside the population."""
KINSHIP_MARGIN = 0.02
"""For each e-fold of rivals. Mock studies seldom have many with ample references, of whom some are always kin."""
INTERVAL = (0.05, 0.95)


class Trials(NamedTuple):
    """A sample of the plain trials that the calibration was fitted on, an item each."""

    conditions: Floats
    log_ratio: Floats
    is_same: Flags
    work: Indices


def conditions_of(measures: Measures) -> Floats:
    """What makes a trial easy or hard, whoever wrote the text: its length, the references' and the gap in genre."""
    words, known = np.log(measures.words / CHUNK), np.log(measures.reference_words / USUAL_REFERENCES)
    return np.stack([words, known, measures.genre_gap], axis=-1)


def qualities_of(measures: Measures) -> Floats:
    more = [measures.genre, measures.oddness, np.log1p(measures.rivals)]
    return np.concatenate([conditions_of(measures), np.stack(more, axis=-1)], axis=-1)


def design_matrix(measures: Measures, ranges: Floats) -> Floats:
    """The score's slope and its offset each depend on the qualities, which are kept within the `ranges` tried."""
    qualities, score = qualities_of(measures).clip(*ranges), np.arcsinh(measures.score / KNEE)[..., None]
    terms = np.concatenate([np.ones_like(score), qualities[..., :-1], qualities[..., :1] ** 2], axis=-1)
    rival = np.maximum(measures.rival - CHANCE_CORRELATION, 0)[..., None] / KNEE
    return np.concatenate([score * terms, terms, rival, qualities[..., -1:]], axis=-1)


def novelty_design(measures: Measures, ranges: Floats) -> Floats:
    qualities = qualities_of(measures).clip(*ranges)
    known, rivals = qualities[..., 1], qualities[..., -1]
    return np.stack([np.ones_like(known), known, known**2, rivals], axis=-1)


def beyond_limits(measures: Measures, ranges: Floats, limits: Floats) -> Flags:
    seen = np.stack([getattr(measures, name) for name in NOVELTIES], axis=-1)
    limit = novelty_design(measures, ranges) @ limits
    limit[..., 0] += KINSHIP_MARGIN * np.log(np.maximum(measures.rivals + 1, 2) / 2)
    # Kinship is 0 where there is no rival.
    return (seen > limit) & (seen != 0)


@dataclass(frozen=True)
class Calibration:
    ranges: Floats
    coefficients: Floats
    resamples: Floats
    """A row for each fit on a bootstrap sample of the authors."""
    bounds: Floats
    """The lowest and the highest log ratio that so many trials can support."""
    novelty_limits: Floats
    """A column for each of `NOVELTIES`: times `novelty_design`, what well-covered writers seldom exceed."""
    trials: Trials

    def log_ratios(self, measures: Measures) -> Floats:
        """Not yet within `bounds`."""
        return design_matrix(measures, self.ranges) @ self.coefficients

    def margins(self, measures: Measures) -> Floats:
        """What to add to the log ratios for the two ends of their interval, along a new first axis."""
        shifts = design_matrix(measures, self.ranges) @ (self.resamples - self.coefficients).T
        low, high = np.quantile(shifts, INTERVAL, axis=-1)
        return np.stack([np.minimum(low, 0), np.maximum(high, 0)])

    def is_novel(self, measures: Measures) -> Flags:
        """Along a new last axis, for each of `NOVELTIES`."""
        return beyond_limits(measures, self.ranges, self.novelty_limits)

    def trials_like(self, conditions: Floats, count: int) -> tuple[Trials, Trials]:
        """So many same-author trials, and as many with different authors, in the nearest conditions."""
        spread = self.trials.conditions.std(axis=0) + 1e-9
        distances = (((self.trials.conditions - conditions) / spread) ** 2).sum(axis=1)
        order = np.argsort(distances, kind="stable")
        same, different = (order[self.trials.is_same[order] == side][:count] for side in (True, False))
        return Trials(*(each[same] for each in self.trials)), Trials(*(each[different] for each in self.trials))
