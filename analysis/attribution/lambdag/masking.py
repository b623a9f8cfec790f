"""Sentences without their subject matter, after POSNoise (Halvani and Graner 2021)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Indices, Markup
from analysis.text.own_text import OwnText
from analysis.text.stopwords import stop_words
from analysis.text.style_tokens import IGNORED
from analysis.text.tagset import Upos
from analysis.text.vocabulary import Vocabulary

CONTENT = [Upos.NOUN, Upos.PROPN, Upos.VERB, Upos.ADJ, Upos.ADV, Upos.NUM, Upos.SYM, Upos.X]
END = len(Upos)
"""The symbol that ends a sentence. Those below it are parts of speech, and those above it are words and marks."""


@dataclass(frozen=True)
class MaskedText:
    own: OwnText
    symbols: Indices
    lengths: Indices
    """Of each sentence, in symbols."""


class Masker:
    """A content word becomes its part of speech, unless it is on the language's stop list."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        """The vocabulary's key is `style_token`."""
        self._vocabulary = vocabulary
        self._stop_words = [vocabulary.add(word) for word in sorted(stop_words(language))]

    def mask(self, markup: Markup, chosen: NDArray[np.bool_] | bool = True) -> MaskedText:
        own = OwnText.of(markup, chosen)
        numbers, upos = self._vocabulary.encode(markup, markup.form[own.tokens]), markup.upos[own.tokens]
        masked = np.isin(upos, CONTENT) & ~np.isin(numbers, self._stop_words)
        kept = numbers != IGNORED
        lengths = np.bincount(own.sentence[kept], minlength=len(own.sizes))
        symbols = np.where(masked, upos, END + numbers)[kept]
        return MaskedText(own, np.insert(symbols, np.cumsum(lengths), END), lengths + 1)

    def spell(self, symbols: Indices) -> str:
        keys = self._vocabulary.keys
        return " ".join(Upos(each).name if each < END else keys[each - END] for each in symbols.tolist() if each != END)
