"""Equation 16: a log-normal curve through the histogram of an index."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy.optimize import OptimizeWarning, curve_fit

from analysis.text.markup import Floats

LEAST_VALUES = 50
LEAST_BINS, MOST_BINS = 8, 80
OUTLIERS = 0.005
"""The share of the values at each end that lies outside the bins."""


class Fit(NamedTuple):
    parameters: Floats
    """The median x_c, σ and the amplitude A, which is about the bins' width times the share of positive values."""
    errors: Floats
    r_squared: float
    chi_squared: float
    """The squared residuals over the degrees of freedom, as curve-fitting programs report it."""
    centres: Floats
    shares: Floats

    @property
    def width(self) -> float:
        return float(self.centres[1] - self.centres[0])


def lognormal(x: Floats, median: float, sigma: float, amplitude: float) -> Floats:
    return amplitude / (np.sqrt(2 * np.pi) * sigma * x) * np.exp(-(np.log(x / median) ** 2) / (2 * sigma**2))


def fit_lognormal(values: Floats) -> Fit | None:
    """Least squares on the share of words in each bin; None if the positive values are too few or too alike."""
    positive = values[values > 0]
    if len(positive) < LEAST_VALUES:
        return None
    low, lower, upper, high = np.quantile(positive, [OUTLIERS, 0.25, 0.75, 1 - OUTLIERS])
    if upper - lower < 1e-9:
        return None
    # Bins start from zero, unless all values lie far from it, as those of (r + 1) / 2 do.
    low = low if low > high / 2 else 0
    freedman_diaconis = 2 * (upper - lower) / np.cbrt(len(positive))
    bins = int(np.clip((high - low) / freedman_diaconis, LEAST_BINS, MOST_BINS))
    counts, edges = np.histogram(positive, bins, (low, high))
    centres, shares = (edges[1:] + edges[:-1]) / 2, counts / len(values)
    guess = np.median(positive), np.log(positive).std(), edges[1] - edges[0]
    try:
        with warnings.catch_warnings(action="error", category=OptimizeWarning):
            parameters, covariance = curve_fit(lognormal, centres, shares, guess, bounds=(1e-12, np.inf))
    except (RuntimeError, OptimizeWarning):
        return None
    residual = float(((shares - lognormal(centres, *parameters)) ** 2).sum())
    r_squared = 1 - residual / max(shares.var() * bins, 1e-30)
    return Fit(parameters, np.sqrt(np.diag(covariance)), r_squared, residual / (bins - 3), centres, shares)
