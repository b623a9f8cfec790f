"""A language's background model: how common each term is, and which style markers hold steady within one hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from analysis.intrinsic.detector.token_features import Keys, Kind, TokenFeatures, marker_columns
from analysis.intrinsic.mlp import Floats
from analysis.text.markup import Indices

REGISTER_AXES, STYLE_AXES, TOPIC_AXES = 4, 80, 40
MARKERS, TOPIC_TERMS = 1600, 5000
SAMPLE_WORDS = 300
"""Along each axis, samples of this size have a spread of about 1."""
WITHIN_SHRINKAGE, BETWEEN_SHRINKAGE = 0.3, 0.1
HIGHEST_TOPIC_RATE, FEWEST_TERM_AUTHORS = 2e-3, 3
MARKER_AUTHOR_SHARE, ENOUGH_MARKER_AUTHORS, MARKER_TOKENS = 0.7, 20, 20_000
ENOUGH_SAMPLES = 30
"""A work with more weighs no more in the discriminant analysis."""


@dataclass(frozen=True)
class Background:
    terms: Keys
    """Sorted."""
    rates: Floats
    markers: NDArray[np.int32]
    style_axes: Floats
    """A row for each of `markers`: first the axes of register, such as dialogue against narration, then of style."""
    topic_terms: Keys
    topic_axes: Floats

    def rate(self, terms: Keys) -> Floats:
        """The smaller the corpus was, the commoner a term that it lacks may be."""
        return np.append(self.rates, np.median(self.rates) / 4)[_places(self.terms, terms)]

    def vectors(self, tokens: TokenFeatures) -> Floats:
        """Each sentence's sum along the axes of register, style and topic."""
        style = _count(self._marker_columns[tokens.markers], tokens.edges, len(self.markers) + 1)
        topic = _count(_places(self.topic_terms, tokens.terms)[:, None], tokens.edges, len(self.topic_terms) + 1)
        return np.hstack([style @ self._padded_axes[0], topic @ self._padded_axes[1]])

    @cached_property
    def _marker_columns(self) -> NDArray[np.int16]:
        return marker_columns(self.markers)

    @cached_property
    def _padded_axes(self) -> list[Floats]:
        """With a last row of zeros, for all that is unknown."""
        return [np.pad(axes.astype(np.float32), ((0, 1), (0, 0))) for axes in (self.style_axes, self.topic_axes)]

    @classmethod
    def learn(cls, works: Sequence[TokenFeatures], names: Sequence[str], sample_words: int = SAMPLE_WORDS) -> Self:
        authors = np.unique(names, return_inverse=True)[1]
        terms, rates, users = _mean_rates([work.terms[work.is_word] for work in works], authors)
        # What only one or two authors use tells of their books, not of the language.
        widespread = users >= min(FEWEST_TERM_AUTHORS, authors.max() + 1)
        is_topical = widespread & np.isin(terms % 4, (Kind.NOUN, Kind.CONTENT)) & (rates < HIGHEST_TOPIC_RATE)
        topical = np.sort(np.argsort(-rates * is_topical, kind="stable")[: min(TOPIC_TERMS, is_topical.sum())])
        markers, uses, writers = _mean_rates([work.markers[:MARKER_TOKENS].ravel() for work in works], authors)
        uses *= writers >= min(MARKER_AUTHOR_SHARE * (authors.max() + 1), ENOUGH_MARKER_AUTHORS)
        markers = markers[np.sort(np.argsort(-uses, kind="stable")[: min(MARKERS, np.count_nonzero(uses))])]

        columns = marker_columns(markers)
        style = [_samples(work, columns[work.markers], len(markers), sample_words) for work in works]
        topic = [
            _samples(work, _places(terms[topical], work.terms)[:, None], len(topical), sample_words) for work in works
        ]
        scale = (SAMPLE_WORDS / sample_words) ** 0.5
        return cls(
            terms[users > 1],
            rates[users > 1].astype(np.float32),
            markers,
            scale * _style_axes(style, authors),
            terms[topical],
            scale * _topic_axes(sparse.vstack(topic).tocsr()),
        )


