"""Each author's mean consistency (equation 20), whether two authors differ in it, and their tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.special import stdtr

from analysis.networks.arithmetic import ratio
from analysis.networks.building import LemmaStream
from analysis.text.markup import Floats, Indices

LEAST_BOOKS = 3
STRETCHES = 10


class Mean(NamedTuple):
    value: float
    error: float
    df: float
    """The degrees of freedom of `error`."""


def units_of(books: Sequence[LemmaStream]) -> list[Indices]:
    """What varies independently: an author's books, or stretches of them where the books are too few."""
    if len(books) >= LEAST_BOOKS:
        return [book.nodes for book in books]
    return np.array_split(np.concatenate([book.nodes for book in books]), STRETCHES)


def jackknife_mean(values: Sequence[Floats]) -> Mean:
    """The mean over all uses, with its error by the jackknife over units. Units of unequal size count for fewer."""
    sums, counts = np.array([(unit.sum(), len(unit)) for unit in values if len(unit)]).reshape(-1, 2).T
    if len(sums) < 2:
        return Mean(float(ratio(sums.sum(), counts.sum(), np.nan)), np.nan, np.nan)
    without = (sums.sum() - sums) / (counts.sum() - counts)
    effective = counts.sum() ** 2 / (counts**2).sum()  # Kish's effective sample size
    return Mean(sums.sum() / counts.sum(), np.sqrt((len(sums) - 1) * without.var()), max(effective - 1, 1))


def naive_mean(values: Sequence[Floats]) -> Mean:
    """The same mean as if every use of a word were independent, which understates the error."""
    uses = np.concatenate(values)
    if len(uses) < 2:
        return jackknife_mean(values)
    return Mean(uses.mean(), uses.std(ddof=1) / np.sqrt(len(uses)), len(uses) - 1)


def welch_p(means: Sequence[Mean]) -> Floats:
    """Two-sided p-values of Welch's test for every pair; NaN on the diagonal and where nothing varies."""
    value, error, df = np.array(means).T
    variance = np.add.outer(error**2, error**2)
    variance[variance < 1e-24] = np.nan
    pooled = variance**2 / np.add.outer(error**4 / df, error**4 / df)
    p = 2 * stdtr(pooled, -np.abs(np.subtract.outer(value, value)) / np.sqrt(variance))
    np.fill_diagonal(p, np.nan)
    return p


def author_tree(profiles: Floats) -> Floats:
    """UPGMA on the cosine distance between authors' class means; on their difference where one class is all."""
    has_direction = profiles.shape[1] > 1 and profiles.any(axis=1).all()
    return linkage(profiles, "average", "cosine" if has_direction else "euclidean").clip(min=0)
