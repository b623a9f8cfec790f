import numpy as np

from analysis.attribution.style.evidence import concordance_query, pattern_name
from analysis.attribution.style.features import FAMILIES, read_style, slots_of
from analysis.tagging import tag
from analysis.text.style_tokens import style_token
from analysis.text.vocabulary import Vocabulary
from tests.support import markup_of


def patterns(markup, family, punctuation=True):
    lexicon, number = Vocabulary(style_token), FAMILIES.index(family)
    found = read_style(markup, lexicon, punctuation).occurrences[number]
    return [slots_of(number, key, lexicon) for key in found.keys.tolist()], found.places.tolist()


def names(*arguments):
    return [str(pattern_name(slots)) for slots in patterns(*arguments)[0]]


def test_a_frame_keeps_only_grammatical_words():
    markup = markup_of("Он/3 « спит/4 » , >чужое/1 ведь/9")
    assert names(markup, ("frame", "frame")) == ["the form “он” + verb", "verb + “,”", "“,” + the form “ведь”"]
    assert names(markup, ("frame", "frame"), False) == ["the form “он” + verb", "verb + the form “ведь”"]


def test_letters_stay_within_a_word():
    markup = markup_of("и/11 , да/9 нету/8")
    assert names(markup, ("letters",)) == ["да", "нет-", "-нету-", "-ету"]
    assert patterns(markup, ("letters",))[1] == [2, 3, 3, 3]


def test_names_leave_no_trace():
    lexicon = Vocabulary(style_token)
    first, second = (read_style(tag(f"Вчера {name} уехал домой."), lexicon, True) for name in ("Иван", "Николай"))
    assert all(np.array_equal(a.keys, b.keys) for a, b in zip(first.occurrences, second.occurrences, strict=True))


def test_a_text_without_full_stops_is_cut():
    assert read_style(markup_of("слово " * 170), Vocabulary(style_token), True).sizes.tolist() == [80, 80, 10]


def test_a_letter_query_is_anchored_where_the_word_ends():
    slots = patterns(markup_of("нету/8"), ("letters",))[0]
    assert [concordance_query(each).split('"')[1] for each in slots] == ["нет.*", ".*нету.*", ".*ету"]
