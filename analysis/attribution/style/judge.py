"""Learns the candidates once, and judges any number of texts."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from scipy import sparse

from analysis.attribution.overlap import OverlapCheck
from analysis.attribution.style.calibration import Calibration, calibrate
from analysis.attribution.style.discriminant import fit_references
from analysis.attribution.style.excerpts import HeldOut, frequencies, run_lengths
from analysis.attribution.style.features import Reading, read_style
from analysis.attribution.style.passages import MAIN_TEXT
from analysis.attribution.style.references import BLOCK, Hits, count_references
from analysis.attribution.style.settings import StyleParameters
from analysis.attribution.style.trials import Trials
from analysis.attribution.verdicts import ATTRIBUTED, SHORTEST_TEXT, UNDECIDED, standard_length
from analysis.attribution.votes import UNDECIDED as NOBODY
from analysis.method import Progress
from analysis.text.markup import Indices, Markup
from analysis.validation import Floats

MAIN_SHARE = 2 / 3
"""A text is called one author's if at least so much of it is."""
NEAR_MISS = 0.5
AMID_AN_OUTSIDER = 1.4
"""An outsider's text wanders between the candidates, so a passage in it needs this much stronger evidence."""


@dataclass(frozen=True)
class Opinion:
    """About some sentences taken together."""

    reason: str
    scores: Floats
    probabilities: Floats
    likeness: float
    calibration: Calibration

    @property
    def leader(self) -> int:
        return int(self.scores.argmax())


@dataclass(frozen=True)
class Judgement:
    markup: Markup
    reading: Reading
    hits: Hits
    scores: Floats
    """A row a sentence, times its length in blocks."""
    opinion: Opinion
    """About the main text, or about the whole if no part of it is the main one."""
    reason: str
    author: Indices
    """Of each sentence; `NOBODY` where no candidate can be named."""
    certainty: Floats
    trials: Trials
    threshold: float
    """That a passage had to reach."""

    @property
    def borders(self) -> Indices:
        """The word at which each sentence begins, among all the text's words, and then the end."""
        borders = np.append(self.markup.counted, len(self.markup.words))[np.append(0, np.cumsum(self.reading.sizes))]
        borders[0] = 0
        return borders

    @property
    def runs(self) -> list[tuple[int, int, int]]:
        """The first sentence, the stop and the author of each run of sentences with one author."""
        firsts = np.flatnonzero(np.diff(self.author, prepend=NOBODY - 1)).tolist()
        stops = [*firsts[1:], len(self.author)]
        return [(first, stop, int(self.author[first])) for first, stop in zip(firsts, stops, strict=True)]

    def mean_scores(self, first: Indices | Floats, stop: Indices | Floats) -> Floats:
        """A row for each range of counted words."""
        words = np.append(0, np.cumsum(self.reading.sizes))
        sums = np.cumsum(np.pad(self.scores, ((1, 0), (0, 0))), axis=0)
        totals = np.column_stack([np.interp(stop, words, each) - np.interp(first, words, each) for each in sums.T])
        return totals * BLOCK / (stop - first)[:, None]