def _mean_rates(work_keys: list[NDArray[Any]], authors: Indices) -> tuple[NDArray[Any], NDArray[np.float64], Indices]:
    """The distinct keys, their rates with every author weighing the same, and how many authors use each."""
    counted = [
        np.unique(np.concatenate([work_keys[work] for work in np.flatnonzero(authors == author)]), return_counts=True)
        for author in range(authors.max() + 1)
    ]
    keys, index = np.unique(np.concatenate([keys for keys, _counts in counted]), return_inverse=True)
    rates = np.bincount(index, np.concatenate([counts / counts.sum() for _keys, counts in counted]))
    return keys, rates / len(counted), np.bincount(index)


def _places(known: Keys, keys: Keys) -> Indices:
    """Where each key stands among the sorted `known`, or their number if it is not there."""
    places = np.searchsorted(known, keys)
    return np.where(np.append(known, -1)[places] == keys, places, len(known))


def _count(columns: NDArray[Any], edges: Indices, width: int) -> sparse.csr_array:
    """How often each column is named between one edge and the next."""
    named = columns[: edges[-1]].ravel()
    parts = np.ones(len(named), np.float32), named, edges * columns.shape[1]
    return sparse.csr_array(parts, shape=(len(edges) - 1, width))


def _samples(tokens: TokenFeatures, columns: NDArray[Any], width: int, size: int) -> sparse.csr_array:
    """The columns' rates in consecutive samples of `size` words."""
    edges = np.append(0, np.flatnonzero(tokens.is_word)[size::size])
    counts = _count(columns, edges, width + 1)
    counts.sum_duplicates()
    return counts[:, :width] / np.float32(size)


def _style_axes(samples: list[sparse.csr_array], authors: Indices) -> Floats:
    """Fisher's linear discriminants, with shrinkage: where works differ most, against how much they vary inside.

    The alternation of dialogue and narration is the largest variation inside a work, so it counts for little.
    """
    from scipy.linalg import eigh

    kept = [number for number, rows in enumerate(samples) if rows.shape[0] > 1]
    dense = [samples[number].toarray() for number in kept]
    means = np.array([rows.mean(axis=0) for rows in dense])
    residuals = np.vstack([rows - mean for rows, mean in zip(dense, means, strict=True)])
    spread = residuals.std(axis=0) + np.float32(1e-4)
    residuals /= spread
    size = len(spread)
    within = (1 - WITHIN_SHRINKAGE) * residuals.T @ residuals / len(residuals)
    within[np.diag_indices(size)] += WITHIN_SHRINKAGE

    sizes = np.minimum([len(rows) for rows in dense], ENOUGH_SAMPLES)
    weights = (1 / np.bincount(authors[kept])[authors[kept]] * sizes) ** 0.5
    centred = (means - np.average(means, axis=0, weights=weights**2)) / spread * weights[:, None].astype(np.float32)
    between = centred.T @ centred
    between[np.diag_indices(size)] *= 1 + BETWEEN_SHRINKAGE
    variances, register = eigh(within, subset_by_index=(size - REGISTER_AXES, size - 1))
    style = eigh(between, within, subset_by_index=(size - STYLE_AXES, size - 1))[1]
    axes = np.hstack([(register / np.sqrt(variances))[:, ::-1], style[:, ::-1]])
    return (axes / spread[:, None]).astype(np.float32)


def _topic_axes(samples: sparse.csr_array) -> Floats:
    """Latent semantic analysis (Deerwester et al. 1990): terms that keep company lie close together."""
    from sklearn.utils.extmath import randomized_svd

    if min(samples.shape) <= TOPIC_AXES:
        raise ValueError("too little text to learn a background from")
    present = (samples > 0).astype(np.float32)
    idf = np.log(present.shape[0] / (1 + present.sum(axis=0))).astype(np.float32)
    directions = randomized_svd(present.multiply(idf).tocsr(), TOPIC_AXES + 1, random_state=0)[2]
    axes = directions[1:].T * idf[:, None]
    return (axes / (samples @ axes).std(axis=0)).astype(np.float32)
