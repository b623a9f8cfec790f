"""Style alone along the text, without the boundaries and the vocabulary on which the verdict also rests."""

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.background import REGISTER_AXES, Background
from analysis.intrinsic.detector.token_features import TokenFeatures
from analysis.text.markup import Indices
from analysis.text.windows import window_starts

WINDOW, LEADING_AXES, MOST_POINTS = 300, 16, 600


def style_curve(tokens: TokenFeatures, background: Background) -> tuple[Indices, NDArray[np.float64]]:
    """The counted word at the middle of each window, and its distance from the text's mean over the median distance."""
    offsets = tokens.offsets
    vectors = background.vectors(tokens)[:, REGISTER_AXES : REGISTER_AXES + LEADING_AXES]
    sums = np.pad(vectors, ((1, 0), (0, 0))).cumsum(axis=0, dtype=np.float64)
    step = max(WINDOW // 6, offsets[-1] // MOST_POINTS)
    size = max(WINDOW, step)
    starts = window_starts(offsets[-1], size, step)
    first, stop = np.searchsorted(offsets, [starts, starts + size])
    means = (sums[stop] - sums[first]) / (offsets[stop] - offsets[first])[:, None]
    distances = np.linalg.norm(means - sums[-1] / offsets[-1], axis=1)
    return starts + size // 2, distances / (np.median(distances) + 1e-6)
