"""The dictionary's entries, restated by the conventions of Universal Dependencies and SMALT."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from analysis.tagging.analyses import Analysis, Edit, Grammar, Tag, edit_between, grammar, word_class
from analysis.text.dictionary import Entry, Found, dictionary
from analysis.text.tagset import Code, Upos

OPEN_CLASSES = frozenset({"NOUN", "ADJ", "VERB", "PARTICIPLE", "GERUND", "ADV"})

_FEATURES = {
    "anim": "Animacy=Anim", "inan": "Animacy=Inan", "impf": "Aspect=Imp", "perf": "Aspect=Perf",
    "nomn": "Case=Nom", "gent": "Case=Gen", "gen2": "Case=Gen", "datv": "Case=Dat", "accs": "Case=Acc",
    "acc2": "Case=Acc", "ablt": "Case=Ins", "loct": "Case=Loc", "loc2": "Case=Loc", "voct": "Case=Voc",
    "COMP": "Degree=Cmp", "Supr": "Degree=Sup", "masc": "Gender=Masc", "femn": "Gender=Fem", "neut": "Gender=Neut",
    "indc": "Mood=Ind", "impr": "Mood=Imp", "sing": "Number=Sing", "plur": "Number=Plur",
    "1per": "Person=1", "2per": "Person=2", "3per": "Person=3", "excl": "Person=2", "incl": "Person=1",
    "past": "Tense=Past", "pres": "Tense=Pres", "futr": "Tense=Fut", "ADJS": "Variant=Short",
    "PRTS": "Variant=Short|VerbForm=Part", "PRTF": "VerbForm=Part", "VERB": "VerbForm=Fin", "INFN": "VerbForm=Inf",
    "GRND": "VerbForm=Conv", "actv": "Voice=Act", "pssv": "Voice=Pass",
}  # fmt: skip
_UPOS = {
    "NOUN": Upos.NOUN, "ADJF": Upos.ADJ, "ADJS": Upos.ADJ, "COMP": Upos.ADJ, "VERB": Upos.VERB, "INFN": Upos.VERB,
    "PRTF": Upos.VERB, "PRTS": Upos.VERB, "GRND": Upos.VERB, "NUMR": Upos.NUM, "ADVB": Upos.ADV, "NPRO": Upos.PRON,
    "PRED": Upos.ADV, "PREP": Upos.ADP, "CONJ": Upos.SCONJ, "PRCL": Upos.PART, "INTJ": Upos.INTJ,
}  # fmt: skip
_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_HINTS = _NAMES | {
    "tran", "Impe", "Qual", "Apro", "Anum", "Poss", "Subx", "Adjx", "Prdx", "Prnt", "Ques", "Dmns", "Abbr", "Fixd",
    "Arch", "Infr", "Slng", "Erro", "Dist", "Litr", "Pltm", "Sgtm", "Coll", "PRED", "gen2", "loc2", "voct", "V-sh",
}  # fmt: skip
_VERB_ONLY = frozenset({"impf", "perf", "past", "pres", "actv", "pssv", "PRTF", "PRTS", "tran", "intr"})


class Template(NamedTuple):
    """An analysis of any word with these entries: its lemma is `word[skip : len(word) - cut] + ending`."""

    skip: int
    cut: int
    ending: str
    grammar: Grammar


@dataclass(frozen=True, eq=False)
class _Option:
    """One way to restate a dictionary tag."""

    head: frozenset[str] | None
    """The grammemes of the form that is the lemma: none for the word itself, None for the paradigm's first form."""
    tag: Tag
    hints: frozenset[str]
    code: Code | None


def listed(found: Found, capitalised: bool, prefix: str = "", origin: tuple[str, ...] = ()) -> list[Analysis]:
    """The analyses of what was found in the dictionary, with `prefix` before each lemma."""
    if len(found) == 1:
        return apply(found[0][0], templates(tuple(found[0][1]), capitalised, origin), prefix)
    each = (apply(word, templates(tuple(entries), capitalised, origin), prefix) for word, entries in found)
    return merged([analysis for analyses in each for analysis in analyses])


def apply(word: str, found: list[Template], prefix: str = "") -> list[Analysis]:
    size = len(word)
    return [Analysis(prefix + word[skip : size - cut] + ending, each) for skip, cut, ending, each in found]


def merged(analyses: list[Analysis]) -> list[Analysis]:
    """One analysis for each lemma and word class."""
    merged: dict[tuple[str, str], Analysis] = {}
    for analysis in analyses:
        found = analysis.grammar
        first = merged.setdefault(key := (analysis.lemma.replace("ё", "е"), found.word_class), analysis)
        if first is not analysis:
            tags = tuple(sorted({*first.grammar.tags, *found.tags}))
            merged[key] = Analysis(first.lemma, grammar(tags, first.grammar.hints, first.grammar.code))
    return list(merged.values())


@cache
def templates(entries: tuple[Entry, ...], capitalised: bool, origin: tuple[str, ...] = ()) -> list[Template]:
    """One template for each lemma and word class that the entries allow."""
    groups: dict[tuple[int, int, str, str], tuple[_Option, ...]] = {}
    for entry in entries:
        for key, option in _edits(entry, capitalised):
            groups[key] = (*groups[key], option) if key in groups else (option,)
    return [Template(skip, cut, ending, _grammar(each, origin)) for (skip, cut, ending, _name), each in groups.items()]


