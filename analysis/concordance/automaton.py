"""Regular expressions over arrays: the same machine finds letters in words and words in texts.

A pattern becomes a position automaton (Glushkov 1961), simulated bit-parallel with one bit for each of its tests. All
candidate matches advance together, one item a step. Nothing backtracks, and every step is paid from a budget.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Generic, NamedTuple, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.messages import InputError, Message, _
from analysis.text.markup import Flags, Indices

T = TypeVar("T")

MAX_POSITIONS = 64
MAX_DEPTH = 20
MAX_FRAGMENTS = 20 * MAX_POSITIONS
REPEAT = r"[?*+]|\{\s*\d{0,4}\s*(?:,\s*\d{0,4}\s*)?\}"
_STEP_COST = 1_000
"""What a step costs besides its candidates, in candidates."""


class Budget:
    """Counts work instead of time, so that a query is refused or answered alike on any machine."""

    def __init__(self, work: int) -> None:
        self._left = work

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError(
                _("This search is too costly. Begin it with a particular word, shorten its gaps, or take fewer texts.")
            )


class Scanner:
    """The lexemes of a pattern, taken one by one for recursive descent."""

    def __init__(self, text: str, piece: re.Pattern[str]) -> None:
        self.text = text
        self._pieces = [(match[0], match.start()) for match in piece.finditer(text)][::-1]
        self._depth = 0

    @property
    def next(self) -> str:
        return self._pieces[-1][0] if self._pieces else ""

    def take(self) -> str:
        return self._pieces.pop()[0]

    def skip(self, *pieces: str) -> bool:
        return self.next in pieces and bool(self.take())

    def expect(self, piece: str) -> None:
        if not self.skip(piece):
            self.fail(f"“{piece}”")

    def inside_brackets(self, read: Callable[[], T]) -> T:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise _too_long()
        inner = read()
        self.expect(")")
        self._depth -= 1
        return inner

    def fail(self, expected: str | Message) -> NoReturn:
        if not self._pieces:
            raise InputError(_("“{query}” ends too soon: expected {expected}.", query=self.text, expected=expected))
        rest = self.text[self._pieces[-1][1] :]
        raise InputError(_("Expected {expected} at “{rest}”.", expected=expected, rest=rest[:40]))


@dataclass(frozen=True)
class Repeat:
    inner: "Pattern"
    least: int
    most: int | None


Pattern = int | Repeat | list["Pattern"] | tuple["Pattern", ...]
"""The number of a test, a repetition, a sequence (list), or alternatives (tuple)."""


class _Fragment(NamedTuple):
    """Which positions a part of the pattern may begin and end with, as bits, and whether it may be empty."""

    first: int = 0
    last: int = 0
    nullable: bool = True


class Automaton(Generic[T]):
    def __init__(self, scanner: Scanner, read_test: Callable[[], T | None]) -> None:
        """Read a pattern. `read_test` reads the test of one item, or gives None if none comes next."""
        self.tests: list[T] = []
        self._scanner, self._read_test = scanner, read_test
        self._test_at: list[int] = []
        self._follow: list[int] = []
        self._fragments = 0
        self._whole = self._build(self._alternatives())
        self._type = np.min_scalar_type(2 ** len(self._follow) - 1)
        self._tables = [self._table(self._follow[low : low + 8]) for low in range(0, len(self._follow), 8)]

    def bits(self, passes: Callable[[T], Flags], size: int) -> NDArray[np.unsignedinteger]:
        """For each of `size` kinds of item, the positions of the pattern that it can fill."""
        bits = np.zeros(size, self._type)
        for number, test in enumerate(self.tests):
            positions = sum(1 << position for position, at in enumerate(self._test_at) if at == number)
            bits |= passes(test) * self._type.type(positions)
        return bits

    def can_match(self, bits: NDArray[np.unsignedinteger]) -> bool:
        present = int(np.bitwise_or.reduce(bits))
        return bool(present & self._whole.first and present & self._whole.last)

    def search(
        self,
        items: NDArray[np.unsignedinteger],
        budget: Budget,
        starts: Indices | None = None,
        borders: Flags | None = None,
        may_end: Flags | None = None,
    ) -> tuple[Indices, Indices]:
        """The first and last item of the shortest match from each start.

        `items` holds their `bits`, and ends with a zero. No match runs on into an item where `borders` is set.
        """
        first, last = self._type.type(self._whole.first), self._type.type(self._whole.last)
        at = np.flatnonzero(items & first) if starts is None else starts[(items[starts] & first) != 0]
        state = items[at] & first
        onward = items if borders is None else items * ~borders
        ends, lengths = [at[:0]], [0]
        while len(at):
            budget.spend(len(at) * (1 + len(self._tables)) // 2 + _STEP_COST)
            done = np.flatnonzero(state & last != 0)
            done = done if may_end is None else done[may_end[at[done]]]
            ends.append(at[done])
            lengths.append(len(lengths) - 1)
            state[done] = 0
            at += 1
            state = self._advance(state) & onward.take(at)
            alive = np.flatnonzero(state != 0)
            at, state = at.take(alive), state.take(alive)
        lasts = np.concatenate(ends)
        return lasts - np.repeat(lengths, list(map(len, ends))), lasts

    def _advance(self, state: NDArray[np.unsignedinteger]) -> NDArray[np.unsignedinteger]:
        if len(self._tables) == 1:
            return self._tables[0].take(state)
        parts = (table.take((state >> 8 * byte).astype(np.uint8)) for byte, table in enumerate(self._tables))
        return reduce(np.bitwise_or, parts)

    def _table(self, follow: list[int]) -> NDArray[np.unsignedinteger]:
        """What may follow each combination of eight positions."""
        table = [0]
        for successors in follow:
            table += [known | successors for known in table]
        return np.array(table, self._type)

    def _alternatives(self) -> Pattern:
        alternatives = [self._sequence()]
        while self._scanner.skip("|"):
            alternatives.append(self._sequence())
        return tuple(alternatives)

    def _sequence(self) -> Pattern:
        scanner, sequence = self._scanner, list[Pattern]()
        while True:
            if scanner.skip("(", "(?:"):
                item = scanner.inside_brackets(self._alternatives)
            elif (test := self._read_test()) is not None:
                self.tests.append(test)
                item = len(self.tests) - 1
            else:
                return sequence
            if re.fullmatch(REPEAT, scanner.next):
                item = Repeat(item, *self._bounds())
            sequence.append(item)

    def _bounds(self) -> tuple[int, int | None]:
        piece = self._scanner.next
        written = {"?": "0,1", "*": "0,", "+": "1,"}.get(piece) or re.sub(r"[{}\s]", "", piece)
        least, comma, most = written.partition(",")
        if not written or (most and int(most) < int(least or 0)):
            self._scanner.fail(_("a repetition such as {example}", example="{1,3}"))
        self._scanner.take()
        return int(least or 0), int(most) if most else None if comma else int(least)

    def _build(self, pattern: Pattern) -> _Fragment:
        self._fragments += 1
        if self._fragments > MAX_FRAGMENTS:
            raise _too_long()
        if isinstance(pattern, list):
            return reduce(self._join, map(self._build, pattern), _Fragment())
        if isinstance(pattern, tuple):
            parts = list(map(self._build, pattern))
            return _Fragment(sum(p.first for p in parts), sum(p.last for p in parts), any(p.nullable for p in parts))
        if isinstance(pattern, Repeat):
            copies = [
                self._build(pattern.inner)
                for _copy in range(max(pattern.least, pattern.most is None, pattern.most or 0))
            ]
            if pattern.most is None:
                self._join(copies[-1], copies[-1])
            copies[pattern.least :] = [copy._replace(nullable=True) for copy in copies[pattern.least :]]
            return reduce(self._join, copies, _Fragment())
        if len(self._follow) == MAX_POSITIONS:
            raise _too_long()
        bit = 1 << len(self._follow)
        self._follow.append(0)
        self._test_at.append(pattern)
        return _Fragment(bit, bit, False)

    def _join(self, left: _Fragment, right: _Fragment) -> _Fragment:
        for position in range(len(self._follow)):
            if left.last >> position & 1:
                self._follow[position] |= right.first
        return _Fragment(
            left.first | (right.first if left.nullable else 0),
            right.last | (left.last if right.nullable else 0),
            left.nullable and right.nullable,
        )


def _too_long() -> InputError:
    return InputError(
        _("The pattern is too long: with its repetitions written out it may have {limit} places.", limit=MAX_POSITIONS)
    )
