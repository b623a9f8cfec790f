"""Arithmetic that may be undefined, and its results as the cells of a table."""

import math
from typing import SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from analysis.text.markup import Floats


def ratio(above: ArrayLike, below: ArrayLike, otherwise: float = 0.0) -> Floats:
    """`above / below`, or `otherwise` where `below` is zero."""
    is_zero = np.equal(below, 0)
    return np.where(is_zero, otherwise, np.divide(above, np.add(below, is_zero)))


def mean_and_deviation(values: Floats) -> tuple[Floats, Floats]:
    """Of each column's finite values; NaN, with no warning, where it has none."""
    known = np.isfinite(values)
    count = known.sum(axis=0)
    mean = ratio(np.where(known, values, 0).sum(axis=0), count, np.nan)
    return mean, np.sqrt(ratio((np.where(known, values - mean, 0) ** 2).sum(axis=0), count, np.nan))


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r; NaN for fewer than three points, or where either side does not vary beyond rounding."""
    if len(x) < 3 or is_constant(x) or is_constant(y):
        return math.nan
    return float(np.corrcoef(x, y)[0, 1])


def is_constant(values: Floats) -> bool:
    return bool(np.ptp(values) <= 1e-12 * np.abs(values).max())


def number(value: SupportsFloat) -> int | float | None:
    """A plain number, or an empty cell for one that is undefined."""
    if isinstance(value, int):
        return value
    return float(value) if math.isfinite(value) else None
