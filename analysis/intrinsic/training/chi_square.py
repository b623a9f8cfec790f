"""Fit `chi_square.TAIL_FREEDOM`: `python -m analysis.intrinsic.training.chi_square DIR`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analysis.intrinsic.chi_square import ChiSquareParameters, compare_fragments
from analysis.intrinsic.training.corpora import population
from analysis.intrinsic.training.splices import Work, draw_splice

TEXTS = {2000: 300, 5000: 400, 11_000: 400, 25_000: 60}
"""In each language, by length."""
LOOSEST = 30


def fit_tail_freedom(corpora: Sequence[Sequence[Work]], seed: int = 0) -> int:
    """The lightest tail with which the default test holds its level on texts by one hand, at each length."""
    rng, settings, freedom = np.random.default_rng(seed), ChiSquareParameters(), LOOSEST
    for words, count in TEXTS.items():
        texts = [draw_splice(works, words, [], rng).markup()[0] for works in corpora for _text in range(count)]
        while freedom > 1:
            least = np.array([compare_fragments(text, settings, freedom).corrected.min() for text in texts])
            if np.mean(least < settings.significance) <= settings.significance:
                break
            freedom -= 1
    return freedom


if __name__ == "__main__":
    print(fit_tail_freedom([population(Path(sys.argv[1]), language) for language in ("ru", "en")]))
