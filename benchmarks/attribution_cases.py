"""Studies with known answers. No work gives both references and a text in question, unless a row's name says so."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np

from analysis.tagging import tag_sources
from analysis.text.document import Document
from analysis.text.markup import Markup
from analysis.text.source import Source
from benchmarks.attribution_corpora import (
    FICTION,
    MARGIN,
    NONFICTION,
    VERSE_TRANSLATORS,
    Corpora,
    Work,
    by_author,
    work_of,
)

TEXT_WORDS, TEXTS_OF_CANDIDATE, OUTSIDERS = 2000, 5, 10
SHORTEST_WORK = TEXT_WORDS + 2 * MARGIN + 200
KNOWN_WORKS, KNOWN_WORDS, SCANT_WORDS = 3, 12_000, 8000
SHORTEST_HALVED = 8000
MANY, WORDS_OF_MANY, TEXTS_OF_MANY, OUTSIDERS_OF_MANY = 12, 60_000, 30, 90
SPLICES, HOST_WORDS, INSERTED_WORDS = 120, 5000, (0, 0, 200, 400, 700, 1000)
SHORTEST_CHAPTER, RETRANSLATED_WORDS = 1500, (0, 300, 600, 900)
# Model-labelled, from the titles in ru/population/index.tsv.
CLERGY = (
    *("amvrosy_optinsky", "feofan_zatvornik", "filaret_gumilevsky", "gorsky", "ignaty_brianchaninov"),
    *("makary_bulgakov", "orlinsky", "rzhanitsyn"),
)
TRAVELLERS = (
    *("bellingshausen", "bichurin", "bronevsky", "butakov", "chikhachev", "davydov_gi", "elpatyevsky", "helmersen"),
    *("kozlov_pk", "kruzenshtern", "litke", "maksimov", "nebolsin", "pobedonostsev_sp", "shchukin"),
)
Groups = Mapping[str, Sequence[Document]]
Shelves = Mapping[str, Sequence[Work]]


@dataclass(frozen=True)
class Case:
    """A text's `author` is its true one and its `title` is its work; the methods are shown neither."""

    groups: Groups
    texts: Sequence[Document]
    genres: frozenset[str] = frozenset()
    """Of the texts in question."""
    insertions: Mapping[str, tuple[str, range]] = field(default_factory=dict)
    """By a text's key: the other candidate, and the characters that are theirs, which may be none."""


def shelves_of(works: Sequence[Work], genre: str | None = None, least: int = SHORTEST_WORK) -> dict[str, list[Work]]:
    return by_author(work for work in works if work.words > least and genre in (None, work.genre))


