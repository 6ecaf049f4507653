"""Do methods that were tested on the same texts differ by more than chance?"""

import warnings
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from auctor.algorithms.compiled import Array
from auctor.results.evaluation import Comparison, PairTest, QuantilePlot, Significance
from auctor.stats.metrics import bundle

_SWAPS, _SWAPS_AT_A_TIME = 20_000, 1000
_QUANTILES = 50


def compare_methods(outcomes: Mapping[str, ArrayLike], works: ArrayLike | None = None, seed: int = 0) -> Comparison:
    """`outcomes` says for each of two or more methods which texts it got right. By default each text is a work."""
    from scipy.stats import false_discovery_control
    from statsmodels.stats.contingency_tables import cochrans_q, mcnemar

    names, right = list(outcomes), np.column_stack([np.asarray(column, bool) for column in outcomes.values()])
    firsts, seconds = np.triu_indices(len(names), 1)
    alone = right.T.astype(np.int64) @ ~right
    wins, losses = alone[firsts, seconds], alone[seconds, firsts]
    exact = np.array([mcnemar([[0, won], [lost, 0]]).pvalue for won, lost in zip(wins, losses, strict=True)])
    is_grouped = works is not None and len(np.unique(works)) < len(right)
    by_work = _swapping_works(right, np.asarray(works), seed) if is_grouped else exact
    cochran = Significance(None, None)
    if alone.any():
        test = cochrans_q(right.astype(np.int64))
        cochran = Significance(float(test.statistic), float(test.pvalue))

    differences = (wins - losses) / len(right)
    anova, tukey = _analyse_variance(right, differences)
    tests = wins, losses, exact, false_discovery_control(exact), by_work, false_discovery_control(by_work), differences
    rows = zip(firsts, seconds, *(column.tolist() for column in (*tests, *tukey)), strict=True)
    pairs = tuple(PairTest(names[first], names[second], *values) for first, second, *values in rows)
    return Comparison(cochran, anova, pairs, _quantile_plot(names, right))


def _swapping_works(right: Array, works: Array, seed: int) -> Array:
    """For each pair: how often the gap is as wide when the two methods' outcomes are swapped in random works."""
    random = np.random.default_rng(seed)
    bundles = bundle(works, random)
    totals = np.column_stack([np.bincount(bundles, column) for column in right.T])
    firsts, seconds = np.triu_indices(right.shape[1], 1)
    gaps, as_wide = np.abs((totals[:, firsts] - totals[:, seconds]).sum(axis=0)), np.ones(len(firsts))
    for _ in range(_SWAPS // _SWAPS_AT_A_TIME):
        swapped = (2.0 * random.integers(2, size=(_SWAPS_AT_A_TIME, len(totals))) - 1) @ totals
        as_wide += (np.abs(swapped[:, firsts] - swapped[:, seconds]) >= gaps).sum(axis=0)
    return as_wide / (_SWAPS + 1)


def _analyse_variance(right: Array, differences: Array) -> tuple[Significance, Array]:
    """One-way ANOVA of the outcomes, and Tukey's bounds and p for each difference."""
    from scipy.integrate import IntegrationWarning
    from scipy.stats import f_oneway, studentized_range

    count, methods = right.shape
    if not right.var(axis=0).any():
        return Significance(None, None), np.full((3, len(differences)), None)
    anova = f_oneway(*right.T.astype(np.float64))
    # scipy's tukey_hsd would integrate for both orders of every pair, which takes many seconds for twenty methods.
    ranges, error = studentized_range(methods, methods * (count - 1)), (right.var(axis=0, ddof=1).mean() / count) ** 0.5
    sizes, places = np.unique(np.abs(differences), return_inverse=True)
    with warnings.catch_warnings(action="ignore", category=IntegrationWarning):  # it comes where p is all but 1
        margin, chances = ranges.ppf(0.95) * error, ranges.sf(sizes / error)
    tukey = np.array([differences - margin, differences + margin, chances[places]])
    return Significance(float(anova.statistic), float(anova.pvalue)), tukey


def _quantile_plot(names: list[str], right: Array) -> QuantilePlot:
    from scipy.special import ndtri

    count = min(_QUANTILES, len(right))
    levels = (np.arange(count) + 0.5) / count
    observed = np.quantile(2.0 * right - 1, levels, axis=0, method="inverted_cdf").T.tolist()
    return QuantilePlot(tuple(ndtri(levels).tolist()), dict(zip(names, map(tuple, observed), strict=True)))
