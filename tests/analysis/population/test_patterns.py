import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.attribution.style.clues import concordance_query, pattern_name
from analysis.population.features import Hits
from analysis.population.patterns import TEMPLATES, Patterns
from analysis.tagging import tag
from analysis.text.style_tokens import StyleVocabulary
from tests.support import markup_of


def found(markup, family, *slots):
    patterns = Patterns.of(markup, StyleVocabulary())
    ((template, (keys, places)),) = [
        pair for pair in zip(TEMPLATES, patterns.occurrences(), strict=True) if pair[0][:2] == (family, slots)
    ]
    return [patterns.describe(template, place, key) for key, place in zip(keys, places, strict=True)]


def names(*arguments):
    return [str(pattern_name(slots)) for slots in found(*arguments)]


def keys(markup, vocabulary=None):
    return [each.keys.tolist() for each in Patterns.of(markup, vocabulary or StyleVocabulary()).occurrences()]


def test_only_the_patterns_of_punctuation_see_marks():
    markup = markup_of("Он/3 « спит/4 » , >чужое/1 ведь/9")
    assert names(markup, "grammar", "frame", "frame", "frame") == ["the form “он” + verb + the form “ведь”"]
    assert names(markup, "punctuation", "lemma", "lemma") == ["“спит” + “,”", "“,” + “ведь”"]


def test_letters_stay_within_a_word():
    markup = markup_of("и/11 , да/9 нету/8")
    assert names(markup, "letters", "letters") == ["да", "нет-", "-нету-", "-ету"]
    queries = [concordance_query(each).split('"')[1] for each in found(markup, "letters", "letters")]
    assert queries == ["да", "нет.*", ".*нету.*", ".*ету"]


def test_names_leave_no_trace():
    assert keys(tag("Вчера Иван уехал домой.")) == keys(tag("Вчера Николай уехал домой."))


def test_keys_do_not_depend_on_what_was_read_before():
    markup, vocabulary = tag("Вчера он, кажется, уехал домой."), StyleVocabulary()
    keys(tag("Совсем другие слова; и домой."), vocabulary)
    assert keys(markup, vocabulary) == keys(markup)


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.lists(st.integers(0, 4), max_size=3), min_size=2, max_size=20), st.data())
def test_cutting_and_joining_hits_loses_nothing(columns, data):
    words = np.repeat(np.arange(len(columns)), [len(each) for each in columns])
    hits = Hits(words, words, np.array([n for each in columns for n in each], int), len(columns))
    cut = data.draw(st.integers(1, len(columns) - 1))
    joined = Hits.join([hits.between(0, cut), hits.among(np.arange(len(columns)) >= cut)])
    assert [np.asarray(each).tolist() for each in joined] == [np.asarray(each).tolist() for each in hits]
    assert hits.counts(2, 5).sum(axis=0).tolist() == np.bincount(hits.columns, minlength=5).tolist()
