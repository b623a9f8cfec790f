"""The analyses of a Russian word: from the dictionary, by analogy with it, and from the treebanks."""

import re

from analysis.tagging.analogy import by_analogy
from analysis.tagging.analyses import Analysis, Tag, grammar, plain, word_class
from analysis.tagging.paradigms import OPEN_CLASSES, listed
from analysis.tagging.russian_codes import RECODED, recode
from analysis.tagging.tag_dictionary import WELL_KNOWN, TagDictionary, frequency_bin
from analysis.text.abbreviations import ALSO_WORDS, EXPANSIONS
from analysis.text.dictionary import Found, entry_grammemes, look_up
from analysis.text.spelling import CYRILLIC, ROMAN_NUMERAL
from analysis.text.stopwords import stop_words
from analysis.text.tagset import Code, Upos

MAX_ACRONYM = 5

_ORDINAL = re.compile(r"(\d+)-?(?:[ыои]?[йехм]|[ое]?го|[ое]?му|а?я|у?ю|ы?ми)")
_ALL = frozenset({"все", "всего", "всем", "всему", "всех", "всеми"})
# Where the dictionary's lemma is not the one that a philologist expects.
_OWN_LEMMAS = {
    word: lemma
    for lemma, words in {
        "деньги": "деньги денег деньгам деньгами деньгах",
        "должен": "должен должна должны",
        "песнь": "песнь песнью",
        "господин": "г-н г-на г-ну г-ном г-не",
        "госпожа": "г-жа г-жи г-же г-жу г-жой",
    }.items()
    for word in words.split()
}
_NUMBER = re.compile(r"[\W\d]+")


class RussianLexicon:
    def __init__(self, tag_dictionary: TagDictionary) -> None:
        self.tag_dictionary = tag_dictionary

    def analyses(self, form: str, spelling: str) -> list[Analysis]:
        word = form.lower()
        capitalised = word != form
        if word[-1] == "." or not (found := look_up(word)):
            found, analyses = [], _unlisted(form)
        else:
            if len(found) > 1 and "ѣ" in spelling.lower():
                found = _without_yo(found, spelling.lower())
            if len(word) <= MAX_ACRONYM and not (len(word) > 1 and form.isupper()):
                found = _without_abbreviations(found)
            analyses = listed(found, capitalised)
            if capitalised and len(word) > 1:
                analyses += _as_a_name(word, analyses)
            if word in _OWN_LEMMAS:
                analyses = [each._replace(lemma=_OWN_LEMMAS[word]) for each in analyses[:1]]
            elif word in EXPANSIONS and word not in ALSO_WORDS and len(word) > 1:
                analyses += _abbreviation(word + ".")
        key = word.replace("ё", "е")
        if key in self.tag_dictionary:
            analyses = list(map(recode, self._with_attestations(key, analyses, bool(found))))
            if key in _ALL:
                return _all_or_everything(analyses, word != key, key == "все" and "ѣ" in spelling.lower())
        return list(map(recode, analyses)) if key in RECODED else analyses

    def _with_attestations(self, key: str, analyses: list[Analysis], is_listed: bool) -> list[Analysis]:
        """Note how often the treebanks chose each analysis, and add those of theirs that the dictionary lacks."""
        unmatched = {(each.lemma, word_class(each.tags[0])): each for each in self.tag_dictionary[key]}
        total = sum(each.times for each in unmatched.values())
        noted = []
        for lemma, found, _bin in analyses:
            attestation = unmatched.pop((lemma.replace("ё", "е"), found.word_class), None)
            if attestation and total >= WELL_KNOWN / 4 and found.word_class in ("CONJ", "PRON", "VERB"):
                found = grammar(_with_upos(found.tags, {tag.upos for tag in attestation.tags}), found.hints, found.code)
            noted.append(Analysis(lemma, found, frequency_bin(attestation.times if attestation else 0, total)))
        for lemma, tags, times in unmatched.values():
            # A rare attestation against the dictionary is more often the treebank's slip.
            if not is_listed or times > max(1, total / 200):
                code = Code.ABBREVIATION if key[-1] == "." else None
                noted.append(Analysis(_with_yo(lemma), grammar(tags, ("seen",), code), frequency_bin(times, total)))
        return noted


