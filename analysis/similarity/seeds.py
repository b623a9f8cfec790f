"""Choosing the pairs worth aligning: seeds from an inverted index vote for bands of diagonals, much as in FASTA.

A *seed* is a lemma, or two lemmas near each other in either order. Where two streams share a seed, it votes for its
diagonal, the distance between its two places. Votes in one band add up while they keep coming, as they do along a
parallel passage and do not where two texts merely share a vocabulary.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from analysis.similarity.streams import Numbers, Stream
from analysis.text.hashing import GOLDEN_RATIO

WINDOW = 5
"""A word makes a seed alone, and one with each of the next four."""
COMMON = 200
"""Seeds that occur more often hardly vote. This keeps the time in proportion to the number of words."""
NEAREST_POSTINGS = 2
"""A common pair still meets its nearest occurrences, or a text in hundreds of copies would find none of them."""
BAND = 32
SPACING = 4
"""Votes count once in so many words, so that a set phrase does not count as a passage."""
WORD_PENALTY, BAND_PENALTY = 0.01, 0.7
IDF_WEIGHT = 0.15

_SLOT_BITS = 29
_BAND = np.dtype([("score", np.float32), ("place", np.int32), ("stream", np.int32)])


class SeedIndex:
    """Streams with the same `side` do not vote for each other."""

    def __init__(self, streams: Sequence[Stream], sides: Sequence[int]) -> None:
        lengths = [len(stream.lemmas) for stream in streams]
        self._borders = np.cumsum([0, *lengths])
        owner = np.repeat(np.arange(len(streams), dtype=np.int32), lengths)
        self._sides = np.array(sides, np.int32)
        keys = _seed_keys(np.concatenate([stream.lemmas for stream in streams]), owner)
        keys.sort()
        self._postings, self._first, self._count = _postings(keys, owner)

    def votes(self, stream: int) -> NDArray[np.float32]:
        """For each stream, the score of its best run of votes."""
        begin, end = self._borders[stream : stream + 2]
        is_other = self._sides != self._sides[stream]
        return _vote(begin, end, self._postings, self._first, self._count, is_other)


@njit(cache=True)
def _seed_keys(lemmas: Numbers, owner: Numbers) -> NDArray[np.uint64]:
    """A seed's hash in the high bits; in the low bits its slot, which is its place × WINDOW + its width."""
    keys = np.empty(len(lemmas) * WINDOW, np.uint64)
    count = 0
    for place in range(len(lemmas)):
        for other in range(place, min(place + WINDOW, len(lemmas))):
            if owner[other] != owner[place] or (other > place and lemmas[other] == lemmas[place]):
                continue
            low, high = min(lemmas[place], lemmas[other]), max(lemmas[place], lemmas[other])
            mixed = (np.uint64(low) << np.uint64(32) | np.uint64(high)) * GOLDEN_RATIO
            slot = np.uint64(place * WINDOW + other - place)
            keys[count] = mixed >> np.uint64(_SLOT_BITS) << np.uint64(_SLOT_BITS) | slot
            count += 1
    return keys[:count]


@njit(cache=True)
def _postings(keys: NDArray[np.uint64], owner: Numbers) -> tuple[Numbers, Numbers, NDArray[np.int16]]:
    """The place and stream of each recurring seed, in sorted order; for each slot, the stretch of them that it meets.

    The count of a common pair's stretch is negative.
    """
    postings = np.empty((len(keys), 2), np.int32)
    first, count = np.zeros(len(owner) * WINDOW, np.int32), np.zeros(len(owner) * WINDOW, np.int16)
    shift = np.uint64(_SLOT_BITS)
    size, start = 0, 0
    for stop in range(1, len(keys) + 1):
        if stop < len(keys) and keys[stop] >> shift == keys[start] >> shift:
            continue
        occurrences = stop - start if stop - start > 1 else 0
        for number in range(occurrences):
            slot = np.int64(keys[start + number] & np.uint64(2**_SLOT_BITS - 1))
            postings[size + number, 0], postings[size + number, 1] = slot // WINDOW, owner[slot // WINDOW]
            if occurrences <= COMMON:
                first[slot], count[slot] = size, occurrences
            elif slot % WINDOW == 1:
                low = max(0, number - NEAREST_POSTINGS)
                first[slot], count[slot] = size + low, low - min(occurrences, number + NEAREST_POSTINGS + 1)
        size, start = size + occurrences, stop
    return postings[:size], first, count


@njit(cache=True)
def _vote(
    begin: int, end: int, postings: Numbers, first: Numbers, count: NDArray[np.int16], is_other: NDArray[np.bool_]
) -> NDArray[np.float32]:
    best = np.zeros(len(is_other), np.float32)
    # A band gathers the places of all the streams at about one distance from the place being read.
    bands = np.zeros((len(count) // WINDOW + end - begin) // BAND + 3, _BAND)
    for slot in range(begin * WINDOW, end * WINDOW):
        if not count[slot]:
            continue
        place = slot // WINDOW
        weight = 1 - IDF_WEIGHT * np.log((count[slot] if count[slot] > 0 else COMMON) / 2)
        for entry in range(first[slot], first[slot] + abs(count[slot])):
            stream, number = postings[entry, 1], (postings[entry, 0] - place + end) // BAND + 1
            band = bands[number]
            if not is_other[stream] or (band.stream == stream and band.score > 0 and place - band.place < SPACING):
                continue
            carried = 0.0
            for step in range(-1, 2):
                near = bands[number + step]
                passed = place - near.place
                offer = near.score - WORD_PENALTY * passed - BAND_PENALTY * abs(step)
                carried = max(carried, offer * ((near.stream == stream) & (passed >= SPACING)))
            band.score, band.place, band.stream = carried + weight, place, stream
            best[stream] = max(best[stream], band.score)
    return best
