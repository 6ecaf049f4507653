import numpy as np
import pytest
from scipy.stats import norm

from auctor.calibration.null_distribution import LENGTHS, RATES, NullDistribution
from auctor.calibration.rejector import load_parameters

STANDARD_NORMAL = NullDistribution(np.tile(norm.isf(RATES), (len(LENGTHS), 1)))
WORDS = np.array([288])


def update_with_shifted_writers(writer_count, shift, words=288):
    writers = np.repeat(np.arange(writer_count), 20)
    statistics = np.random.default_rng(0).normal(shift, size=len(writers))
    return STANDARD_NORMAL.update(statistics, np.full(len(writers), words), writers, prior_exceedances=1)


@pytest.mark.parametrize("rate", [0.01, 0.03, 0.05, 0.2])
def test_fit_recovers_normal_quantiles_by_length(rate):
    words = np.repeat([32, 2592], 50_000)
    statistics = np.random.default_rng(0).normal(np.where(words == 32, 0, 2))
    thresholds = NullDistribution.fit(statistics, words).compute_thresholds(rate, np.array([32, 2592]))
    np.testing.assert_allclose(thresholds, norm.isf(rate) + np.array([0, 2]), atol=0.06)


@pytest.mark.parametrize("shift", [-2, 2])
def test_update_is_dominated_by_own_trials_as_writers_grow(shift):
    thresholds = [update_with_shifted_writers(count, shift).compute_thresholds(0.05, WORDS) for count in (1, 10, 500)]
    few, some, many = (np.concatenate(thresholds) - norm.isf(0.05)) / shift
    assert 0 < few < 0.3 < some < many
    assert many == pytest.approx(1, abs=0.05)


def test_update_counts_writers_and_not_trials():
    updated = STANDARD_NORMAL.update(np.full(5000, -5.0), np.full(5000, 288), np.zeros(5000, np.int64), 1)
    assert updated.compute_thresholds(0.05, WORDS) > 0


def test_update_leaves_distant_lengths_unchanged():
    updated = update_with_shifted_writers(100, -3, words=32)
    assert updated.compute_thresholds(0.05, np.array([5000])) == pytest.approx(norm.isf(0.05), abs=0.01)


def test_thresholds_fall_as_the_rate_rises():
    for distribution in (load_parameters().null_distribution, update_with_shifted_writers(7, 3)):
        thresholds = [distribution.compute_thresholds(rate, WORDS)[0] for rate in np.geomspace(0.001, 0.5, 30)]
        assert thresholds == sorted(thresholds, reverse=True)
