"""The texts on which `benchmarks.intrinsic` measures."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.intrinsic.kolmogorov.labelled import read_annotated
from analysis.intrinsic.passages import Range, merged
from analysis.intrinsic.training.corpora import MARGIN, tagged_works
from analysis.intrinsic.training.splices import Work, choose_work, draw_join, draw_splice
from analysis.tagging import tag_sources
from analysis.text.document import UserFile
from analysis.text.markup import Indices, Markup
from analysis.text.source import Source
from analysis.text.vocabulary import normalise

LENGTHS = {1000: (300, 1), 5000: (240, 1), 20_000: (60, 3), 80_000: (15, 5)}
"""For each length, the texts of each kind that are drawn, and the most insertions in one."""
JOINS = {
    (1500, 1500): 300,
    (500, 500): 150,
    (1000, 2000): 150,
    (4500, 1500): 150,
    (5000, 5000): 100,
    (20_000, 20_000): 30,
}
"""The words of the two parts, and the texts that are drawn."""
NEWS_WORDS = 400
SPLICES, HOST_WORDS, INSERTED_WORDS = 120, 5000, (0, 0, 200, 400, 700, 1000)
MACHADO = {"machado": [f"romance/marm{number:02}.txt" for number in range(5, 11)]}
MACHADO |= {"hugo": ["traducao/matr02.txt"]}
"""His later novels and his translation of Hugo. The earlier novels served for development."""


class Case(NamedTuple):
    markup: Markup
    foreign: list[Range]


def tagged(texts: Sequence[tuple[str, list[Range]]], language: str) -> list[Case]:
    markups = tag_sources([Source(text) for text, _foreign in texts], language)
    return [Case(markup, foreign) for markup, (_text, foreign) in zip(markups, texts, strict=True)]


def text_splices(data: Path, authors: Iterable[str], rng: np.random.Generator) -> list[Case]:
    """Spliced as plain text and marked up afterwards, as a user's file would be. No training code has a part in it."""
    shelves = [
        list(map(_sentences, sorted((data / "ru" / "authors" / name).glob("*.txt")))) for name in sorted(authors)
    ]

    def excerpt(author: int, words: int) -> list[str]:
        long_enough = [(sentences, offsets) for sentences, offsets in shelves[author] if offsets[-1] > words]
        sentences, offsets = long_enough[rng.integers(len(long_enough))]
        first = rng.integers(np.searchsorted(offsets, offsets[-1] - words))
        return sentences[first : np.searchsorted(offsets, offsets[first] + words)]

    texts = []
    for number in range(SPLICES):
        host, guest = rng.choice(len(shelves), 2, replace=False)
        own = excerpt(host, HOST_WORDS)
        inserted = "".join(excerpt(guest, INSERTED_WORDS[number % len(INSERTED_WORDS)]))
        place = round(rng.uniform(0.1, 0.9) * len(own))
        start = sum(map(len, own[:place]))
        texts.append(
            ("".join([*own[:place], inserted, *own[place:]]), [(start, start + len(inserted))] if inserted else [])
        )
    return tagged(texts, "ru")


def _sentences(path: Path) -> tuple[list[str], Indices]:
    """And the words before each. Paragraphs and an edition's marks are levelled, or they would show the insertion."""
    text = " ".join(path.read_text(encoding="utf-8-sig").split()[MARGIN:-MARGIN]).translate(str.maketrans("ёЁ", "еЕ"))
    text = re.sub(r"[«»„“”]|\.{3}", lambda mark: normalise(mark[0]), text)
    text = re.sub(r" ?(?:[–—―]|-{2,}|(?<= )-(?= )) ?", " — ", text)
    sentences = re.split(r"(?<=[.!?…] )(?=[А-Я])", text)[1:-1]
    return sentences, np.cumsum([0, *(len(sentence.split()) for sentence in sentences)])


def drawn(works: Sequence[Work], words: int, kind: str, rng: np.random.Generator, count: int = 0) -> Iterator[Case]:
    """Texts that are `clean`, or have insertions by an `other` author or from the host's `own` other works."""
    texts, most = LENGTHS[words]
    hosts = sorted({work.author for work in works if work.offsets[-1] >= words})
    if kind == "own":
        hosts = [host for host in hosts if sum(work.author == host for work in works) > 1]
    for number in range((count or texts) if hosts else 0):
        choices = (150, 200, 300, 400) if words < 5000 else (200, 400, 700, 1000)
        sizes = [] if kind == "clean" else rng.choice(choices, rng.integers(1, most + 1)).tolist()
        own = [work for work in works if work.author == hosts[number % len(hosts)]]
        guests = own if kind == "own" else [work for work in works if work not in own]
        yield Case(*draw_splice(own, words, sizes, rng, guests).markup())


