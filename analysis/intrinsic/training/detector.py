"""Training the default detector on spliced texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.background import SAMPLE_WORDS, Background
from analysis.intrinsic.detector.candidates import Candidates
from analysis.intrinsic.detector.kernels import marginals
from analysis.intrinsic.detector.model import CALIBRATED_LENGTHS, Detector
from analysis.intrinsic.detector.span_features import SpanFeatures
from analysis.intrinsic.detector.token_features import PERSONS, TokenFeatures
from analysis.intrinsic.mlp import MLP, Batch, Floats, fit_mlp
from analysis.intrinsic.passages import ALARM_RATES
from analysis.intrinsic.training.splices import Work, draw_splice
from analysis.text.markup import Indices

BOUNDARY_TEXTS, PASSAGE_TEXTS = 2000, 4500
CLEAN_TEXTS = (200, 200, 400, 100, 40)
"""For each of `CALIBRATED_LENGTHS`."""
RENAMED_SHARE, REPLACING_SHARE = 0.3, 0.25
OUT_OF_DOMAIN_WORDS, EXTRACT_WORDS, EXTRACT_SAMPLE_WORDS = 180_000, 110, 50
NEGATIVE_SHARE, HIDDEN_UNITS = 0.4, 48
TOLERANCE = 25
"""So many wrong words make a candidate e times less right."""


class Fold(NamedTuple):
    """A few authors, with a background that never saw them: so the networks learn on what they will meet in use."""

    works: list[Work]
    background: Background


class Example(NamedTuple):
    spans: Indices
    rows: NDArray[np.float16]
    gains: NDArray[np.float64]
    """Each candidate's foreign words less its other words, in units of `TOLERANCE`."""


def learn_background(works: Sequence[Work], sample_words: int = SAMPLE_WORDS) -> Background:
    return Background.learn([work.tokens for work in works], [work.author for work in works], sample_words)


def train_detector(corpora: Mapping[str, Sequence[Work]], seed: int = 0, scale: float = 1.0) -> Detector:
    """One pair of networks for all the languages, and a background for each. `scale` shrinks the number of texts."""
    rng = np.random.default_rng(seed)
    folds = [fold for works in corpora.values() for fold in author_folds(works, rng)]
    varied = [*folds, *(out_of_domain_fold(works, rng) for works in corpora.values())]
    boundaries = fit_boundary_scorer(varied, round(BOUNDARY_TEXTS * scale), rng)
    passages = fit_passage_scorer(examples(varied, boundaries, round(PASSAGE_TEXTS * scale), rng), rng)
    backgrounds = {language: learn_background(works) for language, works in corpora.items()}
    detector = Detector(boundaries, passages, backgrounds, np.zeros((len(ALARM_RATES), len(CALIBRATED_LENGTHS))))
    return replace(detector, threshold_offsets=calibrate(detector, folds, scale, rng))


