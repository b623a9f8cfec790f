"""Fits the calibration to the trials of mock studies."""

import numpy as np
from sklearn.linear_model import LogisticRegression, QuantileRegressor

from analysis.population.calibration import (
    Calibration,
    Trials,
    beyond_limits,
    conditions_of,
    design_matrix,
    novelty_design,
    qualities_of,
)
from analysis.population.scoring import Measures
from analysis.population.training.trials import MockTrials
from analysis.text.markup import Indices
from analysis.validation import Flags, Floats

NOVELTY_RATES = {"kinship": 0.015, "oddness": 0.008, "leverage": 0.008}
"""How often each measure may call a novelist's kind uncovered. Fiction is what the populations cover best."""
LEVERAGE_MARGIN = 0.15
"""Added to that limit. Distinctive essayists reach it, while a kind that is really lacking lies twice as far beyond."""
RESAMPLES = 40
MOST_TRIALS = 40_000
KEPT_TRIALS = 12_000
"""Of each side."""


def fit_calibration(trials: MockTrials, novelists: MockTrials, seed: int) -> Calibration:
    random, measures, is_same = np.random.default_rng(seed), trials.measures, trials.author == trials.candidate
    ranges = np.quantile(qualities_of(measures), [0.002, 0.998], axis=0)
    limits = _novelty_limits(novelists, ranges)
    covered, design = beyond_limits(measures, ranges, limits).sum(axis=-1) == 0, design_matrix(measures, ranges)
    # Every study weighs the same on each side, however many candidates it has.
    cell = 2 * trials.study + is_same
    weights = 1 / np.bincount(cell)[cell]
    rows = _sample(covered, is_same, MOST_TRIALS, random)
    coefficients = _logistic(design[rows], is_same[rows], weights[rows])
    resamples = []
    for _resample in range(RESAMPLES):
        drawn = random.exponential(size=max(trials.author.max(), trials.candidate.max()) + 1)
        times = drawn[trials.candidate] * np.where(is_same, 1, drawn[trials.author])
        resamples.append(_logistic(design[rows], is_same[rows], (weights * times)[rows]))
    log_ratio, plain = design @ coefficients, covered & trials.is_plain
    kept = _sample(plain, is_same, KEPT_TRIALS, random)
    conditions = conditions_of(measures)[kept].astype(np.float32)
    sample = Trials(conditions, log_ratio[kept].astype(np.float32), is_same[kept], trials.work[kept])
    return Calibration(ranges, coefficients, np.array(resamples), _bounds(trials, log_ratio, plain), limits, sample)


def _sample(chosen: Flags, is_same: Flags, count: int, random: np.random.Generator) -> Indices:
    return np.concatenate([random.permutation(np.flatnonzero(chosen & side))[:count] for side in (is_same, ~is_same)])


def _logistic(design: Floats, is_same: Flags, weights: Floats) -> Floats:
    """The two sides weigh the same, so that the log odds are log likelihood ratios."""
    weights = weights / np.bincount(is_same, weights)[is_same.astype(np.intp)]
    regression = LogisticRegression(C=5000, fit_intercept=False, solver="newton-cholesky", tol=1e-6)
    return regression.fit(design, is_same, weights).coef_[0]


def _novelty_limits(trials: MockTrials, ranges: Floats) -> Floats:
    """By quantile regression."""
    once = np.unique(np.c_[trials.study, trials.candidate], axis=0, return_index=True)[1]
    measures = Measures(*(column[once] for column in trials.measures))
    limits = []
    for name, rate in NOVELTY_RATES.items():
        tried = measures.rivals >= (name == "kinship")
        design, seen = novelty_design(measures, ranges)[tried], getattr(measures, name)[tried]
        # A highest kinship grows with the rivals, by chance; the other measures must be free to fall with them.
        design[:, -1] *= name == "kinship"
        limits.append(QuantileRegressor(quantile=1 - rate, alpha=0, fit_intercept=False).fit(design, seen).coef_)
    limits[-1][0] += LEVERAGE_MARGIN
    return np.column_stack(limits)


def _bounds(trials: MockTrials, log_ratio: Floats, plain: Flags) -> Floats:
    """Empirical bounds, after Vergeer et al. (2016): the best ratio that a cut-off shows, given one more error.

    Trials on one work or one pair of authors err together, so the error that is added is a whole work's or pair's.
    """
    same, different = plain & (trials.author == trials.candidate), plain & (trials.author != trials.candidate)
    works = len(np.unique(trials.work[same]))
    pairs = len(np.unique(np.sort(np.c_[trials.author, trials.candidate][different]), axis=0))
    cuts = np.linspace(-10, 15, 101)[:, None]
    hits, alarms = (np.mean(log_ratio[side] > cuts, axis=1) for side in (same, different))
    return np.log([np.min((1 - hits + 1 / works) / (1 - alarms + 1e-12)), np.max(hits / (alarms + 1 / pairs))])
