"""Trial insertions: passages of one author's held-out works are spliced into another's, and looked for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.attribution.style.excerpts import HeldOut, run_lengths
from analysis.attribution.style.passages import SHORTEST_PASSAGE, PassageFinder, Run
from analysis.text.markup import Indices
from analysis.validation import Floats

INSERTION_SIZES = (100, 200, 400, 700, 1000, 1500)
CLEAN_TEXTS = 160
SPLICES = 60
RELIABLY = 0.8
LARGEST_SHARE = 0.45


class Stretch(NamedTuple):
    author: int
    scores: Floats
    sizes: Indices


class Trials:
    """For texts of one length."""

    def __init__(self, held_out: HeldOut, length: int, seed: int) -> None:
        references = held_out.references
        self._held_out, self._seed, self.length = held_out, seed, length
        # Quarters of one work flatter the method: another work will score less, and less evenly.
        unchecked = references.unchecked
        self.finder = PassageFinder(max(held_out.level * (1 - 0.4 * unchecked), held_out.noise), held_out.noise)
        self._clean = list(self._stretches(length))
        self._runs = [self.finder.strongest_run(text.scores, text.sizes, text.author) for text in self._clean]
        guests = len(references.authors) - 1
        self._threshold = (
            5.6 + 0.9 * np.mean([run.strength for run in self._runs]) + 1.3 * np.log(guests) + 3 * unchecked
        )

    def threshold(self, words: int) -> float:
        """How strong a run must be: well above the strongest that clean texts have, and more so in a longer text."""
        return float(self._threshold + 2 * np.log(max(words / self.length, 1)))

    @property
    def false_alarms(self) -> float:
        """The share of the clean texts in which a passage is found. Authors weigh the same."""
        author = np.array([text.author for text in self._clean])
        alarms = [self._passes(run, text.sizes) for run, text in zip(self._runs, self._clean, strict=True)]
        return float(np.mean(np.bincount(author, alarms) / np.bincount(author)))

    @property
    def clean_texts(self) -> int:
        return len(self._clean)

    def found(self) -> dict[int, float]:
        """By size: the share of the insertions of which half or more is found and given to the right author."""
        random = np.random.default_rng(self._seed)
        shares = {}
        for size in (size for size in INSERTION_SIZES if size <= self.length * LARGEST_SHARE):
            hosts, guests = list(self._stretches(self.length - size)), list(self._stretches(size))
            host_authors, guest_authors = (np.array([each.author for each in side]) for side in (hosts, guests))
            hits = 0
            for _trial in range(SPLICES):
                host, guest = random.choice(len(self._held_out.references.authors), 2, replace=False)
                hits += self._is_found(
                    hosts[random.choice(np.flatnonzero(host_authors == host))],
                    guests[random.choice(np.flatnonzero(guest_authors == guest))],
                    random,
                )
            shares[size] = hits / SPLICES
        return shares

    def _is_found(self, host: Stretch, guest: Stretch, random: np.random.Generator) -> bool:
        at = int(random.integers(len(host.sizes) + 1))
        scores, sizes = np.insert(host.scores, at, guest.scores, axis=0), np.insert(host.sizes, at, guest.sizes)
        run = self.finder.strongest_run(scores, sizes, host.author)
        covered = sizes[max(run.first, at) : min(run.stop, at + len(guest.sizes))].sum()
        return bool(self._passes(run, sizes) and run.guest == guest.author and 2 * covered >= guest.sizes.sum())

    def _passes(self, run: Run, sizes: Indices) -> bool:
        return bool(run.strength >= self._threshold and sizes[run.first : run.stop].sum() >= SHORTEST_PASSAGE)

    def _stretches(self, length: int) -> Iterator[Stretch]:
        held_out, references = self._held_out, self._held_out.references
        parts = np.flatnonzero(held_out.words >= length)
        for part in parts.tolist():
            sentences = held_out.sentences[part]
            scores, sizes = held_out.scores[sentences], references.sizes[sentences]
            for first, stop in zip(*run_lengths(sizes, length, -(-CLEAN_TEXTS // len(parts))), strict=True):
                yield Stretch(int(references.author_of_part[part]), scores[first:stop], sizes[first:stop])


def smallest_found(found: dict[int, float]) -> int | None:
    return min((size for size, share in found.items() if share >= RELIABLY), default=None)
