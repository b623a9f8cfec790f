"""Texts with known insertions, cut from works of known authors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.intrinsic.detector.token_features import SPEECH_MARKS, Kind, TokenFeatures
from analysis.intrinsic.passages import Range
from analysis.text.markup import COLUMNS, STRING_COLUMNS, Indices, Markup, StringTable

AT_AN_END_SHARE, OTHER_WORK_SHARE, OUTSIDE_SPEECH_SHARE = 1 / 12, 0.5, 0.85
NEARBY_WORDS = 60


@dataclass(frozen=True, eq=False)
class Work:
    author: str
    markup: Markup
    genre: str = ""

    @cached_property
    def tokens(self) -> TokenFeatures:
        return TokenFeatures.of(self.markup)

    @cached_property
    def offsets(self) -> Indices:
        return self.tokens.offsets

    @cached_property
    def prose_openings(self) -> Indices:
        """The sentences that do not open with a dash or a quotation mark."""
        return np.flatnonzero(~self.tokens.cues[self.tokens.edges[:-1]][:, SPEECH_MARKS].any(axis=1))


class Piece(NamedTuple):
    work: Work
    first: int
    stop: int
    foreign: bool


@dataclass(frozen=True)
class Splice:
    pieces: list[Piece]

    def tokens(self, renamed: bool = False) -> TokenFeatures:
        """If `renamed`, the insertions speak of the host's people and places, as an editor's would."""
        parts = [piece.work.tokens.cut(piece.first, piece.stop) for piece in self.pieces]
        if renamed:
            host = np.concatenate([p.terms for p, piece in zip(parts, self.pieces, strict=True) if not piece.foreign])
            parts = [_renamed(p, host) if piece.foreign else p for p, piece in zip(parts, self.pieces, strict=True)]
        return TokenFeatures.join(parts)

    def spans(self) -> list[Range]:
        """The insertions, in counted words."""
        return self._foreign([int(work.offsets[stop] - work.offsets[first]) for work, first, stop, _ in self.pieces])

    def markup(self) -> tuple[Markup, list[Range]]:
        """And the insertions in characters."""
        table, parts = StringTable(), []
        texts: list[str] = []
        for work, first, stop, _ in self.pieces:
            words = np.append(work.markup.counted, len(work.markup.words))[work.offsets[[first, stop]]]
            part = work.markup.excerpt(*words)
            columns = {name: getattr(part, name) for name in COLUMNS}
            for name in STRING_COLUMNS:
                used, index = np.unique(columns[name], return_inverse=True)
                columns[name] = table.add_all(part.spell(used))[index]
            parts.append(columns | {name: columns[name] + sum(map(len, texts)) for name in ("start", "end")})
            texts.append(part.text)
        joined = {name: np.concatenate([columns[name] for columns in parts]) for name in COLUMNS}
        return Markup.build("".join(texts), part.language, table.strings, **joined), self._foreign(
            list(map(len, texts))
        )

    def _foreign(self, sizes: list[int]) -> list[Range]:
        ends = np.cumsum(sizes).tolist()
        return [(end - size, end) for end, size, piece in zip(ends, sizes, self.pieces, strict=True) if piece.foreign]


def draw_splice(
    hosts: Sequence[Work],
    words: int,
    insertions: Sequence[int],
    rng: np.random.Generator,
    guests: Sequence[Work] | None = None,
    replacing: bool = False,
) -> Splice:
    """`words` words of one work, with insertions of the sizes given from works of one other author, or of `guests`.

    If `replacing`, each insertion takes the place of some of the host's text, which then does not read on across it.
    """
    host = choose_work(hosts, words, rng)
    first, stop = _excerpt(host, words, rng)
    if not insertions:
        return Splice([Piece(host, first, stop, False)])
    others = [work for work in guests or hosts if work is not host and (guests or work.author != host.author)]
    guest = choose_work(others, max(insertions), rng)
    # One place in each equal part of the host.
    shares = (np.arange(len(insertions)) + rng.uniform(0.08, 0.92, len(insertions))) / len(insertions)
    cuts = [min(max(_sentence_at(host, host.offsets[first] + share * words, rng), first), stop) for share in shares]
    if rng.random() < AT_AN_END_SHARE:
        cuts = [first, *cuts[1:]] if rng.random() < 0.5 else [*cuts[:-1], stop]
    pieces = []
    for cut, size in zip(sorted(cuts), insertions, strict=True):
        if rng.random() < OTHER_WORK_SHARE:
            guest = choose_work([work for work in others if work.author == guest.author], max(insertions), rng)
        pieces += [Piece(host, first, cut, False), Piece(guest, *_excerpt(guest, size, rng), True)]
        skipped = min(size, words / len(insertions) / 4) * replacing
        first = int(np.searchsorted(host.offsets, host.offsets[cut] + skipped))
    return Splice([piece for piece in [*pieces, Piece(host, first, stop, False)] if piece.stop > piece.first])


def draw_join(parts: Sequence[tuple[Work, int]], rng: np.random.Generator) -> Splice:
    """So many words of one work, and then so many of another. The shorter part counts as the foreign one."""
    pieces = [Piece(work, *_excerpt(work, size, rng), False) for work, size in parts]
    words = [piece.work.offsets[piece.stop] - piece.work.offsets[piece.first] for piece in pieces]
    return Splice([piece._replace(foreign=bool(number == np.argmin(words))) for number, piece in enumerate(pieces)])


def choose_work(works: Sequence[Work], words: int, rng: np.random.Generator) -> Work:
    """Every author is as likely as any other; longer works a little more than short ones."""
    fit = [work for work in works if work.offsets[-1] >= words]
    author = rng.choice(sorted({work.author for work in fit}))
    own = [work for work in fit if work.author == author]
    weights = np.sqrt([work.offsets[-1] for work in own])
    return own[rng.choice(len(own), p=weights / weights.sum())]


def _excerpt(work: Work, words: int, rng: np.random.Generator) -> tuple[int, int]:
    first = min(_sentence_at(work, rng.uniform(0, work.offsets[-1] - words), rng), len(work.offsets) - 2)
    return first, max(_sentence_at(work, work.offsets[first] + words, rng), first + 1)


def _sentence_at(work: Work, word: float, rng: np.random.Generator) -> int:
    """A sentence that begins near the word. Passages seldom begin or end in the middle of an exchange of speeches."""
    sentences = work.prose_openings if rng.random() < OUTSIDE_SPEECH_SHARE else np.arange(len(work.offsets))
    near = sentences[np.abs(work.offsets[sentences] - word) < NEARBY_WORDS]
    return int(rng.choice(near) if near.size else np.abs(work.offsets - word).argmin())


def _renamed(guest: TokenFeatures, host_terms: Indices) -> TokenFeatures:
    """The guest's commonest name becomes the host's commonest, and so on."""
    is_name = guest.terms % 4 == Kind.NAME
    names, uses = np.unique(host_terms[host_terms % 4 == Kind.NAME], return_counts=True)
    if not names.size:
        return guest
    _, name, own_uses = np.unique(guest.terms[is_name], return_inverse=True, return_counts=True)
    terms = guest.terms.copy()
    terms[is_name] = names[np.argsort(-uses)][np.argsort(np.argsort(-own_uses))[name] % len(names)]
    return replace(guest, terms=terms)
