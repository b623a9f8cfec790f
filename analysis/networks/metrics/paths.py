"""Betweenness (Brandes 2001) and shortest paths by multi-source breadth-first search, from 64 nodes at once.

A word network is a small world: every search passes the same few levels, so 64 searches share each look at a link,
and one bit mask tells which of them it serves. Memory is 64 numbers a node; no matrix of distances is ever held.
Each loop over links first gathers the useful ones without branching, since the processor cannot predict them.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

from analysis.networks.metrics.batches import LANES

Array = NDArray[Any]
trailing_zeros: Any = numbers.trailing_zeros


@njit(cache=True, nogil=True, error_model="numpy")
def brandes(start: Array, neighbour: Array, sources: Array) -> Array:
    """Rows: each node's dependency on the sources, its steps from them, how many reach it."""
    size = len(start) - 1
    totals = np.empty((3, size))
    # Going out, `value` counts shortest paths. Coming back, it is replaced by (1 + dependency) / paths.
    value, later = np.empty((size, LANES)), np.empty(LANES)
    seen, fresh = np.empty(size, np.int64), np.empty(size, np.int64)
    # Level by level: a node, and the lanes whose search finds it at that level.
    found, lanes = np.empty(size * LANES + 1, np.uint32), np.empty(size * LANES, np.int64)
    level_start = np.empty(size + 2, np.int64)
    useful, shared = np.empty(size + 1, np.uint32), np.empty(size + 1, np.int64)
    totals[:], later[:] = 0, 0
    for first in range(0, len(sources), LANES):
        value[:], seen[:], fresh[:] = 0, 0, 0
        begin, end, depth = 0, min(LANES, len(sources) - first), 0
        for lane in range(end):
            source = sources[first + lane]
            found[lane], lanes[lane], seen[source], value[source, lane] = source, 1 << lane, 1 << lane, 1
        while begin < end:
            level_start[depth], top = begin, end
            depth += 1
            for entry in range(begin, end):
                node, mask, count = found[entry], lanes[entry], 0
                for arc in range(start[node], start[node + 1]):
                    useful[count], shared[count] = neighbour[arc], mask & ~seen[neighbour[arc]]
                    count += shared[count] != 0
                for place in range(count):
                    target, new = useful[place], shared[place]
                    found[top] = target
                    top += fresh[target] == 0
                    fresh[target] |= new
                    while new:
                        bit = np.uint64(trailing_zeros(new))
                        value[target, bit] += value[node, bit]
                        new &= new - 1
            for entry in range(end, top):
                node = found[entry]
                lanes[entry], fresh[node] = fresh[node], 0
                seen[node] |= lanes[entry]
            begin, end = end, top
        level_start[depth], level_start[depth + 1] = end, end
        for level in range(depth - 1, 0, -1):
            begin, end = level_start[level], level_start[level + 1]
            for entry in range(begin, end):
                node, mask, count = found[entry], lanes[entry], 0
                for arc in range(start[node], start[node + 1]):
                    useful[count], shared[count] = neighbour[arc], mask & fresh[neighbour[arc]]
                    count += shared[count] != 0
                for place in range(count):
                    target, new = useful[place], shared[place]
                    while new:
                        bit = np.uint64(trailing_zeros(new))
                        later[bit] += value[target, bit]
                        new &= new - 1
                dependency, count = 0.0, 0
                while mask:
                    bit = np.uint64(trailing_zeros(mask))
                    dependency += value[node, bit] * later[bit]
                    value[node, bit], later[bit] = 1 / value[node, bit] + later[bit], 0
                    mask &= mask - 1
                    count += 1
                totals[0, node] += dependency
                totals[1, node] += level * count
                totals[2, node] += count
            for entry in range(end, level_start[level + 2]):
                fresh[found[entry]] = 0
            for entry in range(begin, end):
                fresh[found[entry]] = lanes[entry]
    return totals


@njit(cache=True, nogil=True, error_model="numpy")
def weighted_distances(in_start: Array, in_node: Array, length: Array, sources: Array) -> Array:
    """Each node's summed distance from the sources that reach it: Bellman-Ford, sweeping to and fro."""
    size = len(in_start) - 1
    total, distance, best = np.empty(size), np.empty((size, LANES)), np.empty(LANES)
    changed, visited = np.empty(size, np.int64), np.empty(size, np.int64)
    total[:] = 0
    for first in range(0, len(sources), LANES):
        distance[:], changed[:], visited[:] = np.inf, 0, 0
        for lane in range(min(LANES, len(sources) - first)):
            distance[sources[first + lane], lane], changed[sources[first + lane]] = 0, 1
        clock, swept, forwards = 1, 0, True
        while swept < clock:
            swept = clock
            for step in range(size):
                node = step if forwards else size - 1 - step
                own, since, is_stale = distance[node], visited[node], False
                for arc in range(in_start[node], in_start[node + 1]):
                    if changed[in_node[arc]] > since:
                        if not is_stale:
                            best[:], is_stale = np.inf, True
                        row, extra = distance[in_node[arc]], length[arc]
                        for lane in range(LANES):
                            through = row[lane] + extra
                            best[lane] = through if through < best[lane] else best[lane]
                if is_stale:
                    gains = 0
                    for lane in range(LANES):
                        gains += best[lane] < own[lane]
                        own[lane] = best[lane] if best[lane] < own[lane] else own[lane]
                    if gains:
                        clock += 1
                        changed[node] = clock
                visited[node] = clock
            forwards = not forwards
        for node in range(size):
            for lane in range(LANES):
                total[node] += distance[node, lane] if distance[node, lane] < np.inf else 0.0
    return total
