"""A writer's manner: thousands of style markers, without the ways in which one writer's works differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.kernels import root_counts
from analysis.intrinsic.detector.token_features import TokenFeatures, marker_columns
from analysis.intrinsic.mlp import Floats
from analysis.text.markup import Indices

MARKERS, NUISANCE_AXES = 16_000, 112
TILE_TOKENS = 300
"""A marker used k times in so many tokens counts √k, so that a word which one scene repeats does not rule it."""
CHUNK_WORDS, CHUNKS_OF_WORK = 1500, 6
VARIANCE_POWER, STEADINESS_POWER, RIDGE = 0.2, 0.5, 0.5
CHUNK_SHARE, VARIANCE_FLOOR = 0.3, 0.01
"""What counts against a marker beside its variance among one author's works: parts of that in a work, and in all."""


@dataclass(frozen=True)
class Manner:
    markers: NDArray[np.int32]
    centre: Floats
    """The population's uses in a word."""
    scale: Floats
    nuisance: NDArray[np.int8]
    """A column for each direction in which one author's works and chapters differ, in units of `steps`."""
    steps: Floats

    def grams(self, tokens: TokenFeatures, sentences: Indices) -> Floats:
        """The inner products of the blocks between these sentences: as they are, and with the nuisance shrunk."""
        rows = root_counts(self._columns[tokens.markers], tokens.edges[sentences], TILE_TOKENS, len(self.markers))
        for row, words in zip(rows, np.diff(tokens.offsets[sentences]).tolist(), strict=True):
            row -= words * self.centre
        rows *= self.scale
        plain, nuisance = rows @ rows.T, rows @ self._axes
        return np.array([plain, plain - nuisance @ nuisance.T])

    @cached_property
    def _columns(self) -> NDArray[np.int16]:
        return marker_columns(self.markers)

    @cached_property
    def _axes(self) -> Floats:
        return self.nuisance * self.steps

    @classmethod
    def learn(cls, works: Sequence[TokenFeatures], names: Sequence[str]) -> Self:
        """Within-class covariance normalisation (Hatch, Kajarekar and Stolcke 2006), with authors as the classes."""
        used = [np.unique(work.markers[: CHUNK_WORDS * CHUNKS_OF_WORK]) for work in works]
        markers, users = np.unique_counts(np.concatenate(used))
        markers = markers[np.argsort(-users, kind="stable")[:MARKERS]]
        columns = marker_columns(markers)
        chunks = [_chunks(work, columns, len(markers)) for work in works]
        means, authors = np.array([rows.mean(axis=0) for rows in chunks]), np.unique(names, return_inverse=True)[1]
        shelves = [means[authors == author] for author in range(authors.max() + 1)]
        between = np.vstack(
            [(own - own.mean(axis=0)) * (len(own) / (len(own) - 1)) ** 0.5 for own in shelves if len(own) > 1]
        )
        inside = np.vstack([rows - mean for rows, mean in zip(chunks, means, strict=True)])
        variance = np.vstack(chunks).var(axis=0) + 1e-12
        unsteady = (between**2).mean(axis=0) + CHUNK_SHARE * (inside**2).mean(axis=0) + VARIANCE_FLOOR * variance
        scale = variance**-VARIANCE_POWER * (means.var(axis=0) / unsteady) ** STEADINESS_POWER
        # So a block's squared length is about its number of words, in any language.
        scale /= np.sqrt(CHUNK_WORDS * variance @ scale**2)
        deviations = np.vstack([between / len(between) ** 0.5, inside / len(inside) ** 0.5]) * scale
        values, vectors = (part[..., -NUISANCE_AXES:] for part in np.linalg.eigh(deviations @ deviations.T))
        axes = deviations.T @ vectors / np.sqrt(np.abs(values + RIDGE * values[0]) + 1e-12)
        steps = np.abs(axes).max(axis=0) / 127 + 1e-12
        return cls(markers, means.mean(axis=0), scale, np.round(axes / steps).astype(np.int8), steps)


def _chunks(work: TokenFeatures, columns: NDArray[np.int16], width: int) -> Floats:
    """The markers' uses in a word, in a few chunks spread over the work."""
    sentences = np.searchsorted(work.offsets, np.arange(0, work.offsets[-1] + 1, min(CHUNK_WORDS, work.offsets[-1])))
    rows = root_counts(columns[work.markers], work.edges[sentences], TILE_TOKENS, width)
    rows /= np.diff(work.offsets[sentences])[:, None]
    return rows[np.linspace(0, len(rows) - 1, min(len(rows), CHUNKS_OF_WORK), dtype=np.intp)]
