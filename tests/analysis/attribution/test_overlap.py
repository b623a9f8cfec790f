import numpy as np
import pytest

from analysis.attribution.overlap import OverlapCheck
from analysis.messages import InputError
from analysis.text.style_tokens import style_token
from tests.analysis.attribution.texts import candidates, document, draw


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (["—", "–", "--", "-", "―"], "—"),
        (["…", "...", "...."], "…"),
        (["«", "»", "„", "“", '"', "*", "["], ""),
        (["Ещё", "еще", "ЕЩЕ"], "еще"),
        (["Don’t", "don't"], "don't"),
        (["1861", "3-го"], "0"),
    ],
)
def test_editions_print_one_token_in_many_ways(tokens, expected):
    assert {style_token(token) for token in tokens} == {expected}


def test_an_excerpt_of_a_reference_is_not_judged():
    refusal = OverlapCheck(candidates()).check(document(draw(1, 2, 3000)[700:1500])).refusal
    assert "“B2” (B)" in str(refusal.answer)
    assert (refusal.summary["verdict"], refusal.summary["reason"]) == (None, "among the references")


def test_a_passage_borrowed_from_a_reference_is_not_counted():
    own = draw(0, 99, 600)
    checked = OverlapCheck(candidates()).check(document(np.r_[own[:300], draw(1, 2, 3000)[50:150], own[300:]]))
    assert np.array_equal(checked.markup.counted, np.r_[0:300, 400:700])
    assert [str(note) for note in checked.notes] == [
        "100 words were not counted, since the same passages stand in the references: B2."
    ]


def test_the_shorter_of_two_copies_is_left_out():
    groups = candidates()
    groups["A"].insert(0, document(draw(0, 1, 3000)[:2000], "extract"))
    overlap = OverlapCheck(groups)
    assert [work.title for work in overlap.groups["A"]] == ["A0", "A1", "A2", "A3"]
    assert "“extract” was left out: it largely repeats “A1”" in str(overlap.notes[0])


def test_one_work_under_two_authors_is_refused():
    groups = candidates()
    groups["B"].append(groups["A"][0])
    with pytest.raises(InputError, match="largely the same text"):
        OverlapCheck(groups)


def test_an_author_with_a_few_words_is_refused():
    with pytest.raises(InputError, match="“C” are too short"):
        OverlapCheck(candidates() | {"C": [document(draw(2, 0, 5))]})
