"""Fisher's linear discriminant with a shrunken covariance, fitted on all the references and on each fold's rest."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from analysis.attribution.style.references import BLOCK, LEAST_PARTS, References, adder
from analysis.method import Progress
from analysis.text.markup import Indices
from analysis.validation import Floats

SHRINKAGE = 0.15
SMOOTHING = 0.4
MOST_COVARIANCE_BLOCKS = 3200
COMMON_FEATURES = 1000
_DENSE_SHARE = 0.03
_OTHER_WORK = 1.4
"""How much further another work falls short than another quarter of the same one."""


@dataclass(frozen=True)
class Discriminant:
    directions: Floats
    """A column an author."""
    centroids: Floats
    """A row an author: where the directions put the author's references."""
    shortfalls: Floats
    """From there to where they put works that were held out. The less text an author has, the further it is."""
    profiles: Floats
    """A row an author: the frequencies of the commonest features."""
    steadiness: Floats
    """Of those features, from work to work."""

    def distances(self, frequencies: Floats) -> Floats:
        """The logarithm of each row's squared distance from each profile, in which unsteady features count less."""
        profiles, rows = (self.profiles * self.steadiness).astype(float), (frequencies * self.steadiness).astype(float)
        squares = (rows**2).sum(axis=1)[:, None] - 2 * rows @ profiles.T + (profiles**2).sum(axis=1)
        return np.log(np.maximum(squares, 1e-9))

    def placement(self, authors: Indices | None = None) -> tuple[Floats, Floats]:
        """The matrix and offset that turn projections into scores among these authors, by default all.

        Among k authors, an author's references lie 1 from the centre towards the author and 1/(k - 1) away from
        each other. Zero is the middle of their held-out works; otherwise the author with most text would draw all.
        """
        everyone = np.arange(len(self.centroids))
        authors = everyone if authors is None else authors
        contrasts = (everyone[:, None] == authors) - np.isin(everyone, authors)[:, None] / len(authors)
        centre = self.centroids[authors].mean(axis=0)
        matrix = contrasts @ np.linalg.pinv((self.centroids[authors] - centre) @ contrasts, rcond=1e-6)
        matrix *= len(authors) / (len(authors) - 1)
        return matrix, (centre + self.shortfalls[authors].mean(axis=0)) @ matrix


@dataclass(frozen=True)
class Fit:
    whole: Discriminant
    common: Indices
    folds: dict[int, Discriminant]
    """Their directions are not kept."""
    held_out: Floats
    """A row a reference sentence: its projection by the discriminant that had not seen its work."""


