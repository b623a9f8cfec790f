"""The features of a sentence boundary and of a candidate passage. They mean the same in every language."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from analysis.intrinsic.detector.background import REGISTER_AXES, STYLE_AXES, TOPIC_AXES, Background
from analysis.intrinsic.detector.kernels import band_contrasts, shared_log_odds
from analysis.intrinsic.detector.token_features import CUES, Kind, TokenFeatures
from analysis.intrinsic.mlp import Floats
from analysis.text.markup import Indices

CHANNELS = 6
"""Names; rare words; less rare words; common nouns; common verbs and adjectives; function words."""
RARE, COMMON, COMMONEST = 1e-5, 1e-4, 4e-3
CONCENTRATION = 1500
"""Of the Dirichlet prior: the weight of the language's rates, in words, against the text's own."""
NAME_DISCOUNT, NAME_PSEUDOCOUNT = 5, 0.005
CHANNEL_CONCENTRATIONS = np.array([5, 150, 250, 120, 150, 250])
BANDS = np.cumsum([0, REGISTER_AXES, 4, 12, 24, STYLE_AXES - 40, TOPIC_AXES])
CONTRAST_FEATURES = 2 * CHANNELS + 2 * (len(BANDS) - 1) + CUES + 3
"""The first columns of a passage's row, which set it against the rest and know nothing of its boundaries."""
BOUNDARY_WINDOWS = (8, 40, 150, 600)
NEIGHBOURHOOD, MARGIN = 1200, 70
LONGEST_PASSAGE, LONGEST_TEXT = 4000, 30_000
"""Greater lengths count as these, since training has few of them."""
_LOWEST_PRIOR, _LEVELS, _MOST_USES = 2.0**-9, 32, 512


