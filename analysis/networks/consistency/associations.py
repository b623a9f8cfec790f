"""Table 7: do a word's neighbours in the texts lie close to it in a network of free associations?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from analysis.networks.arithmetic import ratio
from analysis.networks.building import count_links
from analysis.text.markup import Floats

MAX_DISTANCE = 4


class Closeness(NamedTuple):
    known: int
    """How many of the neighbours the association network has."""
    ratios: Floats
    """For each distance from 1: neighbours found there, over the number that words picked at random would give."""


class Associations:
    """An undirected network that links each stimulus to its responses."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.nodes: dict[str, int] = {}
        ends = np.array([self.nodes.setdefault(word, len(self.nodes)) for pair in pairs for word in pair])
        self._links = count_links(ends[::2], ends[1::2], len(self.nodes), directed=False)

    def closeness(self, word: str, neighbours: Iterable[str]) -> Closeness | None:
        if word not in self.nodes:
            return None
        distances = dijkstra(self._links, indices=self.nodes[word], unweighted=True, limit=MAX_DISTANCE)
        found = [self.nodes[neighbour] for neighbour in neighbours if neighbour in self.nodes]
        at = distances[:, None] == np.arange(1, MAX_DISTANCE + 1)
        expected = len(found) * at.sum(axis=0) / max(len(self.nodes) - 1, 1)
        return Closeness(len(found), ratio(at[found].sum(axis=0), expected, np.nan))
