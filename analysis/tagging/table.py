"""Everything about a batch's distinct words that does not depend on their context, as arrays."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.tagging.analyses import Analysis, Grammar, Lexicon, Tag, plain
from analysis.text.markup import Indices
from analysis.text.ragged import expand
from analysis.text.shapes import Shape, shape_of
from analysis.text.tagset import Upos

T = TypeVar("T")
Numbering = Callable[[str, Iterable[str]], Indices]
"""Gives the features of one kind their numbers in a model; 0 to those that the model does not know."""

_PUNCTUATION_KEYS = {Shape.DASH: "-", Shape.QUOTE: '"', Shape.OPENING: "(", Shape.CLOSING: ")"}
_DIGIT = re.compile(r"\d")
_PRIOR_STEPS, _PRIOR_DECAY = 12, 1.5
_LOWER_SHAPES = [f"{Shape.LOWER:d}{length}" for length in range(5)]


def describe(lexicon: Lexicon, form: str, spelling: str) -> tuple[str, str, list[Analysis]]:
    """A token's key, which is the same in any edition and letter case, its shape, and its analyses."""
    if form.isalpha() and form.islower():
        return form.replace("ё", "е"), _LOWER_SHAPES[min(len(form), 4)], lexicon.analyses(form, spelling)
    shape = shape_of(form)
    if shape <= Shape.NUMBER:
        key = form.lower().replace("ё", "е")
        if shape == Shape.NUMBER and not (len(key) == 1 or key[-1].isalpha()):
            key = key[:2] + "00" if len(key) == 4 and key.isdecimal() else _DIGIT.sub("0", key)
        marks = "" if form.isalpha() else "-" if "-" in form else "."
        return key, f"{shape:d}{marks}{min(len(key), 4)}", lexicon.analyses(form, spelling)
    if shape == Shape.STOP:
        key = "?" if "?" in form else "!" if "!" in form else "." if form == "." else "…"
    else:
        key = _PUNCTUATION_KEYS.get(shape, form[:1])
    return key, f"{shape:d}", [plain(form, Upos.SYM if shape == Shape.SYMBOL else Upos.PUNCT)]


@dataclass(frozen=True, eq=False)
class WordTable:
    """A word has analyses, and an analysis has a candidate for each of its tags. Rows of one owner are adjacent."""

    keys: Sequence[str]
    inputs: csr_array
    """The features of each word itself."""
    mixture: csr_array
    """Each word's grammars, weighted by how common their lemmas are."""
    grammar_inputs: csr_array
    """The features that each grammar lends to its words."""
    first_analysis: Indices
    lemmas: list[str]
    grammars: list[Grammar]
    analysis_grammar: Indices
    analysis_features: Indices
    is_unseen: NDArray[np.bool_]
    """Whether each analysis is of a word that the treebanks lack."""
    first_candidate: Indices
    """Of each analysis."""
    candidate_analysis: Indices
    candidate_choice: Indices
    choices: list[tuple[Grammar, Tag]]
    choice_features: csr_array


