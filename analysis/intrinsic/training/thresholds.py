"""The default detector's thresholds, set on fresh texts once its networks are trained."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.model import CALIBRATED_LENGTHS, OWN_RATES, Detector, Scored
from analysis.intrinsic.passages import ALARM_RATES
from analysis.intrinsic.training.folds import Fold

CLEAN_TEXTS = (600, 500, 600, 200, 40)
"""For each of `CALIBRATED_LENGTHS`."""
OWN_TEXTS = {(1000, 150, 400): 500, (5000, 200, 1000): 500}
"""By the text's words, and the least and the most words of its insertion."""


def _folds(folds: Sequence[Fold], texts: float, words: int, rng: np.random.Generator) -> list[Fold]:
    """One for each text, among those that have a work so long."""
    fit = [fold for fold in folds if any(work.offsets[-1] >= words for work in fold.works)] or folds
    return [fit[number] for number in rng.integers(len(fit), size=max(round(texts), 5))]


def fit_threshold_offsets(
    detector: Detector, folds: Sequence[Fold], scale: float, rng: np.random.Generator
) -> NDArray[np.float64]:
    """For each of `ALARM_RATES` and each length, the offset that leaves that share of clean texts with a report."""
    columns = []
    for words, texts in zip(CALIBRATED_LENGTHS, CLEAN_TEXTS, strict=True):
        needed = [
            _least_silent_offset(detector.score(fold.insertions(words, [], rng)[0], fold.manner))
            for fold in _folds(folds, texts * scale, words, rng)
        ]
        columns.append(np.quantile(needed, 1 - np.array(list(ALARM_RATES.values()))))
    # Long works are few, so their quantiles are unsure: a longer text never gets a smaller offset.
    return np.maximum.accumulate(np.column_stack(columns), axis=1)


def _least_silent_offset(scored: Scored) -> float:
    """By bisection, the least offset at which nothing stands out."""
    low, high = -4.0, 30.0
    while high - low > 0.05:
        middle = (low + high) / 2
        stands_out = scored.candidates.flagged(scored.candidates.curve(scored.scores - middle))
        low, high = (middle, high) if stands_out else (low, middle)
    return high


def fit_hand_thresholds(
    detector: Detector, folds: Sequence[Fold], scale: float, rng: np.random.Generator
) -> NDArray[np.float64]:
    """For each of `OWN_RATES`, the log odds of another hand that leave that share of an author's own insertions."""
    highest = []
    for (words, least, most), texts in OWN_TEXTS.items():
        for fold in _folds(folds, texts * scale, words, rng):
            features, ((start, end),) = fold.insertions(words, [int(rng.integers(least, most))], rng, own=True)
            scored = detector.score(features, fold.manner)
            found = [detector.passages(scored, sensitivity)[1] for sensitivity in OWN_RATES]
            odds = [[hand for at, hand in each.items() if at.start <= (start + end) / 2 < at.end] for each in found]
            highest.append([max(each, default=-np.inf) for each in odds])
    ranked = -np.sort(-np.array(highest), axis=0)
    return np.array([ranked[round(rate * len(ranked)), column] for column, rate in enumerate(OWN_RATES.values())])