class _Learner:
    """Holds what the folds share: the references' blocks and their inner products."""

    def __init__(self, references: References) -> None:
        sizes, block, part = references.sizes, references.block, references.part
        self.author_of_part = references.author_of_part
        self.blocks_in_part = (np.bincount(part, sizes) / BLOCK).astype(np.float32)
        self.parts = adder(part, 1 / self.blocks_in_part[part]) @ references.counts
        blocks = adder(block, BLOCK / np.bincount(block, sizes)[block]) @ references.counts
        part_of_block = references.part_of_block
        self.squares = adder(part_of_block, 1 / np.bincount(part_of_block)[part_of_block]) @ blocks.power(2)
        chosen = np.linspace(0, len(part_of_block) - 1, min(len(part_of_block), MOST_COVARIANCE_BLOCKS), dtype=np.intp)
        self.blocks, self.part_of_block = blocks[chosen], part_of_block[chosen]
        self.products = _inner_products(self.blocks)
        self.common = np.argsort(-references.vocabulary.usual, kind="stable")[:COMMON_FEATURES]

    def _profile(self, used: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The authors' mean frequencies in these parts, and each feature's steadiness from work to work, 0 to 1."""
        parts, author, weights = self.parts[used], self.author_of_part[used], self.blocks_in_part[used]
        totals = np.bincount(author, weights).astype(np.float32)
        means = (adder(author, weights / totals[author]) @ parts).toarray()
        mean = totals @ means / totals.sum()
        variance = np.maximum(weights @ self.squares[used] / totals.sum() - mean**2, 0)
        between_works = np.maximum(weights @ parts.power(2) - totals @ means**2, 0) / max(len(author) - len(totals), 1)
        recurs = np.bincount(parts.indices, minlength=len(mean)) >= LEAST_PARTS
        return means, recurs * variance / (variance + between_works + np.float32(1e-12))

    def learn(self, used: NDArray[np.bool_]) -> Discriminant:
        means, steadiness = self._profile(used)
        mean = means.mean(axis=0)
        contrasts = np.log(means + SMOOTHING * mean + np.float32(1e-12)) * (mean * steadiness)
        contrasts = np.ascontiguousarray((contrasts - contrasts.mean(axis=0)).T)
        directions = self._whiten(contrasts, used)
        centroids = (means @ directions).astype(float)
        return Discriminant(
            directions, centroids, np.zeros_like(centroids), means[:, self.common], steadiness[self.common]
        )

    def _whiten(self, contrasts: Floats, used: NDArray[np.bool_]) -> Floats:
        """Divide by the covariance within authors. Woodbury's identity makes the system as small as the blocks."""
        rows = np.flatnonzero(used[self.part_of_block])
        author = np.unique(self.author_of_part[self.part_of_block[rows]], return_inverse=True)[1]
        averager = adder(author, 1 / np.bincount(author)[author])

        def centred(values: Floats) -> Floats:
            return values - (averager @ values)[author]

        system = centred(np.ascontiguousarray(centred(self.products[rows][:, rows]).T))
        system[np.diag_indices_from(system)] += SHRINKAGE * system.diagonal().mean() + 1e-3
        factor = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
        weights = np.zeros((self.blocks.shape[0], contrasts.shape[1]), np.float32)
        weights[rows] = centred(linalg.cho_solve(factor, centred((self.blocks @ contrasts)[rows]), check_finite=False))
        return contrasts - self.blocks.T @ weights


def _inner_products(blocks: sparse.csr_array) -> Floats:
    """Frequent features go through dense multiplication and rare ones through sparse: each is faster at its own."""
    frequent = np.bincount(blocks.indices, minlength=blocks.shape[1]) > _DENSE_SHARE * blocks.shape[0]
    dense, rare = blocks[:, frequent].toarray(), blocks[:, ~frequent]
    dense -= dense.mean(axis=0)
    return dense @ dense.T + (rare @ rare.T).toarray()


def fit_references(references: References, progress: Progress) -> Fit:
    learner = _Learner(references)
    fold_of_sentence = references.fold_of_part[references.part]
    held_out = np.zeros((len(references.sizes), len(references.authors)))
    folds = {}
    for fold in np.unique(references.fold_of_part).tolist():
        progress(float(np.mean(fold_of_sentence < fold)))
        learned = learner.learn(references.fold_of_part != fold)
        held_out[fold_of_sentence == fold] = references.counts[fold_of_sentence == fold] @ learned.directions
        folds[fold] = replace(learned, directions=learned.directions[:0].copy())
    shortfalls = _Shortfalls(references, folds, held_out)
    everything = np.ones(len(references.fold_of_part), bool)
    return Fit(
        replace(learner.learn(everything), shortfalls=shortfalls.expected(everything)),
        learner.common,
        {n: replace(each, shortfalls=shortfalls.expected(references.fold_of_part != n)) for n, each in folds.items()},
        held_out,
    )


class _Shortfalls:
    """A centroid holds its author's chance quirks, which new works lack. They shrink as the author's text grows."""

    def __init__(self, references: References, folds: dict[int, Discriminant], held_out: Floats) -> None:
        self._author, self._words = references.author_of_part, np.bincount(references.part, references.sizes)
        self._times_words = adder(references.part) @ held_out * BLOCK / self._words[:, None]
        for part, (fold, author) in enumerate(zip(references.fold_of_part, self._author, strict=True)):
            learned_from = self._words[(self._author == author) & (references.fold_of_part != fold)].sum()
            self._times_words[part] -= folds[fold].centroids[author]
            self._times_words[part] *= learned_from * (1 if references.whole_works[author] else _OTHER_WORK)

    def expected(self, used: NDArray[np.bool_]) -> Floats:
        """For a discriminant learned from these parts, judging by these parts alone."""
        author, weights = self._author, np.sqrt(self._words) * used
        mean = adder(author, weights / np.bincount(author, weights)[author]) @ self._times_words
        return mean / np.bincount(author, self._words * used)[:, None]
