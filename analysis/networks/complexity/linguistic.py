"""Linguistic features of difficulty, from the markup alone and alike for every language."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from analysis.messages import Message, _
from analysis.networks.building import LemmaStream, word_key
from analysis.text.markup import Markup
from analysis.text.tagset import Code, Role, Upos

RECENT_WORDS = 20
MEASURES: dict[str, Message] = {
    "sentence_length": _("words in a sentence"),
    "sentence_deviation": _("spread of sentence lengths"),
    "typical_sentence": _("length of the median sentence"),
    "long_sentence": _("length of the longest tenth of sentences"),
    "long_sentences": _("share of sentences over 25 words"),
    "short_sentences": _("share of sentences of up to 12 words"),
    "verbs": _("verbs in a sentence"),
    "many_verbs": _("share of sentences with three or more verbs"),
    "clauses": _("finite verbs in a sentence"),
    "many_clauses": _("share of sentences with several finite verbs"),
    "commas": _("commas in a sentence"),
    "many_commas": _("share of sentences with several commas"),
    "before_verb": _("words before the first verb"),
    "early_comma": _("share of sentences with a comma before the first verb"),
    "subordinators": _("subordinating conjunctions in a sentence"),
    "coordinators": _("coordinating conjunctions in a sentence"),
    "letters": _("letters in a word"),
    "syllables": _("syllables in a word"),
    "long_words": _("share of words of four or more syllables"),
    "content_letters": _("letters in a content word"),
    "content": _("share of content words"),
    "recent_words": _("share of content words used just before"),
    "recent_pairs": _("share of word pairs used just before"),
    "overlap": _("share of sentences that repeat a word of the previous one"),
    "linked_opening": _("share of sentences that open with a word of the previous one"),
}
_VOWELS = re.compile("[aeiouyáàâãéêíóôõúü]+|[аеёиоуыэюя]", re.IGNORECASE)
_CLOSED = [Upos.ADP, Upos.AUX, Upos.CCONJ, Upos.DET, Upos.PART, Upos.PRON, Upos.SCONJ]
_NONFINITE = {"Part": "PTCP", "Ger": "GER", "Conv": "GER", "Inf": "INF"}
_VERB_FORM = re.compile(f"VerbForm=({'|'.join(_NONFINITE)})")


@lru_cache(maxsize=2**16)
def _syllables(word: str) -> int:
    return len(_VOWELS.findall(word))


@lru_cache(maxsize=2**12)
def _verb_form(feats: str) -> str:
    return _NONFINITE[match[1]] if (match := _VERB_FORM.search(feats)) else ""


def linguistic_measures(stream: LemmaStream) -> list[float]:
    """In the order of `MEASURES`."""
    markup = stream.document.markup
    tokens = markup.counted_tokens
    used, first, sentence = np.unique(markup.sentence[tokens], return_index=True, return_inverse=True)
    length, upos, forms = np.bincount(sentence), markup.upos[tokens], markup.spell(markup.form[tokens])
    is_verb = np.isin(upos, [Upos.VERB, Upos.AUX])
    is_finite = is_verb & ~np.isin(markup.code[tokens], [Code.PARTICIPLE, Code.GERUND])
    is_finite &= [not _verb_form(feats) for feats in markup.spell(markup.feats[tokens])]
    has_comma = np.array([form == "," for form in markup.spell(markup.form[np.minimum(tokens + 1, len(markup) - 1)])])
    so_far = np.cumsum(is_finite)
    is_early: np.ndarray = so_far == (so_far - is_finite)[first][sentence]
    letters, syllables = np.array([len(form) for form in forms]), np.array([_syllables(form) for form in forms])

    def each(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(sentence, chosen)

    found = {
        "sentence_length": length.mean(),
        "sentence_deviation": length.std(),
        "typical_sentence": np.median(length),
        "long_sentence": np.sort(length)[-(len(length) // 10 + 1) :].mean(),
        "long_sentences": (length > 25).mean(),
        "short_sentences": (length <= 12).mean(),
        "verbs": each(upos == Upos.VERB).mean(),
        "many_verbs": (each(upos == Upos.VERB) >= 3).mean(),
        "clauses": each(is_finite).mean(),
        "many_clauses": (each(is_finite) >= 2).mean(),
        "commas": each(has_comma).mean(),
        "many_commas": (each(has_comma) >= 2).mean(),
        "before_verb": each(is_early).mean(),
        "early_comma": (each(is_early & has_comma) > 0).mean(),
        "subordinators": each(upos == Upos.SCONJ).mean(),
        "coordinators": each(upos == Upos.CCONJ).mean(),
        "letters": letters.mean(),
        "syllables": syllables.mean(),
        "long_words": (syllables >= 4).mean(),
        "content_letters": letters[np.searchsorted(tokens, stream.tokens)].mean(),
        "content": len(stream.tokens) / len(tokens),
        **_repetition(stream, len(used)),
    }
    return [float(found[name]) for name in MEASURES]


def _repetition(stream: LemmaStream, sentences: int) -> dict[str, float]:
    """Repeats over a short reach, which unlike the type-token ratio do not grow with the text."""
    order = np.argsort(stream.nodes, kind="stable")
    repeats = np.diff(stream.nodes[order]) == 0
    place, previous = order[1:][repeats], order[:-1][repeats]
    is_recent = place - previous <= RECENT_WORDS
    sentence = stream.document.markup.sentence[stream.tokens]
    follows = sentence[place] - sentence[previous] == 1
    opens = np.diff(sentence, prepend=-1)[place] > 0
    continues = (previous > 0) & (stream.nodes[place - 1] == stream.nodes[previous - 1])
    return {
        "recent_words": is_recent.sum() / len(order),
        "recent_pairs": (is_recent & continues).sum() / len(order),
        "overlap": len(set(sentence[place[follows]].tolist())) / sentences,
        "linked_opening": (follows & opens).sum() / sentences,
    }


def pattern_counts(markup: Markup) -> Counter[str]:
    """Parts of speech, function words and punctuation, singly and in pairs; `#` stands for a sentence's start."""
    tokens = np.flatnonzero(markup.role == Role.AUTHOR)
    columns = markup.spell(markup.lemma[tokens]), markup.upos[tokens].tolist(), markup.spell(markup.feats[tokens])
    counts: Counter[str] = Counter()
    previous: tuple[str, ...] = ()
    for names, begins in zip(map(_names, *columns), markup.breaks[tokens].tolist(), strict=True):
        counts.update(names)
        counts.update(f"{first} {second}" for first in (("#",) if begins else previous) for second in names)
        previous = names
    return counts


@lru_cache(maxsize=2**16)
def _names(lemma: str, upos: int, feats: str) -> tuple[str, ...]:
    if upos == Upos.PUNCT:
        return (word_key(lemma),)
    kind = _verb_form(feats) or Upos(upos).name
    return (kind, word_key(lemma)) if upos in _CLOSED else (kind,)
