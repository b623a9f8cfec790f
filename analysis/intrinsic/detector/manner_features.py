"""How near a candidate passage is to the rest of the text in manner."""

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.span_features import NEIGHBOURHOOD
from analysis.intrinsic.mlp import Floats
from analysis.text.markup import Indices

MANNER_FEATURES = 43
UNIT = 1000
"""Words. Inner products are stated for two stretches of this length, which makes them about 1."""
Reals = NDArray[np.float64]
Ranges = list[tuple[Indices, Indices]]


class _Blocks:
    """Inner products of any ranges of blocks, from a summed-area table."""

    def __init__(self, gram: Floats, offsets: Indices) -> None:
        self._offsets = offsets
        self._table = np.pad(gram.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), ((1, 0), (1, 0)))
        self._diagonal = np.append(0, gram.diagonal().cumsum(dtype=np.float64))
        self._squared_sizes = np.append(0, np.cumsum(np.diff(offsets) ** 2))

    def words(self, ranges: Ranges) -> Indices:
        return np.maximum(_total(self._offsets, ranges), 1)

    def product(self, one: Ranges, other: Ranges) -> Reals:
        table = self._table
        parts = [table[b, d] - table[a, d] - table[b, c] + table[a, c] for a, b in one for c, d in other]
        return np.sum(parts, axis=0) / self.words(one) / self.words(other) * UNIT

    def cohesion(self, ranges: Ranges) -> Reals:
        """The mean product of two different blocks: what they share, without the noise of either."""
        pairs = self.words(ranges) ** 2
        shared = self.product(ranges, ranges) * pairs - _total(self._diagonal, ranges) * UNIT
        return shared / (pairs - _total(self._squared_sizes, ranges) + UNIT)

    def compare(self, one: Ranges, other: Ranges) -> Reals:
        """Three rows: their product, their cosine, and their squared distance over that which chance gives."""
        across = self.product(one, other)
        first, second = (np.maximum(self.product(side, side), 1e-3) for side in (one, other))
        chance = UNIT / self.words(one) + UNIT / self.words(other)
        distance = np.log(np.maximum(first + second - 2 * across, 0) / chance + 0.1)
        return np.array([np.arcsinh(4 * across), across / np.sqrt(first * second), distance])


def _total(sums: NDArray[np.number], ranges: Ranges) -> NDArray[np.int64]:
    return np.sum([sums[stop] - sums[first] for first, stop in ranges], axis=0)


def manner_features(grams: Floats, offsets: Indices, spans: Indices) -> Floats:
    """A row for each span of blocks. `offsets` are the words before each block, and `grams` the blocks' products."""
    (first, stop), count = spans.T, len(offsets) - 1
    begin, end = np.zeros_like(first), np.full_like(first, count)
    before = np.maximum(np.searchsorted(offsets, offsets[first] - NEIGHBOURHOOD, "right") - 1, 0)
    after = np.minimum(np.searchsorted(offsets, offsets[stop] + NEIGHBOURHOOD), count)
    passage, rest = [(first, stop)], [(begin, first), (stop, end)]
    left, right = [(before, first)], [(stop, after)]
    each, sizes = np.arange(count), np.diff(offsets)
    columns = [np.ones(len(spans))]
    for gram in grams:
        blocks = _Blocks(gram, offsets)
        whole = blocks.compare(passage, rest)
        to_left, to_right = blocks.compare(passage, left), blocks.compare(passage, right)
        sides = np.array([np.where(first == 0, to_right, to_left), np.where(stop == count, to_left, to_right)])
        usual = (
            blocks.compare([(each, each + 1)], [(0 * each, each), (each + 1, 0 * each + count)]) @ sizes / sizes.sum()
        )
        inner, outer = np.arcsinh(4 * blocks.cohesion(passage)), np.arcsinh(4 * blocks.cohesion(rest))
        spread = np.log(np.maximum(blocks.product(passage, passage), 0) * blocks.words(passage) / UNIT + 0.1)
        columns += [*whole, *(whole - usual[:, None]), *sides.min(axis=0), *sides.max(axis=0)]
        columns += [*blocks.compare(left, right) * ((first > 0) & (stop < count)), inner, outer, spread]
        columns += [whole[0] - outer, whole[0] - inner, np.log(blocks.words(passage) / UNIT) * whole[1]]
    return np.column_stack(columns).astype(np.float32)
