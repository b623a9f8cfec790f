from analysis.messages import _
from analysis.result import Column, Result, Table, to_json


def test_records_go_by_key_or_else_by_position_also_after_storing():
    table = Table(_("Words"), [Column("Word", key="word"), Column("Share", ".0%")], [["fog", 0.5]])
    stored = Result(answer=_("Words"), tables={"words": table}).to_json()
    assert Result.from_json(stored).tables["words"].records == [{"word": "fog", 1: 0.5}]
    assert table.headings == {"word": "Word", 1: "Share"}


def test_a_column_without_a_key_is_stored_as_before():
    assert to_json(Column("Word")) == b'{"name":"Word","format":""}'
