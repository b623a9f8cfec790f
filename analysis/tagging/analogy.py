"""The analyses of a Russian word that the dictionary lacks, by analogy with the words that it has."""

import re
from functools import cache, lru_cache

from analysis.tagging.analyses import Analysis, grammar, plain
from analysis.tagging.paradigms import OPEN_CLASSES, Template, apply, listed, merged, templates
from analysis.text.dictionary import Entry, dictionary, entry_grammemes, look_up
from analysis.text.tagset import Code, Upos

MAX_ENDING = 5
MAX_PARADIGMS = 7
MIN_SHARE = 0.02
MIN_STEM = 2
BACKOFF, MIN_WEIGHT = 3, 0.1

_ENCLITIC = re.compile(r"(.+)-(?:то|ка|с|де|таки|тка|от|же|ли)")
_PREFIX = re.compile(
    r"(?:не|полу|пре|наи|анти|супер|сверх|псевдо|квази|экс|контр|микро|мега|ультра|архи|кино|теле|авто|фото|видео)(?=.{4})"
)
# Bygone and poetic forms: осталося, в мгновеньи, жизнию, которою, томленье.
_VARIANTS = [
    (re.compile(old), new)
    for old, new in (
        (r"(?<=[аеиоуюя])ся$", "сь"),
        (r"ьи$", "ье"),
        (r"ию$", "ью"),
        (r"(?<=[ое])ю$", "й"),
        (r"(?<=[нтв])ь(?=(?:[еяюи]|ем|ям|ями|ях)$)", "и"),
    )
]


def by_analogy(form: str) -> list[Analysis]:
    word = form.lower()
    capitalised = word != form
    if (host := _ENCLITIC.fullmatch(word)) and (found := look_up(host[1])):
        return listed(found, capitalised, origin=("enclitic",))
    for old, new in _VARIANTS:
        if (variant := old.sub(new, word)) != word and (found := look_up(variant)):
            analyses = listed(found, capitalised, origin=("variant",))
            if new == "и":
                return [each._replace(lemma=re.sub("и(?=[ея]$)", "ь", each.lemma)) for each in analyses]
            return analyses
    if word.startswith("по-") and word.endswith(("ски", "цки", "ьи", "ому", "ему")):
        return [plain(word, Upos.ADV, "compound")]
    head, hyphen, tail = word.rpartition("-")
    analyses = []
    if hyphen and tail and (found := look_up(tail)):
        analyses = listed(found, capitalised, head + hyphen, ("compound",))
        analyses = _both_inflected(head, analyses) + analyses
    elif (prefix := _PREFIX.match(word)) and (found := look_up(word[prefix.end() :])):
        analyses = listed(found, capitalised, prefix[0], ("prefixed",))
        analyses = [analysis for analysis in analyses if analysis.grammar.word_class in OPEN_CLASSES]
    if not analyses:
        for found_templates in _guesses(word[-MAX_ENDING:] if len(word) > MAX_ENDING else word[1:], capitalised):
            analyses += apply(word, [each for each in found_templates if len(word) - each.cut >= MIN_STEM])
    is_acronym = form.isupper() and len(form) <= 5
    unchanging = Upos.PROPN if capitalised else Upos.NOUN
    analyses.append(plain(word, unchanging, "any", code=Code.ABBREVIATION if is_acronym else None))
    if capitalised:
        stems = (word.removesuffix(ending) for ending in ("а", "у", "е", "ом", "ем") if word.endswith(ending))
        analyses += [plain(stem, Upos.PROPN, "declined") for stem in stems if len(stem) > MIN_STEM]
        stems = (word.removesuffix(ending) for ending in ("ы", "и", "е", "у", "ой") if word.endswith(ending))
        analyses += [plain(stem + "а", Upos.PROPN, "declined", "in -а") for stem in stems if len(stem) > MIN_STEM]
    if hyphen or len(word) < 6 or re.search(r"(.)\1\1", word):
        analyses += [plain(word, upos, "any") for upos in (Upos.INTJ, Upos.ADV, Upos.PART)]
    return merged(analyses)


def _both_inflected(head: str, analyses: list[Analysis]) -> list[Analysis]:
    """Both halves of жили-были and человека-невидимки change."""
    firsts = listed(found, False) if (found := look_up(head)) else []
    return [
        Analysis(first.lemma + lemma[len(head) :], grammar(each.tags, (*each.hints, "both"), each.code))
        for lemma, each, _bin in analyses
        for first in firsts
        if first.grammar.word_class == each.word_class and first.lemma != head
    ]


@lru_cache(maxsize=1 << 15)
def _guesses(ending: str, capitalised: bool) -> list[list[Template]]:
    """The paradigms of the dictionary's words that end in the same way, a longer ending counting for more."""
    shares: dict[int, float] = {}
    entries: dict[int, dict[Entry, None]] = {}
    weight = 1.0
    for place in range(len(ending)):
        if found := _ending_entries(ending[place:], capitalised):
            for paradigm, share, places in found:
                shares[paradigm] = shares.get(paradigm, 0) + weight * share
                entries.setdefault(paradigm, {}).update(dict.fromkeys(places))
            if (weight := weight / BACKOFF) < MIN_WEIGHT:
                break
    ranked = sorted(shares, key=lambda paradigm: -shares[paradigm])[:MAX_PARADIGMS]
    return [
        templates(tuple(entries[paradigm]), capitalised, (f"guess{int(shares[paradigm] ** 0.5 * 5)}",))
        for paradigm in ranked
        if shares[paradigm] >= MIN_SHARE
    ]


@cache
def _ending_entries(ending: str, capitalised: bool) -> list[tuple[int, float, list[Entry]]]:
    counts: dict[int, int] = {}
    entries: dict[int, list[Entry]] = {}
    for times, paradigm, place in dictionary().prediction_suffixes_dawgs[0].get(ending, ()):
        if capitalised or not entry_grammemes((paradigm, place)) & {"Name", "Surn", "Patr", "Geox", "Orgn"}:
            counts[paradigm] = max(counts.get(paradigm, 0), times)
            entries.setdefault(paradigm, []).append((paradigm, place))
    total = sum(counts.values())
    return [(paradigm, times / total, entries[paradigm]) for paradigm, times in counts.items()]
