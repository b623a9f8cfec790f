import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analysis.intrinsic.detector.token_features import TokenFeatures
from tests.support import markup_of


def test_quotations_are_left_out():
    tokens = TokenFeatures.of(markup_of("Он/3 спит/4 . >Чужие >слова >. Она/3 ждет/4 >гостя его/3 ."))
    assert tokens.offsets.tolist() == [0, 2, 5]


def test_an_editions_typography_changes_nothing():
    one, other = (
        TokenFeatures.of(markup_of(text)) for text in ("— Всё/3 « так/7 » … ну/9 .", '-- Все/3 " так/7 " ... ну/9 .')
    )
    assert np.array_equal(one.markers, other.markers)
    assert np.array_equal(one.cues, other.cues)


def test_a_text_without_full_stops_is_cut_up():
    assert TokenFeatures.of(markup_of("слово " * 250)).offsets.tolist() == [0, 100, 200, 250]


@given(st.lists(st.sampled_from(["он/3", "спит/4", ".", "—", ">цитата", "¶"]), min_size=1, max_size=30))
def test_sentences_hold_every_counted_word_and_can_be_cut_and_joined(items):
    markup = markup_of(" ".join([*items, "конец"]))
    tokens = TokenFeatures.of(markup)
    assert (np.diff(tokens.offsets) > 0).all()
    assert tokens.offsets[-1] == len(markup.counted)
    sentences = len(tokens.edges) - 1
    joined = TokenFeatures.join([tokens.cut(0, sentences // 2), tokens.cut(sentences // 2, sentences)])
    assert np.array_equal(joined.edges, tokens.edges)
    assert np.array_equal(joined.terms, tokens.terms)
