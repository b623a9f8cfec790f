"""From the two kinds of evidence to probabilities and a verdict."""

from dataclasses import dataclass

import numpy as np

from analysis.attribution.verdicts import ATTRIBUTED, LEAST_PROBABILITY, NONE_OF_THESE, UNDECIDED
from analysis.text.markup import Indices
from analysis.validation import Flags, Floats

OUTSIDER_PRIOR, OUTSIDER_GROWTH = 5 / 9, 0.75
"""The prior odds of someone else against one of two candidates, and the power of their number by which they grow:
more suspects have more look-alikes. They were chosen so that about one outsider in fifty is named."""
DENIAL = np.log(1 / 20)
"""No candidate is ruled out on weaker evidence."""
UNCOVERED_BOUNDS = np.log([1 / 10, 2])
"""The most that is claimed where others of the same kind cannot be ruled out."""
FUSION_LENGTHS, FUSION_REFERENCES = (250, 1000), (150_000, 400_000)
FUSION_WEIGHTS = np.array([[(0.9, 0.55), (1, 0.15)], [(0.4, 1), (1, 0.7)]])
"""Of the population's log ratios and of the classifier's log probabilities, by the words of all the references and
then of the text. `fitting` fits a row; the classifier gains much from ample references."""
GENRES_APART = 0.6
"""The classifier may have learned the genres. So it is not heard against a candidate whose references are so much
further from the text in genre than its favourite's."""


def _outsider(candidates: int) -> float:
    return float(np.log(OUTSIDER_PRIOR * max(candidates / 2, 1) ** OUTSIDER_GROWTH))


def naming_threshold(candidates: int) -> float:
    """The log ratio that names a candidate who has no close rival."""
    return _outsider(candidates) + float(np.log(LEAST_PROBABILITY / (1 - LEAST_PROBABILITY)))


def fusion_weights(words: float, reference_words: float) -> Floats:
    """Interpolated in the logarithms of both."""
    long, ample = (
        np.interp(np.log(n), np.log(ends), (0, 1))
        for n, ends in ((words, FUSION_LENGTHS), (reference_words, FUSION_REFERENCES))
    )
    return np.einsum("i,j,ijk", [1 - ample, ample], [1 - long, long], FUSION_WEIGHTS)


def fuse(log_ratios: Floats, probabilities: Floats, genre_gaps: Floats, weights: Floats) -> Floats:
    """Share out the sum of the ratios afresh, by the classifier's `probabilities`, which know of no outsider."""
    further = np.maximum(genre_gaps - genre_gaps[probabilities.argmax()], 0)
    trust = np.maximum(1 - (further / GENRES_APART) ** 2, 0)
    # The population gives way only as far as the classifier is heard on its favourites.
    heard = np.exp(log_ratios - np.logaddexp.reduce(log_ratios)) @ trust
    fused = (1 - (1 - weights[0]) * heard) * log_ratios + weights[1] * trust * np.log(
        probabilities / probabilities.max()
    )
    return fused - np.logaddexp.reduce(fused) + np.logaddexp.reduce(log_ratios)


@dataclass(frozen=True)
class Evidence:
    """About some words taken together: natural logarithms of likelihood ratios, an item a candidate."""

    unbounded: Floats
    bounds: Floats
    is_covered: bool
    """Whether the population and the impostors can speak for the nearest candidate's kind of writing."""
    is_closed: bool
    is_other_genre: Flags | bool = False
    """Few writers are known in two genres, and some of them change wholly: such references rule nobody out."""

    @property
    def leader(self) -> int:
        return int(self.unbounded.argmax())

    @property
    def ranking(self) -> Indices:
        return np.argsort(-self.unbounded, kind="stable")

    @property
    def log_ratios(self) -> Floats:
        """Within what the trials support."""
        return self.bounded(0)

    def bounded(self, margins: Floats | float) -> Floats:
        low, high = self._bounds
        return (self._lowered + margins).clip(np.where(self.is_other_genre, UNCOVERED_BOUNDS[0], low), high)

    @property
    def probabilities(self) -> Floats:
        """What they lack of 1 is the probability of someone else."""
        outsider = -np.inf if self.is_closed else _outsider(len(self.unbounded))
        odds = np.maximum(self._lowered, self._lowered.max() - np.ptp(self.bounds))
        return np.exp(odds - np.logaddexp.reduce([*odds, outsider]))

    @property
    def reason(self) -> str:
        if self.probabilities.max() >= LEAST_PROBABILITY:
            return ATTRIBUTED
        return NONE_OF_THESE if not self.is_closed and self.log_ratios.max() <= DENIAL else UNDECIDED

    @property
    def author(self) -> int | None:
        return self.leader if self.reason == ATTRIBUTED else None

    @property
    def _bounds(self) -> Floats:
        return self.bounds if self.is_covered else UNCOVERED_BOUNDS

    @property
    def _lowered(self) -> Floats:
        """All alike, so that the candidates keep their distances."""
        return self.unbounded - max(self.unbounded.max() - self._bounds[1], 0)
