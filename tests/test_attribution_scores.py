import numpy as np
import pytest

from benchmarks.attribution_cases import Case
from benchmarks.attribution_scores import Tally, cllr, minimum_cllr
from tests.analysis.attribution.texts import document


def test_cllr_is_one_for_silence_and_least_for_true_ratios():
    assert cllr(np.zeros(3), np.zeros(5)) == pytest.approx(1)
    assert cllr(np.log10([3]), np.log10([1 / 3])) == pytest.approx(np.log2(4 / 3))
    random = np.random.default_rng(0)
    same, different = (random.normal(mean, 2, size) / np.log(10) for mean, size in ((2, 5000), (-2, 20_000)))
    assert minimum_cllr(5 * same + 1, 5 * different + 1) == pytest.approx(cllr(same, different), abs=0.01)
    assert minimum_cllr(np.array([2, 3]), np.array([0, 1])) == 0


def test_candidates_and_outsiders_are_counted_apart():
    def answer(verdict, score):
        ranking = [{"author": "A", "log10_lr": score}]
        return {"verdict": verdict, "reason": "", "ranking": ranking, "segments": []}

    texts = [document(np.arange(10), title, title[0]) for title in ("A1", "A1", "X1", "Y1")]
    answers = [answer("A", 3), answer(None, 1), answer("A", 2), answer(None, -2)]
    report = str(Tally().add(Case({"A": []}, texts), answers))
    assert "2 texts from 1 works of 1 authors: first 100.0% (2), right 50.0% (1), wrong 0.0% (0)" in report
    assert "outsiders, 2 texts from 2 works of 2 authors: named 50.0% (1)" in report
    assert "right 50.0% (1) at 2% of outsiders named" in report
