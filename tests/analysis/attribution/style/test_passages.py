from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.attribution.style.passages import inside_probability, maximum_subarray

evidence = st.lists(st.floats(-5, 5), min_size=1, max_size=8).map(np.array)


@settings(max_examples=50, derandomize=True)
@given(evidence)
def test_the_maximum_subarray_is_the_best_of_all(values):
    total, _column, first, stop = maximum_subarray(values[:, None])
    every = [values[a:b].sum() for a, b in combinations(range(len(values) + 1), 2)]
    assert np.allclose([total, values[first:stop].sum()], max(0, *every))


@settings(max_examples=50, derandomize=True)
@given(evidence)
def test_a_sentences_probability_sums_the_runs_that_hold_it(values):
    runs = {(a, b): np.exp(values[a:b].sum()) for a, b in combinations(range(len(values) + 1), 2)}
    expected = [sum(odds for (a, b), odds in runs.items() if a <= n < b) for n in range(len(values))]
    assert np.allclose(inside_probability(values), np.array(expected) / sum(runs.values()))
