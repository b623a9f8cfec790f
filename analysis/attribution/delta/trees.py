"""Ward's clustering, and the majority consensus of several such trees (Eder 2013)."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from analysis.validation import Floats

Group = frozenset[int]


def cluster(distances: Floats) -> Floats:
    """SciPy's linkage matrix."""
    from scipy.cluster.hierarchy import linkage

    return linkage(np.maximum(distances[np.triu_indices(len(distances), 1)], 0), "ward")


def groups_of(linkage: Floats) -> list[Group]:
    """The texts under each fork but the root."""
    members = [frozenset([leaf]) for leaf in range(len(linkage) + 1)]
    for first, second in linkage[:, :2].astype(int).tolist():
        members.append(members[first] | members[second])
    return members[len(linkage) + 1 : -1]


def consensus(trees: Iterable[list[Group]], strength: float) -> dict[Group, float]:
    """The groups found in more than half of the trees, and in `strength` of them at least; with their shares."""
    trees = list(trees)
    shares = {group: count / len(trees) for group, count in Counter(g for tree in trees for g in tree).items()}
    return {group: share for group, share in shares.items() if share > 0.5 and share >= strength}


def linkage_of(groups: Iterable[Group], leaves: int) -> list[list[float]]:
    """Nested groups as a linkage matrix. Height is depth of nesting, and forks at one height draw as one."""
    top, sizes, heights = list(range(leaves)), [1] * leaves, [0] * leaves
    rows: list[list[float]] = []
    for group in [*sorted(groups, key=lambda group: (len(group), min(group))), frozenset(range(leaves))]:
        joined, *others = sorted({top[leaf] for leaf in group})
        height = 1 + max(heights[node] for node in (joined, *others))
        for other in others:
            sizes.append(sizes[joined] + sizes[other])
            heights.append(height)
            rows.append([joined, other, height, sizes[-1]])
            joined = len(sizes) - 1
        for leaf in group:
            top[leaf] = joined
    return rows
