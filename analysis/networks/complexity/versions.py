"""Finds the versions of one text, so that they are never split between training and testing."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from analysis.networks.arithmetic import ratio
from analysis.networks.building import LemmaStream
from analysis.text.markup import Floats, Indices
from analysis.validation import assign_folds

LEAST_COSINE = 0.2


def bigram_cosines(streams: Sequence[LemmaStream]) -> Floats:
    """For each pair of texts, the cosine of their sets of adjacent word pairs."""
    keys = [np.unique(stream.nodes[:-1].astype(np.int64) << 32 | stream.nodes[1:]) for stream in streams]
    columns, sizes = np.unique(np.concatenate(keys), return_inverse=True)[1], [len(each) for each in keys]
    shape = len(streams), columns.max(initial=0) + 1
    pairs = csr_array((np.ones(len(columns)), columns, np.cumsum([0, *sizes])), shape=shape)
    return ratio((pairs @ pairs.T).toarray(), np.sqrt(np.outer(sizes, sizes)))


def same_title(streams: Sequence[LemmaStream]) -> np.ndarray:
    titles = np.array([stream.document.title.strip().casefold() for stream in streams])
    return (titles[:, None] == titles) & (titles != "")


def find_families(streams: Sequence[LemmaStream]) -> Indices:
    """A number for each text, the same for those with one title or much the same wording."""
    related = same_title(streams) | (bigram_cosines(streams) >= LEAST_COSINE)
    return connected_components(csr_array(related), directed=False)[1]


def pair_versions(originals: Sequence[LemmaStream], simplified: Sequence[LemmaStream]) -> list[tuple[int, int]]:
    """Match each original with at most one simplification: by wording, and by title where the wording is too unlike."""
    if len(originals) == len(simplified) == 1:
        return [(0, 0)]
    both, across = [*originals, *simplified], np.s_[: len(originals), len(originals) :]
    cosines = bigram_cosines(both)[across]
    score = cosines * (cosines >= LEAST_COSINE) + LEAST_COSINE / 2 * same_title(both)[across]
    pairs = []
    while score.max() > 0:
        original, version = map(int, np.unravel_index(score.argmax(), score.shape))
        pairs.append((original, version))
        score[original] = score[:, version] = 0
    return sorted(pairs)


def family_folds(families: Indices, levels: Indices, folds: int, seed: int) -> Indices:
    """Stratified group k-fold, with the families as groups in a seeded order."""
    kept, groups = np.unique(families, return_inverse=True)
    return assign_folds(levels, folds, np.random.default_rng(seed).permutation(len(kept)), groups)
