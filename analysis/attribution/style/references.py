"""The references as counts. Vocabulary and scaling come from them alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from analysis.attribution.sampling import even_pieces, fair_shares, folds_of_parts, parts_of_author, spread_sample
from analysis.attribution.style.features import FAMILIES, WEIGHTS, Keys, Reading, read_style
from analysis.method import Progress
from analysis.text.document import Document
from analysis.text.markup import Indices
from analysis.text.vocabulary import Vocabulary as Lexicon
from analysis.validation import Floats

BLOCK = 250
"""Words. Frequencies are per block, and a feature's repeats are damped within one."""
MOST_WORDS_OF_AUTHOR = 150_000
MOST_WORDS = 2_400_000
LEAST_PARTS = 2
LEAST_BLOCKS = 3
VARIANCE_FLOOR = 0.06


class Hits(NamedTuple):
    """The occurrences in a text of the features that the vocabulary knows."""

    places: Indices
    columns: Indices
    values: Floats


@dataclass(frozen=True)
class Vocabulary:
    keys: list[Keys]
    """Sorted, for each family. Columns run through the families in turn."""
    usual: Floats
    """Each feature's mean count in a block."""
    scale: Floats

    def feature(self, column: int) -> tuple[int, int]:
        """The family and the key of a column."""
        for family, keys in enumerate(self.keys):
            if column < len(keys):
                return family, int(keys[column])
            column -= len(keys)
        raise IndexError(column)

    def find(self, reading: Reading) -> Hits:
        places, columns, first = [], [], 0
        for keys, found in zip(self.keys, reading.occurrences, strict=True):
            at = np.searchsorted(keys, found.keys)
            known = np.flatnonzero(at < len(keys))
            known = known[keys[at[known]] == found.keys[known]]
            places.append(found.places[known])
            columns.append(at[known] + first)
            first += len(keys)
        place, column = np.concatenate(places), np.concatenate(columns)
        block = blocks_of(reading.sizes)[reading.sentence[place]]
        _cells, cell, repeats = np.unique(block * first + column, return_inverse=True, return_counts=True)
        return Hits(place, column, _damping(repeats[cell], self.usual[column]) * self.scale[column])

    def count(self, reading: Reading, hits: Hits) -> sparse.csr_array:
        """A row a sentence."""
        cells = (reading.sentence[hits.places], hits.columns)
        return sparse.csr_array((hits.values, cells), (len(reading.sizes), len(self.scale)))


@dataclass(frozen=True)
class References:
    authors: list[str]
    lexicon: Lexicon
    vocabulary: Vocabulary
    counts: sparse.csr_array
    """A row a sentence, damped and scaled. The next four arrays have an item a sentence too."""
    sizes: Indices
    block: Indices
    part: Indices
    author_of_part: Indices
    fold_of_part: Indices
    whole_works: NDArray[np.bool_]
    """For each author: is what is held out whole works, rather than quarters of the only one?"""
    rates: Floats
    """A row an author: each feature's plain frequency per 10,000 words."""

    @property
    def unchecked(self) -> float:
        """The share of the authors who have only one work."""
        return float(np.mean(~self.whole_works))

    @property
    def part_of_block(self) -> Indices:
        return self.part[np.unique(self.block, return_index=True)[1]]

    @property
    def words(self) -> Indices:
        """For each author."""
        return np.bincount(self.author_of_part[self.part], self.sizes).astype(np.intp)


def blocks_of(sizes: Indices) -> Indices:
    return even_pieces(sizes, round(sizes.sum() / BLOCK))


def adder(group: Indices, weights: Floats | None = None) -> sparse.csr_array:
    """The matrix that sums rows by group."""
    values = np.ones(len(group), np.float32) if weights is None else weights.astype(np.float32)
    return sparse.csr_array((values, (group.astype(np.int32), np.arange(len(group), dtype=np.int32))))


def _damping(repeats: NDArray[Any], usual: Floats) -> Floats:
    """What one occurrence is worth. A word that a passage keeps repeating is its subject, not a habit."""
    return np.sqrt(np.minimum((1 + 2 * usual) / repeats, 1), dtype=np.float32)


