"""Interpolated Kneser-Ney n-gram models (Kneser and Ney 1995; Chen and Goodman 1999) of any subset of some sentences.

    P(w | h) = (max(c(hw) − D, 0) + D · |{v: c(hv) > 0}| · P(w | h without its first symbol)) / Σ c(hv)

At the highest order c counts occurrences; below it, the distinct symbols that stand before the n-gram. The lowest order
is interpolated with a uniform distribution over the symbols seen and one unknown. A sentence is padded at its start.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Indices
from analysis.text.ragged import expand
from analysis.validation import Floats

DISCOUNT = 0.75


class NgramIndex:
    """Numbers all the n-grams once, so that a model is only a few counts of those numbers."""

    def __init__(self, symbols: Indices, lengths: Indices, order: int) -> None:
        self.lengths, self.starts = lengths, np.cumsum(lengths) - lengths
        self.contexts, self.grams = [], []
        """For each order and each place: the number of the n-gram that ends there, and of what precedes its end."""
        context, base = np.zeros(len(symbols), np.int32), symbols.max() + 1
        for _order in range(order):
            gram = np.unique(context.astype(np.int64) * base + symbols, return_inverse=True)[1].astype(np.int32)
            self.contexts.append(context)
            self.grams.append(gram)
            context = np.roll(gram, 1) + 1
            context[self.starts] = 0

    def places(self, sentences: Indices) -> Indices:
        return expand(self.starts[sentences], self.lengths[sentences])


class Query:
    """Sentences that many models will be asked about. Only the counts that they need are ever made."""

    def __init__(self, index: NgramIndex, sentences: Indices) -> None:
        self._index, self._places = index, index.places(sentences)
        self._firsts = np.cumsum(index.lengths[sentences]) - index.lengths[sentences]
        self._contexts = [self._renumbered(numbers) for numbers in index.contexts]
        self._grams = [self._renumbered(numbers) for numbers in index.grams]
        self._asked = [
            np.stack([each[self._places] for each in pair]).astype(np.intp)
            for pair in zip(self._contexts, self._grams, strict=True)
        ]
        self._scratch = np.zeros(len(index.grams[0]), np.int32)

    def _renumbered(self, numbers: NDArray[np.int32]) -> NDArray[np.int32]:
        """From 1 for those that the query has, and 0 for the rest."""
        asked = np.zeros(len(numbers) + 1, np.int32)
        asked[numbers[self._places]] = 1
        return (asked * np.cumsum(asked, dtype=np.int32))[numbers]

    def _distinct(self, places: Indices, order: int) -> Indices:
        """One place for each distinct n-gram, without sorting: of several writes to a cell, one stays."""
        grams = self._index.grams[order].take(places).astype(np.intp)
        self._scratch[grams] = places
        return places.compress(self._scratch.take(grams) == places)

    def log_probabilities(self, training: Indices) -> Floats:
        """log10 of each sentence's probability, by the model of the training sentences."""
        places, size = self._index.places(training), len(self._places)
        distinct = self._distinct(places, 0)
        chances = np.full(size, 1 / (len(distinct) + 1))
        # Places whose context the other side lacks drop out, for it lacks every longer context too.
        waiting = np.arange(size)
        for order, (contexts, grams) in enumerate(zip(self._contexts, self._grams, strict=True)):
            places = places.compress(contexts.take(places) > 0)
            followers = np.bincount(contexts.take(distinct))
            distinct = self._distinct(places, order + 1) if order + 1 < len(self._grams) else places
            context, gram = self._asked[order]
            totals = np.bincount(contexts.take(distinct), minlength=context.max() + 1)
            waiting = waiting.compress(totals.take(context.take(waiting)) > 0)
            counts = np.bincount(grams.take(distinct), minlength=gram.max() + 1).take(gram.take(waiting))
            context = context.take(waiting)
            lower = DISCOUNT * followers.take(context) * chances.take(waiting)
            chances[waiting] = (np.maximum(counts - DISCOUNT, 0) + lower) / totals.take(context)
        return np.add.reduceat(np.log10(chances), self._firsts)