@cache
def _grammar(options: tuple[_Option, ...], origin: tuple[str, ...]) -> Grammar:
    hints = frozenset.intersection(*(option.hints for option in options))
    return grammar(tuple(sorted({option.tag for option in options})), (*sorted(hints), *origin), options[0].code)


@cache
def _edits(entry: Entry, capitalised: bool) -> list[tuple[tuple[int, int, str, str], _Option]]:
    words, place = dictionary(), entry[1]
    paradigm = words.paradigms[entry[0]]
    size = len(paradigm) // 3
    suffix, grammemes = words.suffixes[paradigm[place]], words.gramtab[paradigm[size + place]].grammemes
    skip = 2 * (words.paradigm_prefixes[paradigm[2 * size + place]] == "по")
    edits = []
    for option in _options(grammemes, capitalised, suffix.endswith(("ся", "сь"))):
        head = 0
        if option.head is not None:
            # A paradigm may hold several participles or superlatives, each after its own nominative.
            for head in chain(range(place, -1, -1), range(place + 1, size), [0]):
                if option.head <= words.gramtab[paradigm[size + head]].grammemes:
                    break
        cut, ending = _edit(suffix, words.suffixes[paradigm[head]], "NOUN" in grammemes)
        edits.append(((skip, cut, ending, word_class(option.tag)), option))
    return edits


@cache
def _edit(suffix: str, ending: str, is_noun: bool) -> Edit:
    # The dictionary has one paradigm for счастье and счастие, but the author's choice between them stays.
    if is_noun and ending[-2:] in ("ие", "ия") and "ь" in suffix[:2]:
        ending = ending[:-2] + "ь" + ending[-1]
    elif is_noun and ending[-2:] in ("ье", "ья") and suffix.startswith(ending[:-2] + "и"):
        ending = ending[:-2] + "и" + ending[-1]
    return edit_between(suffix, ending)


@cache
def _options(grammemes: frozenset[str], capitalised: bool, reflexive: bool) -> list[_Option]:
    part = next(iter(grammemes & _UPOS.keys()), "NOUN")
    upos, options = _UPOS[part], []
    gender = next(iter(grammemes & {"masc", "femn", "neut"}), "masc")

    def offer(upos: Upos, features: Set[str], head: Iterable[str] | None = None, *hints: str) -> None:
        code = Code.NUMERAL if "Anum" in grammemes and upos == Upos.ADJ else None
        code = Code.ABBREVIATION if "Abbr" in grammemes else code
        wanted = None if head is None else frozenset(head)
        options.append(_Option(wanted, _tag(upos, features), grammemes & _HINTS | set(hints), code))

    if part == "NOUN":
        head = ("femn", "nomn") if grammemes & {"Surn", "Patr"} and "femn" in grammemes else None
        offer(Upos.PROPN if grammemes & _NAMES else upos, grammemes, head)
        if capitalised:
            offer(Upos.PROPN, grammemes, head)
    elif part == "ADJF" and "Apro" in grammemes:
        offer(Upos.DET, grammemes)
    elif part == "ADJF" and "Supr" in grammemes:
        offer(upos, grammemes, ("Supr", "nomn", "masc"))
    elif part == "ADJF":
        offer(upos, grammemes)
        if "Anum" not in grammemes:
            noun = Upos.PROPN if capitalised and "Qual" not in grammemes else Upos.NOUN
            offer(noun, grammemes, ("ADJF", "nomn", gender), "adjective")
    elif part == "ADJS":
        offer(upos, grammemes)
        if "neut" in grammemes:
            offer(Upos.ADV, set(), (), "adjective")
    elif part == "COMP":
        offer(upos, grammemes)
        offer(Upos.ADV, grammemes, ("ADJS", "neut"), "adjective")
        offer(Upos.ADV, grammemes, (), "itself")
    elif part in ("PRTF", "PRTS"):
        kind = sorted(grammemes & {"actv", "pssv", "past", "pres"})
        adjective = (grammemes - _VERB_ONLY) | ({"ADJS"} if part == "PRTS" else set())
        offer(upos, grammemes)
        offer(Upos.ADJ, adjective, ("PRTF", "nomn", "masc", *kind), "participle" + "".join(kind))
        if part == "PRTF":
            offer(Upos.NOUN, adjective, ("PRTF", "nomn", gender, *kind), "participle" + "".join(kind))
    elif upos == Upos.VERB:
        offer(upos, grammemes | {"Voice=Mid" if reflexive else "Voice=Act"})
    elif part == "CONJ" and "Prnt" in grammemes:
        offer(Upos.ADV, set(), ())
    else:
        offer(upos, grammemes, None if part in ("NUMR", "NPRO") else ())
    return options


def _tag(upos: Upos, grammemes: Set[str]) -> Tag:
    features = {_FEATURES.get(name, name) for name in grammemes if name in _FEATURES or "=" in name}
    if "Inmx" in grammemes or upos not in (Upos.NOUN, Upos.PROPN):
        features -= {"Animacy=Anim", "Animacy=Inan"}
    return Tag(upos, "|".join(sorted(features)))
