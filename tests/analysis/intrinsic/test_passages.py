from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.intrinsic.passages import Passage, merged, score
from analysis.text.ragged import true_runs
from tests.support import markup_of

ranges = st.lists(st.tuples(st.integers(0, 60), st.integers(1, 25)).map(lambda pair: (pair[0], sum(pair))), max_size=5)


def covered(spans):
    return {at for span in spans for at in range(*span)}


def test_pans_measures_on_a_worked_example():
    # The first case is found in two pieces, 30 + 20 of 100 characters; the second whole; the third not at all.
    true = [(100, 200), (300, 350), (500, 600)]
    flagged = [(90, 130), (180, 200), (300, 400), (700, 710)]
    scores = score([(true, flagged)])
    assert scores.recall == pytest.approx((0.5 + 1 + 0) / 3)
    assert scores.precision == pytest.approx((0.75 + 1 + 0.5 + 0) / 4)
    assert scores.granularity == 1.5
    assert scores.plagdet == pytest.approx((9 / 17) / log2(2.5))
    assert (scores.character_precision, scores.character_recall) == (100 / 170, 100 / 250)
    assert scores.character_f1 == pytest.approx(200 / 420)


@pytest.mark.parametrize(
    ("precision", "recall", "pieces", "published"),
    [(0.2321, 0.4607, 1.3839, 0.2462), (0.1036, 0.5630, 1.7049, 0.1219), (0.3123, 0.3398, 1, 0.3255)],
)
def test_plagdet_agrees_with_pans_published_tables(precision, recall, pieces, published):
    # Texts built to have the precision, recall and granularity of three entries of PAN 2009 and 2011.
    texts = []
    for number in range(1000):
        count = 1 + (number < round((pieces - 1) * 1000))
        hit = round(recall * 100_000)
        size = round(hit / precision / count)
        flagged = [(hit // count - size, hit // count), (100_000 - hit // 2, 100_000 - hit // 2 + size)]
        texts.append(([(0, 100_000)], flagged[:count]))
    assert score(texts).plagdet == pytest.approx(published, abs=1e-4)


def test_a_detection_counts_only_in_its_own_text():
    scores = score([([(0, 10)], []), ([], [(0, 10)]), ([], [])])
    assert (scores.precision, scores.recall, scores.granularity, scores.false_alarms) == (0, 0, 1, 0.5)


def test_finding_nothing_where_there_is_nothing_is_perfect():
    assert score([([], [])]).plagdet == 1
    assert score([([(0, 5)], [])]).plagdet == 0
    assert score([([(0, 5)], [])]).false_alarms is None


@given(ranges, ranges)
def test_character_measures_agree_with_sets(true, flagged):
    both, total = len(covered(true) & covered(flagged)), len(covered(true)) + len(covered(flagged))
    assert score([(true, flagged)]).character_f1 == pytest.approx(2 * both / max(total, 1))


@given(ranges)
def test_merged_ranges_are_the_runs_of_their_cover(spans):
    flags = np.isin(np.arange(90), list(covered(spans)))
    assert [list(span) for span in merged(spans)] == true_runs(flags).tolist()


def test_a_passage_skips_the_quotations_before_it_and_keeps_its_punctuation():
    markup = markup_of(">чужое >слово Он спит . Она >не ждет . Все")
    passage = Passage(2, 4, 1.0)
    assert passage.words(markup) == (4, 7)
    assert markup.text[slice(*passage.characters(markup))] == "Она не ждет . "
