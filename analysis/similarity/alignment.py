"""Local alignment of two streams: Smith and Waterman's (1981) recurrence, computed sparsely over the anchors.

An *anchor* joins a word of one stream to a word of the other with the same lemma or chain. Its gain is the log-odds of
that in a parallel passage against chance. A *path* runs through anchors, with a penalty for each word that it passes
and a linear gap penalty; its *score* is the balance. As in BLAST, a path ends where its score drops too far (X-drop).
Only the two streams enter into it, so a pair aligns the same whatever else is in the list.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from analysis.similarity.chains import NO_CHAIN
from analysis.similarity.streams import Numbers, Stream

NEARBY = 40
"""A word that recurs within so many words is the topic of its scene, and meets its like by chance more easily."""
LEAST_GAIN = 0.2
MOST_OVERLAP = 0.5
LEAST_SCORE = 5.0
DROP_PER_RISE = 3
"""A passage must itself gain a third of the drop that splits passages."""


class Scoring(NamedTuple):
    """Tuned on translations: `python -m benchmarks.similarity fit` searches again from these values."""

    same_lemma: float = 0.09
    same_chain: float = 0.02
    """How often a given place in a parallel passage has the same lemma, or only the same chain."""
    least_rate: float = 0.002
    pseudo_length: float = 270.0
    """Added to a word's rate and to a text's length: a short text says little about how rare a word is."""
    phrase_discount: float = 0.5
    """The share of its gain that an anchor keeps right after another. A set phrase is one coincidence, not several."""
    word_penalty: float = 5.5
    least_word_penalty: float = 0.04
    """What passing a word costs: in proportion to what chance offers the pair, or chance would keep a path alive."""
    penalty_smoothing: float = 60.0
    """Added to both lengths in that proportion. That two short texts share many words is evidence in itself."""
    gap_penalty: float = 0.21
    x_drop: float = 16.0
    """The most that a path can spend on a stretch with no anchors."""
    split_drop: float = 12.0
    """A stretch that costs more than this is no part of a passage."""


SCORING = Scoring()


class Background(NamedTuple):
    """How likely a stream's words are by chance: a row for lemmas and, if there are chains, one for them."""

    keys: Numbers
    rate: NDArray[np.float32]
    """The square root of how frequent the key is in the stream."""
    nearby: NDArray[np.float32]
    """How frequent it is around this place."""


class Alignment(NamedTuple):
    passages: NDArray[np.int64]
    """Rows of first and stop in one stream, then in the other, counted in content words."""
    scores: NDArray[np.float64]
    """For each passage, that of its whole path."""
    anchors: NDArray[np.int64]
    """Rows of a passage's number and a place in each stream, in the order of the first stream within a passage."""


def background_of(stream: Stream, scoring: Scoring = SCORING) -> Background:
    keys = np.stack([stream.lemmas, stream.chains] if (stream.chains != NO_CHAIN).any() else [stream.lemmas])
    rate, nearby = np.empty((2, *keys.shape), np.float32)
    for row, values in enumerate(keys.astype(np.int64)):
        # With a key's places sorted side by side, its occurrences in any range are two binary searches.
        order = np.argsort(values, kind="stable")
        places = (values[order] << 32) + order
        around = np.searchsorted(places, places + NEARBY, "right") - np.searchsorted(places, places - NEARBY)
        counts = np.unique_counts(values).counts
        rate[row, order] = np.repeat(np.sqrt(counts / (len(values) + scoring.pseudo_length)), counts)
        nearby[row, order] = (around - 1) / (2 * NEARBY)
    return Background(keys, rate, nearby)


def align(a: Background, b: Background, scoring: Scoring = SCORING) -> Alignment:
    """No word is in more than one passage, but for the edges of neighbours. `a` should be the shorter stream."""
    i, j, previous, total = _grow_paths(a, b, scoring)
    return Alignment(*_best_passages(i, j, previous, total, a.keys.shape[1], b.keys.shape[1], scoring.split_drop))


