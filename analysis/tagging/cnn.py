"""The dilated convolutional network that scores a word's candidates in their context.

A word's vector is the sum of its features' vectors. Residual convolutions mix each vector with its neighbours',
and a candidate's score is the product of the result with the sum of its own features' vectors, plus a bias.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.table import WordTable
from analysis.text.markup import Floats, Indices
from analysis.text.ragged import expand

Weights = dict[str, Floats]

DILATIONS = (1, 1, 2, 4)
REACH = sum(DILATIONS)
"""How many tokens on either side can affect a word."""
POSITIONS = 4


def places(is_word: NDArray[np.bool_], breaks: NDArray[np.uint8]) -> Indices:
    """For each token: 1 if it is its sentence's first word, plus 2 if it is its last token."""
    words = np.flatnonzero(is_word)
    place = 2 * np.append(breaks[1:] > 0, True).astype(np.intp)
    place[words[np.diff((breaks > 0).cumsum()[words], prepend=-1) > 0]] += 1
    return place


def neighbours(vectors: Floats, distance: int) -> Floats:
    """Each row between the rows that stand `distance` before and after it."""
    size, width = vectors.shape
    window = np.empty((size, 3, width), vectors.dtype)
    window[:distance, 0] = window[-distance:, 2] = 0
    window[distance:, 0], window[:, 1], window[:-distance, 2] = vectors[:-distance], vectors, vectors[distance:]
    return window.reshape(size, -1)


class Candidates(NamedTuple):
    """The candidates of a run of tokens, end to end."""

    rows: Indices
    token: Indices
    first: Indices
    """Of each token."""

    @classmethod
    def of(cls, table: WordTable, words: Indices) -> "Candidates":
        begin = table.first_candidate[table.first_analysis[words]]
        counts = table.first_candidate[table.first_analysis[words + 1]] - begin
        return cls(expand(begin, counts), np.repeat(np.arange(len(words)), counts), counts.cumsum() - counts)

    def softmax(self, scores: Floats) -> Floats:
        odds: Floats = np.exp(scores - np.maximum.reduceat(scores, self.first)[self.token])
        odds /= np.add.reduceat(odds, self.first)[self.token]
        return odds


class Scorer:
    """A network applied to the words of one table."""

    def __init__(self, weights: Weights, table: WordTable) -> None:
        self.weights, self.table = weights, table
        vectors = weights["vectors"]
        self._words = table.inputs @ vectors + table.mixture @ (table.grammar_inputs @ vectors)
        self._choices = table.choice_features @ vectors
        bias = weights["bias"]
        analysis_bias = bias[table.analysis_features].sum(axis=1)
        self._bias = analysis_bias[table.candidate_analysis] + (table.choice_features @ bias)[table.candidate_choice]

    def scores(self, words: Indices, place: Indices, candidates: Candidates) -> Floats:
        hidden = self._words[words]
        hidden += self.weights["places"][place]
        # Two tokens in five have one candidate, and are needed only as the others' context.
        is_open = np.diff(candidates.first, append=len(candidates.rows)) > 1
        for layer, distance in enumerate(DILATIONS):
            window = neighbours(hidden, distance)
            if layer == len(DILATIONS) - 1:
                window, hidden = window[is_open], hidden[is_open]
            change = window @ self.weights[f"layer{layer}"]
            change += self.weights[f"shift{layer}"]
            hidden += np.maximum(change, 0, out=change)
        scores, contested = np.zeros(len(candidates.rows), np.float32), is_open[candidates.token]
        rows, token = candidates.rows[contested], (is_open.cumsum() - 1)[candidates.token[contested]]
        choices = self._choices.take(self.table.candidate_choice[rows], axis=0)
        scores[contested] = np.einsum("ij,ij->i", hidden.take(token, axis=0), choices) + self._bias[rows]
        return scores
