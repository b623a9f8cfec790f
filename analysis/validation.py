"""Cross-validation with whole works held out, and the probabilities and counts that come of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.method import Progress, ignore_progress
from analysis.text.markup import Flags, Floats, Indices


def assign_folds(classes: Indices, folds: int, order: Indices, groups: Indices | None = None) -> Indices:
    """Each row's fold, by greedy stratified group k-fold. Without `groups`, numbered from 0, each row is its own.

    The groups are dealt in `order`, and each joins the fold that has the least of its classes so far.

    >>> assign_folds(np.array([0, 0, 1, 1]), 2, np.arange(4)).tolist()
    [0, 1, 0, 1]
    """
    groups = np.arange(len(classes)) if groups is None else groups
    holdings = np.zeros((len(order), classes.max() + 1))
    np.add.at(holdings, (groups, classes), 1)
    held, fold = np.zeros((min(folds, len(order)), holdings.shape[1])), np.zeros(len(order), np.intp)
    for group in order:
        fold[group] = np.argmin(held @ holdings[group] + held.sum(axis=1) / (2 * len(classes)))
        held[fold[group]] += holdings[group]
    return fold[groups]


def splits(fold: Indices, progress: Progress = ignore_progress) -> Iterator[tuple[Flags, Flags]]:
    """For each fold in turn, the rows to train on and the rows to test. A row of fold -1 is never tested."""
    for number in range(fold.max() + 1):
        progress(number / (fold.max() + 1))
        yield fold != number, fold == number


def smoothed_softmax(scores: Floats, smoothing: float) -> Floats:
    """Softmax along the last axis, with the share `smoothing` spread evenly: a finite check never proves certainty.

    >>> smoothed_softmax(np.log([3.0, 1.0]), 0.2).round(2).tolist()
    [0.7, 0.3]
    """
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return (1 - smoothing) * odds / odds.sum(axis=-1, keepdims=True) + smoothing / scores.shape[-1]


def confusion_matrix(true: Indices, predicted: Indices, classes: int, weights: Floats | None = None) -> NDArray[Any]:
    """A row a true class and a column a predicted one. scikit-learn's takes two seconds to import."""
    return np.bincount(true * classes + predicted, weights, classes**2).reshape(classes, classes)


def balanced_accuracy(confusion: NDArray[Any]) -> float:
    """The mean recall of the classes that were tested."""
    sizes = confusion.sum(axis=1)
    return float(np.mean(confusion.diagonal()[sizes > 0] / sizes[sizes > 0]))
