import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import LinearSVC

from auctor.algorithms.leave_out import LeaveOutRidge
from auctor.algorithms.ridge import Problem
from auctor.algorithms.rows import Rows
from auctor.algorithms.small_svm import cross_validate, fit_duals
from auctor.stats.likelihood import RatioScale, Trials, fit_line
from auctor.verification.impostors import minmax_similarities


def as_rows(dense):
    height, width = dense.shape
    columns = np.tile(np.arange(width, dtype=np.int32), height)
    return Rows(np.arange(height + 1) * width, columns, dense.astype(np.float32).ravel())


def test_leaving_rows_out_equals_fitting_without_them():
    random = np.random.default_rng(0)
    dense, writers = random.normal(size=(70, 90)) / 9, np.arange(60) % 3
    targets, left_out = np.eye(3, dtype=np.float32)[writers], np.array([0, 3, 6, 9, 12, 15, 18, 21, 22])
    fit = LeaveOutRidge(Problem(as_rows(dense), 90, targets, np.ones(60), 0.5))
    tested = np.array([65, 3, 22, 60])
    scores, norms = fit.without(left_out, tested)

    kept = np.delete(np.arange(60), left_out)
    oracle = Ridge(0.5).fit(dense[kept], targets[kept])
    np.testing.assert_allclose(scores, oracle.predict(dense[tested]) - targets.mean(axis=0), atol=5e-3)
    np.testing.assert_allclose(norms, np.linalg.norm(oracle.coef_, axis=1), rtol=1e-2)


def test_the_small_svm_equals_liblinear():
    random = np.random.default_rng(1)
    signs = np.repeat([1.0, -1.0], 30)
    values = (random.normal(size=(60, 40)) + 0.25 * signs[:, None]) / 6
    folds = np.arange(60) % 10

    def oracle(chosen):
        return LinearSVC(loss="hinge", fit_intercept=False, tol=1e-6, max_iter=10**5).fit(values[chosen], signs[chosen])

    duals = fit_duals(values @ values.T, signs, np.ones(60, bool), 1.0)
    np.testing.assert_allclose(duals @ values, oracle(slice(None)).coef_[0], atol=0.03)
    accuracy = np.mean([oracle(folds != k).score(values[folds == k], signs[folds == k]) for k in range(10)])
    assert cross_validate(values @ values.T, signs, folds, 1.0) == pytest.approx(accuracy, abs=0.02)


def test_minmax_follows_its_definition_on_each_subset_of_features():
    random = np.random.default_rng(2)
    text, documents = random.poisson(0.7, 30) * 1.0, random.poisson(2, (5, 30)) * 1.0
    masks = random.random((30, 4)) < 0.5
    wanted = [[np.minimum(text, one)[m].sum() / np.maximum(text, one)[m].sum() for m in masks.T] for one in documents]
    np.testing.assert_allclose(minmax_similarities(text, documents, masks, documents @ masks), wanted)


def test_with_much_evidence_the_line_is_a_balanced_logistic_regression():
    random = np.random.default_rng(3)
    is_same = np.arange(500) < 100
    scores = 7 + 3 * (random.normal(size=500) + 2 * is_same)
    oracle = LogisticRegression(alpha=0, class_weight="balanced", tol=1e-9).fit(scores[:, None], is_same)
    line = fit_line(scores, 1.0 * is_same, 1.0 * ~is_same, 1e7)
    np.testing.assert_allclose(line, [oracle.coef_[0, 0], oracle.intercept_[0]], rtol=1e-3)
    assert not fit_line(-scores, 1.0 * is_same, 1.0 * ~is_same, 100).any()


def normal_trials(writers, works, gaps, seed=0):
    """Other writers score N(0, 1), and the suspect N(gap, 1), with a gap for each length."""
    pairs = [(a, b, work) for a in range(writers) for b in range(writers) for work in range(works if a == b else 1)]
    suspects, authors, work, words = np.array([(*pair, length) for pair in pairs for length in gaps] * 3).T
    scores = np.random.default_rng(seed).normal(size=len(words)) + (suspects == authors) * np.vectorize(gaps.get)(words)
    return Trials(scores, 0 * scores, suspects, authors, work, words)


def test_ratios_approach_the_true_ones_at_each_length():
    scale, scores = RatioScale(normal_trials(40, 20, {32: 1.0, 512: 2.0}), 0), np.linspace(-0.5, 2, 6)
    for words, gap in ((32, 1), (512, 2), (100_000, 2)):
        found = scale.ratios(scores, np.full(6, words))
        np.testing.assert_allclose([one.log10 for one in found], gap * (scores - gap / 2) / np.log(10), atol=0.1)
        assert all(one.interval[0] <= one.log10 <= one.interval[1] for one in found)


@pytest.mark.parametrize("writers", [3, 5, 12])
def test_no_score_earns_more_than_the_trials_can_support(writers):
    low, high = RatioScale(normal_trials(writers, 2, {256: 20.0}), 0).ratios(
        np.array([-1e6, 1e6]), np.array([256, 256])
    )
    assert 0 < high.log10 <= np.log10(writers * (writers - 1) + 1) + 1e-6
    assert 0 > low.log10 >= -np.log10(8 * writers + 1) - 1e-6
    assert (high.verdict == "same") == (writers > 3)


def test_a_useless_score_decides_nothing():
    found = RatioScale(normal_trials(12, 4, {256: 0.0}), 0).ratios(np.linspace(-50, 50, 9), np.full(9, 256))
    assert {one.verdict for one in found} == {"undecided"}
