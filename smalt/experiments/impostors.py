"""Choosing a study's impostors: works of the project's other authors, as like the text in question as cards tell."""

import math
from collections.abc import Sequence
from itertools import chain, zip_longest

from analysis.method import WORKS_PER_IMPOSTOR
from smalt.corpus.models import Standing, Text

MOST_AUTHORS = 20
LEAST_WORDS = 1000
ENOUGH_AUTHORS = 5
"""If the short lane has room for fewer, and the library has more, the study is worth the long one."""


def gather(read: Sequence[Text], rooms: Sequence[int]) -> list[Text]:
    """The first text read is the one in question. `rooms` are the words to spare in each lane, the short one first."""
    authors = _others(read)
    for room in rooms:
        chosen = _within(authors, room)
        if len({text.author for text in chosen}) >= min(ENOUGH_AUTHORS, len(authors)):
            break
    return chosen


def _others(read: Sequence[Text]) -> list[list[Text]]:
    """Each other author's works. The nearest works, and their authors, come first."""
    asked, suspects = read[0], {text.author.casefold() for text in read} | {""}

    def distance(text: Text) -> tuple[bool, float, int]:
        other_genre = bool(asked.genre) and text.genre.casefold() != asked.genre.casefold()
        return other_genre, abs(text.year - asked.year) if text.year and asked.year else math.inf, text.pk

    fit = Text.objects.ready().filter(
        project=asked.project_id, language=asked.language, standing=Standing.REFERENCE, words__gte=LEAST_WORDS
    )
    works: dict[str, list[Text]] = {}
    for text in sorted(fit.only("author", "genre", "year", "words", "revision"), key=distance):
        if text.author.casefold() not in suspects:
            works.setdefault(text.author, []).append(text)
    return list(works.values())


def _within(authors: list[list[Text]], room: int) -> list[Text]:
    """Every author gets one work before any gets a second."""
    chosen: dict[str, list[Text]] = {}
    for text in filter(None, chain.from_iterable(zip_longest(*authors))):
        taken = chosen.get(text.author, [])
        if text.words <= room and (len(taken) < WORKS_PER_IMPOSTOR if taken else len(chosen) < MOST_AUTHORS):
            chosen[text.author] = [*taken, text]
            room -= text.words
    return list(chain.from_iterable(chosen.values()))
