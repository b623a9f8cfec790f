"""Training the default detector on spliced texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.candidates import HAND_FEATURES, SHORTEST_PASSAGE, Candidates
from analysis.intrinsic.detector.kernels import marginals
from analysis.intrinsic.detector.model import Detector
from analysis.intrinsic.mlp import MLP, Batch, Floats, fit_mlp
from analysis.intrinsic.training.folds import (
    Drawn,
    Fold,
    author_folds,
    learn_background,
    learn_manner,
    out_of_domain_fold,
)
from analysis.intrinsic.training.splices import Work
from analysis.intrinsic.training.thresholds import fit_hand_thresholds, fit_threshold_offsets
from analysis.text.markup import Indices

BOUNDARY_TEXTS, PASSAGE_TEXTS, OWN_TEXTS = 3000, 9000, 2500
CLEAN_SHARE, SINGLE_SHARE, SEVERAL_SHARE, JOINED_SHARE = 0.25, 0.4, 0.13, 0.22
OUT_OF_DOMAIN_SHARE, NEGATIVE_SHARE = 0.17, 0.4
TOLERANCE = 25
"""So many wrong words make a candidate e times less right."""
EVEN_SHARE, RIVAL_SHARE = 0.4, 0.3
"""Where the first share of a text is foreign, a candidate of the second on the seam's other side is not wrong."""
PURITY, BEST_CANDIDATES = 0.85, 3


class Example(NamedTuple):
    spans: Indices
    rows: NDArray[np.float16]
    gains: NDArray[np.float64]
    """Each candidate's foreign words less its other words, in units of `TOLERANCE`."""
    found: NDArray[np.float16]
    """The rows of the candidates that best match what was put in, if the fold has a manner."""


def train_detector(corpora: Mapping[str, Sequence[Work]], seed: int = 0, scale: float = 1.0) -> Detector:
    """Three networks for all the languages, and a background and manner for each. `scale` shrinks the training."""
    rng = np.random.default_rng(seed)
    folds = [fold for works in corpora.values() for fold in author_folds(works, rng)]
    strangers = [out_of_domain_fold(works) for works in corpora.values()]

    def chosen(texts: int, out_of_domain: float = OUT_OF_DOMAIN_SHARE) -> Iterator[Fold]:
        for _text in range(round(texts * scale)):
            among = strangers if rng.random() < out_of_domain else folds
            yield among[rng.integers(len(among))]

    boundaries = fit_boundary_scorer(list(chosen(BOUNDARY_TEXTS)), rng)
    others = [_example(fold, _draw(fold, rng), boundaries) for fold in chosen(PASSAGE_TEXTS)]
    own = [_example(fold, _draw(fold, rng, own=True), boundaries) for fold in chosen(OWN_TEXTS, 0)]
    detector = Detector(
        boundaries,
        fit_passage_scorer([example for example in others if len(example.spans)], rng),
        fit_hand_scorer(others, own, rng),
        {language: learn_background(works) for language, works in corpora.items()},
        {language: learn_manner(works) for language, works in corpora.items()},
        np.zeros(0),
        np.zeros(0),
    )
    detector = replace(detector, threshold_offsets=fit_threshold_offsets(detector, folds, scale, rng))
    return replace(detector, hand_thresholds=fit_hand_thresholds(detector, folds, scale, rng))


def _sizes(words: int, count: int, rng: np.random.Generator) -> list[int]:
    longest = min(0.9 * words / max(count, 1) ** 1.5, 1400 if rng.random() < 0.85 else 6000)
    return np.exp(rng.uniform(np.log(120), np.log(max(longest, 150)), count)).astype(int).tolist()


