"""The features that speak for each author in a passage, and the ways from them to the concordance."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np

from analysis.attribution.style.features import FAMILIES, Slot, slots_of
from analysis.attribution.style.judge import Judge, Judgement
from analysis.attribution.style.references import BLOCK
from analysis.figures.palette import series_colour
from analysis.messages import InputError, Label, Message, _
from analysis.method import Study
from analysis.result import Cell, Column, Link, Result, Table
from analysis.text.markup import Markup
from analysis.text.queries import escape
from analysis.text.style_tokens import NUMBER
from analysis.text.tagset import CODE_NAMES, Upos

FEATURES_OF_AUTHOR = 8
CLEAR_RATIO = 1.2
_QUERIES = {"—": "[-–—―]+", "…": r"…|\.\.+", NUMBER: r".*\d.*"}


class Clue(NamedTuple):
    author: int
    slots: list[Slot]
    weight: float
    """Its part in the author's lead over the rival, in the units of the scores."""
    rates: list[float]
    """Per 10,000 words of the references, for each of the authors compared."""
    places: list[tuple[int, int]]
    """The first and the stop token of each occurrence."""


class Evidence(NamedTuple):
    """For the words `first` to `stop`."""

    first: int
    stop: int
    authors: list[int]
    clues: list[Clue]


class Witness:
    """Gathers the evidence in any sentences of one text."""

    def __init__(self, judge: Judge, judgement: Judgement) -> None:
        self._judge, self._judgement, self._borders = judge, judgement, judgement.borders
        self._order = np.argsort(judgement.hits.places, kind="stable")
        self._sentences = judgement.reading.sentence[judgement.hits.places[self._order]]

    def evidence(self, first: int, stop: int, author: int, most: int = FEATURES_OF_AUTHOR) -> Evidence:
        """Compare the author with the strongest rival in these sentences."""
        judgement, references = self._judgement, self._judge.references
        rival = next(int(n) for n in np.argsort(-judgement.scores[first:stop].sum(axis=0)) if n != author)
        inside = self._order[slice(*np.searchsorted(self._sentences, [first, stop]))]
        places, values = judgement.hits.places[inside], judgement.hits.values[inside]
        columns, column = np.unique(judgement.hits.columns[inside], return_inverse=True)
        weights, rates = self._judge.weights[columns], references.rates[:, columns][[author, rival]]
        words = judgement.reading.sizes[first:stop].sum()
        # Only what the passage has more of than its rival would write, and only what the concordance bears out:
        # a weight may also just cancel another feature's.
        surplus = np.maximum(1 - rates.min(axis=0) * words / 10_000 / np.bincount(column), 0)
        lead = np.bincount(column, values) * surplus * (weights[:, author] - weights[:, rival]) * BLOCK / words
        lead[np.where(lead > 0, rates[0] < CLEAR_RATIO * rates[1], rates[1] < CLEAR_RATIO * rates[0])] = 0
        lead[rates.max(axis=0) == 0] = 0
        clues = []
        for number, favour in ((author, lead), (rival, -lead)):
            found: dict[tuple[tuple[int, int], ...], Clue] = {}
            for best in np.argsort(-favour, kind="stable")[: min(3 * most, np.count_nonzero(favour > 0))].tolist():
                family, key = references.vocabulary.feature(int(columns[best]))
                starts, tokens = places[column == best], judgement.reading.tokens
                ends = tokens[starts + len(FAMILIES[family]) - 1] + 1
                where = list(zip(tokens[starts].tolist(), ends.tolist(), strict=True))
                slots = slots_of(family, key, references.lexicon)
                found.setdefault(tuple(where), Clue(number, slots, float(favour[best]), rates[:, best].tolist(), where))
            clues += list(found.values())[:most]
        return Evidence(int(self._borders[first]), int(self._borders[stop]), [author, rival], clues)


