"""What a bare column of tokens implies about spaces, sentences and roles.

SMALT's table is read by these rules, and written with a note wherever a text departs from them.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Flags, Markup, StringTable
from analysis.text.tagset import Role

_STOP = re.compile(r"[.!?…]+")
_CLOSING = re.compile(r"[.!?…,;:)\]}»”’]+")
_OPENING = re.compile(r"[(\[{«„‘]")
_CLITIC = re.compile(r"n['’]t|['’](s|m|d|ll|re|ve)", re.IGNORECASE)
_SIGNS = frozenset("%‰§&#@")
_DOUBLE_QUOTES = frozenset('"„“”')


def is_punctuation(token: str) -> bool:
    return all(unicodedata.category(letter)[0] == "P" and letter not in _SIGNS for letter in token)


def sources(markup: Markup, tokens: slice | NDArray[np.intp]) -> list[str]:
    text = markup.text
    return [text[a:b] for a, b in zip(markup.start[tokens].tolist(), markup.end[tokens].tolist(), strict=True)]


def space_after(markup: Markup) -> Flags:
    return markup.end != np.append(markup.start[1:], -1)


class Layout:
    def __init__(self, tokens: Iterable[str], is_word: Flags) -> None:
        table = StringTable()
        self.tokens = table.add_all(tokens)
        self.spellings = table.strings
        self.is_word = is_word

    def having(self, test: Callable[[str], object]) -> Flags:
        """Which tokens pass a test that is made once for each distinct spelling."""
        return np.array([bool(test(spelling)) for spelling in self.spellings])[self.tokens]

    @cached_property
    def space_after(self) -> Flags:
        opening, closing = self._sides
        return ~opening & ~np.append((closing | self.having(_CLITIC.fullmatch))[1:], False)

    @cached_property
    def begins_sentence(self) -> Flags:
        """After a stop and the marks that close with it, unless the next word has a small letter."""
        closing = self._sides[1]
        places = np.arange(len(closing))
        last_stop = np.maximum.accumulate(np.where(self.having(_STOP.fullmatch) & ~self.is_word, places, -1))
        last_other = np.maximum.accumulate(np.where(closing, -1, places))
        begins = ~closing
        begins[1:] &= (last_stop > last_other)[:-1]
        begins[:1] = False
        if self.having(lambda spelling: spelling[:1].isupper()).any():
            small = self.having(lambda spelling: spelling[:1].islower())
            begins &= ~np.append(small[self.is_word], True)[self._words_before]
        return begins

    def roles(self, role: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The words' roles, with each mark taking the role of the words on both sides of it if they agree."""
        padded = np.pad(role[self.is_word], 1)
        before, after = padded[self._words_before], padded[self._words_before + 1]
        return np.where(self.is_word, role, np.where(before == after, before, Role.AUTHOR)).astype(np.uint8)

    @cached_property
    def _words_before(self) -> NDArray[np.intp]:
        return np.cumsum(self.is_word) - self.is_word

    @cached_property
    def _sides(self) -> tuple[Flags, Flags]:
        """The marks that cling to the next token, and those that cling to the previous one."""
        opening, closing = self.having(_OPENING.fullmatch), self.having(_CLOSING.fullmatch)
        inside = False
        for place in np.flatnonzero(self.having(_DOUBLE_QUOTES.__contains__)).tolist():
            if not (opening[place] or closing[place]):
                after_colon = place > 0 and self.spellings[self.tokens[place - 1]] == ":"
                closing[place] = (inside and not after_colon) or closing[place + 1 : place + 2].all()
                opening[place] = not closing[place]
            inside = bool(opening[place])
        return opening, closing
