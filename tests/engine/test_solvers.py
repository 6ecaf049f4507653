"""The solvers against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import optimize, sparse
from sklearn.linear_model import Ridge

from auctor import parallel
from auctor.algorithms import products
from auctor.algorithms.descent import Descent
from auctor.algorithms.ridge import ExactRidge, Problem
from auctor.algorithms.rows import Rows


def make_problem(seed, height=60, extra=9, width=80, classes=4):
    random = np.random.default_rng(seed)
    table = random.random((height + extra, width)) * (
        random.random((height + extra, width)) < np.geomspace(1, 0.01, width)
    )
    matrix = sparse.csr_array(table.astype(np.float32))
    rows = Rows(matrix.indptr.astype(np.int64), matrix.indices, matrix.data)
    targets = np.eye(classes, dtype=np.float32)[np.arange(height) % classes]
    return table, Problem(rows, width, targets, random.uniform(0.5, 2, height), 0.5)


def test_gram_equals_the_dense_product_across_tiles():
    table, problem = make_problem(0, height=600)
    found = products.gram(problem.rows, problem.learnt_rows.transposed(problem.width), 600)
    np.testing.assert_allclose(found, table @ table[:600].T, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_ridge_equals_scikit_learn(seed):
    table, problem = make_problem(seed)
    oracle = Ridge(alpha=0.5).fit(table[:60], problem.centred_targets, sample_weight=problem.importance)
    solution = ExactRidge(problem).solution
    np.testing.assert_allclose(solution.weights, oracle.coef_.T, atol=1e-4)
    np.testing.assert_allclose(solution.scores(problem.rows), oracle.predict(table), atol=1e-4)


@pytest.mark.parametrize("block_count", [3, 40])
def test_held_out_scores_and_norms_equal_refitting(block_count):
    table, problem = make_problem(1)
    blocks = np.arange(len(table)) % block_count
    scores, norms = ExactRidge(problem).held_out(blocks)
    centred = np.column_stack((table - problem.shares @ table[:60], np.full(len(table), (1000 / 60) ** 0.5)))
    for block in range(block_count):
        kept, tested = np.flatnonzero(blocks[:60] != block), blocks == block
        oracle = Ridge(alpha=0.5, fit_intercept=False)
        oracle.fit(centred[kept], problem.centred_targets[kept], sample_weight=problem.importance[kept])
        usual = np.average(oracle.predict(centred[kept]), axis=0, weights=problem.importance[kept])
        np.testing.assert_allclose(scores[tested], oracle.predict(centred[tested]) - usual, atol=1e-3)
        np.testing.assert_allclose(norms[tested][0], np.linalg.norm(oracle.coef_[:, :-1], axis=1), rtol=1e-2)


@pytest.mark.parametrize("earlier_row", [1, 7], ids=["going on", "afresh"])
def test_descent_reaches_the_optimum_that_scipy_finds(earlier_row):
    table, problem = make_problem(2, height=120, classes=35)
    problem.importance[::7] = 0
    descent = Descent(problem, seed=0, negative_weight=0.4)
    descent.solve(problem.importance * (np.arange(120) < 80) + (np.arange(120) == earlier_row), 1, "")
    solution = descent.solve(problem.importance, 150, "")
    centred = table - problem.shares @ table[:120]
    for target in (1, 34):
        is_own = problem.targets[:, target] == 1

        def loss(weights, is_own=is_own):
            scores = centred[:120] @ weights
            misses = np.where(is_own, np.minimum(scores - 1, 0), np.maximum(scores, 0))
            costs = problem.importance * np.where(is_own, 1, 0.4)
            return costs @ misses**2 + 0.5 * weights @ weights, 2 * centred[:120].T @ (costs * misses) + weights

        best = optimize.minimize(loss, np.zeros(problem.width), jac=True, tol=1e-10).x
        np.testing.assert_allclose(solution.scores(problem.rows)[:, target], centred @ best, atol=2e-3)


def test_descent_gives_the_same_bits_on_any_number_of_threads():
    problem, found = make_problem(3, height=140, classes=70)[1], []
    for count in (1, 3):
        with parallel.threads(count):
            found.append(Descent(problem, seed=0).solve(problem.importance, 2, "").weights)
    assert found[0].any()
    assert np.array_equal(*found)


@pytest.mark.parametrize("width", [1, 5, 32, 33, 100])
def test_multiply_equals_the_dense_product_at_any_width(width):
    table, problem = make_problem(4, height=300, width=9)
    weights = np.random.default_rng(0).random((9, width), np.float32)
    np.testing.assert_allclose(products.multiply(problem.rows, weights), table @ weights, atol=1e-5)
