"""The treebanks, and their fixed division into training, development and reporting parts."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from analysis.tagging.analyses import Tag
from analysis.text.readers.conllu import parse
from analysis.text.tagset import Upos

PARTS = ("train", "dev", "test")
LOOSE = "opencorpora"
"""Its conventions are not those of Universal Dependencies, so it only narrows the choice."""
OUTDATED = "ru_taiga-ud-train-2020"
BLOCK = 20
"""Where a treebank does not mark its documents, this many consecutive sentences stand for one."""

_KEPT = ("Case", "Degree", "Gender", "Mood", "Number", "Person", "Tense", "Variant", "VerbForm", "Voice", "Aspect")
_NOW_DETERMINERS = ("сам", "самый", "другой", "иной", "каждый", "любой", "всякий")
_UNSPLIT_RUSSIAN = ("ru_gsd-ud-dev", "ru_poetry-ud-dev", "ru_pud-ud-test", "ru_taiga-ud-dev")


class Word(NamedTuple):
    form: str
    lemma: str
    tag: Tag


class Labelled(NamedTuple):
    treebank: str
    words: list[Word]


class Sentence(NamedTuple):
    treebank: str
    conllu: str

    def words(self, contracted: bool = False) -> list[Word]:
        """With `contracted`, Portuguese `das` stays whole and takes the lemma and tag of `de`."""
        words, last = [], 0
        for row in parse(self.treebank, self.conllu):
            if row.number <= last:
                continue
            form = row.form
            if contracted and row.multiword:
                form, last = row.multiword[0], row.number + row.multiword[1] - 1
            feats = "|".join(each for each in row.feats.split("|") if each.partition("=")[0] in _KEPT)
            upos, lemma = row.upos or Upos.X, (row.lemma or row.form).lower().replace("ё", "е")
            if self.treebank == OUTDATED and upos == Upos.ADJ and lemma in _NOW_DETERMINERS:
                upos = Upos.DET
            words.append(Word(form, lemma, Tag(upos, feats)))
        return words


def read(path: Path) -> list[Sentence]:
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    return [Sentence(path.name.partition(".")[0], block.strip("\n")) for block in blocks if block.strip()]


def part_of(data: Path, language: str, part: str) -> list[Sentence]:
    folder = data / language / "treebanks"
    if language != "ru":
        return read(next(folder.glob(f"*-ud-{part}.conllu.gz")))
    sentences = read(folder / f"{OUTDATED}.conllu.gz") if part == "train" else []
    for name in _UNSPLIT_RUSSIAN:
        sentences += [each for each, found in _divided(read(folder / f"{name}.conllu.gz")) if found == part]
    return sentences


def _divided(sentences: list[Sentence]) -> Iterator[tuple[Sentence, str]]:
    """Half for training, a fifth for development and the rest for reporting, by a checksum of the document's name."""
    for place, sentence in enumerate(sentences):
        # A poem's name begins with its author, and a PUD sentence's with its document.
        comments = next(parse(sentence.treebank, sentence.conllu)).comments
        named = re.match(r"xi?x__[^_]+__|[nw]\d{5}", comments.get("sent_id", ""))
        document = named[0] if named else f"{sentence.treebank} {place // BLOCK}"
        tenth = zlib.crc32(document.encode()) % 10
        yield sentence, "train" if tenth < 5 else "dev" if tenth < 7 else "test"