def author_folds(works: Sequence[Work], rng: np.random.Generator) -> list[Fold]:
    authors = rng.permutation(sorted({work.author for work in works}))
    return [
        Fold(
            [work for work in works if work.author in names],
            learn_background([work for work in works if work.author not in names]),
        )
        for names in np.array_split(authors, min(3, len(authors) // 2))
    ]


def out_of_domain_fold(works: Sequence[Work], rng: np.random.Generator) -> Fold:
    """With a background of short extracts from the most impersonal works, as that of Portuguese is from newspapers.

    Networks that have never met a background of the wrong genre find nothing with one.
    """
    extracts: list[TokenFeatures] = []
    sources: set[str] = set()
    for work in sorted(works, key=lambda work: work.tokens.cues[:, PERSONS].mean()):
        if len(extracts) * EXTRACT_WORDS >= OUT_OF_DOMAIN_WORDS or len(sources | {work.author}) > 2:
            break
        sources.add(work.author)
        edges = np.unique(np.searchsorted(work.offsets, np.arange(0, work.offsets[-1], EXTRACT_WORDS)))
        extracts += [work.tokens.cut(first, stop) for first, stop in pairwise(edges)]
    others = rng.permutation(sorted({work.author for work in works} - sources))[:4]
    background = Background.learn(extracts, list(map(str, range(len(extracts)))), EXTRACT_SAMPLE_WORDS)
    return Fold([work for work in works if work.author in others], background)


def _choose(folds: Sequence[Fold], rng: np.random.Generator) -> Fold:
    sizes = np.array([len({work.author for work in fold.works}) for fold in folds])
    return folds[rng.choice(len(folds), p=sizes / sizes.sum())]


def _longest(fold: Fold) -> int:
    return max(int(work.offsets[-1]) for work in fold.works)


def _draw(fold: Fold, words: int, count: int, rng: np.random.Generator) -> tuple[SpanFeatures, Indices]:
    words = min(words, _longest(fold))
    longest = min(0.9 * words / max(count, 1) ** 1.5, 1400 if rng.random() < 0.85 else 6000)
    sizes = np.exp(rng.uniform(np.log(120), np.log(max(longest, 150)), count)).astype(int).tolist()
    splice = draw_splice(fold.works, words, sizes, rng, replacing=rng.random() < REPLACING_SHARE)
    tokens = splice.tokens(renamed=rng.random() < RENAMED_SHARE)
    return SpanFeatures(tokens, fold.background), np.array(splice.spans(), np.intp).reshape(-1, 2)


def fit_boundary_scorer(folds: Sequence[Fold], texts: int, rng: np.random.Generator) -> MLP:
    """Logistic loss: tell the boundary where a hand changes from a sample of the other boundaries."""
    parts, answers = [], []
    for _text in range(texts):
        words = round(np.exp(rng.uniform(np.log(800), np.log(6000))))
        features, spans = _draw(_choose(folds, rng), words, rng.integers(1, 2 + words // 800), rng)
        is_boundary = np.isin(features.offsets[1:-1], spans)
        kept = is_boundary | (rng.random(len(is_boundary)) < NEGATIVE_SHARE)
        parts.append(features.boundaries()[kept].astype(np.float16))
        answers.append(is_boundary[kept])
    rows, labels = np.vstack(parts), np.concatenate(answers)
    steps, size = 4 * len(rows) // 1024 + 200, 1024

    def batches() -> Iterator[Batch]:
        for _step in range(steps):
            chosen = rng.integers(len(rows), size=size)
            yield rows[chosen], partial(_logistic_gradient, labels[chosen])

    return fit_mlp(batches(), steps, rows[::10], hidden=HIDDEN_UNITS, decay=0.3, rng=rng)


def _logistic_gradient(truth: NDArray[np.bool_], scores: Floats) -> NDArray[np.floating]:
    return (1 + np.tanh(scores / 2)) / 2 - truth


def examples(folds: Sequence[Fold], boundaries: MLP, texts: int, rng: np.random.Generator) -> list[Example]:
    found = []
    for _text in range(texts):
        words = round(np.exp(rng.uniform(*np.log((600, 8000) if rng.random() < 0.94 else (8000, 35_000)))))
        count = rng.choice([0, 1, rng.integers(2, 3 + words // 2000)], p=[0.3, 0.52, 0.18])
        features, spans = _draw(_choose(folds, rng), words, count, rng)
        candidates, rows = Candidates.propose(features, boundaries)
        start, end = candidates.offsets[candidates.spans.T]
        foreign = (np.minimum(end[:, None], spans[:, 1]) - np.maximum(start[:, None], spans[:, 0])).clip(0).sum(axis=1)
        found.append(Example(candidates.spans, rows.astype(np.float16), (2 * foreign - (end - start)) / TOLERANCE))
    return [example for example in found if len(example.spans)]


def fit_passage_scorer(texts: Sequence[Example], rng: np.random.Generator) -> MLP:
    """Raise the likelihood of the sets of candidates that come closest to the true insertions."""
    size = 16
    steps = 10 * len(texts) // size + 100

    def batches() -> Iterator[Batch]:
        for _step in range(steps):
            chosen = [texts[number] for number in rng.integers(len(texts), size=size)]
            yield np.vstack([text.rows for text in chosen]), partial(_semi_crf_gradient, chosen)

    sample = np.vstack([text.rows[::10] for text in texts])
    return fit_mlp(batches(), steps, sample, hidden=HIDDEN_UNITS, decay=1.0, rng=rng)


def _semi_crf_gradient(texts: Sequence[Example], scores: Floats) -> NDArray[np.float64]:
    """Each candidate's marginal, less its marginal with the gains added to the scores."""
    each = np.split(scores.astype(np.float64), np.cumsum([len(text.spans) for text in texts[:-1]]))
    pairs = zip(texts, each, strict=True)
    return np.concatenate([marginals(text.spans, own) - marginals(text.spans, own + text.gains) for text, own in pairs])


def calibrate(detector: Detector, folds: Sequence[Fold], scale: float, rng: np.random.Generator) -> NDArray[np.float64]:
    """For each of `ALARM_RATES` and each length, the offset that leaves that share of clean texts flagged."""
    columns = []
    for words, texts in zip(CALIBRATED_LENGTHS, CLEAN_TEXTS, strict=True):
        needed = []
        for _text in range(max(round(texts * scale), 5)):
            fold = _choose(folds, rng)
            candidates, rows = Candidates.propose(_draw(fold, words, 0, rng)[0], detector.boundary_scorer)
            needed.append(_least_silent_offset(candidates, detector.passage_scorer(rows)))
        columns.append(np.quantile(needed, 1 - np.array(list(ALARM_RATES.values()))))
    # Long works are few, so their quantiles are unsure: a longer text never gets a smaller offset.
    return np.maximum.accumulate(np.column_stack(columns), axis=1)


def _least_silent_offset(candidates: Candidates, scores: Floats) -> float:
    """By bisection, the least offset at which nothing is flagged."""
    low, high = -2.0, 30.0
    while high - low > 0.05:
        middle = (low + high) / 2
        low, high = (middle, high) if candidates.flagged(candidates.curve(scores - middle)) else (low, middle)
    return high
