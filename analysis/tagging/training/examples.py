"""Turning treebanks into the arrays that the network learns from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.analogy import by_analogy
from analysis.tagging.analyses import Analysis, Grammar, Tag, word_class
from analysis.tagging.cnn import places
from analysis.tagging.model import Model, lexicon_for
from analysis.tagging.table import WordTable, build_table, describe
from analysis.tagging.tag_dictionary import Attestation, TagDictionary
from analysis.tagging.training.gold import loose_gold, strict_gold
from analysis.tagging.training.plain import PlainText
from analysis.tagging.training.treebanks import LOOSE, Labelled, Word
from analysis.text.markup import Indices
from analysis.text.shapes import Shape, shape_of
from analysis.text.spelling import modernise
from analysis.text.tagset import Upos

FOLDS = 10
STRETCH = 50
"""Consecutive sentences that go to one fold, since a document repeats its rare words."""
RARE = 2
PLAIN = "plain text"
PLAIN_WEIGHT = 0.02
MASK_TARGETS = 384
MIN_FEATURE_COUNT = 4
MAX_FEATURES = 1 << 22
_OPEN_CLASSES = (Upos.NOUN, Upos.PROPN, Upos.ADJ, Upos.VERB, Upos.ADV)


@dataclass(frozen=True)
class Examples:
    table: WordTable
    features: dict[str, list[str]]
    word: Indices
    place: Indices
    first_token: Indices
    """Of each sentence, and after the last."""
    treebank: NDArray[np.str_]
    """Of each sentence."""
    right: NDArray[np.bool_]
    """Whether each candidate of each token agrees with the treebank."""
    first_right: Indices
    mask_target: Indices
    """Of each word of the table: what the network must guess when the word is masked in plain text."""


def attest(words: Counter[Word], language: str) -> TagDictionary:
    seen: dict[str, dict[tuple[str, str], Counter[Tag]]] = {}
    for (form, lemma, tag), times in words.items():
        if shape_of(form) < Shape.SYMBOL and tag.upos not in (Upos.PUNCT, Upos.SYM):
            key = _modern(form).lower().replace("ё", "е")
            if language != "ru" or (tag.upos != Upos.X and not key.isascii()):
                seen.setdefault(key, {}).setdefault((lemma, word_class(tag)), Counter())[tag] += times
    return {
        key: [Attestation(lemma, _usual(tags), tags.total()) for (lemma, _name), tags in sorted(analyses.items())]
        for key, analyses in sorted(seen.items())
    }


def _usual(tags: Counter[Tag]) -> tuple[Tag, ...]:
    return tuple(sorted(tag for tag, times in tags.items() if times >= tags.total() / 30))


_modern = cache(modernise)


class _Guesser:
    """A lexicon that has never met a word, to teach the network about those that the dictionary lacks."""

    def analyses(self, form: str, spelling: str) -> list[Analysis]:
        return by_analogy(form)


def make_examples(
    language: str, sentences: Sequence[Labelled], plain: PlainText, lemma_counts: dict[str, int]
) -> Examples:
    """Jackknifing: each fold gets its analyses from the other folds, so that it has unseen words as new text has."""
    strict = [each for each in sentences if each.treebank != LOOSE]
    loose = [each for each in sentences if each.treebank == LOOSE]
    folds = [[each for place, each in enumerate(strict) if place // STRETCH % FOLDS == fold] for fold in range(FOLDS)]
    attestations = [count_words(fold) for fold in folds]
    everything = sum(attestations, Counter[Word]())
    described: list[tuple[str, str, list[Analysis]]] = []
    word, right = [], []
    for fold, own in [*zip(folds, attestations, strict=True), (loose, Counter())]:
        lexicon, numbers = lexicon_for(language, attest(everything - own, language)), dict[str, int]()
        judged: dict[Word, list[bool]] = {}
        for gold in (each for sentence in fold for each in sentence.words):
            if gold.form not in numbers:
                numbers[gold.form] = len(described)
                is_rare = fold is loose and gold.tag.upos in _OPEN_CLASSES and lemma_counts.get(gold.lemma, 0) <= RARE
                as_unknown = is_rare and gold.form.isalpha() and len(described) % 2
                described.append(describe(_Guesser() if as_unknown else lexicon, _modern(gold.form), gold.form))
            word.append(numbers[gold.form])
            if gold not in judged:
                judged[gold] = (loose_gold if fold is loose else strict_gold)(gold, described[word[-1]][2])
            right.append(judged[gold])
    sentences = [each for fold in (*folds, loose) for each in fold]
    words = np.concatenate([word, plain.spelling + len(described)])
    described += [describe(lexicon, _modern(spelling), spelling) for spelling in plain.spellings]
    lengths = np.concatenate([[len(sentence.words) for sentence in sentences], plain.sentence_lengths])
    first_token = np.append(0, lengths.cumsum())
    breaks = np.zeros(len(words), np.uint8)
    breaks[first_token[:-1]] = 1
    is_word = np.array([analyses[0].grammar.word_class != "PUNCT" for _key, _shape, analyses in described])[words]
    occurrences = np.bincount(words, np.where(np.arange(len(words)) < len(word), 1, PLAIN_WEIGHT), len(described))
    features, table = _common_features(described, occurrences, lemma_counts)
    return Examples(
        table,
        features,
        words,
        places(is_word, breaks),
        first_token,
        np.array([sentence.treebank for sentence in sentences] + [PLAIN] * len(plain.sentence_lengths)),
        np.array([each for flags in right for each in flags]),
        np.append(0, np.cumsum([len(flags) for flags in right])),
        _mask_targets(described, occurrences),
    )


def _mask_targets(described: list[tuple[str, str, list[Analysis]]], occurrences: NDArray[np.number]) -> Indices:
    """Sort the words into a few hundred classes: the commonest words themselves, and the others by their grammar."""
    counts: Counter[str] = Counter()
    for (key, _shape, _readings), count in zip(described, occurrences.tolist(), strict=True):
        counts[key] += count
    commonest = {key for key, _count in counts.most_common(MASK_TARGETS // 2)}
    names = [key if key in commonest else _outline(analyses[0].grammar) for key, _shape, analyses in described]
    counts.clear()
    for name, count in zip(names, occurrences.tolist(), strict=True):
        counts[name] += count
    numbers = {name: place for place, (name, _count) in enumerate(counts.most_common(MASK_TARGETS - 1), 1)}
    return np.array([numbers.get(name, 0) for name in names])


@cache
def _outline(found: Grammar) -> str:
    features = (each for each in found.tags[0].feats.split("|") if not each.startswith(("Animacy", "Aspect")))
    return " ".join((found.word_class, *features))


def count_words(sentences: Iterable[Labelled]) -> Counter[Word]:
    return Counter(word for sentence in sentences if sentence.treebank != LOOSE for word in sentence.words)


def _common_features(
    described: list[tuple[str, str, list[Analysis]]], words: NDArray[np.number], lemma_counts: dict[str, int]
) -> tuple[dict[str, list[str]], WordTable]:
    """Number every feature, count them, and build the table again with the common ones alone."""
    numbers: dict[tuple[str, str], int] = {}

    def number(kind: str, names: Iterable[str]) -> Indices:
        return np.array([numbers.setdefault((kind, name), len(numbers)) for name in names], np.intp)

    table = build_table(described, lemma_counts, number, MAX_FEATURES)
    analyses = np.repeat(words, np.diff(table.first_analysis))
    choices = np.bincount(table.candidate_choice, analyses[table.candidate_analysis])
    counts = words @ table.inputs + words @ table.mixture @ table.grammar_inputs + choices @ table.choice_features
    np.add.at(counts, table.analysis_features, analyses[:, None])
    features: dict[str, list[str]] = {}
    for (kind, name), place in sorted(numbers.items()):
        if counts[place] >= MIN_FEATURE_COUNT:
            features.setdefault(kind, []).append(name)
    draft = Model("", features, lemma_counts, {}, {})
    return features, build_table(described, lemma_counts, draft.number, 1 + sum(map(len, features.values())))
