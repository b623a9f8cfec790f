"""Clusters of nodes with alike metrics: modes of a Parzen (kernel) density on the first two principal components."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.method import Progress
from analysis.networks.arithmetic import mean_and_deviation
from analysis.networks.building import Network, count_links
from analysis.networks.complexity.settings import SimplificationParameters
from analysis.networks.metrics.measures import measure
from analysis.text.markup import Floats, Indices

CELLS_PER_WINDOW, MOST_CELLS = 4, 400


class Clusters(NamedTuple):
    points: Floats
    """Each node's first two principal components."""
    labels: Indices

    @property
    def number(self) -> int:
        return int(self.labels.max()) + 1


def principal_components(values: Floats) -> Floats:
    """Of the standardised metrics, an undefined one being taken as average."""
    centred = np.where(np.isfinite(values), values - mean_and_deviation(values)[0], 0)
    spread = centred.std(axis=0)
    standard = centred / np.where(spread > 1e-12, spread, np.inf)
    # Importing scikit-learn for its PCA would add 0.8 s of CPU time to a comparison that takes 1.3 s in all.
    axes = np.linalg.eigh(standard.T @ standard)[1][:, [-1, -2]]
    return standard @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]]))


def find_clusters(values: Floats, width: float = 1.0) -> Clusters:
    """Gaussian windows, `width` times as wide as by Scott's rule. Each node climbs a grid to its mode."""
    points = principal_components(values)
    spread = points.std(axis=0)
    scaled = points / np.where(spread > 1e-9, spread, np.inf) * len(points) ** (1 / 6) / width
    low, span = scaled.min(axis=0), np.maximum(np.ptp(scaled, axis=0), 1)
    side = min(int(CELLS_PER_WINDOW * span.max()) + 1, MOST_CELLS)
    across, along = np.exp(-((np.linspace(low, low + span, side).T[:, :, None] - scaled.T[:, None]) ** 2) / 2)
    # The faint tilt settles ties between neighbouring cells, which would count one peak twice.
    density = np.pad(across @ along.T, 1, constant_values=-1).ravel() * (1 + 1e-12 * np.arange((side + 2) ** 2))
    around = (np.array([[-1], [0], [1]]) * (side + 2) + [-1, 0, 1]).ravel()
    cells = (np.rint((scaled - low) / span * (side - 1)).astype(np.intp) + 1) @ [side + 2, 1]
    while (steps := around[density[cells[:, None] + around].argmax(axis=1)]).any():
        cells += steps
    _peaks, labels, sizes = np.unique(cells, return_inverse=True, return_counts=True)
    return Clusters(points, np.argsort(np.argsort(-sizes, kind="stable"))[labels])


def random_networks(network: Network, count: int, seed: int) -> Iterator[Network]:
    """Networks with as many nodes and links and the same weights, the links being placed at random."""
    random, size, links = np.random.default_rng(seed), len(network), network.links.tocoo()
    weights = links.data[network.directed | (links.row < links.col)].astype(np.intp)
    for _each in range(count):
        # Numbered by first end and then by offset round a circle, the first half of the pairs are all unordered ones.
        pairs = random.choice(size * (size - 1) // (1 if network.directed else 2), len(weights), replace=False)
        offsets, sources = np.divmod(np.repeat(pairs, weights), size)
        placed = count_links(sources, (sources + offsets + 1) % size, size, network.directed)
        yield Network(network.lemmas, network.counts, placed, network.directed)


def cluster_z_score(clusters: int, network: Network, settings: SimplificationParameters, progress: Progress) -> float:
    """ζ_norm: by how many standard deviations the number of clusters exceeds that of random networks."""
    found: list[int] = []
    for other in random_networks(network, settings.random_networks, settings.seed):
        progress(len(found) / settings.random_networks)
        found.append(find_clusters(measure(other, most_work=np.inf).values, settings.cluster_width).number)
    return float((clusters - np.mean(found)) / np.std(found, ddof=1)) if len(set(found)) > 1 else np.nan
