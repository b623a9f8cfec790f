"""Candidate passages, and from their scores to the passages flagged."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.kernels import boundary_pairs, marginals
from analysis.intrinsic.detector.span_features import SpanFeatures
from analysis.intrinsic.mlp import MLP, Floats
from analysis.intrinsic.passages import Passage
from analysis.text.markup import Indices
from analysis.text.ragged import true_runs

SHORTEST_PASSAGE = 70
LARGEST_SHARE = 0.55
"""The hand that wrote most of a text is its own."""
WORDS_PER_BOUNDARY, FEWEST_BOUNDARIES, MOST_STRONGER = 130, 16, 4
HIGH_THRESHOLD, LOW_THRESHOLD = 0.5, 0.3
"""Hysteresis: a flagged passage rises above the first probability, and lasts while it stays above the second."""
TYPICAL_PEAK_QUANTILE = 0.98


@dataclass(frozen=True)
class Candidates:
    offsets: Indices
    """How many counted words stand before each boundary."""
    spans: Indices
    """Pairs of boundaries, sorted."""

    @classmethod
    def propose(cls, features: SpanFeatures, boundary_scorer: MLP) -> tuple[Self, Floats]:
        """Passages between the strongest boundaries, and a row of features for each."""
        inner = boundary_scorer(features.boundaries())
        words = features.offsets[-1]
        strongest = np.argsort(-inner, kind="stable")[: max(words // WORDS_PER_BOUNDARY, FEWEST_BOUNDARIES)]
        kept = np.concatenate([[0], np.sort(strongest) + 1, [features.sentences]])
        strength = np.concatenate([[np.inf], inner, [np.inf]])[kept]
        offsets = features.offsets[kept]
        spans = np.unique(boundary_pairs(strength, MOST_STRONGER), axis=0)
        sizes = offsets[spans[:, 1]] - offsets[spans[:, 0]]
        spans = spans[(sizes >= SHORTEST_PASSAGE) & (sizes <= LARGEST_SHARE * words)]

        first, stop = kept[spans.T]
        at_an_end = np.isinf(strength[spans]).any(axis=1)
        weaker = strength[spans].min(axis=1)
        stronger = np.where(at_an_end, weaker, strength[spans].max(axis=1))
        floor = strength.min()
        strongest_inside = np.array([strength[a + 1 : b].max(initial=floor) for a, b in spans.tolist()])
        after_removal = np.where(at_an_end, floor, boundary_scorer(features.cuts(first, stop)))
        typical = np.full(len(spans), np.quantile(inner, TYPICAL_PEAK_QUANTILE))
        boundaries = np.column_stack([weaker, stronger, strongest_inside, after_removal, typical])
        return cls(offsets, spans), np.hstack([boundaries, features.passages(first, stop)], dtype=np.float32)

    def curve(self, scores: Floats) -> NDArray[np.float64]:
        """For each stretch between two boundaries, the marginal probability that it lies in a foreign passage."""
        chances = marginals(self.spans, scores.astype(np.float64))
        opened, closed = (np.bincount(ends, chances, len(self.offsets)) for ends in self.spans.T)
        return np.clip(np.cumsum(opened - closed)[:-1], 0, 1)

    def flagged(self, curve: NDArray[np.float64]) -> list[Passage]:
        passages = []
        for first, stop in true_runs(curve > LOW_THRESHOLD).tolist():
            start, end = self.offsets[[first, stop]].tolist()
            if curve[first:stop].max() > HIGH_THRESHOLD and end - start >= SHORTEST_PASSAGE:
                score = np.average(curve[first:stop], weights=np.diff(self.offsets[first : stop + 1]))
                passages.append(Passage(start, end, float(score)))
        return passages