class Judge:
    def __init__(self, overlap: OverlapCheck, settings: StyleParameters, progress: Progress) -> None:
        self.settings = settings
        self.references = count_references(
            overlap.groups, overlap.vocabulary, settings.punctuation, lambda share: progress(0.4 * share)
        )
        self.fit = fit_references(self.references, lambda share: progress(0.4 + 0.6 * share))
        self.held_out = held_out = HeldOut(self.references, self.fit)
        matrix, self._offset = self.fit.whole.placement()
        self.weights = self.fit.whole.directions @ matrix.astype(np.float32)
        """A row a feature and a column an author."""
        self._calibrations = cache(lambda length: calibrate(held_out, length))
        self._trials = cache(lambda length: Trials(held_out, length, settings.seed))

    def calibration(self, words: int) -> Calibration:
        return self._calibrations(standard_length(words, self.held_out.longest))

    def judge(self, markup: Markup) -> Judgement:
        references = self.references
        reading = read_style(markup, references.lexicon, self.settings.punctuation)
        hits, sizes = references.vocabulary.find(reading), reading.sizes
        counts = references.vocabulary.count(reading, hits)
        scores = counts @ self.weights - np.outer(sizes / BLOCK, self._offset)
        common = counts[:, self.fit.common]
        trials = self._trials(standard_length(sizes.sum(), self.held_out.longest))
        wording, threshold = self._wording(markup, reading), trials.threshold(sizes.sum())
        for strictness in (1, AMID_AN_OUTSIDER):
            passages = trials.finder.divide(scores, sizes, strictness * threshold, wording)
            author, main, opinion = passages.author.copy(), passages.author == MAIN_TEXT, None
            if sizes[main].sum() >= SHORTEST_TEXT:
                opinion = self._weigh(scores[main], sizes[main], common[main])
            if main.all() or (opinion and opinion.reason == ATTRIBUTED):
                break
        else:
            author = self._without_chance_passages(author, opinion, scores, sizes, common)
            if (author == MAIN_TEXT).sum() > main.sum():
                main = author == MAIN_TEXT
                opinion = self._weigh(scores[main], sizes[main], common[main])
        author[main] = opinion.leader if opinion and opinion.reason == ATTRIBUTED else NOBODY
        if opinion is None or sizes[main].sum() < MAIN_SHARE * sizes.sum():
            opinion = self._weigh(scores, sizes, common)
        shares = np.bincount(author + 1, sizes, len(references.authors) + 1) / sizes.sum()
        holds = shares[opinion.leader + 1 if opinion.reason == ATTRIBUTED else 0] >= MAIN_SHARE
        reason = opinion.reason if holds else UNDECIDED
        return Judgement(
            markup, reading, hits, scores, opinion, reason, author, passages.certainty, trials, strictness * threshold
        )

    def _without_chance_passages(
        self, author: Indices, main: Opinion | None, scores: Floats, sizes: Indices, common: sparse.csr_array
    ) -> Indices:
        """In a text that may be an outsider's, some stretch is bound to lean to a candidate.

        So a passage must earn its author's name as a text of its own, and by more the more places it was picked from.
        It need not if the rest is probably another candidate's, and has only narrowly missed being named.
        """
        kept, firsts = author.copy(), np.flatnonzero(np.diff(author, prepend=MAIN_TEXT - 1)).tolist()
        near_miss = main and main.likeness >= NEAR_MISS * main.calibration.enough
        for first, stop in pairwise([*firsts, len(author)]):
            if author[first] == MAIN_TEXT or (main and near_miss and main.leader != author[first]):
                continue
            own = self._weigh(scores[first:stop], sizes[first:stop], common[first:stop])
            words = sizes[first:stop].sum()
            needed = own.calibration.enough * np.sqrt(1 + np.log(sizes.sum() / words) / 2)
            if (
                words < SHORTEST_TEXT
                or own.reason != ATTRIBUTED
                or not (self.settings.closed or own.likeness >= needed)
            ):
                kept[first:stop] = MAIN_TEXT
        return kept

    def _weigh(self, scores: Floats, sizes: Indices, common: sparse.csr_array) -> Opinion:
        calibration = self.calibration(sizes.sum())
        mean = scores.sum(axis=0, keepdims=True) * BLOCK / sizes.sum()
        pieces = frequencies(common, sizes, *run_lengths(sizes, calibration.length, 100))
        distances = self.fit.whole.distances(pieces).mean(axis=0, keepdims=True)
        return Opinion(
            str(calibration.reasons(mean, distances, self.settings.closed)[0]),
            mean[0],
            calibration.softmax.probabilities(mean[0]),
            float(calibration.likeness(mean, distances)[0]),
            calibration,
        )

    def _wording(self, markup: Markup, reading: Reading) -> sparse.csr_array:
        """Which lemmas each sentence has."""
        lemmas = self.references.lexicon.encode(markup, markup.lemma[reading.tokens[reading.is_word]])
        cells = reading.sentence[reading.is_word], np.unique(lemmas, return_inverse=True)[1]
        return sparse.csr_array((np.ones(len(lemmas)), cells))
