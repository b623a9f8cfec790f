"""A text as the concordance searches it: each token is a number into a short table of kinds of token."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from analysis.concordance.arrays import number_rows
from analysis.concordance.lexicon import Lexicon
from analysis.text.layout import sources, space_after
from analysis.text.markup import Markup, StringTable
from analysis.text.spelling import fold
from analysis.text.tagset import Break, Role, Upos

FORMAT_VERSION = 1
"""Raise it when the layout or `fold` changes: stored indexes are then made again."""
END_OF_TEXT = np.uint8(Break.PARAGRAPH + 1)
Numbers = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class TokenStream:
    """The items that a query runs over: all the tokens, or the words alone."""

    kinds: Numbers
    breaks: NDArray[np.uint8]
    """What each item begins, with one more entry for the end of the text."""


@dataclass(frozen=True, eq=False)
class Index:
    lexicons: dict[str, Lexicon]
    """For `source`, `word`, `lemma` and `feats`. Words and lemmas are folded."""
    columns: dict[str, Numbers]
    """For each kind of token: its numbers in the lexicons, `code` + 1, `upos` and `role`; and its `count`."""
    tokens: TokenStream
    spaces: NDArray[np.uint8]
    """One bit a token: whether a space follows."""

    @classmethod
    def of(cls, markup: Markup) -> Self:
        spellings = StringTable()
        source = spellings.add_all(sources(markup, slice(None)))
        tags = {"code": np.maximum(markup.code, -1) + 1, "upos": markup.upos, "role": markup.role}
        sample, kinds = number_rows(source, markup.form, markup.lemma, markup.feats, *tags.values())
        columns: dict[str, Numbers] = {name: column[sample] for name, column in tags.items()}
        lexicons = {}
        lexicons["source"], numbers = Lexicon.of(spellings.strings)
        columns["source"] = numbers[source[sample]]
        # A mark may have no form or lemma of its own, and then its spelling stands in.
        strings, spelling = [*markup.strings, *spellings.strings], len(markup.strings) + source[sample]
        for name, column in (("word", markup.form), ("lemma", markup.lemma)):
            used, inverse = np.unique(np.where(column[sample] > 0, column[sample], spelling), return_inverse=True)
            lexicons[name], numbers = Lexicon.of([fold(strings[number]) for number in used.tolist()])
            columns[name] = numbers[inverse]
        used, inverse = np.unique(markup.feats[sample], return_inverse=True)
        lexicons["feats"], numbers = Lexicon.of([feats.lower() or "_" for feats in markup.spell(used)])
        columns |= {"feats": numbers[inverse], "count": np.bincount(kinds)}
        tokens = TokenStream(_compact(kinds), np.append(markup.breaks, END_OF_TEXT))
        spaces = np.packbits(space_after(markup))
        return cls(lexicons, {name: _compact(column) for name, column in columns.items()}, tokens, spaces)

    @cached_property
    def word_tokens(self) -> NDArray[np.int32]:
        """The token of each word."""
        return np.flatnonzero((self.columns["upos"] != Upos.PUNCT).take(self.tokens.kinds)).astype(np.int32)

    @cached_property
    def words(self) -> TokenStream:
        breaks = np.append(self.tokens.breaks.take(self.word_tokens), END_OF_TEXT)
        # A sentence that opens with a mark passes its break on to its first word.
        opening = np.flatnonzero(self.tokens.breaks).astype(np.int32)
        np.maximum.at(breaks, np.searchsorted(self.word_tokens, opening), self.tokens.breaks[opening])
        return TokenStream(self.tokens.kinds.take(self.word_tokens), breaks)

    @cached_property
    def prefixes(self) -> NDArray[np.uint64]:
        """For sorting. The last entry stands for no word, and comes first."""
        return np.append(self.lexicons["word"].prefixes(), np.uint64(0))

    def searched(self, all_words: bool) -> NDArray[np.bool_]:
        """The kinds of token that are searched: the author's, or all."""
        return (self.columns["role"] == Role.AUTHOR) | all_words

    def word_counts(self, all_words: bool) -> Numbers:
        """How many words of each kind are searched."""
        return self.columns["count"] * (self.searched(all_words) & (self.columns["upos"] != Upos.PUNCT))

    def spell(self, name: str, kinds: Numbers) -> list[str]:
        return self.lexicons[name].spell(self.columns[name][kinds])

    def to_bytes(self) -> bytes:
        arrays = self.columns | {"kinds": self.tokens.kinds, "breaks": self.tokens.breaks, "spaces": self.spaces}
        return msgspec.msgpack.encode(
            (
                {name: lexicon.packed for name, lexicon in self.lexicons.items()},
                {name: (array.dtype.str, array.tobytes()) for name, array in arrays.items()},
            )
        )

    @classmethod
    def from_bytes(cls, blob: bytes | memoryview) -> Self:
        packed, stored = msgspec.msgpack.decode(blob)
        arrays = {name: np.frombuffer(content, kind) for name, (kind, content) in stored.items()}
        tokens, spaces = TokenStream(arrays.pop("kinds"), arrays.pop("breaks")), arrays.pop("spaces")
        return cls({name: Lexicon(content) for name, content in packed.items()}, arrays, tokens, spaces)


def _compact(numbers: Numbers) -> Numbers:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))
