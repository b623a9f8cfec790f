"""Communities by the Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre 2008).

networkx's `louvain_communities` took 0.57 s of CPU time against 0.013 s on a novel (6,701 nodes), for like
modularity, and 23 s and 500 MB against 0.8 s and 13 MB on 43 books (41,241 nodes).
"""

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from analysis.networks.building import Network
from analysis.networks.metrics.paths import Array
from analysis.text.markup import Indices


def find_communities(network: Network, seed: int = 0) -> tuple[Indices, float]:
    """Each node's community, the largest first, and their modularity. Direction is ignored; each is connected."""
    links = merged = network.links + network.links.T
    community, random = np.arange(len(network)), np.random.default_rng(seed)
    if not links.nnz:
        return community, 0.0
    while True:
        ends = merged.indptr.astype(np.intp), merged.indices.astype(np.intp)
        moved = _move_nodes(*ends, merged.data, merged.sum(axis=1), random.permutation(merged.shape[0]))
        kept, group = np.unique(moved, return_inverse=True)
        if len(kept) == len(moved):
            break
        community, merged = group[community], _aggregate(merged, group)
    arcs = links.tocoo()
    inside = community[arcs.row] == community[arcs.col]
    pieces = csr_array((arcs.data[inside], (arcs.row[inside], arcs.col[inside])), shape=links.shape)
    community = connected_components(pieces, directed=False)[1]
    shares = _aggregate(links, community) / links.sum()
    rank = np.argsort(np.argsort(-np.bincount(community), kind="stable"))
    return rank[community], float(shares.trace() - (shares.sum(axis=1) ** 2).sum())


def _aggregate(links: csr_array, group: Indices) -> csr_array:
    arcs, size = links.tocoo(), group.max() + 1
    return csr_array((arcs.data, (group[arcs.row], group[arcs.col])), shape=(size, size))


@njit(cache=True, nogil=True, error_model="numpy")
def _move_nodes(start: Array, neighbour: Array, weight: Array, strength: Array, order: Array) -> Array:
    """Move each node to the neighbouring community that raises modularity most, until none gains."""
    size, total = len(order), 0.0
    community, volume, link = np.empty(size, np.int64), np.empty(size), np.empty(size)
    for node in range(size):
        community[node], volume[node], link[node] = node, strength[node], 0
        total += strength[node]
    has_moved = True
    while has_moved:
        has_moved = False
        for node in order:
            for arc in range(start[node], start[node + 1]):
                if neighbour[arc] != node:
                    link[community[neighbour[arc]]] += weight[arc]
            best = own = community[node]
            volume[own] -= strength[node]
            # Whole numbers throughout, so that rounding cannot make a node move for ever.
            best_gain = link[own] * total - volume[own] * strength[node]
            for arc in range(start[node], start[node + 1]):
                other = community[neighbour[arc]]
                gain = link[other] * total - volume[other] * strength[node]
                if link[other] and gain > best_gain:
                    best, best_gain = other, gain
                link[other] = 0
            volume[best] += strength[node]
            community[node] = best
            has_moved |= best != own
    return community
