"""Filling the gaps in markup made elsewhere, in agreement with what it gives."""

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.analyses import Tag, code_of
from analysis.tagging.choosing import Preference
from analysis.tagging.table import WordTable
from analysis.text.markup import STRING_COLUMNS, Floats, Indices, Markup, StringTable
from analysis.text.tagset import FEATS_OF_CODE, UPOS_OF_CODE, Code, Upos

DECISIVE = 40.0
"""More than any difference between the network's scores."""
_VERBS = (Code.VERB, Code.PARTICIPLE, Code.GERUND)
_ANY_CLASS = (Code.STATE, Code.MODAL, *range(Code.FOREIGN, Code.HEADING + 1))


def preference(given: Markup, table: WordTable, codes: NDArray[np.int8], upos: NDArray[np.uint8]) -> Preference | None:
    """Favour the candidates that have a token's code, universal tag and lemma. `codes` and `upos` are by choice."""
    if not (given.lemma.any() or (given.code[given.words] >= 0).any() or given.upos[given.words].any()):
        return None
    strings = np.array([string.replace("ё", "е") for string in given.strings], object)

    def bonus(tokens: Indices, rows: Indices) -> Floats:
        choice = table.candidate_choice[rows]
        lemmas = np.array(
            [table.lemmas[each].replace("ё", "е") for each in table.candidate_analysis[rows].tolist()], object
        )
        has_upos = (given.upos[tokens] == upos[choice]) & (given.upos[tokens] != Upos.X)
        agreement = 2 * (given.code[tokens] == codes[choice]) + 2 * has_upos + (strings[given.lemma[tokens]] == lemmas)
        return (DECISIVE * agreement).astype(np.float32)

    return bonus


def merged(given: Markup, found: Markup) -> Markup:
    """What was given, with the tagger's findings where it gave nothing."""
    table = StringTable(given.strings)
    renumbered = table.add_all(found.strings)
    strings = {name: renumbered[getattr(found, name)] for name in STRING_COLUMNS}
    has_code, has_upos = given.code >= 0, given.upos != Upos.X
    code, upos = np.where(has_code, given.code, found.code), np.where(has_upos, given.upos, found.upos)

    # Where no analysis agreed with what was given, the tagger's other columns would contradict it.
    for token in np.flatnonzero(has_code & ~has_upos & (given.code != found.code)).tolist():
        if given.code[token] not in _ANY_CLASS or given.code[token] == Code.FOREIGN or upos[token] == Upos.PUNCT:
            upos[token] = UPOS_OF_CODE.get(given.code[token], Upos.X)
            strings["feats"][token] = table.add(FEATS_OF_CODE.get(given.code[token], ""))
    strings["feats"][has_upos & (given.upos != found.upos)] = 0
    strings = {name: np.where(getattr(given, name), getattr(given, name), strings[name]) for name in STRING_COLUMNS}
    feats = table.strings
    for token in np.flatnonzero(~has_code & has_upos & ((given.upos != found.upos) | (given.feats > 0))).tolist():
        implied = code_of(Tag(Upos(upos[token]), feats[strings["feats"][token]]))
        if given.upos[token] != found.upos[token] or (code[token] in _VERBS and implied in _VERBS):
            code[token] = implied
    # The file says that this is a word, though it has no letters.
    is_sign = ~has_upos & (upos == Upos.PUNCT)
    upos[is_sign], code[is_sign & ~has_code] = Upos.SYM, Code.SYMBOL
    confidence = np.where(given.confidence > 0, given.confidence, found.confidence)
    return given.with_columns(
        language=found.language, strings=feats, code=code, upos=upos, confidence=confidence, role=found.role, **strings
    )


def bare(markup: Markup) -> Markup:
    """The tokens, sentences, roles and heads alone. A mark stays punctuation unless it has become a word."""
    kept = {name: getattr(markup, name) for name in ("start", "end", "breaks", "role", "head")}
    upos = np.where(markup.upos == Upos.PUNCT, Upos.PUNCT, Upos.X)
    for token in np.flatnonzero(upos).tolist():
        if any(map(str.isalnum, markup.source(token))):
            upos[token] = Upos.X
    return Markup.build(markup.text, markup.language, [""], code=np.full(len(markup), Code.UNTAGGED), upos=upos, **kept)
