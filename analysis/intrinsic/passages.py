"""What every method here finds, and PAN's measures of how well."""

from collections.abc import Sequence
from math import log2
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.messages import _
from analysis.parameters import Option
from analysis.text.markup import Indices, Markup

Range = tuple[int, int]
ALARM_RATES = {"strict": 0.02, "usual": 0.05, "keen": 0.2}
"""The share of texts by one hand that each sensitivity aims to flag, whatever their length."""
Sensitivity = Annotated[
    str,
    Option(
        _("Sensitivity"),
        _("A keener search misses less, and raises more false alarms."),
        choices={"strict": _("Strict"), "usual": _("Usual"), "keen": _("Keen")},
        prominent=True,
    ),
]


class Passage(NamedTuple):
    """Its range is in counted words."""

    start: int
    end: int
    score: float

    def words(self, markup: Markup) -> Range:
        """Its range among all the text's words."""
        return int(markup.counted[self.start]), int(markup.counted[self.end - 1]) + 1

    def characters(self, markup: Markup) -> Range:
        return markup.characters(*self.words(markup))


class Finding(NamedTuple):
    passages: list[Passage]
    offsets: Indices
    """In counted words, from 0 to their number."""
    curve: NDArray[np.float64]
    """How foreign the text looks between each of `offsets` and the next."""
    threshold: float
    scale: tuple[float, float] | None = None
    """The range to draw, if the curve has natural bounds."""
    changes: Sequence[Passage] = ()
    """Passages that break with their surroundings, but keep the text's manner."""
    seam: int | None = None
    """The counted word at which the text divides, if one of `passages` is about as large as the rest."""


def merged(ranges: Sequence[Range]) -> list[Range]:
    """In order, and joined where they touch or overlap."""
    joined: list[Range] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            start, earlier_end = joined.pop()
            end = max(end, earlier_end)
        joined.append((start, end))
    return joined


class Scores(NamedTuple):
    precision: float
    recall: float
    granularity: float
    plagdet: float
    character_precision: float
    character_recall: float
    character_f1: float
    false_alarms: float | None
    """The share of clean texts with anything flagged."""


def score(texts: Sequence[tuple[Sequence[Range], Sequence[Range]]]) -> Scores:
    """Score the true and the flagged ranges of each text, as the PAN competitions do (Potthast et al. 2010).

    Recall is the mean share of a true range that is flagged, and precision the mean share of a flagged range that
    is true. Granularity is the mean number of flagged ranges in a true range that has any, and
    plagdet = F1 / log2(1 + granularity). The character measures pool all characters instead.

    >>> score([([(0, 100)], [(0, 25), (25, 50)])])[:3]
    (1.0, 0.5, 2.0)
    """
    recalls, precisions, pieces, alarms = [], [], [], []
    hit = true_size = flagged_size = 0
    for true, flagged in texts:
        all_true, all_flagged = merged(true), merged(flagged)
        recalls += [sum(_overlaps(case, all_flagged)) / (case[1] - case[0]) for case in true]
        precisions += [sum(_overlaps(found, all_true)) / (found[1] - found[0]) for found in flagged]
        pieces += [count for case in true if (count := len(_overlaps(case, flagged)))]
        alarms += [] if true else [bool(flagged)]
        hit += sum(sum(_overlaps(case, all_flagged)) for case in all_true)
        true_size += sum(end - start for start, end in all_true)
        flagged_size += sum(end - start for start, end in all_flagged)
    perfect = float(not recalls and not precisions)
    precision, recall, granularity = _mean(precisions, perfect), _mean(recalls, perfect), _mean(pieces, 1)
    by_character = hit / max(flagged_size, 1), hit / max(true_size, 1)
    plagdet = f1(precision, recall) / log2(1 + granularity)
    false_alarms = _mean(alarms, 0) if alarms else None
    return Scores(precision, recall, granularity, plagdet, *by_character, f1(*by_character), false_alarms)


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _overlaps(one: Range, others: Sequence[Range]) -> list[int]:
    return [size for start, end in others if (size := min(end, one[1]) - max(start, one[0])) > 0]


def _mean(values: Sequence[float], if_none: float) -> float:
    return sum(values) / len(values) if values else float(if_none)
