"""What λG per word means in this study, from excerpts of works that the models had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.attribution.checks import Errors
from analysis.attribution.lambdag.scoring import HeldOutPart
from analysis.attribution.sampling import scores_between
from analysis.attribution.verdicts import LEAST_PROBABILITY
from analysis.text.markup import Indices
from analysis.validation import Floats

EXCERPTS_OF_PART = 8
OUTSIDERS_PASSING = 0.02
ENOUGH_STRANGERS, PROBABILITY_WITH_STRANGERS = 20, 0.6
"""With so many works of struck-off authors, their scores guard the threshold, and a lower probability will do."""
NEWTON_STEPS = 30


class Excerpts(NamedTuple):
    rates: Floats
    """λG per word: a row an excerpt, and a column a candidate."""
    author: Indices
    part: Indices

    @property
    def is_own(self) -> NDArray[np.bool_]:
        return self.author[:, None] == np.arange(self.rates.shape[1])


def excerpts_of(parts: Sequence[HeldOutPart], length: int) -> Excerpts | None:
    """They do not overlap."""
    found = []
    for part in parts:
        words = part.sizes.sum()
        if count := min(words // length, EXCERPTS_OF_PART):
            starts = np.linspace(0, words - length, count)
            scores = scores_between(part.scores, part.sizes, starts, starts + length)
            found.append((scores / length, np.full(count, part.author), np.full(count, part.number)))
    return Excerpts(*map(np.concatenate, zip(*found, strict=True))) if found else None


def fit_logistic(same: Floats, different: Floats, cases: int) -> tuple[float, float]:
    """The slope and intercept of the log odds, by Newton's method. Both sides weigh the same.

    The targets are smoothed as if there were `cases` trials a side (Platt 1999), so that the slope stays finite.
    """
    scores = np.concatenate([same, different])
    centre, scale = scores.mean(), max(scores.std(), 1e-9)
    rows = np.column_stack([(scores - centre) / scale, np.ones(len(scores))])
    sides = [len(same), len(different)]
    targets, weights = np.repeat([cases + 1, 1], sides) / (cases + 2), 1 / np.repeat(sides, sides)
    fitted = np.zeros(2)
    for _step in range(NEWTON_STEPS):
        chances = _logistic(rows @ fitted)
        curvature = (rows.T * weights * chances * (1 - chances)) @ rows + 1e-6 * np.eye(2)
        fitted += np.clip(np.linalg.solve(curvature, rows.T @ (weights * (targets - chances))), -1, 1)
    slope, intercept = fitted if fitted[0] > 0 else (0, 0)
    return slope / scale, intercept - slope * centre / scale


def _logistic(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    length: int
    own: Excerpts
    strangers: Excerpts | None
    """Their author was not in the reference population."""
    slope: float
    intercept: float
    cases: int
    threshold: float
    """The rate that a name takes. Infinite if the trials do not tell the authors apart."""

    def probabilities(self, rates: Floats) -> Floats:
        """Of each candidate against the reference population; scaled down if they add up to more than 1."""
        chances = (1 + self.cases * _logistic(self.slope * rates + self.intercept)) / (self.cases + 2)
        return chances / np.maximum(chances.sum(axis=-1, keepdims=True), 1)

    def names(self, rates: Floats) -> NDArray[np.bool_]:
        """Whether the best candidate is named: it takes being the only one above the threshold."""
        return np.sum(rates > self.threshold, axis=-1) == 1

    def errors(self, checked: NDArray[np.bool_]) -> Errors | None:
        """How often another candidate comes first, for the authors who have several works."""
        if len(checked) == 1 or not (rows := checked[self.own.author]).any():
            return None
        return Errors.of((self.own.rates.argmax(axis=1) != self.own.author)[rows], self.own.part[rows])

    def outsiders(self) -> Errors | None:
        if not self.strangers:
            return None
        # Any number below the threshold, which is never negative, strikes the true author off.
        return Errors.of(self.names(np.where(self.strangers.is_own, -1, self.strangers.rates)), self.strangers.part)


def calibrate(own_parts: Sequence[HeldOutPart], strange_parts: Sequence[HeldOutPart], length: int) -> Calibration:
    own, strangers = excerpts_of(own_parts, length), excerpts_of(strange_parts, length)
    assert own, "The length is one that every candidate's parts reach."
    same, others = own.rates[own.is_own], strangers or own
    different = others.rates[~others.is_own]
    slope, intercept = fit_logistic(same, different, len(same)) if len(different) else (0, 0)
    threshold, least = 0.0, LEAST_PROBABILITY
    if strangers:
        best = np.where(strangers.is_own, -np.inf, strangers.rates).max(axis=1)
        threshold = max(np.quantile(best, 1 - OUTSIDERS_PASSING, method="higher"), 0)
        least = PROBABILITY_WITH_STRANGERS if len(np.unique(strangers.part)) >= ENOUGH_STRANGERS else least
    threshold = max(threshold, (np.log(least / (1 - least)) - intercept) / slope) if slope else np.inf
    return Calibration(length, own, strangers, slope, intercept, len(same), float(threshold))
