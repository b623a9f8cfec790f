"""Text without markup, and how common each lemma is in it, which tells нашли ← найти from нашли ← наслать."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.tagging.outline import outline
from analysis.tagging.russian import RussianLexicon
from analysis.text.markup import Indices
from analysis.text.source import Source
from analysis.text.spelling import modernise
from analysis.text.tokens import Tokenizer

PLAIN_TEXTS = {"ru": ("authors",), "en": ("authors", "translations", "onestopenglish"), "pt": ("porsimples",)}
ROUNDS = 4
MIN_COUNT = 2


def plain_texts(data: Path, language: str) -> list[Path]:
    return sorted(path for folder in PLAIN_TEXTS[language] for path in (data / language / folder).rglob("*.txt"))


class PlainText(NamedTuple):
    spellings: list[str]
    spelling: Indices
    sentence_lengths: Indices


def read_plain(language: str, texts: Iterable[str]) -> PlainText:
    tokenizer = Tokenizer(language)
    outlines = (outline(Source(text), tokenizer) for text in texts)
    spelling, breaks = map(np.concatenate, zip(*((each.word, each.breaks) for each in outlines), strict=True))
    return PlainText(tokenizer.spellings, spelling, np.diff(np.flatnonzero(breaks), append=len(breaks)))


def count_lemmas(language: str, plain: PlainText) -> dict[str, int]:
    forms: Counter[str] = Counter()
    for spelling, count in zip(plain.spellings, np.bincount(plain.spelling).tolist(), strict=False):
        if count and spelling[0].isalpha():
            forms[modernise(spelling if language == "ru" else spelling.lower())] += count
    # Without a dictionary, a lemma's count is that of the word spelled like it.
    counts: Mapping[str, float] = _share_among_lemmas(forms) if language == "ru" else forms
    return {lemma: round(count).bit_length() - 1 for lemma, count in counts.items() if round(count) >= MIN_COUNT}


def _share_among_lemmas(forms: Counter[str]) -> dict[str, float]:
    """Expectation-maximisation: each form's count goes to its possible lemmas in proportion to their counts."""
    lexicon, numbers, pairs = RussianLexicon({}), dict[str, int](), []
    for place, form in enumerate(forms):
        lemmas = dict.fromkeys(analysis.lemma for analysis in lexicon.analyses(form, form))
        pairs += [(place, numbers.setdefault(lemma, len(numbers))) for lemma in lemmas]
    form, lemma = np.array(pairs).T
    occurrences = np.array(list(forms.values()))
    counts: NDArray[Any] = np.ones(len(numbers))
    for _round in range(ROUNDS):
        counts = np.bincount(lemma, occurrences[form] * counts[lemma] / np.bincount(form, counts[lemma])[form])
    return dict(zip(numbers, counts.tolist(), strict=True))
