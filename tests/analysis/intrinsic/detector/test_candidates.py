from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analysis.intrinsic.detector.candidates import MOST_FLAGGED, Candidates

SPANS = np.array([(first, stop) for first, stop in combinations(range(13), 2) if stop - first <= 6])
CANDIDATES = Candidates(np.arange(13) * 250, SPANS)


def flagged(scores):
    return CANDIDATES.flagged(CANDIDATES.curve(CANDIDATES.one_sided(np.float32(scores))))


def test_only_one_side_of_a_seam_is_flagged():
    scores = [{(0, 6): 20, (6, 12): 20, (7, 12): 19}.get(tuple(span), -9) for span in SPANS]
    assert [passage[:2] for passage in flagged(scores)] == [(0, 1500)]


@given(st.integers(0, 1000), st.integers(-10, 20))
def test_most_of_a_text_is_never_foreign(seed, mean):
    passages = flagged(np.random.default_rng(seed).normal(mean, 5, len(SPANS)))
    assert sum(passage.end - passage.start for passage in passages) <= MOST_FLAGGED * 3000
    assert passages == sorted(passages)
