"""A text against a candidate: their partial correlation, given the population and the study's other authors."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from analysis.population.background import RIDGE, Background, Projection
from analysis.population.features import CHUNK, Vectors
from analysis.text.markup import Indices
from analysis.validation import Flags, Floats

WORK_VARIANCE = 0.15
"""Against a chunk's own. It is why a long work counts for less than two half as long."""


class Measures(NamedTuple):
    """A trial's score, and the quality measures that say how to read it. The arrays have one shape."""

    score: Floats
    words: Floats
    reference_words: Floats
    genre: Floats
    genre_gap: Floats
    rival: Floats
    """The text's highest correlation with another author of the study."""
    oddness: Floats
    """How much of the candidate nobody else explains, beyond what the references' shortness would."""
    kinship: Floats
    """The candidate's highest partial correlation with another author of the study."""
    leverage: Floats
    """How far the regression must extrapolate to reach the candidate."""
    rivals: Floats


@dataclass(frozen=True)
class Residuals:
    """Texts, a row each, without what the population explains."""

    projection: Projection
    coefficients: Vectors
    squares: Floats
    products: Floats
    """With each reference work."""


@dataclass(frozen=True)
class Scorer:
    background: Background
    works: Residuals
    author: Indices
    """Of each reference work, from 0."""

    @classmethod
    def of(cls, background: Background, works: Projection, author: Indices, candidates: int) -> Self:
        """The first authors are `candidates`.

        A candidate may be one of the population, who would explain the candidate's own style away. Names cannot be
        relied on, so each candidate's nearest writer is left out, here and in the trials alike.
        """
        first = cls(background, _residuals(background, works, works), author)
        means = first.means(np.ones(len(author), bool))[:candidates]
        squares = np.einsum("ij,ij->i", means @ first.works.products, means)
        writer = background.population.author
        nearest = background.correlations(means @ first.works.coefficients, squares, writer).argmax(axis=1)
        return first.without(np.isin(writer, nearest))

    def without(self, chunks: Flags) -> Self:
        background, works = self.background.without(chunks), self.works.projection
        return type(self)(background, _residuals(background, works, works), self.author)

    def residuals(self, texts: Projection) -> Residuals:
        return _residuals(self.background, texts, self.works.projection)

    def means(self, used: Flags) -> Floats:
        """A row an author: each work's share in that author's mean, by generalised least squares."""
        weights = (self.author == np.arange(self.author.max() + 1)[:, None]) * used / (1 / self._chunks + WORK_VARIANCE)
        return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)

    @cached_property
    def _chunks(self) -> Floats:
        return self.works.projection.words / CHUNK

    def measure(self, texts: Residuals, candidate: int, used: Flags | None = None) -> Measures:
        """An item a text. Only the `used` works are read."""
        used = np.ones(len(self.author), bool) if used is None else used
        kernel, means, others = self.works.products, self.means(used), np.flatnonzero(used & (self.author != candidate))
        own, rivals = means[candidate], means[np.unique(self.author[others])]
        system = kernel[np.ix_(others, others)] + np.diag(RIDGE / self._chunks[others])
        solved = np.zeros((len(own), 1 + len(texts.squares)))
        solved[others] = np.linalg.solve(system, np.column_stack([kernel @ own, texts.products.T])[others])
        contrast, borrowed = own - solved[:, 0], solved[:, 1:].T
        square, squares = contrast @ kernel @ own, texts.squares - (borrowed * texts.products).sum(axis=1)
        authors = np.vstack([own, rivals])
        covariance = authors @ kernel @ authors.T
        precision = np.linalg.inv(covariance + np.diag(RIDGE * authors**2 @ (1 / self._chunks)))
        kinships = -precision[0, 1:] / np.sqrt(precision[0, 0] * precision.diagonal()[1:])
        with_rivals = texts.products @ rivals.T / np.sqrt(np.outer(texts.squares, covariance.diagonal()[1:]))
        genre = texts.coefficients @ self.background.nonfiction
        measures = Measures(
            score=texts.products @ contrast / np.sqrt(square * squares),
            words=texts.projection.words,
            reference_words=self.works.projection.words[own > 0].sum(),
            genre=genre,
            genre_gap=np.abs(genre - own @ self.works.coefficients @ self.background.nonfiction),
            rival=with_rivals.max(axis=1, initial=0),
            oddness=np.log(square / (own**2 / self._chunks).sum()),
            kinship=kinships.max(initial=0),
            leverage=np.log(((contrast @ self.works.coefficients) ** 2).sum() / square),
            rivals=np.array(len(rivals)),
        )
        return Measures(*np.array(np.broadcast_arrays(*measures), float))

    def without_features(self, texts: Residuals, ignored: Flags) -> tuple[Self, Residuals]:
        """Take these features' part out of every product. The regression itself is not fitted again."""
        works = self._unexplained[:, ignored]
        own = self.background.regression.unexplained(texts.projection, texts.coefficients)[:, ignored]

        def rest(whole: Residuals, part: Vectors) -> Residuals:
            return replace(
                whole, squares=whole.squares - (part**2).sum(axis=1), products=whole.products - part @ works.T
            )

        return replace(self, works=rest(self.works, works)), rest(texts, own)

    @cached_property
    def _unexplained(self) -> Vectors:
        return self.background.regression.unexplained(self.works.projection, self.works.coefficients)


def _residuals(background: Background, texts: Projection, works: Projection) -> Residuals:
    coefficients = background.coefficients(texts)
    squares = np.einsum("ij,ij->i", texts.vectors, texts.vectors) - np.einsum("ij,ij->i", coefficients, texts.products)
    products = texts.vectors @ works.vectors.T - coefficients @ works.products.T
    return Residuals(texts, coefficients, squares.astype(float), products.astype(float))
