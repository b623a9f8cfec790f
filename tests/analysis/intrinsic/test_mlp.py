import numpy as np
import pytest

from analysis.intrinsic.mlp import MLP, fit_mlp

SMALL = MLP([np.array([[1.0, -1.0], [2.0, 0.0]]), np.array([[1.0], [3.0]])], [np.array([0.0, 1.0]), np.array([0.5])])


def test_a_score_by_hand_survives_saving():
    rows = np.array([[2.0, 1.0], [-1.0, 0.0]])
    assert MLP.from_arrays(SMALL.arrays("net"), "net")(rows).tolist() == [4.5, 6.5]


def test_standardising_is_folded_into_the_first_layer():
    rows, mean, spread = np.array([[5.0, 1.0], [0.0, 7.0]]), np.array([1.0, 2.0]), np.array([2.0, 4.0])
    assert SMALL.with_standardisation(mean, spread)(rows) == pytest.approx(SMALL((rows - mean) / spread))


def test_it_learns_what_no_line_separates():
    rng = np.random.default_rng(0)
    rows = rng.normal(10, 3, (400, 2)).astype(np.float32)
    labels = (rows[:, 0] > 10) == (rows[:, 1] > 10)
    batches = [(rows, lambda scores: 1 / (1 + np.exp(-scores)) - labels)] * 1000
    network = fit_mlp(batches, len(batches), rows, hidden=24, decay=0, rng=rng)
    assert ((network(rows) > 0) == labels).mean() > 0.9
