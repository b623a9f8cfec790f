"""Penalised linear discriminant analysis by optimal scoring (Hastie, Buja and Tibshirani 1995), in its dual form.

Ridge regression onto the levels' indicators gives each text a score for each. Held-out scores follow from one
eigendecomposition in closed form; plain LDA on them gives the probabilities, and their balanced log-loss picks the
penalty and the blocks' weights. Being linear, the log-odds split exactly into each feature's contribution.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from analysis.networks.arithmetic import mean_and_deviation, ratio
from analysis.networks.complexity.versions import family_folds
from analysis.text.markup import Floats, Indices
from analysis.validation import smoothed_softmax

PENALTIES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
INNER_FOLDS = 10
MAX_Z_SCORE = 4
"""No single odd value may decide a grade."""
MIN_DOCUMENT_FREQUENCY = 0.05
"""A pattern or word counts if this share of the training texts has it."""
LOG_OFFSET = 0.1
"""This share of a measure's mean is added before the logarithm, since a measure may be 0."""
COVARIANCE_SHRINKAGE = 1e-3
_INTERCEPT = 10.0
"""Added to the Gram matrix: a constant feature that is hardly penalised."""


class Block(NamedTuple):
    columns: Indices
    is_rates: bool = False


@dataclass(frozen=True, eq=False)
class Scaler:
    """Standardised logarithms of measures, or centred square roots of rates, as learnt from the training texts."""

    columns: Indices
    offset: Floats | None
    centre: Floats
    deviation: Floats

    @classmethod
    def fit(cls, values: Floats, block: Block) -> Self:
        own = values[:, block.columns]
        if block.is_rates:
            kept = (own > 0).mean(axis=0) >= MIN_DOCUMENT_FREQUENCY
            return cls(block.columns[kept], None, np.sqrt(own[:, kept]).mean(axis=0), np.ones(kept.sum()))
        offset = LOG_OFFSET * mean_and_deviation(own)[0] + 1e-12
        centre, deviation = mean_and_deviation(np.log(own + offset))
        kept = deviation > 1e-9
        return cls(block.columns[kept], offset[kept], centre[kept], deviation[kept])

    def __call__(self, values: Floats) -> Floats:
        own = values[:, self.columns]
        if self.offset is None:
            return np.sqrt(own) - self.centre
        standard = (np.log(own + self.offset) - self.centre) / self.deviation
        return np.where(np.isnan(standard), 0, standard).clip(-MAX_Z_SCORE, MAX_Z_SCORE)


class TrainingSet:
    """Graded texts, scaled once for all the models that are trained on them."""

    def __init__(
        self, values: Floats, levels: Indices, families: Indices, blocks: Mapping[str, Block], seed: int
    ) -> None:
        self.levels = levels
        self.scalers = {name: Scaler.fit(values, block) for name, block in blocks.items()}
        self.scaled = {name: scaler(values) for name, scaler in self.scalers.items()}
        self.grams = {name: rows @ rows.T for name, rows in self.scaled.items()}
        fold = family_folds(families, levels, INNER_FOLDS, seed)
        self.folds = [np.flatnonzero(fold == each) for each in np.unique(fold)]

    def fit(self, mixes: Sequence[Mapping[str, float]]) -> "RidgeDiscriminant":
        """A grid search over the penalties and the `mixes`, each of which gives blocks their shares of the variance."""
        size = len(self.levels)
        targets = np.eye(self.levels.max() + 1)[self.levels]
        targets -= targets.mean(axis=0)
        best = None
        for mix in mixes:
            factors = {name: float(ratio(share * size, self.grams[name].trace())) for name, share in mix.items()}
            gram = sum(factor * self.grams[name] for name, factor in factors.items())
            eigenvalues, axes = np.linalg.eigh(gram + _INTERCEPT)
            for penalty in PENALTIES:
                shrunk = axes / (eigenvalues + penalty)
                duals, held_out = shrunk @ (axes.T @ targets), targets.copy()
                for fold in self.folds:
                    held_out[fold] -= np.linalg.solve(shrunk[fold] @ axes[fold].T, duals[fold])
                slopes, intercepts = _fit_lda(held_out, self.levels)
                own = _probabilities(held_out @ slopes + intercepts, size)[np.arange(size), self.levels]
                loss = -(np.log(own) / np.bincount(self.levels)[self.levels]).sum()
                if best is None or loss < best[0]:
                    best = loss, factors, duals @ slopes, intercepts
        assert best
        _loss, factors, duals, intercepts = best
        weights = {name: factor * self.scaled[name].T @ duals for name, factor in factors.items()}
        return RidgeDiscriminant(self.scalers, weights, intercepts + _INTERCEPT * duals.sum(axis=0), size)