def build_table(
    described: Sequence[tuple[str, str, list[Analysis]]], lemma_counts: dict[str, int], number: Numbering, size: int
) -> WordTable:
    keys, shapes, analyses = zip(*described, strict=True)
    counts = np.fromiter(map(len, analyses), np.intp, len(keys))
    first_analysis = np.append(0, counts.cumsum())
    owner = np.repeat(np.arange(len(keys)), counts)
    lemmas, each_grammar, frequency_bin = zip(*chain.from_iterable(analyses), strict=True)
    grammars, analysis_grammar = _distinct(each_grammar)
    classes, grammar_class = _distinct([found.word_class for found in grammars])
    analysis_class = grammar_class[analysis_grammar]

    # A lemma's count is on a scale of powers of two.
    prior = np.fromiter(map(lemma_counts.get, lemmas, repeat(0)), np.intp, len(lemmas))
    behind = np.maximum.reduceat(prior, first_analysis[:-1])[owner] - prior
    weight = _PRIOR_DECAY ** -behind.astype(np.float32)
    weight /= np.add.reduceat(weight, first_analysis[:-1])[owner]
    likeliest = np.flatnonzero(behind == 0)
    likeliest = likeliest[np.searchsorted(likeliest, first_analysis[:-1])]

    def by_class(kind: str, names: Sequence[object], values: Indices) -> Indices:
        table = number(kind, (f"{each} {name}" for each in classes for name in names))
        return table[analysis_class * len(names) + values]

    lemma_features = np.zeros(len(lemmas), np.intp)
    for place, name in enumerate(classes):
        rows = np.flatnonzero(analysis_class == place)
        lemma_features[rows] = number(f"lemma {name}", [lemmas[row] for row in rows.tolist()])
    steps = range(_PRIOR_STEPS)
    bins, analysis_bin = _distinct(frequency_bin)
    analysis_features = [
        lemma_features,
        by_class("prior", steps, np.minimum(prior, _PRIOR_STEPS - 1)),
        by_class("behind", steps, np.minimum(behind, _PRIOR_STEPS - 1)),
        by_class("seen", bins, analysis_bin),
        number("evidence", bins)[analysis_bin],
    ]
    inputs = [
        number("word", keys),
        number("lemma", [lemmas[row] for row in likeliest.tolist()]),
        number("shape", shapes),
        number("start", [key[:3] for key in keys]),
        *(number(f"end{length}", [key[-length:] for key in keys]) for length in (1, 2, 3, 4)),
    ]

    choices = [(found, tag) for found in grammars for tag in found.tags]
    tag_counts = np.array([len(found.tags) for found in grammars])
    sizes = tag_counts[analysis_grammar]
    return WordTable(
        keys=keys,
        inputs=_matrix(np.column_stack(inputs).ravel(), np.full(len(keys), len(inputs)), size),
        mixture=csr_array((weight, analysis_grammar, first_analysis), (len(keys), len(grammars))),
        grammar_inputs=_bags("can", [_grammar_atoms(found) for found in grammars], number, size),
        first_analysis=first_analysis,
        lemmas=list(lemmas),
        grammars=grammars,
        analysis_grammar=analysis_grammar,
        analysis_features=np.column_stack(analysis_features),
        is_unseen=np.array([not each for each in bins])[analysis_bin],
        first_candidate=np.append(0, sizes.cumsum()),
        candidate_analysis=np.repeat(np.arange(len(lemmas)), sizes),
        candidate_choice=expand((tag_counts.cumsum() - tag_counts)[analysis_grammar], sizes),
        choices=choices,
        choice_features=_bags(
            "is", [_tag_atoms(tag) + _hint_atoms(found.word_class, found.hints) for found, tag in choices], number, size
        ),
    )


def _distinct(items: Sequence[T]) -> tuple[list[T], Indices]:
    numbers = {item: place for place, item in enumerate(dict.fromkeys(items))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, items), np.intp, len(items))


def _matrix(columns: Indices, lengths: Indices, size: int) -> csr_array:
    return csr_array((np.ones(len(columns), np.float32), columns, np.append(0, lengths.cumsum())), (len(lengths), size))


def _bags(kind: str, bags: list[tuple[str, ...]], number: Numbering, size: int) -> csr_array:
    return _matrix(number(kind, chain.from_iterable(bags)), np.array([len(bag) for bag in bags]), size)


@cache
def _tag_atoms(tag: Tag) -> tuple[str, ...]:
    features = tag.feats.split("|") if tag.feats else []
    name = tag.upos.name
    agreement = "".join(each for each in features if each.startswith(("Case", "Gender", "Number")))
    return (name, f"= {agreement}", *features, *(f"{name} {each}" for each in features))


@cache
def _hint_atoms(word_class: str, hints: tuple[str, ...]) -> tuple[str, ...]:
    return (f"class {word_class}", *(f"{word_class} {hint}" for hint in hints), *hints)


@cache
def _grammar_atoms(found: Grammar) -> tuple[str, ...]:
    atoms = chain(*map(_tag_atoms, found.tags), _hint_atoms(found.word_class, found.hints))
    return tuple(dict.fromkeys(atoms))
