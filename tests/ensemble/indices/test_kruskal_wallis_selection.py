import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import kruskal
from sklearn.utils.estimator_checks import check_estimator

from auctor.errors import AuctorError
from auctor.features.selection import KruskalWallisSelector, kruskal_wallis


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(2, 30))
def test_h_is_scipys_with_ties_and_gaps(seed, class_count, levels):
    random = np.random.default_rng(seed)
    labels, table = np.arange(60) % class_count, random.integers(levels, size=(60, 3)).astype(float)
    table[random.random(table.shape) < 0.15] = np.nan
    groups = [table[labels == label] for label in range(class_count)]
    np.testing.assert_allclose(kruskal_wallis(table, labels), kruskal(*groups, nan_policy="omit").statistic, atol=1e-9)


def test_the_best_columns_are_kept_and_constant_ones_never():
    table = np.array([[7, 1, 0, 1, np.nan], [7, 3, 0, 2, np.nan], [7, 2, 1, 2, np.nan], [7, 4, 1, 1, np.nan]])
    kept = [KruskalWallisSelector(k).fit(table, list("aabb")).get_support(indices=True).tolist() for k in (1, 2, 9)]
    assert kept == [[2], [1, 2], [1, 2, 3]]
    with pytest.raises(AuctorError, match="k must be"):
        KruskalWallisSelector(0).fit(table, list("aabb"))


@pytest.mark.filterwarnings("ignore")
def test_it_keeps_scikit_learns_contract():
    results = check_estimator(KruskalWallisSelector(2), on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
