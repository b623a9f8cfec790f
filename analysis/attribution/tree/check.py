"""How the trees did on reference works that they had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.attribution.checks import Errors, errors_note
from analysis.attribution.tree.classifier import NOT_HELD_OUT
from analysis.attribution.tree.samples import Samples
from analysis.attribution.votes import UNDECIDED, count_votes
from analysis.messages import Message, _
from analysis.result import Cell, Column, Link, Table
from analysis.text.markup import Indices
from analysis.validation import balanced_accuracy, confusion_matrix


@dataclass(frozen=True)
class Check:
    accuracy: float | None
    """The mean over authors of their share of windows given rightly; None unless every author was checked."""
    errors: Errors | None
    notes: list[Message]
    table: Table


def check_choices(samples: Samples, choices: Indices, authors: Sequence[str], window: int) -> Check:
    rows: list[list[Cell]] = []
    patched = 0
    for number, work in enumerate(samples.works):
        own = samples.work == number
        author, chosen = samples.author[own][0], choices[own]
        if chosen[0] == NOT_HELD_OUT:
            continue
        step = min(samples.step, window)
        winners = count_votes(len(work.markup.counted), samples.start[own], window, step, chosen, len(authors)).winners
        patched += bool(np.any((winners != author) & (winners != UNDECIDED)))
        title = Link(work.title, "text", {"text": work.key})
        rows.append([title, authors[author], len(chosen), int(np.sum(chosen == author))])
    columns = [Column(_("Work")), Column(_("Author")), Column(_("Windows")), Column(_("Given rightly"))]
    table = Table(_("Accuracy with whole works held out"), columns, rows)
    unchecked = [authors[number] for number in np.unique(samples.author[choices == NOT_HELD_OUT])]
    if unchecked:
        note = _(
            "Accuracy could not be measured: that takes at least two works by each author, and there is one by: "
            "{authors}. The trees may have learned a topic rather than a hand.",
            authors=list(unchecked),
        )
        return Check(None, None, [note], table)
    accuracy = balanced_accuracy(confusion_matrix(samples.author, choices, len(authors)))
    errors = Errors.of(choices != samples.author, samples.work)
    notes = [errors_note(errors, window)]
    if patched:
        notes.append(
            _(
                "A patch of another colour is weak evidence: one appeared in {patched} of those {works} works, "
                "although each has a single author.",
                patched=patched,
                works=len(rows),
            )
        )
    return Check(accuracy, errors, notes, table)
