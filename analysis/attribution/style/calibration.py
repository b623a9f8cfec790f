"""From scores to probabilities and a verdict, by how held-out excerpts of the same length scored."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analysis.attribution.probabilities import Softmax, fit_softmax, weighted_quantile
from analysis.attribution.sampling import independent_cases
from analysis.attribution.style.excerpts import Excerpts, HeldOut
from analysis.attribution.style.references import BLOCK
from analysis.attribution.verdicts import ATTRIBUTED, LEAST_PROBABILITY, NONE_OF_THESE, UNDECIDED
from analysis.validation import Floats

OUTSIDERS_NAMED = 0.08
OWN_REJECTED = 0.05


@dataclass(frozen=True)
class Calibration:
    length: int
    excerpts: Excerpts
    softmax: Softmax
    usual_distance: Floats
    """Of each author's own excerpts."""
    distance_spread: float
    score_spread: float
    enough: float
    """The likeness that few texts by outsiders reach."""
    too_little: float
    """The likeness below which few texts by the candidates fall."""

    def likeness(self, scores: Floats, distances: Floats) -> Floats:
        """Each row's best score, less a penalty for lying unusually far from that author.

        The fewer the candidates, the less the scores alone can tell an outsider, and the more the distance counts.
        """
        leader = scores.argmax(axis=1)
        excess = (distances[np.arange(len(leader)), leader] - self.usual_distance[leader]) / self.distance_spread
        return scores.max(axis=1) - self.score_spread / scores.shape[1] * np.maximum(excess, -1)

    def reasons(self, scores: Floats, distances: Floats, closed: bool) -> NDArray[np.str_]:
        """The verdict on each row. In a `closed` study the author is known to be a candidate."""
        likeness = self.likeness(scores, distances)
        alike = closed | (likeness >= self.enough)
        sure = self.softmax.probabilities(scores).max(axis=1) >= LEAST_PROBABILITY
        return np.select([alike & sure, ~alike & (likeness < self.too_little)], [ATTRIBUTED, NONE_OF_THESE], UNDECIDED)


def calibrate(held_out: HeldOut, length: int) -> Calibration:
    excerpts = held_out.excerpts(length)
    count, weights = len(held_out.references.authors), excerpts.weights
    own = np.arange(len(weights)), excerpts.author
    usual_distance = np.bincount(excerpts.author, weights * excerpts.distances[own]).astype(float) * count
    calibration = Calibration(
        length,
        excerpts,
        fit_softmax(
            excerpts.scores,
            excerpts.author,
            weights,
            independent_cases(held_out.words),
            held_out.references.unchecked,
        ),
        usual_distance,
        _spread(excerpts.distances[own] - usual_distance[excerpts.author], weights),
        _spread(excerpts.scores[own], weights),
        _modelled_outsider(held_out, length),
        -np.inf,
    )
    if not held_out.references.whole_works.all():
        # Quarters of one work are more alike than two works are: a limit drawn from them would reject the true author.
        return calibration
    enough = calibration.enough
    if excerpts.scores_as_outsider is not None:
        seen = calibration.likeness(excerpts.scores_as_outsider, excerpts.distances)
        trust = (count - 2) / (count + 4)
        enough += trust * (weighted_quantile(seen, 1 - OUTSIDERS_NAMED, weights) - enough)
    too_little = weighted_quantile(calibration.likeness(excerpts.scores, excerpts.distances), OWN_REJECTED, weights)
    return replace(calibration, enough=enough, too_little=too_little)


def _modelled_outsider(held_out: HeldOut, length: int) -> float:
    """The likeness that an outsider seldom reaches, where too few candidates can play that part for one another.

    An outsider's scores scatter about zero, by chance and by a real difference of style. Both grow with the noise
    of the study's own scores. The second is larger when the references are few or an author has one work.
    """
    references = held_out.references
    style = 0.3 + np.mean(6000 / references.words) + 0.3 * references.unchecked
    deviations = 2.23 + 0.11 * np.log(len(references.authors))
    return float(deviations * held_out.noise * np.sqrt(BLOCK / length + style))


def _spread(values: Floats, weights: Floats) -> float:
    return max(float(np.sqrt(weights @ (values - weights @ values) ** 2)), 1e-3)
