"""Laying two parts out in rows, so that what matches stands side by side."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.similarity.parts import Part
from analysis.similarity.passages import Passage, Range
from analysis.text.ragged import true_runs

ROW_WORDS = 40
LONGEST_ROW = 220
SLACK = 12
"""How many words a border may move to reach the border of a sentence."""


class Row(NamedTuple):
    kind: str
    """A passage's kind, or `alone` for words that match nothing."""
    first: Range | None
    second: Range | None
    moved: bool = False
    """True if the second text has this before what the previous row showed of it."""


def lay_out(parts: tuple[Part, Part], passages: Sequence[Passage], anchors: Sequence[NDArray[np.int64]]) -> list[Row]:
    """Every word of the first part appears once, in order; the second's follow their matches.

    `anchors[k]` has the pairs of matching words of the aligned passage k.
    """
    openings = [_sentence_openings(part) for part in parts]
    free = [np.ones(part.stop, bool) for part in parts]
    placed = []
    for passage in sorted(passages, key=lambda each: (each.aligned is None, each.first[0] - each.first[1])):
        first, second = (_longest_free(*side) for side in zip(free, (passage.first, passage.second), strict=True))
        if 2 * (first[1] - first[0]) < passage.first[1] - passage.first[0] or second[0] == second[1]:
            continue
        free[0][slice(*first)] = free[1][slice(*second)] = False
        placed.append(passage._replace(first=first, second=second))
    matched: list[Row] = []
    for passage in placed:
        ranges = passage.first, passage.second
        first, second = (_whole_sentences(*side) for side in zip(free, ranges, openings, strict=True))
        free[0][slice(*first)] = free[1][slice(*second)] = False
        inner = [] if passage.aligned is None else _cuts(first, second, anchors[passage.aligned], openings)
        kind = "verbatim" if passage.kind == "copied" else passage.kind
        borders = [(first[0], second[0]), *inner, (first[1], second[1])]
        matched += [Row(kind, (top[0], bottom[0]), (top[1], bottom[1])) for top, bottom in pairwise(borders)]
    return list(_with_the_rest(parts, matched, free))


def _with_the_rest(parts: tuple[Part, Part], matched: list[Row], free: list[NDArray[np.bool_]]) -> Iterator[Row]:
    # The unmatched stretches of each part, by where they stop.
    left, right = (
        {stop: (first, stop) for first, stop in _runs(free[n], (p.first, p.stop))} for n, p in enumerate(parts)
    )
    reached = 0
    for row in [*sorted(matched, key=lambda each: each.first or ()), None]:
        starts = (row.first[0], row.second[0]) if row and row.first and row.second else (parts[0].stop, parts[1].stop)
        if starts[0] in left or starts[1] in right:
            yield Row("alone", left.get(starts[0]), right.get(starts[1]))
        if row:
            yield row._replace(moved=starts[1] < reached)
            reached = starts[1]


def _sentence_openings(part: Part) -> NDArray[np.intp]:
    markup = part.document.markup
    sentence = markup.sentence[markup.words[part.first : part.stop]]
    return np.array([part.first, *(part.first + 1 + np.flatnonzero(np.diff(sentence))), part.stop])


def _runs(flags: NDArray[np.bool_], within: Range) -> list[list[int]]:
    return (within[0] + true_runs(flags[slice(*within)])).tolist()


def _longest_free(free: NDArray[np.bool_], words: Range) -> Range:
    first, stop = max(_runs(free, words), key=lambda run: run[1] - run[0], default=(words[0], words[0]))
    return first, stop


def _whole_sentences(free: NDArray[np.bool_], words: Range, openings: NDArray[np.intp]) -> Range:
    first, stop = words
    before, after = int(openings[openings <= first][-1]), int(openings[openings >= stop][0])
    return (
        before if first - before <= SLACK and free[before:first].all() else first,
        after if after - stop <= SLACK and free[stop:after].all() else stop,
    )


def _cuts(
    first: Range, second: Range, anchors: NDArray[np.int64], openings: Sequence[NDArray[np.intp]]
) -> list[tuple[int, int]]:
    """Where both texts begin a sentence between the same two anchors; in a long row, at any anchor."""
    cuts = [(first[0], second[0])]
    for (left, right), (next_left, next_right) in pairwise(anchors.tolist()):
        if min(next_left - cuts[-1][0], next_right - cuts[-1][1]) < ROW_WORDS:
            continue
        lefts = openings[0][(openings[0] > left) & (openings[0] <= next_left)]
        rights = openings[1][(openings[1] > right) & (openings[1] <= next_right)]
        if len(lefts) and len(rights):
            # Of several, take the two that leave most nearly the same number of words before the next anchor.
            mismatch = np.abs((next_left - lefts)[:, None] - (next_right - rights))
            row, column = np.unravel_index(mismatch.argmin(), mismatch.shape)
            cut = int(lefts[row]), int(rights[column])
        elif next_left - cuts[-1][0] > LONGEST_ROW:
            cut = next_left, next_right
        else:
            continue
        if cuts[-1][0] < cut[0] < first[1] - SLACK and cuts[-1][1] < cut[1] < second[1] - SLACK:
            cuts.append(cut)
    return cuts[1:]