@dataclass(frozen=True)
class CaseMaker:
    corpora: Corpora
    random: Random

    def excerpt(self, works: Sequence[Work], size: int, second_half: bool = False) -> Document:
        work = self.random.choice([work for work in works if work.words > size + 2 * MARGIN])
        body = self.corpora.body(work)
        body = body[len(body) // 2 :] if second_half else body
        first = self.random.randrange(max(len(body) - size, 1))
        return self.corpora.document(work, body[first : first + size])

    def openings(self, works: Sequence[Work], size: int) -> list[Document]:
        return [self.corpora.document(work, self.corpora.body(work)[:size]) for work in works]

    def open_set(self, cast: Mapping[str, tuple[Shelves, Shelves]], scant: bool = False) -> Case:
        """For each candidate: the shelves that the references come from, and those of the texts in question."""
        groups, texts = {}, []
        for author, (known_from, asked_from) in cast.items():
            works = self.random.sample(known_from[author], len(known_from[author]))
            if halved := len(works) == 1 and known_from is asked_from:
                groups[author], unseen = self.openings(works, len(self.corpora.body(works[0])) // 2), works
            else:
                known = works[: 1 if scant else min(KNOWN_WORKS, len(works) - (known_from is asked_from))]
                groups[author] = self.openings(known, SCANT_WORDS if scant else KNOWN_WORDS)
                unseen = [work for work in asked_from[author] if work not in known]
            texts += [self.excerpt(unseen, TEXT_WORDS, halved) for _text in range(TEXTS_OF_CANDIDATE)]
        asked = [asked_from for _known_from, asked_from in cast.values()]
        for _text in range(OUTSIDERS):
            shelves = self.random.choice(asked)
            if others := sorted(shelves.keys() - cast.keys()):
                texts.append(self.excerpt(shelves[self.random.choice(others)], TEXT_WORDS))
        return Case(groups, texts, frozenset(own[0].genre for shelves in asked for own in shelves.values()))

    def same_genre(self, works: Sequence[Work], studies: int, candidates: int, scant: bool) -> Iterator[Case]:
        """The genres take turns."""
        genres = []
        for shelves in (shelves_of(works, FICTION), shelves_of(works, NONFICTION)):
            if len(able := [author for author, own in shelves.items() if len(own) >= KNOWN_WORKS]) >= candidates:
                genres.append((shelves, able))
        for number in range(studies if genres else 0):
            shelves, able = genres[number % len(genres)]
            yield self.open_set(dict.fromkeys(self.random.sample(able, candidates), (shelves, shelves)), scant)

    def across_genres(self, works: Sequence[Work], studies: int, crossed: bool) -> Iterator[Case]:
        usual = shelves_of(works, FICTION), shelves_of(works, NONFICTION)
        able = [author for author in usual[0] if all(len(shelves.get(author, ())) >= 2 for shelves in usual)]
        for _study in range(studies if len(able) >= 2 else 0):
            first, second = self.random.sample(able, 2)
            yield self.open_set({first: usual, second: (usual[1], usual[0]) if crossed else usual})

    def circle(self, works: Sequence[Work], studies: int, candidates: int, halved: bool) -> Iterator[Case]:
        """With `halved`, an author of one work is known by its first half and asked about its second."""
        shelves = shelves_of(works)
        able = [a for a, own in shelves.items() if len(own) > 1 or (halved and own[0].words >= SHORTEST_HALVED)]
        for _study in range(studies):
            yield self.open_set(dict.fromkeys(self.random.sample(able, candidates), (shelves, shelves)))

    def verse_tales(self) -> Iterator[Case]:
        """Pushkin known by his prose and Nekrasov by his verse, together and each alone."""
        verse = by_author(self.corpora.verse())
        known = {"pushkin": shelves_of(self.corpora.population, FICTION), "nekrasov": shelves_of(verse["nekrasov"])}
        groups = {author: self.openings(shelves[author], KNOWN_WORDS) for author, shelves in known.items()}
        tales = [self.corpora.document(work) for work in verse["pushkin"] if "/skazka" in work.name]
        for authors in (groups, ["pushkin"], ["nekrasov"]):
            yield Case({author: groups[author] for author in authors}, tales)

    def split(self, works: Sequence[Work]) -> tuple[Groups, Shelves, Shelves]:
        """The twelve authors with the most works: half of each one's as references, the rest, and the outsiders'."""
        shelves = shelves_of(works, least=1500 + 2 * MARGIN)
        most = sorted(shelves, key=lambda author: len(shelves[author]))[-MANY:]
        groups, unseen = {}, {}
        for author in sorted(author for author in most if len(shelves[author]) > 1):
            own = self.random.sample(shelves[author], len(shelves[author]))
            half = (len(own) + 1) // 2
            groups[author], unseen[author] = self.openings(own[:half], WORDS_OF_MANY // half), own[half:]
        return groups, unseen, {author: own for author, own in shelves.items() if author not in groups}

    def many(self, works: Sequence[Work], sizes: Sequence[int] = (1000, 250)) -> Iterator[Case]:
        """A case for each size of text, with the same references."""
        groups, unseen, others = self.split(works)
        outsiders = list(others.values())
        asked = [*unseen.values()] * TEXTS_OF_MANY + (outsiders * OUTSIDERS_OF_MANY)[:OUTSIDERS_OF_MANY]
        for size in sizes:
            yield Case(groups, [self.excerpt(own, size) for own in asked])

    def insertions(self, works: Sequence[Work]) -> Iterator[Case]:
        groups, unseen, _others = self.split(works)
        hosts = [a for a, own in unseen.items() if max(work.words for work in own) > HOST_WORDS + 2 * MARGIN]
        for host, guest in zip(hosts, hosts[1:] + hosts[:1], strict=True):
            splices = []
            for _splice in range(SPLICES // len(hosts)):
                own = self.excerpt(unseen[host], HOST_WORDS)
                sentences = _sentences(own.markup)[1:-1]
                cut = self.random.randrange(len(sentences) // 10, len(sentences) * 9 // 10)
                size = self.random.choice(INSERTED_WORDS)
                inserted = _sentences(self.excerpt(unseen[guest], size + 40).markup)[1:-1] if size else []
                splices.append(_Splice(own.title, host, guest, sentences[:cut], inserted, sentences[cut:]))
            yield self._spliced({author: groups[author] for author in sorted((host, guest))}, splices)

    def second_hand(self, studies: int) -> Iterator[Case]:
        """A passage of a chapter gives way to the same passage by another translator, so only the style changes."""
        books = sorted(filter(Path.is_dir, (self.corpora.folder / "en/translations").iterdir()))
        pairs = [
            pair
            for book in books
            for pair in combinations(sorted(each for each in book.iterdir() if each.name not in VERSE_TRANSLATORS), 2)
        ]
        for pair in self.random.sample(pairs, min(studies, len(pairs))):
            names = sorted(path.name for path in pair[0].iterdir() if (pair[1] / path.name).exists())
            first, second = (
                [work_of(hand.name, f"{hand.parent.name}/{n}", FICTION, (hand / n).read_bytes()) for n in names]
                for hand in pair
            )
            # The references tell different parts of the story, or they would quote one another.
            known, asked = (first[0::3], second[1::3]), list(zip(first[2::3], second[2::3], strict=True))
            self.corpora.tag([*known[0], *known[1], *first[2::3], *second[2::3]])
            chapters = [each for both in asked for each in (both, both[::-1])]
            splices = [self._retranslated(*each) for each in chapters if each[0].words >= SHORTEST_CHAPTER + 2 * MARGIN]
            if splices:
                yield self._spliced({own[0].author: [*map(self.corpora.document, own)] for own in known}, splices)

    def _retranslated(self, host: Work, guest: Work) -> "_Splice":
        own, other = (_sentences(self.openings([work], work.words)[0].markup) for work in (host, guest))
        words = len(self.corpora.body(host))
        end, share = min(HOST_WORDS / words, 1), self.random.choice(RETRANSLATED_WORDS) / words
        start = self.random.uniform(end / 10, max(0.9 * end - share, end / 10))
        pieces = _between(own, 0, start), _between(other, start, start + share), _between(own, start + share, end)
        return _Splice(host.name, host.author, guest.author, *pieces)

    def _spliced(self, groups: Groups, splices: Sequence["_Splice"]) -> Case:
        sources = [Source("".join([*each.before, *each.inserted, *each.after])) for each in splices]
        texts, insertions = [], {}
        for number, (each, markup) in enumerate(zip(splices, tag_sources(sources, self.corpora.language), strict=True)):
            start = sum(map(len, each.before))
            texts.append(Document.of(markup, each.work, each.host, str(number)))
            insertions[str(number)] = each.guest, range(start, start + sum(map(len, each.inserted)))
        return Case(groups, texts, insertions=insertions)


@dataclass(frozen=True)
class _Splice:
    work: str
    host: str
    guest: str
    before: list[str]
    inserted: list[str]
    after: list[str]


def _sentences(markup: Markup) -> list[str]:
    """Each with a space after it and no line break, so that the layout cannot show a seam."""
    edges = [*markup.start[np.flatnonzero(np.diff(markup.sentence, prepend=-1))].tolist(), len(markup.text)]
    return [" ".join(markup.text[start:end].split()) + " " for start, end in pairwise(edges)]


def _between(sentences: list[str], start: float, stop: float) -> list[str]:
    """Those that begin within these shares of the words."""
    places = np.cumsum([0, *(sentence.count(" ") for sentence in sentences)])
    shares = (places / places[-1]).tolist()
    return sentences[bisect_left(shares, start) : bisect_left(shares, stop)]