def _draw(fold: Fold, rng: np.random.Generator, own: bool = False) -> Drawn:
    words = round(np.exp(rng.uniform(*np.log((600, 8000) if own or rng.random() < 0.94 else (8000, 35_000)))))
    shares = np.array([CLEAN_SHARE * (not own), SINGLE_SHARE, SEVERAL_SHARE, JOINED_SHARE])
    count = rng.choice([0, 1, rng.integers(2, 3 + words // 2000), -1], p=shares / shares.sum())
    return fold.join(words // 2, rng, own) if count < 0 else fold.insertions(words, _sizes(words, count, rng), rng, own)


def _example(fold: Fold, text: Drawn, boundaries: MLP) -> Example:
    features, spans = text
    candidates, rows = Candidates.propose(features, fold.manner, boundaries)
    start, end = candidates.offsets[candidates.spans.T]
    foreign = (np.minimum(end[:, None], spans[:, 1]) - np.maximum(start[:, None], spans[:, 0])).clip(0).sum(axis=1)
    size, words = end - start, candidates.offsets[-1]
    kept = (2 * foreign > size) | (size < RIVAL_SHARE * words) | (np.diff(spans).sum() < EVEN_SHARE * words)
    pure = np.flatnonzero((foreign > PURITY * size) & (size > 1.5 * SHORTEST_PASSAGE) & bool(fold.manner))
    best = pure[np.argsort(-foreign[pure], kind="stable")[:BEST_CANDIDATES]]
    halves = rows.astype(np.float16)
    return Example(candidates.spans[kept], halves[kept], (2 * foreign - size)[kept] / TOLERANCE, halves[best])


def fit_boundary_scorer(folds: Sequence[Fold], rng: np.random.Generator) -> MLP:
    """Tell the boundary where a hand changes from a sample of the other boundaries, in a text from each fold."""
    parts, answers = [], []
    for fold in folds:
        words = round(np.exp(rng.uniform(np.log(800), np.log(6000))))
        features, spans = fold.insertions(words, _sizes(words, int(rng.integers(1, 2 + words // 800)), rng), rng)
        is_boundary = np.isin(features.offsets[1:-1], spans)
        kept = is_boundary | (rng.random(len(is_boundary)) < NEGATIVE_SHARE)
        parts.append(features.boundaries()[kept].astype(np.float16))
        answers.append(is_boundary[kept])
    rows, labels = np.vstack(parts), np.concatenate(answers)
    choices = rng.integers(len(rows), size=(4 * len(rows) // 1024 + 200, 1024))
    return fit_mlp(_logistic_batches(rows, labels, choices), len(choices), rows[::10], hidden=48, decay=0.3, rng=rng)


def fit_hand_scorer(others: Sequence[Example], own: Sequence[Example], rng: np.random.Generator) -> MLP:
    """Tell another author's passage from one out of the host's own other works, with both as likely."""
    sides = [np.vstack([example.found[:, :HAND_FEATURES] for example in side]) for side in (own, others)]
    rows, labels = np.vstack(sides), np.repeat([False, True], list(map(len, sides)))
    choices = rng.choice(len(rows), (2000, 256), p=0.5 / np.where(labels, len(sides[1]), len(sides[0])))
    return fit_mlp(_logistic_batches(rows, labels, choices), len(choices), rows, hidden=32, decay=4.0, rng=rng)


def _logistic_batches(rows: NDArray[np.float16], labels: NDArray[np.bool_], choices: Indices) -> Iterator[Batch]:
    return ((rows[chosen], partial(_logistic_gradient, labels[chosen])) for chosen in choices)


def _logistic_gradient(truth: NDArray[np.bool_], scores: Floats) -> NDArray[np.floating]:
    return (1 + np.tanh(scores / 2)) / 2 - truth


def fit_passage_scorer(texts: Sequence[Example], rng: np.random.Generator) -> MLP:
    """Raise the likelihood of the sets of candidates that come closest to the true insertions."""
    size = 16
    steps = 10 * len(texts) // size + 100

    def batches() -> Iterator[Batch]:
        for _step in range(steps):
            chosen = [texts[number] for number in rng.integers(len(texts), size=size)]
            yield np.vstack([text.rows for text in chosen]), partial(_semi_crf_gradient, chosen)

    sample = np.vstack([text.rows[::10] for text in texts])
    return fit_mlp(batches(), steps, sample, hidden=96, decay=0.5, rng=rng)


def _semi_crf_gradient(texts: Sequence[Example], scores: Floats) -> NDArray[np.float64]:
    """Each candidate's marginal, less its marginal with the gains added to the scores."""
    each = np.split(scores.astype(np.float64), np.cumsum([len(text.spans) for text in texts[:-1]]))
    pairs = zip(texts, each, strict=True)
    return np.concatenate([marginals(text.spans, own) - marginals(text.spans, own + text.gains) for text, own in pairs])
