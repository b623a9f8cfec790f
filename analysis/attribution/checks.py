"""How the methods report their trials on held-out works."""

from collections.abc import Sequence

from analysis.messages import Message, _
from analysis.result import Column, Table
from analysis.text.markup import Indices
from analysis.validation import Floats, confusion_matrix


def confusion_table(authors: Sequence[str], true: Indices, chosen: Indices, weights: Floats, length: int) -> Table:
    matrix = confusion_matrix(true, chosen, len(authors), weights)
    return Table(
        _("Who is taken for whom, in held-out excerpts of {length} words", length=length),
        [Column(_("True author")), *(Column(author, ".0%") for author in authors)],
        [[author, *(row / row.sum()).tolist()] for author, row in zip(authors, matrix, strict=True) if row.any()],
        _("A column is the candidate who came first."),
    )


def unchecked_note(authors: Sequence[str]) -> Message:
    return _(
        "There is only one sizeable work by: {authors}. No whole work of theirs could be held out, so the accuracy "
        "for them is unknown, the probabilities may be too high, and a subject may have been learned instead of "
        "a hand. Add a second work.",
        authors=list(authors),
    )
