"""Puts any method's scores on one scale, and fits length-dependent temperature scaling to them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.calibration.trials import HeldOutTexts, has_two_scores
from auctor.stats.newton import minimise

# The constants define the rejector's inputs; its fitted weights decide how far those count.
LENGTH_KNOTS = 4.0 ** np.arange(1, 7)
_POOL_SIZES = (3, 10)
_MAX_TRIALS, _MAX_SCORES, _MAX_TRIALS_PER_WORK = 20_000, 2_000_000, 4
_SCATTER_PRIOR_WEIGHT, _COMPRESSION_SCALE = 8, 5
_AUTHOR_STATISTIC_COUNT, _CASE_STATISTIC_COUNT = 5, 10
SCORE_FEATURE_COUNT = 17 + _CASE_STATISTIC_COUNT
TESTED_WORKS_COLUMN = 23
"""The feature that is the log of 1 more than the number of held-out works."""


@dataclass(frozen=True)
class ScoreModel:
    """What the case's own held-out works show of the method's scores."""

    scales: Array
    """Shape (author_count,). Scores times these rank the candidates."""
    slopes: Array
    """The inverse temperature at each of LENGTH_KNOTS."""
    author_statistics: Array
    """For each author: known words, works, mean target score, and mean and deviation of non-target scores."""
    case_statistics: Array
    """The mean and deviation of target scores, the accuracy, and the size of the case."""

    @classmethod
    def fit(cls, held_out: HeldOutTexts, damping: float, rng: np.random.Generator) -> Self:
        """`damping`, from 0 to 1, is how far authors whose non-target scores vary widely are scaled down."""
        author_count, writers = held_out.author_count, held_out.writers
        rows = np.flatnonzero(has_two_scores(held_out.in_set_scores) & held_out.is_passage)
        means, deviations, scales = _fit_non_target_scores(held_out.in_set_scores[rows], writers[rows], damping)

        rows = np.flatnonzero(held_out.is_in_set_trial & held_out.is_passage)
        scores, authors, weights = held_out.in_set_scores[rows] * scales, writers[rows], held_out.words[rows] + 1e-9
        targets, weights = scores[np.arange(len(rows)), authors], weights / max(weights.sum(), 1e-9)
        target_mean = weights @ targets
        target_means = (np.bincount(authors, targets, author_count) + 2 * target_mean) / (
            np.bincount(authors, minlength=author_count) + 2
        )
        passages = held_out.is_passage
        words = np.bincount(writers[passages], held_out.words[passages])[:author_count]
        works = np.bincount(writers[np.unique(held_out.author_works, return_index=True)[1]])[:author_count]
        case_statistics = (
            target_mean,
            np.sqrt(weights @ (targets - target_mean) ** 2) + 0.05,
            weights @ (targets >= np.nanmax(scores, axis=1)),
            np.log(author_count),
            np.log(words).mean(),
            np.log(works).mean(),
            np.log1p(len(np.unique(held_out.author_works[rows]))),
            np.log(held_out.passage_words),
            np.log1p(writers.max() + 1 - author_count),
            held_out.is_split_within_works,
        )
        author_statistics = np.column_stack((words, works, target_means, means * scales, deviations * scales))
        return cls(scales, _fit_slopes(held_out, scales, rng), author_statistics, np.array(case_statistics, np.float64))

    def extract_features(self, scores: Array, words: Array) -> Array:
        """Return the rejector's score features. `scores` may have NaN for candidates that were left out."""
        scaled, slopes = scores * self.scales, interpolate_length(words, self.slopes)
        compressed = compress_scores(scaled)
        shares, log_mean_exp = compute_softmax(compressed, slopes)
        second, first = np.partition(np.nan_to_num(scaled, nan=-np.inf), -2, axis=1)[:, -2:].T
        known_words, works, target_mean, other_mean, other_deviation = self.author_statistics[
            np.nanargmax(scaled, axis=1)
        ].T
        case_mean, case_deviation, *case_statistics = self.case_statistics
        top_share = shares.max(axis=1)
        signed = (
            first,
            second,
            (first - case_mean) / case_deviation,
            (first - target_mean) / case_deviation,
            (first - other_mean) / other_deviation,
            target_mean,
            other_mean,
            log_mean_exp,
        )
        positive = (
            slopes + 0.1,
            np.maximum(words, 1),
            known_words,
            works,
            first - second + 0.1,
            np.maximum(np.nanmean(scaled**2, axis=1) - first**2 / scores.shape[1], 0) + 0.05,
            other_deviation,
            top_share / (1 - top_share + 1e-5),
        )
        constant = np.tile([np.arcsinh(case_mean), np.log(case_deviation), *case_statistics], (len(scores), 1))
        return np.column_stack((*np.log(positive), *np.arcsinh(signed), np.nanmax(compressed, axis=1), constant))

    def get_known_sizes(self, authors: Array) -> tuple[Array, Array]:
        """Return the authors' known words and works."""
        return self.author_statistics[authors, 0], self.author_statistics[authors, 1]

    def to_state(self) -> dict[str, Any]:
        return {
            "scales": self.scales,
            "slopes": self.slopes,
            "author_statistics": self.author_statistics,
            "case_statistics": self.case_statistics,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        return cls(
            checked(state["scales"], np.float64, (author_count,), low=0),
            checked(state["slopes"], np.float64, LENGTH_KNOTS.shape, low=0),
            checked(state["author_statistics"], np.float64, (author_count, _AUTHOR_STATISTIC_COUNT)),
            checked(state["case_statistics"], np.float64, (_CASE_STATISTIC_COUNT,)),
        )


def interpolate_length(words: Array, curve: Array) -> Array:
    """Evaluate a piecewise linear function of log length that is `curve` at LENGTH_KNOTS, and 0 at one word."""
    return np.interp(np.log(np.maximum(words, 1)), np.log([1, *LENGTH_KNOTS]), [0, *curve])


def compress_scores(scores: Array) -> Array:
    """Divide each row by the root mean square of all but its highest score, and compress extreme values."""
    scatter = np.nansum(scores**2, axis=1) - np.nanmax(scores, axis=1) ** 2 + _SCATTER_PRIOR_WEIGHT
    scatter /= np.count_nonzero(~np.isnan(scores), axis=1) - 1 + _SCATTER_PRIOR_WEIGHT
    return _COMPRESSION_SCALE * np.arcsinh(scores / (_COMPRESSION_SCALE * np.sqrt(scatter)[:, None]))


def compute_softmax(scores: Array, slopes: Array) -> tuple[Array, Array]:
    """Return each row's softmax at inverse temperature `slopes`, and its log mean exponential. NaN is skipped."""
    is_scored = ~np.isnan(scores)
    logits = np.where(is_scored, scores * slopes[:, None], -np.inf)
    highest = logits.max(axis=1, keepdims=True)
    powers = np.exp(logits - highest)
    totals = powers.sum(axis=1, keepdims=True)
    return powers / totals, highest[:, 0] + np.log(totals[:, 0] / is_scored.sum(axis=1))


def compute_odds_factors(scores: Array, scales: Array, slopes: Array, pairs: Array) -> Array:
    """For a pair of candidates in each row, return the factors that turn their scores into their log odds."""
    scaled = scores * scales
    gap, compressed_gap = (np.diff(np.take_along_axis(part, pairs, 1)) for part in (scaled, compress_scores(scaled)))
    return scales[pairs] * slopes[:, None] * compressed_gap / np.where(gap, gap, 1)


def _fit_non_target_scores(scores: Array, writers: Array, damping: float) -> tuple[Array, Array, Array]:
    """Return each author's mean and deviation on others' texts, and scales that make the pooled deviation 1."""
    author_count = scores.shape[1]
    is_other = (writers[:, None] != np.arange(author_count)) & ~np.isnan(scores)
    weights = is_other / np.bincount(writers)[writers][:, None]
    scores, totals = np.nan_to_num(scores), weights.sum(axis=0)
    means = (weights * scores).sum(axis=0) / np.maximum(totals, 1e-9)
    squares = (weights * (scores - means) ** 2).sum(axis=0)
    pooled = squares.sum() / max(totals.sum(), 1e-9)
    if pooled < 1e-12:
        return means, np.ones(author_count), np.ones(author_count)
    variances = (squares + pooled) / (totals + 1)
    return means, np.sqrt(variances), (variances / pooled) ** (-damping / 4) / np.sqrt(pooled)


def _fit_slopes(held_out: HeldOutTexts, scales: Array, rng: np.random.Generator) -> Array:
    """Maximise the likelihood of the true authors of snippets, passages and pools, under a random-walk prior."""
    mask = held_out.is_in_set_trial
    pools = [np.flatnonzero(mask)[:, None]]
    pools += [held_out.pool_passages(mask, held_out.author_works, size) for size in _POOL_SIZES]
    selected = rng.permutation(sum(map(len, pools)))[: min(_MAX_SCORES // held_out.author_count, _MAX_TRIALS)]
    scores = np.concatenate([held_out.in_set_scores[pool].mean(axis=1) for pool in pools])[selected]
    words = np.concatenate([held_out.words[pool].sum(axis=1) for pool in pools])[selected]
    rows = np.concatenate([pool[:, 0] for pool in pools])[selected]
    authors, scores = held_out.writers[rows], compress_scores(scores * scales)
    weights = _weigh_trials(authors, held_out.author_works[rows], words)
    basis = np.column_stack([interpolate_length(words, unit) for unit in np.eye(len(LENGTH_KNOTS))])
    filled, targets = np.nan_to_num(scores), scores[np.arange(len(rows)), authors]

    def compute_loss(curve: Array) -> tuple[float, Array, Array]:
        shares, log_mean_exp = compute_softmax(scores, basis @ curve)
        mean = np.einsum("ij,ij->i", shares, filled)
        variance = np.einsum("ij,ij,ij->i", shares, filled, filled) - mean**2
        value = weights @ (log_mean_exp - basis @ curve * targets)
        return value, basis.T @ (weights * (mean - targets)), (basis.T * weights * variance) @ basis

    steps = np.eye(len(LENGTH_KNOTS)) - np.eye(len(LENGTH_KNOTS), k=-1)
    return np.maximum(minimise(compute_loss, steps.T @ steps), 0)


def _weigh_trials(authors: Array, works: Array, words: Array) -> Array:
    """In each band of lengths, authors count about equally, and a work as at most _MAX_TRIALS_PER_WORK trials."""
    weights, bands = np.zeros(len(words)), np.searchsorted(LENGTH_KNOTS / 2, words)
    for band in np.unique(bands):
        mask = bands == band
        fractions = 1 / (np.bincount(authors[mask])[authors[mask]] + 2)
        weights[mask] = fractions / fractions.sum() * np.minimum(np.bincount(works[mask]), _MAX_TRIALS_PER_WORK).sum()
    return weights
