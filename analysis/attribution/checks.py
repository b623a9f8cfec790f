"""How the methods report their trials on held-out works."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from analysis.messages import Message, _
from analysis.result import Column, Table
from analysis.text.markup import Indices
from analysis.validation import Floats, confusion_matrix

CONFIDENCE = 0.95
BOUNDS = _("The bounds hold with 95% confidence. A work counts as one trial, since its excerpts err together.")


def upper_bound(errors: float, trials: int) -> float:
    """The one-sided 95% Clopper-Pearson bound on a rate of error. A fraction of an error counts as a whole one.

    It is the rate at which so few errors have a chance of 5%, found by bisection: SciPy takes too long to import.

    >>> round(upper_bound(0, 10), 3), round(upper_bound(2, 100), 3)
    (0.259, 0.062)
    """
    counts = np.arange(math.ceil(errors - 1e-9) + 1)
    if counts[-1] >= trials:
        return 1.0
    log_choices = np.append(0, np.cumsum(np.log((trials - counts[:-1]) / counts[1:])))
    low, high = 0.0, 1.0
    for _halving in range(40):
        rate = (low + high) / 2
        chance = np.exp(log_choices + counts * math.log(rate) + (trials - counts) * math.log1p(-rate)).sum()
        low, high = (rate, high) if chance > 1 - CONFIDENCE else (low, rate)
    return high


def rounded_up(bound: float) -> float:
    """To a whole percent, so that what is shown is still a bound."""
    return math.ceil(100 * bound) / 100


class Errors(NamedTuple):
    """So many of so many excerpts, from so many works."""

    wrong: int
    excerpts: int
    works: int
    bound: float
    """Excerpts of one work err together, so a work is one trial. Rounded up to a whole per cent."""

    @classmethod
    def of(cls, wrong: NDArray[np.bool_], work: Indices) -> Self:
        """An item for each excerpt."""
        work = np.unique(work, return_inverse=True)[1]
        shares = np.bincount(work, wrong) / np.bincount(work)
        bound = upper_bound(max(shares.sum(), len(shares) * wrong.mean()), len(shares))
        return cls(int(wrong.sum()), len(wrong), len(shares), rounded_up(bound))


def errors_summary(held_out: Errors | None, outsiders: Errors | None) -> dict[str, dict[str, float] | None]:
    return {"held_out_errors": held_out and held_out._asdict(), "outsiders_named": outsiders and outsiders._asdict()}


def errors_note(errors: Errors, length: int) -> Message:
    return _(
        "On excerpts of {length} words from reference works that it had not seen, the method put a wrong author first "
        "in {wrong} of {excerpts}. Works tried: {works}; with so many, the true rate of error may be up to "
        "{bound:.0%} (95% confidence).",
        length=length,
        **errors._asdict(),
    )


def outsiders_note(named: Errors | None) -> Message:
    if named is None:
        return _("How often an outsider's text gets a name could not be tried: that takes three authors or more.")
    return _(
        "With their true author struck off the list, {wrong} of {excerpts} excerpts got another's name. Works tried: "
        "{works}; the true rate for outsiders like these may be up to {bound:.0%} (95% confidence).",
        **named._asdict(),
    )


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
