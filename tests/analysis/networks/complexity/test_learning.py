import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from analysis.networks.complexity.discriminant import Block, TrainingSet, canonical_variates
from analysis.networks.complexity.ripper import Ripper
from analysis.networks.complexity.validation import accuracy_of, classify
from analysis.networks.complexity.versions import family_folds


def grader(values, levels):
    blocks = {"all": Block(np.arange(values.shape[1]))}
    return TrainingSet(values, levels, np.arange(len(levels)), blocks, 0).fit([{"all": 1}])


def clouds(seed, size, gap, levels=2, width=8):
    level = np.arange(size) % levels
    values = np.random.default_rng(seed).normal(20, 1, (size, width))
    values[:, 0] += gap * level
    return values, level


def test_ripper_finds_two_boxes_among_noise():
    def boxes(seed):
        points = np.random.default_rng(seed).random((400, 6))
        return points, ((points[:, 0] > 0.7) & (points[:, 1] < 0.5) | (points[:, 2] < 0.2)).astype(int)

    (points, labels), (new_points, new_labels) = boxes(0), boxes(1)
    labels[::25] ^= 1
    ripper = Ripper().fit(points, labels)
    assert sorted(sorted(condition.feature for condition in rule) for rule, _ in ripper.rules) == [[], [0, 1], [2]]
    assert (ripper.predict(new_points) == new_labels).mean() > 0.97


def test_ripper_learns_nothing_from_noise_or_constants():
    values, levels = clouds(0, 201, gap=0)
    assert Ripper().fit(values, levels).rules == [([], 0)]
    assert Ripper().fit(np.zeros((9, 2)), levels[:9]).rules == [([], 0)]


def test_every_classifier_separates_three_levels():
    (known, levels), (unknown, truth) = clouds(0, 90, 5, 3, 3), clouds(1, 60, 5, 3, 3)
    for answers in classify(known, levels, unknown, 0).values():
        assert (answers == truth).mean() > 0.9


def test_the_grader_s_probabilities_are_the_true_ones():
    values, _ = clouds(1, 500, gap=1.5)
    stated = grader(*clouds(0, 300, gap=1.5)).probabilities(values)[:, 1]
    assert np.abs(stated - 1 / (1 + np.exp(-1.5 * (values[:, 0] - 20.75)))).mean() < 0.07


def test_the_middle_level_is_not_masked():
    values, levels = clouds(1, 300, gap=4, levels=3)
    assert (grader(*clouds(0, 90, gap=4, levels=3)).probabilities(values).argmax(axis=1) == levels).mean() > 0.9


def test_noise_gives_no_confidence():
    stated = grader(*clouds(0, 60, gap=0, width=200)).probabilities(clouds(1, 100, gap=0, width=200)[0])
    assert stated.max(axis=1).mean() < 0.62


def test_evidence_adds_up_to_the_log_odds():
    values, levels = clouds(0, 100, gap=1)
    model = grader(values, levels)
    first, second = model.probabilities(values[:1])[0] * 102 - 1
    evidence = model.contributions(values[0], 0, 1)
    assert evidence.sum() + model.intercepts[0] - model.intercepts[1] == pytest.approx(np.log(first / second))


def test_the_canonical_plane_is_scikit_learn_s():
    values, levels = clouds(0, 90, gap=2, levels=3)
    theirs = LinearDiscriminantAnalysis().fit_transform(values, levels)
    ours = canonical_variates(values, levels, shrinkage=0)
    assert [abs(np.corrcoef(a, b)[0, 1]) for a, b in zip(ours.T, theirs.T, strict=True)] == pytest.approx([1, 1])


def test_accuracy_has_wilson_s_interval_and_a_binomial_p():
    found = accuracy_of(np.array([0] * 8 + [1] * 10 + [0] * 2), np.repeat([0, 1], 10))
    assert found == pytest.approx((0.8, 0.5840, 0.9193, 0.8, 6196 / 2**20), abs=1e-4)
    assert accuracy_of(np.zeros(100, int), np.repeat([0, 1], [90, 10])).p > 0.5


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 2)), min_size=1, max_size=60), st.integers(2, 10))
def test_a_family_is_never_split_and_no_fold_is_empty(texts, count):
    families, levels = np.array(texts).T
    folds = family_folds(families, levels, count, 0)
    assert len(set(zip(families, folds, strict=True))) == len(set(families))
    assert set(folds) == set(range(min(count, len(set(families)))))