def count_references(
    groups: Mapping[str, Sequence[Document]], lexicon: Lexicon, punctuation: bool, progress: Progress
) -> References:
    budget = min(MOST_WORDS_OF_AUTHOR, MOST_WORDS // len(groups))
    readings: list[Reading] = []
    parts, author_of_part, whole_works = [], list[int](), []
    for author, works in enumerate(groups.values()):
        progress(author / len(groups) / 2)
        shares = fair_shares([len(work.markup.counted) for work in works], budget).tolist()
        own = [
            read_style(work.markup, lexicon, punctuation, spread_sample(work.markup, share))
            for work, share in zip(works, shares, strict=True)
        ]
        part, whole = parts_of_author([reading.sizes for reading in own])
        readings += own
        parts.append(part + len(author_of_part))
        author_of_part += [author] * (part.max() + 1)
        whole_works.append(whole)
    sizes, part = np.concatenate([reading.sizes for reading in readings]), np.concatenate(parts)
    block = np.zeros(len(part), np.intp)
    for number in range(len(author_of_part)):
        block[part == number] = blocks_of(sizes[part == number]) + (block.max() + 1 if number else 0)
    families, author_of = [], np.array(author_of_part)[part]
    for family in range(len(FAMILIES)):
        progress((1 + family / len(FAMILIES)) / 2)
        families.append(_count_family(readings, family, sizes, block, part, author_of))
    keys, usual, scale, counts, totals = zip(*families, strict=True)
    return References(
        list(groups),
        lexicon,
        Vocabulary(list(keys), np.concatenate(usual), np.concatenate(scale)),
        sparse.hstack(counts, format="csr"),
        sizes,
        block,
        part,
        np.array(author_of_part),
        folds_of_parts(np.array(author_of_part), np.bincount(part, sizes)),
        np.array(whole_works),
        np.hstack(totals) * (10_000 / np.bincount(author_of, sizes)[:, None]).astype(np.float32),
    )


def _count_family(
    readings: Sequence[Reading], family: int, sizes: Indices, block: Indices, part: Indices, author: Indices
) -> tuple[Keys, Floats, Floats, sparse.csr_array, Floats]:
    """Keep the features that recur in several parts, and scale them. The last item is each author's plain counts."""
    firsts = np.cumsum([0, *(reading.sentence[-1] + 1 for reading in readings[:-1])])
    sentence = np.concatenate(
        [r.sentence[r.occurrences[family].places] + first for r, first in zip(readings, firsts, strict=True)]
    ).astype(np.int32)
    keys, column = np.unique(np.concatenate([r.occurrences[family].keys for r in readings]), return_inverse=True)
    ones = np.ones(len(column), np.float32)
    counts = sparse.csr_array((ones, (sentence, column.astype(np.int32))), (len(sizes), len(keys)))
    in_blocks = np.bincount((adder(block) @ counts).indices, minlength=len(keys))
    in_parts = np.bincount((adder(part) @ counts).indices, minlength=len(keys))
    kept = np.flatnonzero((in_blocks >= LEAST_BLOCKS) & (in_parts >= LEAST_PARTS))
    counts = counts[:, kept]
    totals = (adder(author) @ counts).toarray()
    if not len(kept):
        return keys[kept], ones[:0], ones[:0], counts, totals
    usual = totals.sum(axis=0) * np.float32(BLOCK / sizes.sum())
    blocks = adder(block) @ counts
    blocks.sort_indices()
    repeats = blocks[np.repeat(block, np.diff(counts.indptr)), counts.indices]
    counts.data *= _damping(repeats, usual[counts.indices])
    blocks.data *= _damping(blocks.data, usual[blocks.indices])
    variance = np.maximum(blocks.power(2).mean(axis=0) - blocks.mean(axis=0) ** 2, 1e-6)
    scale = (variance + VARIANCE_FLOOR) ** -0.5
    scale *= np.sqrt(WEIGHTS[FAMILIES[family]] / (variance @ scale**2))
    counts.data *= scale[counts.indices]
    return keys[kept], usual, scale, counts, totals
