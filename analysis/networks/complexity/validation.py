"""Cross-validation of the grader and of the paper's classifiers. Nothing of a test fold reaches its training."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest

from analysis.messages import _
from analysis.method import Progress, ignore_progress
from analysis.networks.complexity.discriminant import Block, Scaler, TrainingSet
from analysis.networks.complexity.features import BLOCKS, RATE_BLOCKS, Features
from analysis.networks.complexity.ripper import Ripper
from analysis.text.markup import Floats, Indices
from analysis.validation import balanced_accuracy, confusion_matrix, splits

FEATURE_SETS = {
    "combined": _("networks and linguistic features"),
    "network": _("networks alone"),
    "unpunctuated": _("networks blind to punctuation"),
    "paper": _("the paper's metrics alone"),
    "linguistic": _("linguistic features alone"),
    "length": _("text length alone"),
}
BLOCK_WEIGHTS: dict[str, list[dict[str, float]]] = {
    "combined": [
        {"metrics": 0.05, "links": 0.05, "measures": 0.1, "patterns": 0.55, "words": 0.25},
        {"metrics": 0.1, "links": 0.15, "measures": 0.3, "patterns": 0.35, "words": 0.1},
        {"metrics": 0.2, "links": 0.3, "measures": 0.5},
    ],
    "network": [{"metrics": 0.3, "links": 0.7}, {"metrics": 0.05, "links": 0.95}],
    "unpunctuated": [{"metrics": 0.5, "unpunctuated": 0.5}],
    "paper": [{"metrics": 1}],
    "linguistic": [{"measures": 0.1, "patterns": 0.6, "words": 0.3}, {"measures": 0.5, "patterns": 0.4, "words": 0.1}],
    "length": [{"length": 1}],
}
"""For each set of features, the grid of blocks' shares of the variance from which inner cross-validation picks."""
CLASSIFIERS = {
    "knn1": _("kNN, k = 1"),
    "knn2": _("kNN, k = 2"),
    "knn3": _("kNN, k = 3"),
    "bayes": _("naive Bayes"),
    "tree": _("entropy tree"),
    "ripper": _("RIPPER"),
}


@dataclass(frozen=True, eq=False)
class Dataset:
    features: Features
    levels: Indices
    families: Indices
    folds: Indices
    seed: int

    def training(self, chosen: np.ndarray | slice = slice(None)) -> TrainingSet:
        features = self.features
        blocks = {name: Block(features.where(name), name in RATE_BLOCKS) for name in BLOCKS}
        unbroken = [place for place, view in enumerate(features.views) if view.reach == "text"]
        blocks["unpunctuated"] = Block(features.where("links", unbroken))
        return TrainingSet(features.values[chosen], self.levels[chosen], self.families[chosen], blocks, self.seed)


def held_out_probabilities(graded: Dataset, progress: Progress = ignore_progress) -> dict[str, Floats]:
    """For each set of features, texts × levels, each text being graded by a model that never saw its family."""
    found = {name: np.zeros((len(graded.levels), graded.levels.max() + 1)) for name in BLOCK_WEIGHTS}
    for train, test in splits(graded.folds, progress):
        training = graded.training(train)
        for name, mixes in BLOCK_WEIGHTS.items():
            found[name][test] = training.fit(mixes).probabilities(graded.features.values[test])
    return found


def classify(known: Floats, levels: Indices, unknown: Floats, seed: int) -> dict[str, Indices]:
    """What each of the paper's classifiers makes of the unknown texts."""
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    # As in C4.5, a split must gain more than it costs to name.
    cost = np.log2(known.shape[1] + 1) / len(known)
    tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, ccp_alpha=cost, random_state=seed)
    models = {f"knn{k}": KNeighborsClassifier(k) for k in (1, 2, 3)}
    models |= {"bayes": GaussianNB(), "tree": tree, "ripper": Ripper(seed)}
    return {name: model.fit(known, levels).predict(unknown) for name, model in models.items()}


def view_rows(features: Features, view: int, known: Floats, unknown: Floats) -> tuple[Floats, Floats]:
    """One network's metrics, scaled by the known texts. A column of zeros stands in where nothing varies."""
    scaler = Scaler.fit(known, Block(features.where("metrics", [view])))
    if not len(scaler.columns):
        return np.zeros((len(known), 1)), np.zeros((len(unknown), 1))
    return scaler(known), scaler(unknown)


def held_out_classes(graded: Dataset, progress: Progress = ignore_progress) -> dict[tuple[int, str], Indices]:
    """The answers of each of the paper's classifiers on each of its networks: Tables 2 and 3."""
    features, values = graded.features, graded.features.values
    found = {(view, name): np.zeros_like(graded.levels) for view in features.paper_views for name in CLASSIFIERS}
    for train, test in splits(graded.folds, progress):
        for view in features.paper_views:
            known, unknown = view_rows(features, view, values[train], values[test])
            for name, answers in classify(known, graded.levels[train], unknown, graded.seed).items():
                found[view, name][test] = answers
    return found


class Accuracy(NamedTuple):
    value: float
    low: float
    high: float
    """Wilson's 95% interval."""
    balanced: float
    """The mean over the levels."""
    p: float
    """The chance that guessing does as well."""


def accuracy_of(answers: Indices, levels: Indices) -> Accuracy:
    confusion, size = confusion_matrix(levels, answers, levels.max() + 1), len(levels)
    right, guessing = int(confusion.trace()), confusion.sum(axis=0) @ confusion.sum(axis=1) / size**2
    low, high = binomtest(right, size).proportion_ci(method="wilson")
    p = binomtest(right, size, guessing, "greater").pvalue
    return Accuracy(right / size, float(low), float(high), balanced_accuracy(confusion), float(p))
