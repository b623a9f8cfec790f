"""Forms that the English and Portuguese treebanks lack, and the forms of theirs that are read in the same way."""

import re
from collections.abc import Container

from analysis.tagging.tag_dictionary import TagDictionary
from analysis.text.tagset import Upos

_ENGLISH = dict(
    pair.split(":")
    for pair in """hath:has hast:have hadst:had doth:does dost:do didst:did saith:says spake:spoke wast:were wert:were
    shalt:shall canst:can couldst:could shouldst:should wouldst:would mayst:may o'er:over e'er:ever ne'er:never
    e'en:even th:the th':the tho:though tho':though thro:through thro':through oft:often ere:before 'tis:is tis:is
    'twas:was twas:was unto:to whilst:while shew:show shewn:shown shewed:showed shews:shows ta'en:taken""".split()  # noqa: SIM905
)
_ENCLITIC = re.compile(r"(\w+?)(?:-(?:[mts]e|[nv]os|lhes?|[ln]?[oa]s?))+")
_BEFORE_L = {"á": "ar", "ê": "er", "í": "ir", "ô": "or"}


def stand_in(language: str, form: str, tag_dictionary: TagDictionary, known: Container[str]) -> str:
    """The form to look up: turned for turn'd, stands for standeth, disse for disse-me."""
    word = form.lower()
    found = _english(word, tag_dictionary, known) if language == "en" else _portuguese(word)
    return form if found == word else found if form == word else found.capitalize()


def _english(word: str, tag_dictionary: TagDictionary, known: Container[str]) -> str:
    def has(lemma: str, upos: Upos) -> bool:
        return any(each.lemma == lemma and each.tags[0].upos == upos for each in tag_dictionary.get(lemma, ()))

    if word in _ENGLISH or word in tag_dictionary:
        return _ENGLISH.get(word, word)
    if "'" in word[1:-1]:
        whole = re.sub(r"(?<=[^aeiou])y'd$", "ied", word.removesuffix("'st")).replace("'", "e")
        return whole if word.endswith(("'d", "'st")) or whole in known else word
    if len(word) > 4 and word.endswith(("eth", "est")):
        stem = word[:-3]
        for verb in (stem + "e", stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)):
            if word.endswith("eth") and (has(verb, Upos.VERB) or verb + "ed" in known or verb + "d" in known):
                return next((verb + ending for ending in ("s", "es") if verb + ending in known), stem + "es")
            if has(verb, Upos.VERB) and not has(verb, Upos.ADJ) and word + "s" not in known and word + "y" not in known:
                return verb
    return word


def _portuguese(word: str) -> str:
    if not (found := _ENCLITIC.fullmatch(word)):
        return word
    verb = found[1]
    return verb[:-1] + _BEFORE_L[verb[-1]] if verb[-1] in _BEFORE_L and word[len(verb) + 1] == "l" else verb