def _with_yo(lemma: str) -> str:
    return found[0][0] if len(found := look_up(lemma)) == 1 else lemma


def _with_upos(tags: tuple[Tag, ...], kinds: set[Upos]) -> tuple[Tag, ...]:
    """The dictionary does not tell auxiliaries, determiners or coordinating conjunctions from their kin."""
    return tuple(sorted({tag._replace(upos=upos) for tag in tags for upos in kinds}))


def _all_or_everything(analyses: list[Analysis], has_yo: bool, has_yat: bool) -> list[Analysis]:
    """The treebanks have one lemma for все and всё. A printed ё or ѣ settles the number."""
    divided = []
    for lemma, found, seen in analyses:
        plural = tuple(tag for tag in found.tags if "Number=Plur" in tag.feats)
        others = tuple(tag for tag in found.tags if tag not in plural)
        if plural and not has_yo:
            divided.append(Analysis(lemma, grammar(plural, found.hints, found.code), seen))
        if others and not has_yat:
            divided.append(Analysis("всё" if lemma == "все" else lemma, grammar(others, found.hints, found.code), seen))
    return divided


def _without_yo(found: Found, spelling: str) -> Found:
    """Ѣ is hardly ever read as ё: осѣлъ is a verb."""
    place = spelling.index("ѣ")
    return [each for each in found if each[0][place : place + 1] != "ё"] or found


def _without_abbreviations(found: Found) -> Found:
    """The dictionary lists every letter and many short words as abbreviations too."""
    full = [(word, [each for each in entries if "Abbr" not in entry_grammemes(each)]) for word, entries in found]
    return [(word, entries) for word, entries in full if entries] or found


def _as_a_name(word: str, analyses: list[Analysis]) -> list[Analysis]:
    """A capitalised word may be a name that merely looks like a word of the dictionary."""
    if any(found.word_class == "NOUN" and lemma == word for lemma, found, _bin in analyses):
        return []
    return [plain(word, Upos.PROPN, "name")] if analyses[0].grammar.word_class in OPEN_CLASSES else []


def _unlisted(form: str) -> list[Analysis]:
    word = form.lower()
    if word[-1] == ".":
        return _abbreviation(form)
    if word in _OWN_LEMMAS:
        return [plain(_OWN_LEMMAS[word], Upos.NOUN, "Abbr", code=Code.ABBREVIATION)]
    if ordinal := _ORDINAL.fullmatch(word):
        return [
            plain(f"{ordinal[1]}-й", Upos.ADJ, "ordinal", code=Code.NUMERAL),
            plain(ordinal[1], Upos.NUM, "ordinal"),
        ]
    if ROMAN_NUMERAL.fullmatch(form) or _NUMBER.fullmatch(word):
        return [plain(word, Upos.NUM, "digits"), plain(word, Upos.ADJ, "digits", code=Code.NUMERAL)]
    if CYRILLIC.search(word):
        return by_analogy(form)
    if "/" in word or "@" in word:
        return [plain(word, Upos.SYM, "address"), plain(word, Upos.PROPN, "address", code=Code.SYMBOL)]
    is_name = word != form and not any(word in stop_words(language) for language in ("fr", "de", "en", "la"))
    return [plain(word, Upos.PROPN if is_name else Upos.X, "latin", feats="Foreign=Yes", code=Code.FOREIGN)]


def _abbreviation(form: str) -> list[Analysis]:
    word = form.lower()
    options = [(word, Upos.PROPN)] if len(form) == 2 and form != word else []
    if not options or word in ("т.", "г.", "с."):
        options += EXPANSIONS.get(word[:-1], [] if options else [(word, Upos.NOUN)])
    return [
        plain(lemma, upos, f"short{min(rank, 2)}", feats="Abbr=Yes", code=Code.ABBREVIATION)
        for rank, (lemma, upos) in enumerate(options)
    ]
