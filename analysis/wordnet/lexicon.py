"""A wordnet held as arrays, and the packed form in which it is stored."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analysis.array_files import Header, pack_arrays, unpack_arrays
from analysis.text.spelling import fold
from analysis.text.tagset import Upos

FORMAT_VERSION = 1
PACKED_SUFFIX = ".wordnet"
ANY_CLASS = "?"
WORD_CLASSES: dict[int, str] = {
    Upos.NOUN: "n",
    Upos.PROPN: "n",
    Upos.VERB: "v",
    Upos.AUX: "v",
    Upos.ADJ: "a",
    Upos.ADV: "r",
}
_ARRAYS = ("sense_borders", "sense_synsets", "hypernym_borders", "hypernym_synsets")


class _Header(Header):
    name: str
    language: str
    lemmas: list[str]
    labels: list[str]
    classes: str


@dataclass(frozen=True, eq=False)
class Wordnet:
    """Synsets are numbered from 0. A lemma's senses keep the source's order, which is usually by frequency."""

    name: str
    language: str
    """Empty if the source does not say."""
    lemmas: list[str]
    labels: list[str]
    """A word for each synset."""
    classes: str
    """A letter for each synset: `n`, `v`, `a`, `r`, or `ANY_CLASS` if the source has no parts of speech."""
    sense_borders: NDArray[np.int32]
    sense_synsets: NDArray[np.int32]
    hypernym_borders: NDArray[np.int32]
    hypernym_synsets: NDArray[np.int32]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    def senses(self, lemma: str, upos: int | None = None) -> list[int]:
        """The synsets of a lemma in any spelling and letter case; of one part of speech if `upos` is given."""
        number = self._numbers.get(fold(lemma))
        if number is None:
            return []
        synsets = self.sense_synsets[self.sense_borders[number] : self.sense_borders[number + 1]].tolist()
        if upos is None:
            return synsets
        wanted = (WORD_CLASSES.get(upos), ANY_CLASS)
        return [synset for synset in synsets if self.classes[synset] in wanted]

    def hypernyms(self, synset: int) -> list[int]:
        """The synsets one step more general."""
        return self.hypernym_synsets[self.hypernym_borders[synset] : self.hypernym_borders[synset + 1]].tolist()

    def to_bytes(self) -> bytes:
        header = _Header(self.name, self.language, self.lemmas, self.labels, self.classes, version=FORMAT_VERSION)
        return pack_arrays(header, {name: getattr(self, name) for name in _ARRAYS})

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """It may come from a user, so a faulty one raises `ValueError`. Check its `unpacked_size` first."""
        header, arrays = unpack_arrays(content, _Header, FORMAT_VERSION)
        links = [arrays[name].astype(np.int32).ravel() for name in _ARRAYS]
        count = len(header.labels)
        sizes_agree = (len(links[0]), len(links[2]), len(header.classes)) == (len(header.lemmas) + 1, count + 1, count)
        if not sizes_agree or any(((synsets < 0) | (synsets >= count)).any() for synsets in links[1::2]):
            raise ValueError("the arrays do not fit together")
        return cls(header.name, header.language, header.lemmas, header.labels, header.classes, *links)


@dataclass
class Draft:
    """What a reader collects. Synsets go by the source's own identifiers."""

    name: str
    language: str = ""
    senses: list[tuple[str, Hashable]] = field(default_factory=list)
    """Lemma and synset."""
    hypernyms: list[tuple[Hashable, Hashable]] = field(default_factory=list)
    """A synset and a more general one."""
    labels: dict[Hashable, str] = field(default_factory=dict)
    """Where there is none, the synset's first lemma serves."""
    classes: dict[Hashable, str] = field(default_factory=dict)

    def finish(self) -> Wordnet:
        synsets: dict[Hashable, int] = {}
        lemmas: dict[str, int] = {}
        labels = dict(self.labels)
        senses = []
        for lemma, synset in self.senses:
            labels.setdefault(synset, lemma)
            senses.append((lemmas.setdefault(fold(lemma), len(lemmas)), synsets.setdefault(synset, len(synsets))))
        # A hypernym may have no word in this language: it still joins its hyponyms, and borrows a label from one.
        links = []
        for synset, hypernym in self.hypernyms:
            if synset in synsets and synset != hypernym:
                labels.setdefault(hypernym, labels[synset])
                links.append((synsets[synset], synsets.setdefault(hypernym, len(synsets))))
        return Wordnet(
            self.name,
            self.language,
            list(lemmas),
            [labels[synset] for synset in synsets],
            "".join(_word_class(self.classes.get(synset, "")) for synset in synsets),
            *_grouped(senses, len(lemmas)),
            *_grouped(links, len(synsets)),
        )


def _word_class(name: str) -> str:
    """`s` is Princeton's satellite adjective; RuWordNet writes `N`, `V` and `Adj`."""
    return name[:1].lower().replace("s", "a") or ANY_CLASS


def _grouped(pairs: Iterable[tuple[int, int]], size: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The distinct pairs' second members, grouped by the first and otherwise in order, and the groups' borders."""
    keys, values = np.array(list(dict.fromkeys(pairs)), np.int32).reshape(-1, 2).T
    order = np.argsort(keys, kind="stable")
    return np.searchsorted(keys[order], np.arange(size + 1)).astype(np.int32), values[order]
