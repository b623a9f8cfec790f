"""SMALT's codes that the treebanks lack, given from word lists and the context."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.analyses import Analysis, grammar
from analysis.tagging.table import WordTable
from analysis.text.markup import Flags, Indices
from analysis.text.tagset import Code, Upos


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALWAYS_STATE = _words("можно нельзя надо надобно жаль нет нету некогда негде некуда незачем неоткуда невмоготу недосуг")
ALWAYS_MODAL = _words(
    """конечно по-видимому повидимому например впрочем во-первых во-вторых в-третьих в-четвертых в-пятых итак
    следовательно следственно дескать мол пожалуйста небось кажись авось"""
)
RECODED = ALWAYS_STATE | ALWAYS_MODAL
_PRONOUNS = _words("сам самый другой иной прочий всякий каждый который таковой многий многие многое некоторый один")


def recode(analysis: Analysis) -> Analysis:
    """Give an analysis the code that school grammar gives its lemma, whatever the context."""
    lemma, found, frequency_bin = analysis
    code = found.code
    if lemma in ALWAYS_STATE and code in (Code.VERB, Code.ADVERB):
        code = Code.STATE
    elif lemma in ALWAYS_MODAL and code in (Code.ADVERB, Code.PARTICLE, Code.CONJUNCTION):
        code = Code.MODAL
    elif lemma in _PRONOUNS and code in (Code.ADJECTIVE, Code.NOUN):
        code = Code.PRONOUN
    elif lemma in ("бы", "б"):
        code = Code.PARTICLE
    return analysis if code == found.code else Analysis(lemma, grammar(found.tags, found.hints, code), frequency_bin)


_MODAL_WHEN_SET_OFF = _words(
    """вероятно возможно очевидно видимо видно верно наверно наверное несомненно бесспорно безусловно действительно
    разумеется кажется казалось может пожалуй правда право значит наконец напротив наоборот словом кстати собственно
    признаться признаюсь знать чай поди бывало положим главное по-моему по-твоему по-вашему по-нашему естественно"""
)
_STATE_NOUNS = _words("пора лень грех охота неохота")
_BEFORE_BYT = _words("может должно стало")
_SUBORDINATING = _words("что чтобы чтоб будто ли")
_COORDINATING = _words("и а но да ну или ибо хотя ведь")
_COPULAS = _words(
    "было будет стало станет становилось становится сделалось делалось делается бывает бывало кажется казалось"
)
_WATCHED = _words('быть то есть , "').union(
    _MODAL_WHEN_SET_OFF, _STATE_NOUNS, _BEFORE_BYT, _SUBORDINATING, _COORDINATING, _COPULAS
)
RULE_CONFIDENCE = 0.9
"""No treebank has these codes, so the network cannot vouch for a rule that gives them."""


class ContextCodes:
    """Finds modal words and the category of state among the words of one table."""

    def __init__(self, table: WordTable) -> None:
        watched = [(place, key) for place, key in enumerate(table.keys) if key in _WATCHED]

        def words_in(listed: Collection[str]) -> Flags:
            flags = np.zeros(len(table.keys), bool)
            flags[[place for place, key in watched if key in listed]] = True
            return flags

        def choices_with(*features: str, of: Collection[Upos] = tuple(Upos)) -> Flags:
            return np.array(
                [tag.upos in of and all(map(tag.feats.__contains__, features)) for _each, tag in table.choices]
            )

        self._modal, self._state_noun = words_in(_MODAL_WHEN_SET_OFF), words_in(_STATE_NOUNS)
        self._before_byt, self._byt, self._mozhet = words_in(_BEFORE_BYT), words_in({"быть"}), words_in({"может"})
        self._subordinating, self._coordinating = words_in(_SUBORDINATING), words_in(_COORDINATING)
        self._copula, self._comma, self._quote = words_in(_COPULAS), words_in({","}), words_in({'"'})
        self._to, self._est = words_in({"то"}), words_in({"есть"})
        nominal = (Upos.NOUN, Upos.PROPN, Upos.PRON, Upos.DET)
        self._punctuation = choices_with(of=[Upos.PUNCT])
        self._short_neuter = choices_with("Gender=Neut", "Variant=Short", of=[Upos.ADJ])
        self._neuter_subject = choices_with("Case=Nom", "Gender=Neut", of=nominal)
        self._dative, self._infinitive = choices_with("Case=Dat", of=nominal), choices_with("VerbForm=Inf")
        self._finite = choices_with("VerbForm=Fin")
        self._predicate = (choices_with("VerbForm") | choices_with(of=[Upos.ADJ])) & ~self._infinitive
        self._state_adverb = choices_with(of=[Upos.ADV]) & np.array(
            ["Prdx" in each.hints for each, _tag in table.choices]
        )

    def apply(self, code: NDArray[np.int8], words: Indices, choice: Indices, breaks: NDArray[np.uint8]) -> Flags:
        """Change the codes in place, and say which have changed."""
        border = self._punctuation[choice]
        clause = ((border & ~self._quote[words]) | (breaks > 0)).cumsum()

        def in_clause(flags: Flags) -> Flags:
            return (np.bincount(clause, flags) > 0)[clause]

        impersonal = ~in_clause(self._neuter_subject[choice] | (self._finite[choice] & ~self._copula[words]))
        felt = in_clause(self._dative[choice]) & ~in_clause(self._predicate[choice] & ~self._copula[words])
        state = impersonal & (self._short_neuter[choice] | (self._state_adverb[choice] & felt))
        state |= self._state_noun[words] & (felt | _shifted(self._infinitive[choice], 1))

        opens = (breaks > 0) | _shifted(border | self._coordinating[words], -1)
        comma = self._comma[words]
        closes = _shifted(comma, 1) & ~_shifted(self._subordinating[words], 2)
        closes |= _shifted(comma, -1) & _shifted(border & ~comma, 1)
        pair = self._before_byt[words] & _shifted(self._byt[words], 1)
        pair |= self._byt[words] & _shifted(self._mozhet[words], 1)
        pair &= opens & _shifted(border, 2)
        modal = (self._modal[words] & opens & closes) | pair | _shifted(pair, -1)
        that_is = self._to[words] & _shifted(self._est[words], 1) & opens
        code[that_is | _shifted(that_is, -1)] = Code.CONJUNCTION
        code[state], code[modal] = Code.STATE, Code.MODAL
        return state | modal


def _shifted(flags: Flags, distance: int) -> Flags:
    """For each token, the flag of the token `distance` after it."""
    padding = np.zeros(abs(distance), bool)
    return np.append(flags, padding)[distance:] if distance > 0 else np.append(padding, flags)[:distance]