def clue_table(evidence: Evidence, authors: Sequence[str], keys: Sequence[str], title: Message) -> Table:
    """`keys` holds each author's reference texts, as a concordance link takes them."""
    rows: list[list[Cell]] = []
    for clue in evidence.clues:
        cql = concordance_query(clue.slots)
        rates = [
            Link(_("{rate:.1f}", rate=rate), "concordance", {"cql": cql, "texts": keys[author]})
            for author, rate in zip(evidence.authors, clue.rates, strict=True)
        ]
        both = ",".join(keys[author] for author in evidence.authors)
        name = Link(pattern_name(clue.slots), "concordance", {"cql": cql, "texts": both})
        rows.append([name, authors[clue.author], len(clue.places), clue.weight, *rates])
    columns = [Column(_("Feature")), Column(_("Speaks for")), Column(_("Times here")), Column(_("Weight"), ".3f")]
    return Table(
        title,
        columns + [Column(authors[author]) for author in evidence.authors],
        rows,
        _(
            "The last two columns are occurrences per 10,000 words of the references. These are only the strongest "
            "features: the verdict rests on all of them together."
        ),
    )


def pattern_name(slots: Sequence[Slot]) -> Label:
    first = _slot_name(slots[0])
    return first if len(slots) == 1 else _("{first} + {rest}", first=first, rest=pattern_name(slots[1:]))


def _slot_name(slot: Slot) -> Label:
    if slot.kind == "any":
        return _("anything")
    if slot.kind == "tag":
        return _("proper name") if slot.upos == Upos.PROPN else CODE_NAMES[slot.code]
    if slot.kind == "letters":
        return f"-{slot.spelling}-".replace("- ", "").replace(" -", "")
    if slot.spelling == NUMBER:
        return _("a number")
    if slot.kind == "word" and slot.spelling[:1].isalpha():
        return _("the form “{word}”", word=slot.spelling)
    return _("“{word}”", word=slot.spelling)


def concordance_query(slots: Sequence[Slot]) -> str:
    positions = " ".join(map(_position, slots))
    if len(slots) == 1:
        return positions
    # Patterns run over the ends of sentences, and a mark between two words parts them. Naming a mark says so.
    return f'{positions[:-1]} | upos="PUNCT" & upos!="PUNCT"] within text'


def _position(slot: Slot) -> str:
    if slot.kind == "any":
        return "[]"
    if slot.kind == "tag":
        return f'[upos="{Upos(slot.upos).name}"' + (f' & pos="{slot.code}"]' if slot.code >= 0 else "]")
    value = escape(slot.spelling.strip())
    if slot.kind == "letters":
        before, after = ("" if end == " " else ".*" for end in (slot.spelling[0], slot.spelling[-1]))
        return f'[word="{before}{value}{after}" & upos!="PROPN"]'
    attribute = slot.kind if slot.spelling[:1].isalpha() else "word"
    return f'[{attribute}="{_QUERIES.get(slot.spelling, value)}"]'


def explain_passage(study: Study, result: Result, query: Mapping[str, str]) -> Result:
    stored, number = result.data.get("passages", []), query.get("passage", "")
    if not re.fullmatch(r"[0-9]{1,9}", number) or int(number) >= len(stored):
        raise InputError(_("There is no such passage."))
    assert result.colouring
    evidence, authors = msgspec.convert(stored[int(number)], Evidence), result.data["authors"]
    first, second = (authors[author] for author in evidence.authors)
    sides = [{"author": authors[author], "colour": series_colour(author)} for author in evidence.authors]
    markup = study.document(result.colouring.text).markup
    return Result(
        answer=_("What speaks for {first} in this passage, and what for {second}.", first=first, second=second),
        tables={"clues": clue_table(evidence, authors, result.data["keys"], _("Features of the passage"))},
        data={"sides": sides, "language": markup.language, "pieces": _highlighted(markup, evidence)},
    )


def _highlighted(markup: Markup, evidence: Evidence) -> list[dict[str, Any]]:
    """The passage in pieces, each with the rows of the clues that cover it. The weightiest gives the colour."""
    covering: dict[int, list[int]] = {}
    for row in sorted(range(len(evidence.clues)), key=lambda row: -evidence.clues[row].weight):
        for first, stop in evidence.clues[row].places:
            for token in range(first, stop):
                covering.setdefault(token, []).append(row)
    pieces: list[dict[str, Any]] = []
    at, end = markup.characters(evidence.first, evidence.stop)
    for token, rows in sorted(covering.items()):
        if markup.start[token] >= at:
            colour = series_colour(evidence.clues[rows[0]].author)
            pieces.append({"text": markup.text[at : markup.start[token]]})
            pieces.append({"text": markup.source(token), "colour": colour, "rows": rows})
            at = int(markup.end[token])
    return [*pieces, {"text": markup.text[at:end]}]
