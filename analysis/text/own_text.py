"""The author's own tokens, sentence by sentence: what the stylometric methods read."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Indices, Markup
from analysis.text.tagset import Role, Upos

LONGEST_SENTENCE = 100
"""Words. A longer one is cut up, so that a text without full stops still has places for a border."""


@dataclass(frozen=True)
class OwnText:
    """Every sentence holds a word: stray punctuation joins the sentence before."""

    tokens: Indices
    """Their rows in the markup."""
    is_word: NDArray[np.bool_]
    edges: Indices
    """The place in `tokens` at which each sentence begins, and then the number of tokens."""

    @classmethod
    def of(cls, markup: Markup, chosen: NDArray[np.bool_] | bool = True) -> Self:
        """`chosen` has a flag for each token of the markup."""
        tokens = np.flatnonzero((markup.role == Role.AUTHOR) & chosen)
        is_word, sentence = markup.upos[tokens] != Upos.PUNCT, markup.sentence[tokens]
        words = np.flatnonzero(is_word)
        if not words.size:
            return cls(tokens, is_word, np.zeros(1, np.intp))
        place = np.arange(len(words)) - np.searchsorted(sentence[words], sentence[words])
        starts = np.where(place == 0, np.searchsorted(sentence, sentence[words]), words)[place % LONGEST_SENTENCE == 0]
        return cls(tokens, is_word, np.concatenate([[0], starts[1:], [len(tokens)]]))

    @cached_property
    def sentence(self) -> Indices:
        """Of each token, from 0 without gaps."""
        return np.repeat(np.arange(len(self.edges) - 1), np.diff(self.edges))

    @cached_property
    def offsets(self) -> Indices:
        """How many words stand before each of `edges`."""
        return np.append(0, np.cumsum(self.is_word))[self.edges]

    @cached_property
    def sizes(self) -> Indices:
        """The words in each sentence."""
        return np.diff(self.offsets)
