"""The habits that are counted: short patterns of words, lemmas, parts of speech, marks and letters."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Indices, Markup
from analysis.text.style_tokens import IGNORED
from analysis.text.tagset import CODE_COUNT, Role, Upos
from analysis.text.vocabulary import Vocabulary as Lexicon

Keys = NDArray[np.uint64]
LONGEST_SENTENCE = 80
"""Words. Longer ones are cut, so that a text without full stops still has places for a border."""
LETTERS = 4
_SLOT_BITS, _LETTER_BITS = 21, 16
_ANY, _FIRST_WORD = 1023, 1024
"""In a slot, smaller numbers are parts of speech; from here on they are the lexicon's."""
_GRAMMATICAL = (
    *(Upos.ADP, Upos.ADV, Upos.AUX, Upos.CCONJ, Upos.DET, Upos.INTJ),
    *(Upos.PART, Upos.PRON, Upos.PUNCT, Upos.SCONJ),
)
WEIGHTS: dict[tuple[str, ...], float] = {
    ("word",): 1,
    ("lemma",): 1.5,
    ("frame", "frame"): 0.5,
    ("tag", "lemma"): 1,
    ("lemma", "tag"): 1,
    ("lemma", "lemma"): 1,
    ("lemma", "any", "lemma"): 0.5,
    ("tag", "tag", "tag"): 1,
    ("letters",): 2,
}
"""The total variance that each family of patterns is scaled to."""
FAMILIES = tuple(WEIGHTS)
"""What each slot of a pattern holds. A frame is the word if it is grammatical, and else its part of speech."""


class Occurrences(NamedTuple):
    keys: Keys
    places: Indices
    """Where each begins, among the tokens of the `Reading`."""


@dataclass(frozen=True)
class Reading:
    """The author's own words and marks in a text."""

    tokens: Indices
    is_word: NDArray[np.bool_]
    sentence: Indices
    """Of each token, from 0 without gaps. Every sentence has a word."""
    occurrences: list[Occurrences]
    """For each of `FAMILIES`."""

    @cached_property
    def sizes(self) -> Indices:
        """The words in each sentence."""
        return np.bincount(self.sentence[self.is_word])


class Slot(NamedTuple):
    """One place of a pattern: a spelling of the given kind, or else a part of speech."""

    kind: str
    spelling: str = ""
    upos: int = 0
    code: int = 0


def read_style(markup: Markup, lexicon: Lexicon, punctuation: bool, chosen: NDArray[np.bool_] | None = None) -> Reading:
    """Find the patterns in a text, or in its `chosen` tokens. Names stand for their part of speech alone."""
    own = markup.role == Role.AUTHOR
    tokens = np.flatnonzero(own if chosen is None else own & chosen)
    form, is_word = lexicon.encode(markup, markup.form[tokens]), markup.upos[tokens] != Upos.PUNCT
    kept = is_word | ((form != IGNORED) & punctuation)
    tokens, form, is_word = tokens[kept], form[kept], is_word[kept]
    upos = markup.upos[tokens].astype(np.intp)
    lemma = np.where(is_word, lexicon.encode(markup, markup.lemma[tokens]), form)
    tag = np.where(is_word, upos * (CODE_COUNT + 1) + markup.code[tokens] + 1, form + _FIRST_WORD)
    hidden = upos == Upos.PROPN
    slots = {
        "any": np.full(len(tag), _ANY),
        "tag": tag,
        "word": np.where(hidden, tag, form + _FIRST_WORD),
        "lemma": np.where(hidden, tag, lemma + _FIRST_WORD),
        "frame": np.where(np.isin(upos, _GRAMMATICAL), form + _FIRST_WORD, tag),
    }
    occurrences = []
    for family in FAMILIES:
        if family == ("letters",):
            occurrences.append(_letter_patterns(form, np.flatnonzero(is_word & ~hidden), lexicon))
            continue
        # A noun on its own says more about the subject than about the writer.
        places = np.flatnonzero(upos != Upos.NOUN) if len(family) == 1 else np.arange(len(tokens) - len(family) + 1)
        keys = np.zeros(len(places), np.uint64)
        for offset, kind in enumerate(family):
            keys = keys << np.uint64(_SLOT_BITS) | slots[kind][places + offset].astype(np.uint64)
        occurrences.append(Occurrences(keys, places))
    return Reading(tokens, is_word, _sentences(markup.sentence[tokens], is_word), occurrences)


def _letter_patterns(form: Indices, places: Indices, lexicon: Lexicon) -> Occurrences:
    """Every run of four characters in a word with a space at each end."""
    words = [lexicon.keys[number] for number in form[places].tolist()]
    letters = np.frombuffer(f" {' '.join(words)} ".encode("utf-32-le", "replace"), np.uint32) & 0xFFFF
    count = max(len(letters) - LETTERS + 1, 0)
    runs = [letters[offset : offset + count] for offset in range(LETTERS)]
    inside = np.flatnonzero(np.all([run != ord(" ") for run in runs[1:-1]], axis=0))
    keys = np.zeros(len(inside), np.uint64)
    for run in runs:
        keys = keys << np.uint64(_LETTER_BITS) | run[inside].astype(np.uint64)
    word = np.cumsum(runs[0] == ord(" "))[inside] - 1
    return Occurrences(keys, places[np.minimum(word, len(places) - 1)])


def _sentences(sentence: Indices, is_word: NDArray[np.bool_]) -> Indices:
    words = np.flatnonzero(is_word)
    place_in_sentence = np.arange(len(words)) - np.searchsorted(sentence[words], sentence[words])
    begins = np.zeros(len(sentence), np.intp)
    begins[words[place_in_sentence % LONGEST_SENTENCE == 0][1:]] = 1
    return np.cumsum(begins)


def slots_of(family: int, key: int, lexicon: Lexicon) -> list[Slot]:
    """The pattern that a key stands for."""
    kinds = FAMILIES[family]
    if kinds == ("letters",):
        return [Slot("letters", "".join(map(chr, _unpack(key, LETTERS, _LETTER_BITS))))]
    slots = []
    for kind, number in zip(kinds, _unpack(key, len(kinds), _SLOT_BITS), strict=True):
        if number >= _FIRST_WORD:
            slots.append(Slot("lemma" if kind == "lemma" else "word", lexicon.keys[number - _FIRST_WORD]))
        elif number == _ANY:
            slots.append(Slot("any"))
        else:
            upos, code = divmod(number, CODE_COUNT + 1)
            slots.append(Slot("tag", upos=upos, code=code - 1))
    return slots


def _unpack(key: int, count: int, bits: int) -> list[int]:
    return [key >> (bits * place) & (2**bits - 1) for place in reversed(range(count))]
