import pytest

from analysis.intrinsic import error_rates
from analysis.intrinsic.error_rates import error_notes, measured
from analysis.intrinsic.passages import ALARM_RATES
from analysis.intrinsic.weights import checksum
from tests.support import markup_of


def test_the_rates_describe_the_shipped_weights():
    stale = {(rates.method, rates.language) for rates in measured() if rates.weights != checksum(rates.method)}
    assert not stale, "The weights have changed. Run `python -m benchmarks.intrinsic accuracy`."


def test_no_rates_are_stated_for_other_weights(monkeypatch):
    monkeypatch.setattr(error_rates, "checksum", lambda method: "retrained")
    (note,) = error_notes("style-shift", "usual", markup_of("a " * 700))
    assert "not been measured" in str(note)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_rates_are_stated_for_the_nearest_length_with_their_samples(language):
    for sensitivity in ALARM_RATES:
        for words, nearest in ((700, 1000), (4000, 5000)):
            rates, *_more, samples = error_notes("style-shift", sensitivity, markup_of("a " * words, language))
            assert rates.values["words"] == nearest
            assert min(samples.values[kind] for kind in ("clean", "spliced", "own")) >= 100


def test_portuguese_rates_own_up_to_their_short_texts():
    rates, samples, warning = error_notes("style-shift", "usual", markup_of("a " * 4000, "pt"))
    assert (rates.values["words"], sorted(samples.values)) == (500, ["clean", "spliced"])
    assert "much longer" in str(warning)
