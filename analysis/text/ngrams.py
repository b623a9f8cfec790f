"""N-grams of parts of speech. They run over the counted words and never cross a sentence's end or a quotation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.messages import Message, _
from analysis.text.markup import Flags, Indices, Markup
from analysis.text.tagset import CODE_COUNT, CODE_NAMES

NO_NGRAM = -1


def unbroken(markup: Markup, n: int) -> Flags:
    """For each counted word that n - 1 more follow, whether they make an n-gram."""
    words, sentence = markup.counted, markup.sentence[markup.counted_tokens]
    size = max(len(words) - n + 1, 0)
    return (words[n - 1 :] - words[:size] == n - 1) & (sentence[n - 1 :] == sentence[:size])


def code_ngrams(markup: Markup, n: int, sentence_start: bool = False) -> Indices:
    """For each counted word, the number of the n-gram that begins there, or `NO_NGRAM`."""
    codes, whole = markup.code[markup.counted_tokens].astype(np.intp), unbroken(markup, n)
    grams, size = np.full(len(codes), NO_NGRAM), len(whole)
    number = np.zeros(size, np.intp)
    for place in range(n):
        number = number * CODE_COUNT + codes[place : place + size]
        whole &= codes[place : place + size] >= 0
    if sentence_start:
        opens_sentence = np.diff(markup.sentence[markup.words], prepend=-1) > 0
        whole &= opens_sentence[markup.counted[:size]]
    grams[:size][whole] = number[whole]
    return grams


def ngram_number(codes: Sequence[int]) -> int:
    return int(np.ravel_multi_index(tuple(codes), (CODE_COUNT,) * len(codes)))


def ngram_codes(number: int, n: int) -> list[int]:
    return [int(code) for code in np.unravel_index(number, (CODE_COUNT,) * n)]


def ngram_name(codes: Sequence[int]) -> Message:
    """Such as "particle + adjective"."""
    name = CODE_NAMES[codes[0]]
    return name if len(codes) == 1 else _("{first} + {rest}", first=name, rest=ngram_name(codes[1:]))


def find_ngram(markup: Markup, codes: Sequence[int], sentence_start: bool = False) -> Indices:
    """The numbers of the words at which the n-gram begins."""
    return markup.counted[code_ngrams(markup, len(codes), sentence_start) == ngram_number(codes)]


def window_counts(grams: Indices, n: int, columns: Indices, starts: Indices, size: int) -> NDArray[np.int32]:
    """How often each n-gram of the sorted `columns` lies wholly inside each window: a row a window."""
    stops = np.maximum(np.minimum(starts + size, len(grams)) - n + 1, starts)
    borders = np.union1d(starts, stops)
    places = np.flatnonzero(np.isin(grams, columns))
    cells = np.searchsorted(borders, places, "right") * len(columns) + np.searchsorted(columns, grams[places])
    between = np.bincount(cells, minlength=(len(borders) + 1) * len(columns))
    before = between.reshape(len(borders) + 1, len(columns)).cumsum(axis=0, dtype=np.int32)
    return before[np.searchsorted(borders, stops)] - before[np.searchsorted(borders, starts)]