@dataclass(frozen=True, eq=False)
class RidgeDiscriminant:
    scalers: Mapping[str, Scaler]
    weights: Mapping[str, Floats]
    """For each block in use: its scaled columns × levels."""
    intercepts: Floats
    trained_on: int

    def probabilities(self, values: Floats) -> Floats:
        """Texts × levels, all levels being taken as equally likely beforehand."""
        scores = sum((self.scalers[name](values) @ weights for name, weights in self.weights.items()), self.intercepts)
        return _probabilities(scores, self.trained_on)

    def contributions(self, row: Floats, level: int, rival: int) -> Floats:
        """Each feature's share in the log-odds of a level against its rival, for one text against the average one."""
        parts = np.zeros(len(row))
        for name, weights in self.weights.items():
            scaler = self.scalers[name]
            parts[scaler.columns] += scaler(row[None])[0] * (weights[:, level] - weights[:, rival])
        return parts


def _fit_lda(scores: Floats, levels: Indices) -> tuple[Floats, Floats]:
    """The slopes and intercepts of the log-likelihoods, if the levels' scores are normal with one covariance."""
    members = np.eye(scores.shape[1])[levels]
    means = ratio(members.T @ scores, members.sum(axis=0)[:, None])
    if (means - means.mean(axis=0)).trace() <= 0:
        # Held-out scores that point the wrong way are an artefact of holding out, not knowledge.
        return np.zeros_like(means), np.zeros(len(means))
    residuals = scores - means[levels]
    ridge = (COVARIANCE_SHRINKAGE * scores.var() + 1e-15) * np.eye(len(means))
    slopes = np.linalg.solve(residuals.T @ residuals / len(scores) + ridge, means.T)
    return slopes, -np.einsum("ij,ji->i", means, slopes) / 2


def _probabilities(scores: Floats, trained_on: int) -> Floats:
    """Laplace smoothing: one imagined text of each level."""
    return smoothed_softmax(scores, scores.shape[1] / (trained_on + scores.shape[1])).astype(float)


def canonical_variates(scaled: Floats, levels: Indices, shrinkage: float = 0.1) -> Floats:
    """Fisher's first two discriminants. Two levels have only one: the second axis is then the widest that is left."""
    means = np.array([scaled[levels == level].mean(axis=0) for level in range(levels.max() + 1)])
    within = scaled - means[levels]
    eigenvalues, axes = np.linalg.eigh(within.T @ within / len(scaled) + shrinkage * np.eye(scaled.shape[1]))
    whitening = axes / np.sqrt(eigenvalues)
    centred = scaled - scaled.mean(axis=0)
    between = (means - scaled.mean(axis=0)) * np.sqrt(np.bincount(levels))[:, None]
    plane = centred @ whitening @ np.linalg.svd(between @ whitening, full_matrices=False)[2][:2].T
    if len(means) == 2:
        rest = centred - np.outer(plane[:, 0], ratio(plane[:, 0] @ centred, plane[:, 0] @ plane[:, 0]))
        plane[:, 1] = np.linalg.svd(rest, full_matrices=False)[0][:, 0] * np.sqrt(len(rest))
    return plane * np.where(plane[levels == 0].mean(axis=0) > 0, -1, 1)
