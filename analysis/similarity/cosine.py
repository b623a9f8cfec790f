"""The paper's measure: the cosine between two texts' counts of n-grams of lexical chains. Also its baselines."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import sparse

from analysis.method import Progress, ignore_progress
from analysis.similarity.chains import NO_CHAIN
from analysis.similarity.seeds import WINDOW
from analysis.similarity.settings import SimilarityParameters
from analysis.similarity.streams import Stream
from analysis.text.hashing import hash_columns

BLOCK_CELLS = 2_000_000


def grams(items: np.ndarray, settings: SimilarityParameters) -> np.ndarray:
    """A row for each n-gram or pair of nearby words, in the text's order."""
    if settings.measure == "word-pairs":
        return np.concatenate([np.stack([items[:-gap], items[gap:]], axis=1) for gap in range(1, WINDOW)])
    n = 1 if settings.measure == "keywords" else settings.n
    return sliding_window_view(items, n) if len(items) >= n else np.empty((0, n), items.dtype)


def vectors(
    streams: Sequence[Stream], settings: SimilarityParameters, chained: bool, is_stop_word: NDArray[np.bool_] | None
) -> sparse.csr_array:
    """A row of unit length for each stream, without the columns that no two streams share."""
    counted = [np.unique_counts(_features(stream, settings, chained, is_stop_word)) for stream in streams]
    rows = np.repeat(np.arange(len(streams), dtype=np.int32), [len(each.values) for each in counted])
    _keys, columns, texts = np.unique(
        np.concatenate([each.values for each in counted]), return_inverse=True, return_counts=True
    )
    weights = np.concatenate([each.counts for each in counted]).astype(np.float64)
    if settings.weighting == "idf" or settings.measure == "keywords":
        # Sublinear tf-idf. With one text added, what all the texts share still counts a little, so two can be compared.
        weights = (1 + np.log(weights)) * np.log((len(streams) + 1) / texts)[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2, len(streams)))[rows]
    kept, number = texts[columns] > 1, np.cumsum(texts > 1) - 1
    return sparse.csr_array((weights[kept], (rows[kept], number[columns[kept]])), (len(streams), (texts > 1).sum()))


def _features(
    stream: Stream, settings: SimilarityParameters, chained: bool, is_stop_word: NDArray[np.bool_] | None
) -> NDArray[np.uint64]:
    items, lemmas = stream.lemmas.astype(np.int64), stream.lemmas
    if chained and settings.measure != "keywords":
        known = stream.chains != NO_CHAIN
        kept = known | settings.unknown
        items, lemmas = np.where(known, stream.chains.astype(np.int64) + 2**31, items)[kept], lemmas[kept]
    rows = grams(items, settings)
    if is_stop_word is not None:
        rows = rows[~grams(is_stop_word[lemmas], settings).all(axis=1)]
    return hash_columns((rows if settings.ordered else np.sort(rows, axis=1)).T)


def best_cosines(
    matrix: sparse.csr_array, sides: Sequence[int], top: int, progress: Progress = ignore_progress
) -> list[tuple[int, int, float]]:
    """The `top` pairs of rows on different sides with the highest cosines above 0, found a block of rows at a time."""
    size, side, transposed = matrix.shape[0], np.array(sides), matrix.T.tocsr()
    pairs, cosines = np.empty((0, 2), np.int64), np.empty(0)
    step = max(1, BLOCK_CELLS // size)
    for first in range(0, size, step):
        progress(first / size)
        block = (matrix[first : first + step] @ transposed).tocoo()
        rows = block.row + first
        floor = cosines[-1] if len(cosines) == top else 0
        kept = (rows < block.col) & (side[rows] != side[block.col]) & (block.data > floor)
        pairs = np.concatenate([pairs, np.stack([rows[kept], block.col[kept]], axis=1)])
        cosines = np.concatenate([cosines, block.data[kept]])
        order = np.argsort(-cosines, kind="stable")[:top]
        pairs, cosines = pairs[order], cosines[order]
    return [(a, b, min(cosine, 1.0)) for (a, b), cosine in zip(pairs.tolist(), cosines.tolist(), strict=True)]
