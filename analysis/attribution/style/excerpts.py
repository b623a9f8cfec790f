"""Excerpts of a given length from the references, each scored by a discriminant that had not seen its work."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from analysis.attribution.sampling import longest_trial
from analysis.attribution.style.discriminant import Fit
from analysis.attribution.style.references import BLOCK, References, adder
from analysis.text.markup import Indices
from analysis.text.ragged import expand
from analysis.validation import Floats

EXCERPTS_OF_AUTHOR = 240


@dataclass(frozen=True)
class Excerpts:
    """An item or a row an excerpt."""

    author: Indices
    part: Indices
    weights: Floats
    """They add up to 1. Authors weigh the same, and so do one author's works."""
    scores: Floats
    distances: Floats
    """From each author's profile of common features."""
    scores_as_outsider: Floats | None
    """With the true author struck off the candidates, and so at minus infinity. It takes three candidates."""


def run_lengths(sizes: Indices, length: int, count: int) -> tuple[Indices, Indices]:
    """The first and the stop sentence of up to `count` evenly spread runs of about `length` words."""
    before = np.append(0, np.cumsum(sizes))
    middles = before[:-1] + sizes / 2
    spare = max(int(before[-1]) - length, 0)
    starts = np.linspace(0, spare, min(count, 1 + 4 * spare // length))
    first = np.unique(np.minimum(np.searchsorted(middles, starts), len(sizes) - 1))
    return first, np.maximum(np.searchsorted(middles, before[first] + length), first + 1)


def frequencies(counts: sparse.csr_array, sizes: Indices, first: Indices, stop: Indices) -> Floats:
    """Counts per block in each run of sentences."""
    lengths = stop - first
    rows = np.repeat(np.arange(len(first)), lengths)
    sentences = expand(first, lengths)
    share = (BLOCK / np.bincount(rows, sizes[sentences])[rows]).astype(np.float32)
    return (sparse.csr_array((share, (rows, sentences)), (len(first), len(sizes))) @ counts).toarray()


class HeldOut:
    def __init__(self, references: References, fit: Fit) -> None:
        self.references, self.fit = references, fit
        self.common_counts = references.counts[:, fit.common]
        self.sentences = [np.flatnonzero(references.part == part) for part in range(len(references.fold_of_part))]
        self.words = np.bincount(references.part, references.sizes).astype(np.intp)
        self.longest = longest_trial(references.author_of_part, self.words)
        self.scores = np.zeros_like(fit.held_out)
        """A row a sentence: its scores, times its length in blocks."""
        for fold, discriminant in fit.folds.items():
            own = references.fold_of_part[references.part] == fold
            matrix, offset = discriminant.placement()
            self.scores[own] = fit.held_out[own] @ matrix - np.outer(references.sizes[own] / BLOCK, offset)

    @cached_property
    def level(self) -> float:
        """What a work scores for its own author, on average."""
        author = self.references.author_of_part
        own = [self.scores[rows, author[part]].sum() for part, rows in enumerate(self.sentences)] / self.words * BLOCK
        return float(np.mean(np.bincount(author, own) / np.bincount(author)))

    @cached_property
    def noise(self) -> float:
        """The scatter of a block's score about its work's."""
        references = self.references
        blocks = references.sizes / BLOCK
        of_part = adder(references.part) @ self.scores / self.words[:, None] * BLOCK
        deviations = adder(references.block) @ (self.scores - of_part[references.part] * blocks[:, None])
        freedom = blocks.sum() - np.sum(self.words / np.bincount(references.part_of_block)) / BLOCK
        return max(float(np.sqrt((deviations**2).mean(axis=1).sum() / freedom)), 1e-3) if freedom > 0.5 else 1.0

    def excerpts(self, length: int) -> Excerpts:
        references, authors = self.references, np.arange(len(self.references.authors))
        parts = np.flatnonzero(self.words >= length)
        parts_of_author = np.bincount(references.author_of_part[parts])
        pieces = []
        for part in parts.tolist():
            author, sentences = references.author_of_part[part], self.sentences[part]
            discriminant, sizes = self.fit.folds[references.fold_of_part[part]], references.sizes[sentences]
            first, stop = run_lengths(sizes, length, -(-EXCERPTS_OF_AUTHOR // parts_of_author[author]))
            sums = np.cumsum(np.pad(np.c_[sizes / BLOCK, self.fit.held_out[sentences]], ((1, 0), (0, 0))), axis=0)
            projections = (sums[stop] - sums[first])[:, 1:] / (sums[stop] - sums[first])[:, :1]
            matrix, offset = discriminant.placement()
            as_outsider = np.full(projections.shape, -np.inf)
            if len(authors) > 2:
                other_matrix, other_offset = discriminant.placement(authors[authors != author])
                as_outsider[:, authors != author] = projections @ other_matrix - other_offset
            common = frequencies(self.common_counts[sentences], sizes, first, stop)
            weight = 1 / (len(first) * parts_of_author[author] * len(authors))
            labels = (np.full(len(first), value) for value in (author, part, weight))
            distances = discriminant.distances(common)
            pieces.append((*labels, projections @ matrix - offset, distances, as_outsider))
        author, part_of, weights, scores, distances, outsider = map(np.concatenate, zip(*pieces, strict=True))
        return Excerpts(author, part_of, weights, scores, distances, outsider if len(authors) > 2 else None)
