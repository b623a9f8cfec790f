import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.attribution.style.verdict import Evidence, fuse, naming_threshold

BOUNDS = np.log([1 / 50, 400])
log_ratios = st.lists(st.floats(-30, 30), min_size=1, max_size=12).map(np.array)


def evidence(ratios, covered=True, other_genre=False):
    return Evidence(np.log(ratios), BOUNDS, covered, False, other_genre)


def test_a_ratio_of_five_names_one_of_two():
    assert np.exp(naming_threshold(2)) == pytest.approx(5)
    assert [evidence([ratio, 0.001]).author for ratio in (4.9, 5.2)] == [None, 0]
    assert evidence([300, 100]).author is None


def test_references_of_another_genre_rule_nobody_out():
    assert evidence([0.001, 0.001]).reason == "none of these"
    assert evidence([0.001, 0.001], other_genre=np.array([False, True])).reason == "undecided"


@settings(derandomize=True, max_examples=100)
@given(log_ratios, st.booleans())
def test_no_figure_contradicts_the_verdict(values, covered):
    found = evidence(np.exp(values), covered)
    assert found.probabilities.sum() <= 1
    assert np.all((found.log_ratios >= BOUNDS[0]) & (found.log_ratios <= BOUNDS[1]))
    assert found.author is None or (covered and found.log_ratios[found.author] >= naming_threshold(len(values)) - 1e-9)


def test_the_classifier_only_shares_the_ratios_out_and_is_not_heard_across_genres():
    ratios, probabilities = np.log([20.0, 10.0]), np.array([0.01, 0.99])
    fused = fuse(ratios, probabilities, np.zeros(2), [0.5, 1])
    assert fused.argmax() == 1 and np.exp(fused).sum() == pytest.approx(30)
    assert fuse(ratios, probabilities, np.array([1.0, 0.0]), [1, 1]) == pytest.approx(ratios)
