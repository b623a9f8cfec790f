"""Measures of a whole network that the paper lacks. Simplifiers repeat whole phrases, which shows in the links."""

import numpy as np

from analysis.messages import Message, _
from analysis.networks.building import LemmaStream, linked_nodes
from analysis.networks.settings import LinkParameters

LINK_STATISTICS: dict[str, Message] = {
    "nodes": _("number of nodes"),
    "edges": _("number of links"),
    "degree": _("links per node"),
    "weight": _("mean weight of a link"),
    "weight_per_use": _("links per use of a word"),
    "reciprocity": _("share of links that run both ways"),
    "repeated": _("share of links that recur"),
    "twice": _("share of links that occur twice"),
    "single_words": _("share of words used once"),
    "fresh_neighbours": _("neighbours per use of a repeated word"),
    "pair_neighbours": _("neighbours of a word used twice"),
    "single_neighbours": _("neighbours of a word used once"),
}


def link_statistics(stream: LemmaStream, settings: LinkParameters) -> list[float]:
    """Of the text's directed network, in the order of `LINK_STATISTICS`. Counting needs no matrix, so none is built."""
    used, counts = np.unique(stream.nodes, return_counts=True)
    size, (sources, targets) = len(used), np.searchsorted(used, linked_nodes([stream], settings))
    weights = np.unique(sources * size + targets, return_counts=True)[1]
    pairs = np.unique(np.minimum(sources, targets) * size + np.maximum(sources, targets), return_counts=True)[0]
    neighbours = np.bincount(np.concatenate(np.divmod(pairs, size)), minlength=size)
    found = {
        "nodes": size,
        "edges": len(weights),
        "degree": len(weights) / size,
        "weight": _mean(weights),
        "weight_per_use": len(sources) / len(stream.nodes),
        "reciprocity": 2 * (1 - len(pairs) / len(weights)) if len(weights) else np.nan,
        "repeated": _mean(weights > 1),
        "twice": _mean(weights == 2),
        "single_words": _mean(counts == 1),
        "fresh_neighbours": _mean((neighbours / counts)[counts > 1]),
        "pair_neighbours": _mean(neighbours[counts == 2]),
        "single_neighbours": _mean(neighbours[counts == 1]),
    }
    return [float(found[name]) for name in LINK_STATISTICS]


def _mean(values: np.ndarray) -> float:
    return values.sum() / len(values) if len(values) else np.nan
