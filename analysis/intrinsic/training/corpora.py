"""The public corpora as works of known authors."""

import csv
import gzip
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from analysis.intrinsic.training.splices import Work
from analysis.tagging import tag_sources
from analysis.text.readers.conllu import parse
from analysis.text.source import Source

MARGIN = 300
"""Words dropped at each end of a whole work: titles, epigraphs, an editor's notes."""
SHORTEST_WORK, LONGEST_WORK = 1500, 110_000
ENGLISH_BOOKS = {
    "darwin": "charles_darwin",
    "dickens": "charles_dickens",
    "doyle": "sir_arthur_conan_doyle",
    "hardy": "thomas_hardy",
    "stoker": "bram_stoker",
    "wodehouse": "wodehouse",
    "woolf": "virginia_woolf",
}
"""The prose writers of `en/authors` by their names in `en/population`, whose excerpts their whole books replace."""
NOVELISTS = {
    *("chekhov", "dostoevsky", "gogol", "grigorovich", "herzen", "leontiev", "leskov", "pisemsky", "pushkin"),
    *("saltykov_shchedrin", "tolstoy", "turgenev", "khvoshchinska"),
    *(ENGLISH_BOOKS[folder] for folder in ("dickens", "doyle", "hardy", "stoker", "woolf")),
}
"""Kept for measuring, as is every `HELD_OUT_STEP`th of the other authors. No weight or threshold has seen them."""
HELD_OUT_STEP = 5


class Entry(NamedTuple):
    author: str
    genre: str
    path: Path


def catalogue(data: Path, language: str, held_out: bool) -> list[Entry]:
    """Public-domain prose: the works to train on, or those by the authors who are kept for measuring."""
    folder = data / language / "population"
    lines = (folder / "index.tsv").read_text(encoding="utf-8").splitlines()
    rows = [row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if row["genre"] != "other"]
    entries = [Entry(row["author"], row["genre"], (folder / row["file"]).resolve()) for row in rows]
    if language == "en":
        entries = [entry for entry in entries if entry.author not in ENGLISH_BOOKS.values()]
        for name, author in ENGLISH_BOOKS.items():
            genre = "nonfiction" if name == "darwin" else "fiction"
            entries += [Entry(author, genre, path) for path in sorted((data / "en" / "authors" / name).glob("*.txt"))]
    kept = NOVELISTS | set(sorted({entry.author for entry in entries} - NOVELISTS)[2::HELD_OUT_STEP])
    return [entry for entry in entries if (entry.author in kept) == held_out]


def population(data: Path, language: str, held_out: bool = False) -> list[Work]:
    texts, genres = [], []
    for number, (author, genre, path) in enumerate(catalogue(data, language, held_out)):
        words = re.findall(r"\S+\s*", path.read_text(encoding="utf-8-sig"))
        words = words[MARGIN:-MARGIN] if path.parents[1].name == "authors" else words
        start = max(len(words) - LONGEST_WORK, 0) // 2
        text = "".join(words[start : start + LONGEST_WORK])
        if len(words) > SHORTEST_WORK:
            # Users' texts come with their paragraphs and without.
            texts.append((author, " ".join(text.split()) if number % 2 else text))
            genres.append(genre)
    return [replace(work, genre=genre) for work, genre in zip(tagged_works(texts, language), genres, strict=True)]


def newspaper_extracts(treebanks: Path) -> list[Work]:
    """The extracts of UD Portuguese Bosque. Nobody knows who wrote them, so each counts as an author."""
    extracts: dict[str, list[str]] = {}
    for path in sorted(treebanks.glob("*.conllu.gz")):
        for row in parse(path.name, gzip.decompress(path.read_bytes()).decode()):
            # The sentence as printed: its rows have "de as" for "das", which no user's text has.
            if sentence := row.comments.get("text"):
                extracts.setdefault(row.comments["sent_id"].partition("-")[0], []).append(sentence)
    return tagged_works([(name, "\n".join(sentences)) for name, sentences in extracts.items()], "pt")


def tagged_works(texts: Iterable[tuple[str, str]], language: str) -> list[Work]:
    authors, contents = zip(*texts, strict=True)
    markups = tag_sources([Source(text) for text in contents], language)
    return [Work(author, markup) for author, markup in zip(authors, markups, strict=True)]
