"""Metrics and tests against scikit-learn, SciPy and the tables of Nitu and Dascalu."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

from auctor.stats.curves import mean_roc, reliability, roc_points
from auctor.stats.metrics import figures, intervals
from auctor.stats.significance import compare_methods

quick = settings(derandomize=True, deadline=None, max_examples=40)


@quick
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5)), min_size=1, max_size=40))
def test_figures_match_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    common = {"labels": np.unique(truth), "zero_division": 0}
    expected = {
        "accuracy": metrics.accuracy_score(truth, predicted),
        "error": metrics.zero_one_loss(truth, predicted),
        "precision": metrics.precision_score(truth, predicted, average="macro", **common),
        "recall": metrics.recall_score(truth, predicted, average="macro", **common),
        "macro_f1": metrics.f1_score(truth, predicted, average="macro", **common),
        "weighted_f1": metrics.f1_score(truth, predicted, average="weighted", **common),
    }
    found = figures(truth, predicted)
    assert found == pytest.approx(expected)
    for name, (low, high) in intervals(truth, predicted, np.arange(len(truth)) // 3, 0).items():
        assert 0 <= low <= found[name] <= high <= 1
        assert low < high


@pytest.mark.parametrize("count", [200, 6000])
def test_independent_texts_get_the_binomial_interval(count):
    truth = np.arange(count) % 4
    predicted = np.where(np.arange(count) % 5 == 0, (truth + 1) % 4, truth)
    wilson = stats.binomtest(count * 4 // 5, count).proportion_ci(method="wilson")
    low, high = intervals(truth, predicted, np.arange(count), 0)["accuracy"]
    assert low < 0.8 < high
    assert high - low == pytest.approx(wilson.high - wilson.low, rel=0.1)


def test_intervals_cover_the_truth_when_errors_come_in_whole_works():
    random, works = np.random.default_rng(0), np.repeat(np.arange(20), 40)
    truth, by_work, by_text = works % 4, 0, 0
    for seed in range(100):
        is_right = random.random(len(works)) < random.beta(3, 1, 20)[works]
        predicted = np.where(is_right, truth, (truth + 1) % 4)
        low, high = intervals(truth, predicted, works, seed)["accuracy"]
        by_work += low <= 0.75 <= high
        low, high = stats.binomtest(is_right.sum(), len(works)).proportion_ci(method="wilson")
        by_text += low <= 0.75 <= high
    assert by_work >= 90 > 65 > by_text


@quick
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 6)), max_size=30))
def test_roc_matches_scikit_learn_with_ties(rows):
    is_positive, scores = np.array([*rows, (True, 3), (False, 3)]).T
    false, true = roc_points(is_positive == 1, scores / 6)
    their_false, their_true, _ = metrics.roc_curve(is_positive, scores)
    grid = np.linspace(0.0013, 0.9987, 23) ** 1.1
    assert np.interp(grid, false, true) == pytest.approx(np.interp(grid, their_false, their_true))
    assert np.trapezoid(true, false) == pytest.approx(metrics.roc_auc_score(is_positive, scores))


def test_mean_roc_and_reliability_match_scikit_learn():
    random = np.random.default_rng(1)
    probabilities = random.dirichlet([0.4] * 4, 500)
    truth = np.array([random.choice(4, p=row) for row in probabilities])
    assert mean_roc(truth, probabilities)[0].auc == pytest.approx(
        metrics.roc_auc_score(truth, probabilities, multi_class="ovr")
    )
    stated, is_right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    found, (right, means) = (
        reliability(stated, is_right),
        calibration_curve(is_right, stated, n_bins=10, strategy="uniform"),
    )
    texts, our_means, our_right = np.array(found.bins).T
    assert (our_right, our_means) == (pytest.approx(right), pytest.approx(means))
    assert found.calibration_error == pytest.approx(np.average(abs(right - means), weights=texts))
    assert mean_roc(np.zeros(500, int), probabilities) == (None, {})


@pytest.mark.parametrize(
    ("name", "q", "p", "raw", "adjusted"),
    [
        ("ft", 6.75, 0.034218, [0.375, 0.03125, 0.375], [0.375, 0.09375, 0.375]),
        ("pp", 201.1339, 2.11e-44, [2.1067e-27, 1.2177e-28, 0.5], [3.1601e-27, 3.6532e-28, 0.5]),
    ],
)
def test_tables_9_to_11_of_nitu_and_dascalu(real_data, name, q, p, raw, adjusted):
    path = real_data / "oracles" / f"nitu2024-correct-{name}.csv"
    table = np.genfromtxt(path, delimiter=",", names=True)
    found = compare_methods({model: table[model] for model in ("EL", "BERT", "Hybrid")})
    assert found.cochran_q == pytest.approx((q, p), rel=2e-3, abs=0)
    assert [pair.mcnemar_p for pair in found.pairs] == pytest.approx(raw, rel=1e-4, abs=0)
    assert [pair.mcnemar_adjusted_p for pair in found.pairs] == pytest.approx(adjusted, rel=1e-4, abs=0)


def test_mcnemar_anova_and_tukey_match_scipy():
    right = np.random.default_rng(2).random((3, 120)) < np.array([[0.6], [0.7], [0.85]])
    found, signs = compare_methods(dict(zip("abc", right, strict=True))), 2.0 * right - 1
    tukey = stats.tukey_hsd(*signs)
    bounds = tukey.confidence_interval()
    assert found.anova == pytest.approx(tuple(stats.f_oneway(*signs)))
    for pair, at in zip(found.pairs, [(0, 1), (0, 2), (1, 2)], strict=True):
        won, lost = (right[at[0]] & ~right[at[1]]).sum(), (right[at[1]] & ~right[at[0]]).sum()
        assert pair[2:5] == (won, lost, pytest.approx(stats.binomtest(won, won + lost).pvalue))
        # A step from -1 to 1 is twice one in accuracy.
        expected = tukey.statistic[at] / 2, bounds.low[at] / 2, bounds.high[at] / 2, tukey.pvalue[at]
        assert pair[-4:] == pytest.approx(expected)
    assert np.mean(found.quantile_plot.observed["c"]) == pytest.approx(signs[2].mean(), abs=0.04)


def test_the_test_by_work_matches_trying_every_swap():
    gaps, works = np.array([30, 25, -4, 3, 2, -1, 0, 5]), np.repeat(np.arange(8), 30)
    places = np.tile(np.arange(30), 8)
    [pair] = compare_methods({"a": places < gaps[works], "b": places < -gaps[works]}, works).pairs
    exact = np.mean([abs(np.dot(signs, gaps)) >= gaps.sum() for signs in product((-1, 1), repeat=8)])
    assert pair.by_work_p == pytest.approx(exact, abs=0.01)
    assert pair.mcnemar_p < 1e-9 < 0.05 < pair.by_work_p


@pytest.mark.parametrize("outcomes", [[1, 1, 1], [0], [1, 0, 1]])
def test_methods_that_agree_do_not_differ(outcomes):
    found = compare_methods({"a": outcomes, "b": outcomes})
    assert found.cochran_q == (None, None)
    assert (found.pairs[0].mcnemar_p, found.pairs[0].by_work_adjusted_p) == (1, 1)
    assert found.anova.p in (None, pytest.approx(1))
