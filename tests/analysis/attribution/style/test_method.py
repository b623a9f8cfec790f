import numpy as np
import pytest

from analysis.attribution.overlap import OverlapCheck
from analysis.attribution.style.judge import NOBODY, Judge
from analysis.attribution.style.method import STYLE
from analysis.messages import InputError
from analysis.method import Study, ignore_progress
from analysis.result import Link
from tests.analysis.attribution.texts import candidates, document, draw, run, unsigned


def spliced(*pieces):
    return document(np.concatenate([draw(author, 50 + n, length) for n, (author, length) in enumerate(pieces)]))


def passages(result, text):
    starts = text.markup.start[text.markup.words]
    return [(each["author"], int(np.searchsorted(starts, each["start"]))) for each in result.summary["segments"]]


@pytest.mark.parametrize("count", [2, 5])
def test_outsiders_get_no_name(count):
    results = run("style", [unsigned(author) for author in range(10, 20)], candidates(count))
    assert [result.summary["reason"] for result in results] == ["none of these"] * 10
    assert {segment["author"] for result in results for segment in result.summary["segments"]} == {None}


def test_a_closed_study_never_suspects_an_outsider():
    results = run("style", [unsigned(author) for author in range(10, 14)], candidates(), closed=True)
    assert "none of these" not in {result.summary["reason"] for result in results}


@pytest.mark.parametrize(
    ("pieces", "verdict", "authors"),
    [
        ([(0, 1500), (1, 400), (0, 1500), (2, 300)], "A", ["A", "B", "A", "C"]),
        ([(0, 1500), (1, 1400)], None, ["A", "B"]),
        ([(11, 1500), (2, 500), (11, 1500)], None, [None, "C", None]),
    ],
)
def test_insertions_are_found_at_sentence_borders(pieces, verdict, authors):
    text = spliced(*pieces)
    (result,) = run("style", [text], candidates(3))
    found, starts = zip(*passages(result, text), strict=True)
    assert (result.summary["verdict"], list(found)) == (verdict, authors)
    assert np.allclose(starts[1:], np.cumsum([length for _author, length in pieces])[:-1], atol=70)
    spans = result.colouring.spans
    assert [span.start for span in spans] + [len(text.markup.words)] == [0] + [span.end for span in spans]
    assert all(span.start % 10 == 0 and 0 < span.strength <= 1 for span in spans)


@pytest.mark.parametrize("outsider", [11, 13])
def test_amid_an_outsider_a_passage_must_earn_its_name_alone(outsider):
    judge, text = Judge(OverlapCheck(candidates()), STYLE.parameters(), ignore_progress), unsigned(outsider, 3000)
    # Any leaning now passes the search, as one in a long enough text will.
    judge._trials(3000)._threshold = 0.5
    assert set(judge.judge(text.markup).author) == {NOBODY}


def test_the_author_with_more_text_has_no_head_start():
    groups = {"A": candidates(1, works=8)["A"], "B": candidates(2, works=3, length=500)["B"]}
    judge = Judge(OverlapCheck(groups), STYLE.parameters(), ignore_progress)
    rich, poor = (judge.judge(unsigned(author, 3000).markup).opinion.scores[author] for author in (0, 1))
    assert poor == pytest.approx(rich, rel=0.25)


def test_a_held_out_work_does_not_teach_the_discriminant_that_scores_it():
    groups = candidates()
    groups["A"][0] = document(draw(1, 77, 3000))
    held_out = Judge(OverlapCheck(groups), STYLE.parameters(), ignore_progress).held_out
    for_a = [held_out.scores[sentences, 0].sum() for sentences in held_out.sentences[:4]]
    assert for_a[0] < 0 < min(for_a[1:])


def test_the_study_reports_its_own_trials():
    (result,) = run("style", [unsigned(0, 2500)], candidates(3))
    validation = result.summary["validation"]
    assert validation["held_out"]["length"] == 2500
    assert validation["smallest_insertion"] in (100, 200, 400)
    assert validation["false_alarms"] <= 0.05
    assert [row[0] for row in result.tables["accuracy"].rows] == [100, 250, 500, 1000, 2000, 2500]
    assert [row[1:] for row in result.tables["confusion"].rows] == np.eye(3).tolist()


def test_a_passages_clues_are_in_it_and_commoner_in_their_author():
    text, groups = spliced((0, 1500), (1, 500)), candidates()
    (result,) = run("style", [text], groups)
    study, span = Study([text], groups), result.colouring.spans[-1]
    detail = STYLE.detail(study, STYLE.parameters(), result, {"passage": str(span.detail["passage"])})
    pieces, rows = detail.data["pieces"], detail.tables["clues"].rows
    assert (
        "".join(piece["text"] for piece in pieces)
        == text.markup.text[slice(*text.markup.characters(span.start, span.end))]
    )
    assert {row for piece in pieces for row in piece.get("rows", ())} == set(range(len(rows)))
    assert {row[1] for row in rows} == {"A", "B"}
    for name, author, _count, _weight, in_b, in_a in rows:
        assert isinstance(name, Link)
        assert in_b.query["texts"] == "B0,B1,B2,B3"
        assert (in_b.label.values["rate"] > in_a.label.values["rate"]) == (author == "B")
    for number in ("", "-1", "999", "²"):
        with pytest.raises(InputError, match="no such passage"):
            STYLE.detail(study, STYLE.parameters(), result, {"passage": number})
