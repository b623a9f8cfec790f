import pytest

from analysis.intrinsic.passages import Passage
from analysis.intrinsic.traits import PassageContrast
from tests.support import markup_of

HOST = "Иван/0 шел/4 в/10 город/0 и/11 пел/4 . " * 100
GUEST = "Корабль/0 плыл/4 однако/11 город/0 . " * 25
PASSAGE = Passage(600, 700, 1.0)


def test_habits_come_with_their_rates():
    markers = {str(marker.name): marker for marker in PassageContrast(markup_of(HOST + GUEST + HOST)).markers(PASSAGE)}
    assert markers["“однако”"][1:] == (250, 0)
    assert markers["preposition"][1:] == (0, pytest.approx(1000 / 6))


def test_words_of_its_own_and_words_that_it_interrupts():
    contrast = PassageContrast(markup_of(HOST + GUEST + HOST))
    assert set(contrast.own_words(PASSAGE)) == {"корабль", "плыл"}
    assert contrast.suspended_words(PASSAGE) == ["иван"]


def test_an_ordinary_stretch_has_no_traits_and_quotations_lend_it_none():
    contrast = PassageContrast(markup_of(HOST + ">однако/11 >корабль/0 " * 50 + ". " + HOST))
    passage = Passage(540, 660, 1.0)
    assert (contrast.markers(passage), contrast.own_words(passage), contrast.suspended_words(passage)) == ([], [], [])
