"""The paper's two classifiers, and the detector that one of them makes."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from analysis.array_files import Header, pack_arrays, unpack_arrays
from analysis.intrinsic.kolmogorov.features import Chunks, Norms
from analysis.intrinsic.mlp import MLP, Floats
from analysis.intrinsic.passages import ALARM_RATES, Finding, Passage
from analysis.intrinsic.weights import FORMAT_VERSION, WEIGHTS
from analysis.messages import InputError, _
from analysis.method import Progress, ignore_progress
from analysis.text.ragged import true_runs
from analysis.validation import assign_folds, splits

CLASSIFIERS = {"svm": _("Support vector machine"), "network": _("Neural network")}
MOST_CHUNKS = 30_000
"""A classifier learns from a random sample of at most so many."""
FOLDS = 4
LOW_RATE = 0.1
"""Hysteresis: a flagged passage spreads to neighbouring chunks that exceed all but this share of the null scores."""
SVM_COST, UNITS, LEARNING_RATE, TRAINING_ROWS = 0.01, 16, 0.003, 100_000


class LabelledChunks(NamedTuple):
    chunks: Chunks
    labels: NDArray[np.bool_]


def fit_classifier(documents: Sequence[LabelledChunks], classifier: str, compressor: str, seed: int) -> MLP:
    """Foreign chunks are few, so they are oversampled to balance the classes. A positive score says foreign."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier
    from sklearn.svm import LinearSVC

    rows = np.vstack([document.chunks.rows(compressor) for document in documents])
    labels = np.concatenate([document.labels for document in documents])
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + np.float32(1e-6)
    rng, each = np.random.default_rng(seed), min(len(rows), MOST_CHUNKS) // 2
    chosen = np.concatenate(
        [np.resize(rng.permutation(np.flatnonzero(labels == side)), each) for side in (False, True)]
    )
    rows, labels = (rows[chosen] - mean) / spread, labels[chosen]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if classifier == "svm":
            svm = LinearSVC(C=SVM_COST, dual=False).fit(rows, labels)
            return MLP([svm.coef_.T], [svm.intercept_]).with_standardisation(mean, spread)
        epochs = int(np.clip(TRAINING_ROWS // len(rows), 10, 200))
        batch = min(len(rows), 200)
        model = MLPClassifier(
            (UNITS,), alpha=1, batch_size=batch, max_iter=epochs, learning_rate_init=LEARNING_RATE, random_state=seed
        )
        model.fit(rows, labels)
        return MLP(model.coefs_, model.intercepts_).with_standardisation(mean, spread)


def document_folds(documents: Sequence[LabelledChunks], folds: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Each document's fold, stratified by whether none, all or some of its chunks are foreign."""
    has_foreign = np.array([document.labels.any() for document in documents])
    is_mixed = has_foreign & ~np.array([document.labels.all() for document in documents])
    if is_mixed.sum() < FOLDS:
        raise InputError(
            _(
                "Training needs at least {count} documents that each have both their own text and a foreign passage "
                "of 150 words or more.",
                count=FOLDS,
            )
        )
    strata = has_foreign.astype(np.intp) + is_mixed
    return assign_folds(strata, folds, np.lexsort((rng.random(len(documents)), strata)))


@dataclass(frozen=True)
class ChunkDetector:
    model: MLP
    null_scores: Floats
    """The sorted scores of the author's own chunks, in documents that the classifier had not seen."""

    @classmethod
    def train(
        cls,
        documents: Sequence[LabelledChunks],
        classifier: str,
        compressor: str,
        seed: int,
        progress: Progress = ignore_progress,
    ) -> tuple[Self, list[Floats]]:
        """Also gives each document's scores by a classifier trained without it."""
        fold = document_folds(documents, FOLDS, np.random.default_rng(seed))
        models = [
            fit_classifier(list(compress(documents, train)), classifier, compressor, seed)
            for train, _test in splits(fold, progress)
        ]
        held_out = [
            models[own](document.chunks.rows(compressor)) for own, document in zip(fold, documents, strict=True)
        ]
        null_scores = np.concatenate(
            [scores[~document.labels] for scores, document in zip(held_out, documents, strict=True)]
        )
        model = fit_classifier(documents, classifier, compressor, seed)
        return cls(model, np.sort(null_scores).astype(np.float32)), held_out

    def find(self, chunks: Chunks, scores: Floats, sensitivity: str) -> Finding:
        """Bonferroni's correction for the number of chunks keeps false alarms from growing with length."""
        threshold, low = np.quantile(self.null_scores, [1 - ALARM_RATES[sensitivity] / len(scores), 1 - LOW_RATE])
        passages = [
            Passage(int(chunks.offsets[first]), int(chunks.offsets[stop]), float(scores[first:stop].max()))
            for first, stop in true_runs(scores > min(low, threshold)).tolist()
            if scores[first:stop].max() > threshold
        ]
        return Finding(passages, chunks.offsets, scores.astype(np.float64), float(threshold))


class _Header(Header):
    common: dict[str, list[str]]
    """Each language's common lemmas."""
    detectors: list[str]


@dataclass(frozen=True)
class Pretrained:
    """What serves when the user has no labelled documents."""

    norms: dict[str, Norms]
    detectors: dict[str, ChunkDetector]
    """By classifier and compressor, such as `svm-zlib`."""

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[np.generic]] = {f"{name}-priors": norms.priors for name, norms in self.norms.items()}
        for name, detector in self.detectors.items():
            arrays |= {**detector.model.arrays(name), f"{name}-null": detector.null_scores.astype(np.float16)}
        common = {name: sorted(norms.common) for name, norms in self.norms.items()}
        path.write_bytes(pack_arrays(_Header(common, list(self.detectors), version=FORMAT_VERSION), arrays))

    @classmethod
    def load(cls, path: Path) -> Self:
        header, arrays = unpack_arrays(path.read_bytes(), _Header, FORMAT_VERSION)
        norms = {name: Norms(frozenset(common), arrays[f"{name}-priors"]) for name, common in header.common.items()}
        detectors = {
            name: ChunkDetector(MLP.from_arrays(arrays, name), arrays[f"{name}-null"].astype(np.float32))
            for name in header.detectors
        }
        return cls(norms, detectors)


@cache
def shipped_pretrained() -> Pretrained:
    return Pretrained.load(WEIGHTS["kolmogorov"])
