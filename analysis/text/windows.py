"""Sliding windows over words, and SMALT's numbered fragments."""

import re

import numpy as np

from analysis.messages import InputError, _
from analysis.text.markup import Indices

_NUMBERS = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def window_starts(length: int, size: int, step: int) -> Indices:
    """Where each whole window begins. A text shorter than a window has none."""
    return np.arange(0, length - size + 1, step)


def covering_windows(length: int, size: int, step: int) -> Indices:
    """The starts of windows that leave no word out: the last one is moved back to end with the text."""
    return np.union1d(window_starts(length, size, step), [max(length - size, 0)])


def select_fragments(numbers: str, size: int, indent: int, length: int) -> list[tuple[int, int]]:
    """The half-open word ranges of the fragments listed, merged where they meet and cut to the text's length.

    Fragment k starts at word k × indent (Rogov et al. 2021, section 4).

    >>> select_fragments("1-3,5,7", size=15, indent=10, length=100)
    [(10, 45), (50, 65), (70, 85)]
    """
    last_fragment = (length - 1) // indent
    chosen = np.zeros(last_fragment + 1, bool)
    for part in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*[-–—−]\s*", "-", numbers))):
        match = _NUMBERS.fullmatch(part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise InputError(
                _("“{part}” is not a fragment number or a rising range. Write them as 1-3,5,7.", part=part)
            )
        if int(match[1]) > last_fragment:
            raise InputError(
                _("There is no fragment {number}: the last one is {last}.", number=int(match[1]), last=last_fragment)
            )
        chosen[int(match[1]) : int(match[2] or match[1]) + 1] = True
    ranges: list[tuple[int, int]] = []
    for start in (np.flatnonzero(chosen) * indent).tolist():
        first = ranges.pop()[0] if ranges and start <= ranges[-1][1] else start
        ranges.append((first, min(start + size, length)))
    return ranges
