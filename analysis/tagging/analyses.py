"""A word's morphological analyses, among which the network chooses."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from analysis.text.tagset import Code, Upos

Edit = tuple[int, str]
"""How many letters to cut from a word's end, and what to add, to get its lemma."""


class Tag(NamedTuple):
    upos: Upos
    feats: str = ""


@dataclass(frozen=True, eq=False)
class Grammar:
    """A part of speech, with the tags that a word can have as that part of speech. Equal ones are the same object."""

    code: Code
    tags: tuple[Tag, ...]
    hints: tuple[str, ...]
    """What else is known: where the analysis comes from, and the dictionary's remarks, such as `tran` or `Surn`."""
    word_class: str


class Analysis(NamedTuple):
    lemma: str
    grammar: Grammar
    frequency_bin: str = ""
    """How often the treebanks read this word in this way."""


class Lexicon(Protocol):
    def analyses(self, form: str, spelling: str) -> list[Analysis]:
        """The analyses of a word, given in its modern form and as it was printed. There is always one at least."""


_CLASSES = {Upos.PROPN: "NOUN", Upos.DET: "PRON", Upos.AUX: "VERB", Upos.CCONJ: "CONJ", Upos.SCONJ: "CONJ"}
_CODES = {
    "NOUN": Code.NOUN,
    "ADJ": Code.ADJECTIVE,
    "NUM": Code.NUMERAL,
    "PRON": Code.PRONOUN,
    "VERB": Code.VERB,
    "PARTICIPLE": Code.PARTICIPLE,
    "GERUND": Code.GERUND,
    "ADV": Code.ADVERB,
    "PART": Code.PARTICLE,
    "ADP": Code.PREPOSITION,
    "CONJ": Code.CONJUNCTION,
    "INTJ": Code.INTERJECTION,
    "X": Code.FOREIGN,
    "SYM": Code.SYMBOL,
    "PUNCT": Code.UNTAGGED,
}


@cache
def word_class(tag: Tag) -> str:
    """The distinctions that Universal Dependencies and SMALT's codes share."""
    name = _CLASSES.get(tag.upos, tag.upos.name)
    if name == "VERB" and "VerbForm=Part" in tag.feats:
        return "PARTICIPLE"
    if name == "VERB" and ("VerbForm=Conv" in tag.feats or "VerbForm=Ger" in tag.feats):
        return "GERUND"
    return name


def code_of(tag: Tag) -> Code:
    return _CODES[word_class(tag)]


def edit_between(word: str, lemma: str) -> Edit:
    shared = 0
    while word[shared : shared + 1] == lemma[shared : shared + 1] != "":
        shared += 1
    return len(word) - shared, lemma[shared:]


@cache
def grammar(tags: tuple[Tag, ...], hints: tuple[str, ...] = (), code: Code | None = None) -> Grammar:
    return Grammar(code_of(tags[0]) if code is None else code, tags, hints, word_class(tags[0]))


def plain(lemma: str, upos: Upos, *hints: str, feats: str = "", code: Code | None = None) -> Analysis:
    return Analysis(lemma, grammar((Tag(upos, feats),), hints, code))
