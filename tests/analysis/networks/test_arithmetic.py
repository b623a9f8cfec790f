import numpy as np
import pytest

from analysis.networks.arithmetic import mean_and_deviation


@pytest.mark.parametrize("seed", range(5))
def test_mean_and_deviation_pass_over_what_is_undefined(seed):
    random = np.random.default_rng(seed)
    values = np.where(random.random((30, 4)) < [1, 0.5, 0.2, 0], np.nan, random.normal(size=(30, 4)))
    found = np.array(mean_and_deviation(values))
    assert np.isnan(found[:, 0]).all()
    np.testing.assert_allclose(found[:, 1:], [np.nanmean(values[:, 1:], axis=0), np.nanstd(values[:, 1:], axis=0)])