class SpanFeatures:
    """Compares any ranges of one text's sentences: by the terms that they share, by style and by topic."""

    def __init__(self, tokens: TokenFeatures, background: Background) -> None:
        self.tokens, self.offsets = tokens, tokens.offsets
        self.sentences = len(self.offsets) - 1
        self._index_terms(tokens, background)
        vectors, sizes = background.vectors(tokens), np.diff(self.offsets)
        self._sums = _prefix_sums(vectors - np.outer(sizes, vectors.sum(axis=0) / sizes.sum()))
        self._cues = _prefix_sums(np.add.reduceat(tokens.cues, tokens.edges[:-1], dtype=np.int32))
        self._openings = tokens.cues[tokens.edges[:-1]]
        inner = np.arange(1, self.sentences)
        self._across_boundaries = [self._across(inner, inner, window) for window in BOUNDARY_WINDOWS]
        self._baselines = [rows.mean(axis=0) for rows in self._across_boundaries]

    def _index_terms(self, tokens: TokenFeatures, background: Background) -> None:
        keys, terms, uses = np.unique(tokens.terms[tokens.is_word], return_inverse=True, return_counts=True)
        rate, kind = background.rate(keys), keys % 4
        self._channel = np.select(
            [kind == Kind.NAME, rate < RARE, rate < COMMON, kind == Kind.NOUN, kind == Kind.CONTENT], range(5), 5
        )
        prior = rate * CONCENTRATION
        prior = np.where(kind == Kind.NAME, prior / NAME_DISCOUNT + NAME_PSEUDOCOUNT, prior)
        self._level = np.clip(np.round(2 * np.log2(prior / _LOWEST_PRIOR)), 0, _LEVELS - 1).astype(np.intp)
        is_informative = ((rate < COMMONEST) | (kind == Kind.NAME))[terms]
        in_channel = (self._channel[terms, None] == np.arange(CHANNELS)) & is_informative[:, None]
        sizes = np.add.reduceat(in_channel, self.offsets[:-1], dtype=np.int32)
        self._channel_sizes = _prefix_sums(sizes).astype(np.intp)
        self._rising_sizes = _log_rising_factorials(CHANNEL_CONCENTRATIONS, self.offsets[-1] + 1)
        # A term used once cannot be shared.
        repeated = is_informative & (uses[terms] > 1)
        self._terms, self._edges = terms[repeated], np.append(0, np.cumsum(repeated))[self.offsets]

    def compare(self, *ranges: Indices) -> Floats:
        """Set the sentences `ranges[0]:ranges[1]` against those of the next two, or the next four."""
        queries = np.zeros((len(ranges[0]), 6), np.intp)
        queries[:, : len(ranges)] = np.column_stack(ranges)
        shared = shared_log_odds(queries, self._edges, self._terms, self._channel, self._level, _priors(), CHANNELS)
        sizes, rising, channels = self._channel_sizes[queries], self._rising_sizes, np.arange(CHANNELS)
        a, b = sizes[:, 1] - sizes[:, 0], sizes[:, 3] - sizes[:, 2] + sizes[:, 5] - sizes[:, 4]
        # `shared - normaliser` is the log Bayes factor of one Dirichlet-multinomial source against two.
        norm = rising[channels, a + b] - rising[channels, a] - rising[channels, b]
        distances, cosines = band_contrasts(queries, self.offsets, self._sums, BANDS)
        parts = (np.arcsinh((shared - norm) / 4), np.log((shared + 2) / (norm + 2)), np.log(distances + 20), cosines)
        return np.hstack(parts, dtype=np.float32)

    def boundaries(self) -> Floats:
        """A row for each place between two sentences: how well the text reads on across it."""
        inner = np.arange(1, self.sentences)
        return self._boundary_rows(inner, inner, self._across_boundaries)

    def cuts(self, first: Indices, stop: Indices) -> Floats:
        """Like `boundaries`, for the boundaries that would be left if these passages were cut out."""
        return self._boundary_rows(first, stop, [self._across(first, stop, window) for window in BOUNDARY_WINDOWS])

    def passages(self, first: Indices, stop: Indices) -> Floats:
        """A row for each passage: how it differs from the rest, and how it and the rest each hold together."""
        begin, end = np.zeros_like(first), np.full_like(first, self.sentences)
        near_begin, near_end = self._back(first, NEIGHBOURHOOD), self._on(stop, NEIGHBOURHOOD)
        middle = np.clip(self._on(first, (self.offsets[stop] - self.offsets[first]) // 2), first, stop - 1)
        at_begin, at_end = (first == 0)[:, None], (stop == self.sentences)[:, None]

        def both(left: Floats, right: Floats) -> tuple[Floats, Floats]:
            """At an end of the text, the one side that exists stands for both."""
            return np.where(at_begin, right, left), np.where(at_end, left, right)

        left, right = both(self.compare(first, stop, near_begin, first), self.compare(first, stop, stop, near_end))
        head, tail = np.minimum(self._on(first, MARGIN), middle), np.maximum(self._back(stop, MARGIN), middle)
        before, after = self._back(first, MARGIN), self._on(stop, MARGIN)
        # Whether the words just inside each boundary side with the passage, and those just outside it with the rest.
        inner_margins = both(
            self.compare(first, head, head, stop) - self.compare(first, head, near_begin, first, stop, near_end),
            self.compare(tail, stop, first, tail) - self.compare(tail, stop, near_begin, first, stop, near_end),
        )
        outer_margins = both(
            self.compare(before, first, first, stop) - self.compare(before, first, near_begin, before, stop, near_end),
            self.compare(stop, after, first, stop) - self.compare(stop, after, near_begin, first, after, near_end),
        )
        size = self.offsets[stop] - self.offsets[first]
        cues = self._cues[stop] - self._cues[first]
        shift = np.sqrt(cues / size[:, None]) - np.sqrt((self._cues[-1] - cues) / (self.offsets[-1] - size)[:, None])
        baseline = self._baselines[-1]
        parts = [
            self.compare(first, stop, begin, first, stop, end) - baseline,
            np.abs(shift),
            np.log(np.minimum(size, LONGEST_PASSAGE))[:, None],
            np.full((len(first), 1), np.log(min(self.offsets[-1], LONGEST_TEXT))),
            at_begin | at_end,
            np.minimum(left, right) - baseline,
            np.maximum(left, right) - baseline,
            self.compare(first, middle, middle, stop) - baseline,
            (self.compare(near_begin, first, stop, near_end) - baseline) * ~(at_begin | at_end),
            inner_margins[0] + inner_margins[1],
            outer_margins[0] + outer_margins[1],
            np.broadcast_to(baseline[: 2 * CHANNELS], (len(first), 2 * CHANNELS)),
        ]
        return np.hstack(parts, dtype=np.float32)

    def _boundary_rows(self, first: Indices, stop: Indices, across: list[Floats]) -> Floats:
        parts = [rows - baseline for rows, baseline in zip(across, self._baselines, strict=True)]
        for window in BOUNDARY_WINDOWS[:3]:
            left, right = (self._cues_in(self._back(first, window), first), self._cues_in(stop, self._on(stop, window)))
            parts += [left, right] if window == BOUNDARY_WINDOWS[0] else []
            parts += [np.abs(left - right)]
        last, following = np.maximum(first - 1, 0), np.minimum(stop, self.sentences - 1)
        room = np.minimum(self.offsets[first], self.offsets[-1] - self.offsets[stop])
        lengths = np.diff(self.offsets)
        sizes = np.log1p(np.column_stack([lengths[last], lengths[following], np.minimum(room, BOUNDARY_WINDOWS[-1])]))
        return np.hstack([*parts, self._openings[following], sizes], dtype=np.float32)

    def _across(self, first: Indices, stop: Indices, window: int) -> Floats:
        return self.compare(self._back(first, window), first, stop, self._on(stop, window))

    def _cues_in(self, first: Indices, stop: Indices) -> Floats:
        size = self.offsets[stop] - self.offsets[first] + 1
        return np.sqrt((self._cues[stop] - self._cues[first]) / size[:, None])

    def _back(self, sentences: Indices, words: int) -> Indices:
        return np.maximum(np.searchsorted(self.offsets, self.offsets[sentences] - words, "right") - 1, 0)

    def _on(self, sentences: Indices, words: int | Indices) -> Indices:
        return np.minimum(np.searchsorted(self.offsets, self.offsets[sentences] + words), self.sentences)


def _prefix_sums(rows: NDArray[np.number]) -> NDArray[np.float64]:
    sums = np.zeros((len(rows) + 1, rows.shape[1]))
    np.cumsum(rows, axis=0, out=sums[1:])
    return sums


def _log_rising_factorials(priors: NDArray[np.number], length: int) -> NDArray[np.float64]:
    """ln Γ(α + k) − ln Γ(α), a row for each prior α, for k from 0."""
    return np.ascontiguousarray(_prefix_sums(np.log(np.arange(length - 1)[:, None] + priors)).T)


@cache
def _priors() -> NDArray[np.float64]:
    return _log_rising_factorials(_LOWEST_PRIOR * 2 ** (np.arange(_LEVELS) / 2), 2 * _MOST_USES)
