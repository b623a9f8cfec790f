"""The detector's inner loops."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]


@njit(cache=True)
def shared_log_odds(
    queries: Array, edges: Array, terms: Array, channel: Array, level: Array, rising: Array, channels: int
) -> Array:
    """For each query and channel, the shared terms' part of the log Bayes factor of one source against two.

    A query sets the sentences q[0]:q[1] against q[2]:q[3] and q[4]:q[5]. A term used a and b times adds
    ln Γ(α+a+b) + ln Γ(α) − ln Γ(α+a) − ln Γ(α+b), where `rising[level, k]` is ln Γ(α+k) − ln Γ(α).
    """
    log_odds = np.zeros((len(queries), channels), np.float32)
    inside, outside = np.zeros(len(channel), np.int32), np.zeros(len(channel), np.int32)
    total = np.bincount(terms, minlength=len(channel))
    most = rising.shape[1] // 2 - 1
    for row, query in enumerate(queries):
        own = terms[edges[query[0]] : edges[query[1]]]
        against_all = query[2] == 0 and query[3] == query[0] and query[4] == query[1] and query[5] == len(edges) - 1
        for term in own:
            inside[term] += 1
            outside[term] = 0
        if not against_all:
            for side in (2, 4):
                for term in terms[edges[query[side]] : edges[query[side + 1]]]:
                    outside[term] += 1
        for term in own:
            a = min(inside[term], most)
            b = min(total[term] - inside[term] if against_all else outside[term], most)
            if a and b:
                prior = level[term]
                log_odds[row, channel[term]] += rising[prior, a + b] - rising[prior, a] - rising[prior, b]
            inside[term] = 0
    return log_odds


@njit(cache=True, fastmath=True)
def band_contrasts(queries: Array, offsets: Array, sums: Array, bands: Array) -> tuple[Array, Array]:
    """For each query and band of axes, the squared distance and the cosine between the two sides' mean vectors."""
    distances = np.zeros((len(queries), len(bands) - 1), np.float32)
    cosines = np.zeros_like(distances)
    for row, q in enumerate(queries):
        first = 1 / max(offsets[q[1]] - offsets[q[0]], 1)
        second = 1 / max(offsets[q[3]] - offsets[q[2]] + offsets[q[5]] - offsets[q[4]], 1)
        for band in range(len(bands) - 1):
            aa = bb = ab = 0.0
            for axis in range(bands[band], bands[band + 1]):
                a = (sums[q[1], axis] - sums[q[0], axis]) * first
                b = (sums[q[3], axis] - sums[q[2], axis] + sums[q[5], axis] - sums[q[4], axis]) * second
                aa, bb, ab = aa + a * a, bb + b * b, ab + a * b
            distances[row, band] = (aa + bb - 2 * ab) / (first + second) / (bands[band + 1] - bands[band])
            cosines[row, band] = ab / np.sqrt(aa * bb + 1e-12)
    return distances, cosines


@njit(cache=True)
def boundary_pairs(strength: Array, most_stronger: int) -> Array:
    """The pairs of boundaries with at most `most_stronger` between them that are stronger than the weaker of the two.

    They come at every scale, and yet are at most 2 × (most_stronger + 1) for each boundary.
    """
    pairs = np.empty((len(strength) * 2 * (most_stronger + 1), 2), np.int64)
    count = 0
    for weaker in range(len(strength)):
        for step in (-1, 1):
            other, met = weaker + step, 0
            while 0 <= other < len(strength) and met <= most_stronger:
                if strength[other] > strength[weaker] or (strength[other] == strength[weaker] and step > 0):
                    pairs[count, 0], pairs[count, 1] = min(weaker, other), max(weaker, other)
                    count, met = count + 1, met + 1
                other += step
    return pairs[:count]


@njit(cache=True)
def marginals(spans: Array, scores: Array) -> Array:
    """The probability of each span, when a set of spans that do not touch has odds exp(the sum of their scores).

    The forward-backward algorithm of a semi-Markov CRF (Sarawagi and Cohen 2004). Spans are sorted by their start.
    """
    size = spans[:, 1].max() + 2 if len(spans) else 1
    forward, backward = np.full(size, -np.inf), np.zeros(size)
    forward[0], span = 0.0, 0
    for place in range(size - 1):
        forward[place + 1] = np.logaddexp(forward[place + 1], forward[place])
        while span < len(spans) and spans[span, 0] == place:
            after = spans[span, 1] + 1
            forward[after] = np.logaddexp(forward[after], forward[place] + scores[span])
            span += 1
    for place in range(size - 2, -1, -1):
        backward[place] = backward[place + 1]
        while span > 0 and spans[span - 1, 0] == place:
            span -= 1
            backward[place] = np.logaddexp(backward[place], scores[span] + backward[spans[span, 1] + 1])
    return np.exp(forward[spans[:, 0]] + scores + backward[spans[:, 1] + 1] - backward[0])


@njit(cache=True)
def root_counts(columns: Array, edges: Array, tile: int, width: int) -> Array:
    """For the tokens between each edge and the next, the uses of each column below `width`.

    The k uses of a column within one tile of tokens count 1/√k each, so that blocks of any size can be added up.
    """
    rows, uses = np.zeros((len(edges) - 1, width), np.float32), np.zeros(width + 1, np.int32)
    block = 0
    for start in range(0, edges[-1], tile):
        own = columns[start : min(start + tile, edges[-1])]
        for column in own.flat:
            uses[column] += 1
        for token in range(len(own)):
            while start + token >= edges[block + 1]:
                block += 1
            for column in own[token]:
                if column < width:
                    rows[block, column] += 1 / np.sqrt(np.float32(uses[column]))
        for column in own.flat:
            uses[column] = 0
    return rows
