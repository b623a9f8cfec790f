from itertools import combinations, pairwise
from math import lgamma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.intrinsic.detector.kernels import band_contrasts, boundary_pairs, marginals, root_counts, shared_log_odds

spans = st.sets(
    st.tuples(st.integers(0, 5), st.integers(1, 4)).map(lambda pair: (pair[0], sum(pair))), min_size=1, max_size=6
)


@given(spans, st.randoms())
def test_marginals_agree_with_counting_every_set(spans, random):
    spans = sorted(spans)
    scores = {span: random.uniform(-3, 3) for span in spans}
    sets = [chosen for size in range(len(spans) + 1) for chosen in combinations(spans, size)]
    odds = {s: np.exp(sum(map(scores.get, s))) for s in sets if all(a[1] < b[0] for a, b in pairwise(s))}
    expected = [sum(value for s, value in odds.items() if span in s) / sum(odds.values()) for span in spans]
    assert marginals(np.array(spans), np.array(list(scores.values()))) == pytest.approx(expected)


@given(st.permutations(range(9)), st.integers(0, 3))
def test_border_pairs_are_those_with_few_stronger_borders_between(strength, most_stronger):
    expected = [
        [a, b]
        for a, b in combinations(range(9), 2)
        if sum(value > min(strength[a], strength[b]) for value in strength[a + 1 : b]) <= most_stronger
    ]
    assert sorted(boundary_pairs(np.array(strength, float), most_stronger).tolist()) == expected


def test_shared_evidence_by_hand():
    # Sentences: a a b | a c | b b. With α = 1, a term used m and n times gives the binomial coefficient C(m + n, m).
    terms, edges, channel = np.array([0, 0, 1, 0, 2, 1, 1]), np.array([0, 3, 5, 7]), np.array([0, 1, 1])
    rising = np.array([[lgamma(1 + k) for k in range(20)]])
    queries = np.array([[0, 1, 1, 2, 0, 0], [0, 1, 0, 0, 1, 3], [1, 2, 2, 3, 0, 0], [2, 3, 0, 1, 1, 2]])
    evidence = shared_log_odds(queries, edges, terms, channel, np.zeros(3, int), rising, 2)
    assert np.exp(evidence) == pytest.approx(np.array([[3, 1], [3, 3], [1, 1], [1, 3]]))


def test_band_contrasts_by_hand():
    # Two sentences of two words each, with means (3, 0) and (0, 4).
    sums = np.array([[0.0, 0.0], [6.0, 0.0], [6.0, 8.0]])
    distances, cosines = band_contrasts(np.array([[0, 1, 1, 2, 0, 0]]), np.array([0, 2, 4]), sums, np.array([0, 2]))
    assert (distances.item(), cosines.item()) == (12.5, 0)


@given(st.integers(0, 1000), st.sets(st.integers(1, 29)))
def test_the_blocks_of_a_tile_add_up_to_the_roots_of_its_counts(seed, cuts):
    columns = np.random.default_rng(seed).integers(6, size=(30, 3)).astype(np.int16)
    edges = np.array(sorted({0, 20, 30} | cuts))
    rows = root_counts(columns, edges, 20, 5)
    for blocks, tile in ((edges[:-1] < 20, columns[:20]), (edges[:-1] >= 20, columns[20:])):
        assert rows[blocks].sum(axis=0) == pytest.approx(np.bincount(tile.ravel(), minlength=6)[:5] ** 0.5, rel=1e-5)
