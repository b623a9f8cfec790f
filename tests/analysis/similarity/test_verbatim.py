from hypothesis import given
from hypothesis import strategies as st

from analysis.similarity.parts import Part
from analysis.similarity.streams import Encoder
from analysis.similarity.verbatim import verbatim_passages
from analysis.tagging import tag
from analysis.text.document import Document
from tests.analysis.similarity.texts import story, text

QUOTED = [f"q{number}" for number in range(20)]


def shared(a, b, least=12):
    documents = [each if isinstance(each, Document) else text("", each) for each in (a, b)]
    encoder = Encoder(None, quotations=True)
    streams = [encoder.encode(Part(document, 0, len(document.markup.words))) for document in documents]
    return verbatim_passages(*streams, least).tolist()


@given(st.integers(0, 30), st.integers(0, 30), st.integers(5, 20))
def test_a_quotation_is_found_exactly_if_it_is_long_enough(before_a, before_b, length):
    a, b = ["a"] * before_a + QUOTED[:length] + ["a"] * 3, ["b"] * before_b + QUOTED[:length]
    assert shared(a, b) == ([[before_a, before_a + length, before_b, before_b + length]] if length >= 12 else [])


def test_misread_added_and_dropped_words_do_not_end_a_passage():
    copy = [*QUOTED[:3], "misread", *QUOTED[4:10], "added", *QUOTED[10:14], *QUOTED[16:]]
    assert shared(QUOTED, copy) == [[0, 20, 0, 19]]


def test_a_passage_quoted_twice_is_found_twice_from_either_side():
    twice = QUOTED + story(1, 30) + QUOTED
    assert shared(QUOTED, twice) == [[0, 20, 0, 20], [0, 20, 50, 70]]
    assert shared(twice, QUOTED) == [[0, 20, 0, 20], [50, 70, 0, 20]]


def test_a_row_of_numbers_or_one_word_over_and_over_is_no_reuse():
    numbers = [f"{number}/2" for number in range(30)]
    assert shared(numbers, numbers) == shared(["ha"] * 500, ["ha"] * 400) == []


def test_old_and_new_spelling_agree():
    old = "Онъ замѣтилъ: всѣ разсказы новаго сосѣда о далекихъ земляхъ и синія моря были безконечно длинны."
    new = "Все рассказы нового соседа о далёких землях, и синие моря, были бесконечно длинны!"
    assert shared(*(Document.of(tag(each, "ru")) for each in (old, new))) == [[2, 15, 0, 13]]


def test_the_two_apostrophes_agree():
    words = [f"w{number}'s" for number in range(12)]
    assert shared(words, [word.replace("'", "’") for word in words]) == [[0, 12, 0, 12]]
