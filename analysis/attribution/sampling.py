"""Which words of the references are used, and how they are divided for holding out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.text.markup import Indices, Markup
from analysis.validation import Floats, assign_folds

STRETCH = 5000
SHORTEST_PART = 1000
PARTS_OF_ONLY_WORK = 4
FOLDS = 8
LONGEST_TRIAL = 5000
CASES_IN_WORK, WORDS_IN_CASE = 8, 500


def fair_shares(sizes: Sequence[int], budget: int) -> Indices:
    """Cut the largest sizes down to one level, so that they add up to the budget at most.

    >>> fair_shares([10, 50, 90], 100).tolist()
    [10, 45, 45]
    """
    ordered = np.sort(sizes)
    level = np.max((budget - (np.cumsum(ordered) - ordered)) // np.arange(len(ordered), 0, -1))
    return np.minimum(sizes, level)


def spread_sample(markup: Markup, words: int) -> NDArray[np.bool_]:
    """Choose the tokens of so many counted words, in long stretches spread evenly over the work."""
    length = len(markup.counted)
    place = np.maximum(np.searchsorted(markup.counted_tokens, np.arange(len(markup)), "right") - 1, 0)
    stretches = max(words // STRETCH, 1)
    return place * stretches % length < words


def parts_of_author(sizes: Sequence[Indices]) -> tuple[Indices, bool]:
    """Given each work's sentence sizes: the part of each sentence, and whether the parts are whole works.

    A part is a work, or several short ones together. An author's only sizeable work is cut into quarters.
    """
    lengths = [int(work.sum()) for work in sizes]
    least = min(SHORTEST_PART, sum(lengths) // PARTS_OF_ONLY_WORK)
    part_of_work, part, gathered = np.zeros(len(sizes), np.intp), 0, 0
    for work in np.argsort(lengths, kind="stable"):
        part_of_work[work], gathered = part, gathered + lengths[work]
        if gathered >= least:
            part, gathered = part + 1, 0
    if part > 1:
        return np.repeat(np.minimum(part_of_work, part - 1), [len(work) for work in sizes]), True
    return even_pieces(np.concatenate(sizes), PARTS_OF_ONLY_WORK), False


def scores_between(scores: Floats, sizes: Indices, first: Indices | Floats, stop: Indices | Floats) -> Floats:
    """The sums of the sentences' scores, a row for each range of words. A sentence that is cut gives its share."""
    words, sums = np.append(0, np.cumsum(sizes)), np.cumsum(np.pad(scores, ((1, 0), (0, 0))), axis=0)
    return np.column_stack([np.interp(stop, words, each) - np.interp(first, words, each) for each in sums.T])


def even_pieces(sizes: Indices, count: int) -> Indices:
    """The piece of each sentence, when a text is cut into about so many equal pieces at sentence borders."""
    middles = np.cumsum(sizes) - sizes / 2
    return np.unique((middles * max(count, 1) // sizes.sum()), return_inverse=True)[1]


def folds_of_parts(author: Indices, words: Indices, folds: int = FOLDS) -> Indices:
    """Deal each author's parts out to the folds, the largest first, so that every fold leaves most of each author."""
    return assign_folds(author, folds, np.lexsort((-words, author)))


def longest_trial(author: Indices, words: Indices) -> int:
    """The greatest length that half of every author's parts reach, and two at least."""
    by_author = (np.sort(words[author == number])[::-1] for number in range(author.max() + 1))
    return min(LONGEST_TRIAL, *(int(own[max((len(own) - 1) // 2, 1)]) for own in by_author))


def independent_cases(words: Indices) -> float:
    """Excerpts of one work err together, so a work counts for a few at most."""
    return float(np.minimum(words // WORDS_IN_CASE, CASES_IN_WORK).sum())
