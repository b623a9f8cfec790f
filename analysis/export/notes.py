"""What the writers of markup share: cells of one line, and notes on what SMALT's code cannot say."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Flags, Markup
from analysis.text.tagset import Role

_BREAKS_A_ROW = re.compile(r"[\s\0-\x1f]+")


def one_line(text: str) -> str:
    """A word that is broken at a line's end must not break its row."""
    return text if text.isprintable() else _BREAKS_A_ROW.sub(" ", text)


class Notes:
    """A cell of notes for each token, held as numbers into the few distinct cells."""

    def __init__(self, size: int) -> None:
        self.cells = [""]
        self.numbers = np.zeros(size, np.intp)

    def add(self, where: Flags, values: NDArray[np.integer] | Flags, spell: Callable[[int], str]) -> None:
        """Note `spell(value)` on the tokens chosen."""
        chosen = values[where].astype(np.intp)
        base = int(chosen.max(initial=0)) + 1
        pairs, inverse = np.unique(self.numbers[where] * base + chosen, return_inverse=True)
        self.numbers[where] = len(self.cells) + inverse
        self.cells += [f"{self.cells[pair // base]}|{spell(pair % base)}".lstrip("|") for pair in pairs.tolist()]

    def add_codes(self, markup: Markup, tokens: slice | NDArray[np.intp]) -> None:
        """The parts of speech that codes 16 and 23 hide."""
        code = markup.code[tokens]
        self.add((markup.table_code[tokens] != code) & (code >= 0), code, "Code={}".format)

    def add_roles(self, where: Flags, role: NDArray[np.uint8]) -> None:
        self.add(where, role, lambda value: f"Role={Role(value).name.title()}")

    def add_flags(self, name: str, where: Flags, flags: Flags) -> None:
        self.add(where, flags, lambda flag: f"{name}={'Yes' if flag else 'No'}")
