import numpy as np

from analysis.intrinsic.answer import answer, show_passage
from analysis.intrinsic.passages import Finding, Passage
from analysis.messages import _
from analysis.result import Result
from analysis.text.document import Document
from tests.support import markup_of

TEXT = Document.of(markup_of(">цитата " * 5 + "он/3 спит/4 . " * 500), "text")


def answered(passages, **more):
    finding = Finding(passages, np.array([0, 1000]), np.zeros(1), 0.5, **more)
    return Result.from_json(answer(TEXT, finding, _("Passage"), [], brief=False).to_json())


def test_changes_are_numbered_with_the_passages_but_kept_out_of_the_segments():
    result = answered([Passage(600, 700, 0.9)], changes=[Passage(100, 300, 0.8)])
    assert [[each["first_word"] for each in result.summary[key]] for key in ("segments", "changes")] == [[605], [105]]
    assert [(span.swatch, span.detail["passage"]) for span in result.colouring.spans] == [(1, 1), (0, 2)]
    assert "10.0%" in str(result.answer)
    for number, table in (("1", "changes"), ("2", "passages")):
        assert list(show_passage(None, None, result, {"passage": number}).tables) == [table]


def test_a_change_alone_is_no_other_hand():
    result = answered([], changes=[Passage(100, 300, 0.8)])
    assert (result.summary["verdict"], result.summary["segments"]) == ("nothing stands out", [])
    assert "change of subject or source" in str(result.answer)


def test_a_seam_is_placed_among_all_the_words():
    result = answered([Passage(0, 480, 0.9)], seam=480)
    assert result.summary["seam"]["first_word"] == result.summary["segments"][0]["stop_word"] == 485
    assert "divides at a seam: the first 48%" in str(result.answer)
