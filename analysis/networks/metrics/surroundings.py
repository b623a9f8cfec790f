"""What lies within three steps of a node: its rings, and the self-avoiding walks from it.

Both kernels take the underlying undirected graph, where nodes are neighbours if a link runs either way; `forth` is
the weight of the link towards the neighbour and `back` of the one from it, either of which may be zero.
"""

import numpy as np
from numba import njit

from analysis.networks.metrics.batches import LANES
from analysis.networks.metrics.paths import Array

LINKS_WITHIN, LINKS_OUT, WEIGHT_OUT, FIRST_VALUE = range(4)


@njit(cache=True, nogil=True, error_model="numpy")
def sum_rings(start: Array, neighbour: Array, forth: Array, values: Array, depth: int, centres: Array) -> Array:
    """For each centre and each ring 0 to `depth` around it: twice the links within the ring, the links to the next
    ring, the weight that leads to the next ring, and the sums of the columns of `values` over the ring's nodes."""
    size, width = values.shape
    sums = np.empty((len(centres), depth + 1, FIRST_VALUE + width))
    ring = np.empty((size, LANES), np.int32)
    seen, front, reached = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    within, out, weight = np.empty(LANES, np.int32), np.empty(LANES, np.int32), np.empty(LANES, np.int32)
    sums[:] = 0
    for first in range(0, len(centres), LANES):
        count = min(LANES, len(centres) - first)
        ring[:], seen[:], reached[:] = depth + 1, 0, 0
        for lane in range(count):
            reached[centres[first + lane]] = 1 << lane
        for level in range(depth + 1):
            for node in range(size):
                mask = front[node] = reached[node] & ~seen[node]
                seen[node] |= mask
                if mask:
                    own = ring[node]
                    for lane in range(LANES):
                        own[lane] -= ((mask >> lane) & 1) * (depth + 1 - level)
            for node in range(size if level < depth else 0):
                if front[node]:
                    for arc in range(start[node], start[node + 1]):
                        reached[neighbour[arc]] |= front[node]
        for node in range(size):
            if not seen[node]:
                continue
            own = ring[node]
            within[:], out[:], weight[:] = 0, 0, 0
            for arc in range(start[node], start[node + 1]):
                other, towards = ring[neighbour[arc]], np.int32(forth[arc])
                for lane in range(LANES):
                    is_farther = other[lane] > own[lane]
                    within[lane] += other[lane] == own[lane]
                    out[lane] += is_farther
                    weight[lane] += is_farther * towards
            for lane in range(count):
                centre, level = first + lane, own[lane]
                if level <= depth:
                    sums[centre, level, LINKS_WITHIN] += within[lane]
                    sums[centre, level, LINKS_OUT] += out[lane]
                    sums[centre, level, WEIGHT_OUT] += weight[lane]
                    for column in range(width):
                        sums[centre, level, FIRST_VALUE + column] += values[node, column]
    return sums


@njit(cache=True, nogil=True, error_model="numpy")
def walk_entropies(start: Array, neighbour: Array, forth: Array, back: Array, strength: Array, origins: Array) -> Array:
    """The entropy of where a self-avoiding walk from each origin stands after two and after three steps.

    It is exact without listing the walks origin → a → b → c: the third steps from b are taken once for all a, and
    those that would return to a or to the origin are then taken off.
    """
    size = len(strength)
    entropies, ends = np.empty((len(origins), 2)), np.empty((2, size))
    to_origin, onward = np.empty(size), np.empty(size)
    second, third = ends[0], ends[1]
    to_origin[:], onward[:], ends[:] = 0, 0, 0
    for row in range(len(origins)):
        origin = origins[row]
        for arc in range(start[origin], start[origin + 1]):
            to_origin[neighbour[arc]] = back[arc]
        for arc in range(start[origin], start[origin + 1]):
            a = neighbour[arc]
            if forth[arc] == 0 or strength[a] == back[arc]:
                continue
            share = forth[arc] / strength[origin] / (strength[a] - back[arc])
            for step in range(start[a], start[a + 1]):
                b = neighbour[step]
                if b != origin:
                    second[b] += share * forth[step]
                    open_weight = strength[b] - to_origin[b] - back[step]
                    if open_weight > 0:
                        per_weight = share * forth[step] / open_weight
                        onward[b] += per_weight
                        third[a] -= per_weight * back[step]
        for b in range(size):
            if onward[b]:
                per_weight, onward[b] = onward[b], 0
                for step in range(start[b], start[b + 1]):
                    third[neighbour[step]] += per_weight * forth[step]
        third[origin] = 0
        for arc in range(start[origin], start[origin + 1]):
            to_origin[neighbour[arc]] = 0
        for level in range(2):
            mass = information = 0.0
            for node in range(size):
                chance, ends[level, node] = ends[level, node], 0
                if chance > 0:
                    mass += chance
                    information -= chance * np.log(chance)
            entropies[row, level] = information / mass + np.log(mass) if mass else 0.0
    return entropies
