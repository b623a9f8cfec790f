"""Candidate passages, and from their scores to the passages flagged."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.kernels import boundary_pairs, marginals
from analysis.intrinsic.detector.manner import Manner
from analysis.intrinsic.detector.manner_features import MANNER_FEATURES, manner_features
from analysis.intrinsic.detector.span_features import CONTRAST_FEATURES, SpanFeatures
from analysis.intrinsic.mlp import MLP, Floats
from analysis.intrinsic.passages import Passage
from analysis.text.markup import Indices
from analysis.text.ragged import true_runs

SHORTEST_PASSAGE = 70
LARGEST_SHARE = 0.5
"""The hand that wrote most of a text is its own."""
MOST_FLAGGED = 0.58
"""All the passages together. It leaves room for a seam whose place is unsure."""
WORDS_PER_BOUNDARY, FEWEST_BOUNDARIES, MOST_BOUNDARIES, MOST_STRONGER = 130, 16, 2000, 4
SEAMS = 12
"""So many of the strongest boundaries are also tried as the one place at which the text divides."""
HIGH_THRESHOLD, LOW_THRESHOLD = 0.5, 0.3
"""Hysteresis: a flagged passage rises above the first probability, and lasts while it stays above the second."""
TYPICAL_PEAK_QUANTILE = 0.98
HAND_FEATURES = MANNER_FEATURES + CONTRAST_FEATURES
"""The first columns of a candidate's row, from which its hand is judged."""


@dataclass(frozen=True)
class Candidates:
    offsets: Indices
    """How many counted words stand before each boundary."""
    spans: Indices
    """Pairs of boundaries, sorted."""

    @classmethod
    def propose(cls, features: SpanFeatures, manner: Manner | None, boundary_scorer: MLP) -> tuple[Self, Floats]:
        """Passages between the strongest boundaries, and a row of features for each."""
        inner = boundary_scorer(features.boundaries())
        words = features.offsets[-1]
        strongest = np.argsort(-inner, kind="stable")[
            : np.clip(words // WORDS_PER_BOUNDARY, FEWEST_BOUNDARIES, MOST_BOUNDARIES)
        ]
        kept = np.concatenate([[0], np.sort(strongest) + 1, [features.sentences]])
        strength = np.concatenate([[np.inf], inner, [np.inf]])[kept]
        offsets = features.offsets[kept]
        seams = np.searchsorted(kept, strongest[:SEAMS] + 1)
        sides = [np.column_stack([0 * seams, seams]), np.column_stack([seams, 0 * seams + len(kept) - 1])]
        spans = np.unique(np.vstack([boundary_pairs(strength, MOST_STRONGER), *sides]), axis=0)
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
        nearness = np.zeros((len(spans), MANNER_FEATURES), np.float32)
        if manner:
            nearness = manner_features(manner.grams(features.tokens, kept), offsets, spans)
        return cls(offsets, spans), np.hstack([nearness, features.passages(first, stop), boundaries], dtype=np.float32)

    def one_sided(self, scores: Floats) -> Floats:
        """Either side of a seam is foreign to the other. So rule out what is too large to join the best one."""
        if not len(scores):
            return scores
        start, end = self.offsets[self.spans.T]
        best = scores.argmax()
        shared = (np.minimum(end, end[best]) - np.maximum(start, start[best])).clip(0)
        together = end - start + end[best] - start[best] - shared
        return np.where(together > MOST_FLAGGED * self.offsets[-1], np.float32(-np.inf), scores)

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
        by_score = sorted(passages, key=lambda passage: -passage.score)
        totals = np.cumsum([passage.end - passage.start for passage in by_score])
        return sorted(by_score[: np.searchsorted(totals, MOST_FLAGGED * self.offsets[-1], "right")])

    def mean_over(self, passage: Passage, scores: Floats, values: Floats) -> float:
        """The mean of the candidates' values, each weighed by its probability and its words in the passage."""
        start, end = self.offsets[self.spans.T]
        shared = (np.minimum(end, passage.end) - np.maximum(start, passage.start)).clip(0)
        return float(np.average(values, weights=shared * marginals(self.spans, scores.astype(np.float64))))