def joined(works: Sequence[Work], sizes: tuple[int, int], own: bool, rng: np.random.Generator) -> Iterator[Case]:
    """Parts of two works of one genre: by two authors, or by the first one's `own`."""
    works = [work for work in works if work.offsets[-1] >= max(sizes)]

    def partners(one: Work) -> list[Work]:
        return [w for w in works if w is not one and w.genre == one.genre and (w.author == one.author) == own]

    firsts = [work for work in works if partners(work)]
    for _text in range(JOINS[sizes]):
        first = choose_work(firsts, 0, rng)
        yield Case(*draw_join([(first, sizes[0]), (choose_work(partners(first), 0, rng), sizes[1])], rng).markup())


def news(data: Path, rng: np.random.Generator) -> dict[str, list[Case]]:
    """The longest Portuguese articles: whole, and with 150 to 250 words of another. Their authors are unknown."""
    texts = [path.read_text("utf-8-sig") for path in sorted((data / "pt" / "porsimples" / "original").glob("*.txt"))]
    works = tagged_works([(str(number), " ".join(text.split())) for number, text in enumerate(texts)], "pt")
    hosts = [work for work in works if work.offsets[-1] >= NEWS_WORDS]
    splices = [draw_splice([host], host.offsets[-1], [size], rng, works) for host in hosts for size in (150, 250)]
    return {
        "clean": [Case(host.markup, []) for host in hosts],
        "other": [Case(*one.markup()) for one in splices],
        "own": [],
    }


def pan_2011(data: Path) -> list[Case]:
    paths = sorted((data / "en" / "plagiarism" / "pan-pc-11-intrinsic").iterdir())
    documents = read_annotated([UserFile(path.name, path.read_bytes()) for path in paths])
    return tagged([(source.text, foreign) for source, foreign in documents], "en")


def pan_2016(data: Path) -> list[Case]:
    """The first author listed is the main one."""
    texts = []
    for path in sorted((data / "en" / "plagiarism" / "pan16-task-a").glob("*.truth")):
        _main, *others = json.loads(path.read_text(encoding="utf-8-sig"))["authors"]
        foreign = merged([(span["from"], span["to"] + 1) for author in others for span in author])
        texts.append((path.with_suffix(".txt").read_bytes().decode("utf-8-sig"), foreign))
    return tagged(texts, "en")


def translators(
    data: Path, works: Sequence[str] = ("around-the-world-in-80-days", "twenty-thousand-leagues")
) -> list[Case]:
    """Another hand on the very same subject: five chapters, the middle one by the same translator or by the other."""
    texts: list[tuple[str, list[Range]]] = []
    for work in works:
        folders = sorted((data / "en" / "translations" / work).iterdir())[:2]
        names = sorted(set.intersection(*({path.name for path in folder.iterdir()} for folder in folders)))
        books = [[" ".join((folder / name).read_text("utf-8").split()) + " " for name in names] for folder in folders]
        for first in range(0, len(names) - 4, 2):
            host, guest = books[:: 1 if first % 4 else -1]
            before, after = "".join(host[first : first + 2]), "".join(host[first + 3 : first + 5])
            span = len(before), len(before) + len(guest[first + 2])
            texts += [(before + host[first + 2] + after, []), (before + guest[first + 2] + after, [span])]
    return tagged(texts, "en")


def federalist(data: Path) -> list[Work]:
    """Essays of one genre, on one subject, by Hamilton and Madison."""
    folder = data / "en" / "federalist"
    rows = [line.split("\t") for line in (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()]
    papers = [(row[2], (folder / row[1]).read_text("utf-8")) for row in rows if row[2] in ("hamilton", "madison")]
    return tagged_works(papers, "en")


def old_spelling(data: Path) -> list[Work]:
    paths = sorted((data / "ru" / "old-spelling" / "prose").glob("*/*.txt"))
    return tagged_works([(path.parent.name, path.read_text(encoding="utf-8-sig")) for path in paths], "ru")


def machado(folder: Path, files: dict[str, list[str]] = MACHADO) -> list[Work]:
    """From NLTK's corpus of that name."""
    texts = [(author, (folder / name).read_text("cp1252", "replace")) for author in files for name in files[author]]
    return tagged_works([(author, " ".join(text.split()[MARGIN:-MARGIN])) for author, text in texts], "pt")
