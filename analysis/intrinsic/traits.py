"""What is unusual about a passage, in a philologist's terms."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.passages import Passage
from analysis.messages import Label, Message, _
from analysis.text.markup import Indices, Markup
from analysis.text.tagset import CODE_COUNT, CODE_NAMES, Role, Upos
from analysis.text.vocabulary import Vocabulary

BLOCK = 100
"""The words of the stretches in which a style marker's dispersion is measured."""
COMMON_FORMS, MOST_MARKERS, MOST_WORDS = 150, 5, 6
LEAST_DEVIATION, ANSCOMBE_SHIFT = 2.5, 3 / 8
NEARBY, LEAST_EXPECTED = 1500, 1.5
_MARK_NAMES = {
    '"': _("quotation marks"),
    ",": _("commas"),
    ".": _("full stops"),
    "—": _("dashes"),
    ";": _("semicolons"),
    ":": _("colons"),
}
_CONTENT = (Upos.NOUN, Upos.PROPN, Upos.VERB, Upos.ADJ, Upos.NUM, Upos.X)


class Marker(NamedTuple):
    name: Label
    inside: float
    outside: float
    """Uses in a thousand words, in the passage and in the rest of the text."""

    def phrase(self) -> Message:
        return _("{name} {inside:.0f} against {outside:.0f}", name=self.name, inside=self.inside, outside=self.outside)


def _name(form: str) -> Message:
    return _MARK_NAMES.get(form) or _("“{word}”", word=form)


class PassageContrast:
    """Sets passages of one text against the rest of it."""

    def __init__(self, markup: Markup) -> None:
        self._markup, self._words = markup, markup.counted_tokens
        tokens = np.flatnonzero(markup.role == Role.AUTHOR)
        vocabulary = Vocabulary()
        form = vocabulary.encode(markup, markup.form[tokens])
        is_marker = ~np.isin(markup.upos[tokens], _CONTENT)
        uses = np.bincount(form[is_marker], minlength=len(vocabulary))
        common = np.argsort(-uses, kind="stable")[: min(COMMON_FORMS, np.count_nonzero(uses))]
        self._names: list[Label] = [CODE_NAMES[code] for code in range(CODE_COUNT)]
        self._names += [_("sentences"), *(_name(vocabulary.keys[number]) for number in common)]
        column = np.full(len(vocabulary), -1)
        column[common] = np.arange(len(common)) + CODE_COUNT + 1
        opens = np.diff(markup.sentence[tokens], prepend=-1) > 0
        columns = np.column_stack([markup.code[tokens], np.where(opens, CODE_COUNT, -1), column[form]])
        word = np.maximum(np.searchsorted(self._words, tokens, "right") - 1, 0)
        self._places, self._columns = np.repeat(word, 3)[columns.ravel() >= 0], columns[columns >= 0]
        blocks, width = len(self._words) // BLOCK, len(self._names)
        cells = np.bincount(self._places // BLOCK * width + self._columns, minlength=(blocks + 1) * width)
        self._blocks = cells.reshape(-1, width)[:blocks]
        self._sums, self._squares = self._blocks.sum(axis=0), (self._blocks**2).sum(axis=0)
        self._totals = np.bincount(self._columns, minlength=width)
        self._lemmas, self._upos = markup.lemma[self._words], markup.upos[self._words]
        self._lemma_totals = np.bincount(self._lemmas)

    def markers(self, passage: Passage) -> list[Marker]:
        """The function words, marks and parts of speech with the largest quasi-Poisson z-scores against the rest."""
        size = passage.end - passage.start
        rest = len(self._words) - size
        if not rest:
            return []
        own = slice(*np.searchsorted(self._places, [passage.start, passage.end]))
        inside = np.bincount(self._columns[own], minlength=len(self._names))
        outside = self._totals - inside
        touched = self._blocks[passage.start // BLOCK : -(-passage.end // BLOCK)]
        blocks = max(len(self._blocks) - len(touched), 1)
        mean = (self._sums - touched.sum(axis=0)) / blocks
        variance = (self._squares - (touched**2).sum(axis=0)) / blocks - mean**2
        dispersion = np.maximum(variance / np.maximum(mean, 1e-9), 1)
        # Anscombe's (1948) transform makes the variance of a count the same at any rate.
        shift = np.sqrt((inside + ANSCOMBE_SHIFT) / size) - np.sqrt((outside + ANSCOMBE_SHIFT * rest / size) / rest)
        deviation = np.abs(shift) * 2 / np.sqrt((1 / size + 1 / rest) * dispersion)
        return [
            Marker(self._names[column], 1000 * int(inside[column]) / size, 1000 * int(outside[column]) / rest)
            for column in np.argsort(-deviation, kind="stable")[:MOST_MARKERS]
            if deviation[column] >= LEAST_DEVIATION
        ]

    def own_words(self, passage: Passage) -> list[Label]:
        """The content words that the passage repeats and the rest of the text never uses."""
        lemmas, first, uses = self._content(passage.start, passage.end)
        return self._spell(first, uses * ((uses > 1) & (uses == self._lemma_totals[lemmas])))

    def suspended_words(self, passage: Passage) -> list[Label]:
        """The nouns that the text uses often just before and just after the passage, and not in it."""
        before, first, uses_before = self._content(max(passage.start - NEARBY, 0), passage.start)
        after = np.bincount(self._lemmas[passage.end : passage.end + NEARBY], minlength=len(self._lemma_totals))[before]
        nearby = min(passage.start, NEARBY) + min(len(self._words) - passage.end, NEARBY)
        expected = (uses_before + after) * (passage.end - passage.start) / max(nearby, 1)
        is_absent = ~np.isin(before, self._lemmas[passage.start : passage.end])
        is_noun = np.isin(self._upos[first], (Upos.NOUN, Upos.PROPN))
        return self._spell(
            first, expected * (is_absent & is_noun & (np.minimum(uses_before, after) > 1) & (expected > LEAST_EXPECTED))
        )

    def _content(self, start: int, end: int) -> tuple[NDArray[np.int32], Indices, Indices]:
        """The content lemmas of a range, the counted word at which each comes first, and their uses."""
        lemmas, first, uses = np.unique(self._lemmas[start:end], return_index=True, return_counts=True)
        kept = np.isin(self._upos[start + first], _CONTENT)
        return lemmas[kept], start + first[kept], uses[kept]

    def _spell(self, words: Indices, weights: NDArray[np.number]) -> list[Label]:
        chosen = words[np.argsort(-weights, kind="stable")[: min(MOST_WORDS, np.count_nonzero(weights))]]
        lemmas = self._markup.spell(self._lemmas[chosen])
        return [
            lemma.title() if upos == Upos.PROPN else lemma
            for lemma, upos in zip(lemmas, self._upos[chosen], strict=True)
        ]
