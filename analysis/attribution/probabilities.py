"""Probabilities from any method's scores, fitted to how it did on held-out works."""

from typing import NamedTuple

import numpy as np

from analysis.text.markup import Indices
from analysis.validation import Floats, smoothed_softmax

TEMPERATURE_GRID = np.geomspace(0.1, 1.5, 16)
"""The inverse temperatures that are tried, as multiples of the one that normally distributed scores would have."""
UNCHECKED_DISCOUNT = 0.6
"""The share of the inverse temperature that is given up if no author had a whole work held out."""


class Softmax(NamedTuple):
    """Temperature scaling, with label smoothing."""

    inverse_temperature: float
    smoothing: float

    def probabilities(self, scores: Floats) -> Floats:
        """Scores are a column an author, the higher the likelier."""
        return smoothed_softmax(self.inverse_temperature * scores, self.smoothing)


def fit_softmax(scores: Floats, author: Indices, weights: Floats, cases: float, unchecked: float = 0) -> Softmax:
    """Maximise the likelihood of the true authors. `cases` is how many independent trials the rows amount to.

    If the rows are all right, the likelihood grows without end; so the inverse temperature stays within what
    normally distributed scores with the same margin and scatter would give. `unchecked` is the share of the authors
    who were tried only on parts of the work that they were learned from, which flatters a method.
    """
    rows, count = np.arange(len(author)), scores.shape[1]
    margins = (scores[rows, author][:, None] - scores)[np.arange(count) != author[:, None]].reshape(len(rows), -1)
    margin = weights @ margins.mean(axis=1)
    variance = weights @ ((margins - margin) ** 2).mean(axis=1)
    normal = max(2 * margin, 1e-6) / max(variance, 1e-9)
    choices = [Softmax(float(normal * factor), 2 / (cases + 2)) for factor in TEMPERATURE_GRID]
    best = max(choices, key=lambda softmax: weights @ np.log(softmax.probabilities(scores)[rows, author]))
    return best._replace(inverse_temperature=best.inverse_temperature * (1 - UNCHECKED_DISCOUNT * unchecked))


def weighted_quantile(values: Floats, share: float, weights: Floats) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
