"""What the methods tell a reader about their own errors."""

import re

import numpy as np
import pytest
from scipy.stats import binomtest

from analysis.attribution.checks import Errors, upper_bound
from analysis.attribution.comparison import OTHERS, _side_by_side
from analysis.attribution.style.method import STYLE
from analysis.attribution.tree.classifier import struck_off_choices
from analysis.attribution.tree.samples import sample_references
from analysis.attribution.tree.settings import TreeParameters
from analysis.method import ignore_progress
from tests.analysis.attribution.texts import candidates, document, draw, run, unsigned

NAMES = ("cosine-delta", "imposters", "lambdag", "tree")


@pytest.mark.parametrize(("errors", "trials"), [(0, 1), (1, 1), (0, 6), (3, 7), (40, 2000), (1999, 2000)])
def test_the_bound_is_clopper_pearson(errors, trials):
    assert upper_bound(errors, trials) == pytest.approx(binomtest(errors, trials, 0.5, "less").proportion_ci().high)


def test_more_excerpts_of_the_same_works_prove_no_more():
    work = np.repeat([3, 5, 8, 9], 50)
    assert Errors.of(np.zeros(200, bool), work) == (0, 200, 4, 0.53)
    assert Errors.of(np.arange(200) == 0, work).bound == Errors.of(work == 3, work).bound == 0.76


@pytest.mark.parametrize("name", NAMES)
def test_errors_come_with_their_works_and_beside_the_outsiders(name):
    (result,) = run(name, [unsigned(0, 1500)], candidates(3))
    notes = " ".join(map(str, result.notes))
    for key in ("held_out_errors", "outsiders_named"):
        errors = result.summary[key]
        assert errors["works"] == 12
        assert errors["bound"] > max(errors["wrong"] / errors["excerpts"], 0.2)
        assert f"{errors['wrong']} of {errors['excerpts']}" in notes


def test_a_struck_off_author_passes_for_a_twin():
    groups = candidates(2) | {"twin": [document(draw(0, 50 + work, 3000)) for work in range(4)]}
    groups |= {"other": [document(draw(4, work, 3000)) for work in range(4)]}
    named = run("cosine-delta", [unsigned(1)], groups)[0].summary["outsiders_named"]
    assert named["wrong"] / named["excerpts"] > 0.2


def test_trees_that_lack_an_author_give_the_windows_to_the_others():
    samples = sample_references(candidates(3), settings := TreeParameters())
    choices = struck_off_choices(samples, settings, ignore_progress)
    assert (choices != samples.author).all()


@pytest.mark.parametrize("name", NAMES)
def test_no_percentage_stands_beside_undecided(name):
    groups = {author: [document(draw(0, 10 * n + work, 2500)) for work in range(4)] for n, author in enumerate("ABC")}
    (result,) = run(name, [unsigned(0)], groups)
    assert result.summary["reason"] == "undecided"
    assert "%" not in str(result.answer)
    assert not any("Probab" in str(column.name) for table in result.tables.values() for column in table.columns)


def test_the_comparison_takes_any_answer_of_the_default():
    (main,) = run("cosine-delta", [unsigned(0)], candidates())
    ranking = [
        {"author": "A", "probability": 0.4, "log10_lr": 0.1},
        {"author": "B", "probability": 0.1, "log10_lr": -1},
    ]
    (other,) = run("cosine-delta", [unsigned(0)], candidates())
    main.summary = {"verdict": None, "reason": "mixed", "ranking": ranking, "segments": []}
    result = _side_by_side([(STYLE, main), (OTHERS[0], other)])
    default, delta = result.tables["methods"].plain_rows()[1:]
    assert default[1:] == ["mixed", "A", None, None]
    assert re.fullmatch(r"0 of \d+ \(works: 8\); up to 32%", delta[3])
    assert result.tables["places"].rows == [["A", 1, 1], ["B", 2, 2]]
    assert "someone always comes first" in str(result.answer)