@njit(cache=True)
def _grow_paths(
    a: Background, b: Background, scoring: Scoring
) -> tuple[Numbers, Numbers, Numbers, NDArray[np.float32]]:
    """The two places of each anchor, the anchor before it on its best path, and that path's score so far."""
    rows, n, m = min(len(a.keys), len(b.keys)), a.keys.shape[1], b.keys.shape[1]
    chances = (scoring.same_lemma, scoring.same_chain)
    # Where each word of `a` first occurs in `b`, and where each word of `b` occurs next.
    first, following = np.full((rows, n), -1, np.int32), np.full((rows, m), -1, np.int32)
    size, odds, by_lemma = 0, 0.0, np.zeros(n, np.int32)
    for row in range(rows if n and m else 0):
        head = np.full(max(a.keys[row].max(), b.keys[row].max()) + 2, -1, np.int32)
        count = np.zeros(m, np.int32)
        for j in range(m - 1, -1, -1):
            following[row, j], head[b.keys[row, j]] = head[b.keys[row, j]], j
            count[j] = 1 + (count[following[row, j]] if following[row, j] >= 0 else 0)
        for i in range(n):
            j = head[a.keys[row, i]] if a.keys[row, i] != NO_CHAIN else -1
            if j >= 0:
                ratio = chances[row] / (a.rate[row, i] * b.rate[row, j] + scoring.least_rate)
                if ratio > np.exp(LEAST_GAIN):
                    first[row, i] = j
                    size, odds = size + count[j], odds + max(0, count[j] - by_lemma[i]) * ratio
                by_lemma[i] = count[j]
    cells = (n + scoring.penalty_smoothing) * (m + scoring.penalty_smoothing)
    per_word = max(scoring.least_word_penalty, scoring.word_penalty * odds / cells)

    in_a, in_b, previous = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    credit, total = np.empty(size, np.float32), np.empty(size, np.float32)
    # For each diagonal j − i, the most credit that a path can bring to it, with the word penalties so far added back.
    carried, origin = np.zeros(n + m), np.full(n + m, -1, np.int32)
    lemmas_a, lemmas_b = a.keys[0], b.keys[0]
    anchor = 0
    for i in range(n):
        word_first, paid = anchor, per_word * i
        for row in range(rows):
            j = first[row, i]
            while j >= 0:
                chance = a.rate[row, i] * b.rate[row, j] + scoring.least_rate
                chance += (a.nearby[row, i] + b.nearby[row, j]) / 2
                gain = np.log(chances[row] / chance)
                if gain >= LEAST_GAIN and (row == 0 or lemmas_a[i] != lemmas_b[j]):
                    if i > 1 and j > 1:
                        one, two = lemmas_a[i - 1], lemmas_a[i - 2]
                        before = lemmas_b[j - 1], lemmas_b[j - 2]
                        if one == before[0] or one == before[1] or two in before:
                            gain *= scoring.phrase_discount
                    in_a[anchor], in_b[anchor] = i, j
                    inherited, source = carried[j - i + n] - paid, origin[j - i + n]
                    if inherited > 0:
                        gain *= in_b[source] != j
                        previous[anchor], credit[anchor] = source, min(inherited + gain, scoring.x_drop)
                        total[anchor] = total[source] - credit[source] + inherited + gain
                    else:
                        previous[anchor], credit[anchor], total[anchor] = -1, gain, gain
                    anchor += 1
                j = following[row, j]
        for source in range(word_first, anchor):
            for step in (1, -1):
                diagonal = in_b[source] - i + n - (step < 0)
                value = credit[source] - scoring.gap_penalty * (step < 0) + paid
                while 0 <= diagonal < n + m and value > paid and value > carried[diagonal]:
                    carried[diagonal], origin[diagonal] = value, source
                    diagonal += step
                    value -= scoring.gap_penalty
    return in_a[:anchor], in_b[:anchor], previous[:anchor], total[:anchor]


@njit(cache=True)
def _best_passages(
    in_a: Numbers, in_b: Numbers, previous: Numbers, total: NDArray[np.float32], n: int, m: int, split_drop: float
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.int64]]:
    """Take the paths from the best down, skip those that go over ground already taken, and split them at deep drops."""
    ends = np.flatnonzero(total >= LEAST_SCORE)
    used, taken_a, taken_b = np.zeros(len(total), np.bool_), np.zeros(n, np.bool_), np.zeros(m, np.bool_)
    trail = np.empty(n, np.int64)
    passages, scores, anchors = [0][:0], [0.0][:0], [0][:0]  # empty, with types that numba can see
    for end in ends[np.argsort(-total[ends], kind="mergesort")]:
        start, anchor = n, end
        while anchor >= 0 and not used[anchor]:
            start -= 1
            trail[start], used[anchor], anchor = anchor, True, previous[anchor]
        if start == n:
            continue
        # A branch of a better path must stand on its own: it counts from its lowest point.
        if anchor >= 0:
            start += int(np.argmin(total[trail[start:]]))
        path = trail[start:]
        balance = total[end] - (total[path[0]] if anchor >= 0 else 0.0)
        if balance < LEAST_SCORE:
            continue
        for low, high in _scoring_segments(total[path], split_drop):
            segment = path[low : high + 1]
            first_a, stop_a = in_a[segment[0]], in_a[segment[-1]] + 1
            first_b, stop_b = in_b[segment].min(), in_b[segment].max() + 1
            if taken_a[first_a:stop_a].mean() > MOST_OVERLAP or taken_b[first_b:stop_b].mean() > MOST_OVERLAP:
                continue
            taken_a[first_a:stop_a] = taken_b[first_b:stop_b] = True
            for each in segment:
                anchors.extend([len(scores), in_a[each], in_b[each]])
            passages.extend([first_a, stop_a, first_b, stop_b])
            scores.append(balance)
    return np.array(passages).reshape(-1, 4), np.array(scores), np.array(anchors).reshape(-1, 3)


@njit(cache=True)
def _scoring_segments(total: NDArray[np.float32], split_drop: float) -> list[tuple[int, int]]:
    """The stretches from a trough to a peak in which the score never falls by more than `split_drop`."""
    segments = []
    low = high = 0
    for place in range(1, len(total) + 1):
        if place == len(total) or total[high] - total[place] > split_drop or total[place] < total[low]:
            if total[high] - total[low] > split_drop / DROP_PER_RISE:
                segments.append((low, high))
            low = high = place
        elif total[place] > total[high]:
            high = place
    return segments
