"""Turns any verifier's scores into likelihood ratios that claim no more than its trials can support.

For each length of text, a straight line from score to log ratio is fitted to the trials of about that length.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.verification import ErrorRates, Tippett
from auctor.stats.newton import minimise
from auctor.stats.quantiles import quantiles

DECISIVE = 1.0
"""The log10 ratio that a verdict needs."""

_BANDS_PER_DOUBLING = 2
_BAND_WIDTH = 0.4
# The passages of one work are not independent: together they count as this many trials.
_TRIALS_PER_WORK = 4
_PRIOR_DEVIATIONS = np.array([8.0, 4.0])
_SCORE_BINS = 100
_VERDICT_STEPS = 500
_BEND = 8
_RESAMPLES = 100
_INTERVAL = (0.025, 0.975)


@dataclass(frozen=True)
class Trials:
    """Texts by `writers`, each scored as if `suspects` were the author in question and its work were unknown."""

    scores: Array
    lifts: Array
    """What to add to each score because the real case is easier than this one, or harder."""
    suspects: Array
    writers: Array
    works: Array
    words: Array

    @property
    def is_same(self) -> Array:
        return np.asarray(self.suspects == self.writers)


class Ratio(NamedTuple):
    log10: float
    interval: tuple[float, float]
    verdict: str
    error_rates: ErrorRates


@dataclass(frozen=True)
class Band:
    """The calibration for texts of one length: first as fitted, then for each resampling of the writers."""

    slopes: Array
    offsets: Array
    floors: Array
    """The smallest ratio that the trials can support."""
    ceilings: Array

    def ratios(self, scores: Array) -> tuple[Array, Array, Array]:
        """The log10 ratios and the two ends of their intervals. They bend smoothly towards the floor and ceiling."""
        raw = np.exp(np.clip(scores[:, None] * self.slopes + self.offsets, -50, 50))
        ratios = np.log10(_bent(raw, self.ceilings) / _bent(1 / raw, 1 / self.floors))
        low, high = np.quantile(ratios[:, 1:], _INTERVAL, axis=1)
        return ratios[:, 0], np.minimum(low, ratios[:, 0]), np.maximum(high, ratios[:, 0])


def _bent(ratios: Array, limits: Array) -> Array:
    """Ratios above 1 stay as they are until they come near their limit. The others become 1."""
    room = np.log(limits) + 1e-9
    share = np.log(np.maximum(ratios, 1)) / room
    return np.exp(room * share / (1 + share**_BEND) ** (1 / _BEND))


def verdicts(ratios: Array, low: Array, high: Array) -> Array:
    """A verdict needs a decisive ratio, and an interval that stays on its side of 0."""
    sides = [(ratios >= DECISIVE) & (low > 0), (ratios <= -DECISIVE) & (high < 0)]
    return np.select(sides, ["same", "different"], "undecided")


def fit_line(scores: Array, same: Array, different: Array, evidence: float) -> Array:
    """Slope and offset of the natural log ratio, by logistic regression. The slope is never negative.

    `same` and `different` weigh each score under the two hypotheses. Each side counts as `evidence` trials.
    """
    same, different = same * (evidence / same.sum()), different * (evidence / different.sum())
    total = same + different
    centre = total @ scores / total.sum()
    spread = np.sqrt(total @ (scores - centre) ** 2 / total.sum())
    if spread < 1e-9:
        return np.zeros(2)
    design = np.column_stack(((scores - centre) / spread, np.ones(len(scores))))

    def loss(line: Array) -> tuple[float, Array, Array]:
        logits = design @ line
        softplus = np.logaddexp(0, logits)
        chance = np.exp(logits - softplus)
        hessian = (design.T * (total * chance * (1 - chance))) @ design
        return total @ softplus - same @ logits, design.T @ (total * chance - same), hessian

    slope, offset = minimise(loss, np.diag(_PRIOR_DEVIATIONS**-2))
    return np.array([slope / spread, offset - slope * centre / spread]) * (slope > 0)


class RatioScale:
    """Fits the band of a length when it is first needed."""

    def __init__(self, trials: Trials, seed: int) -> None:
        self._trials, self._seed = trials, seed
        self._pairs = _numbered(trials.suspects, trials.writers)
        self._units = _numbered(self._pairs, trials.works)
        self._bands: dict[int, tuple[Band, ErrorRates, Tippett]] = {}
        # A longer text is judged as one of this length, which half of the same-author works can vouch for.
        longest = _largest(self._units, trials.words * trials.is_same)
        self._most_words = np.median(longest[longest > 0])

    def ratios(self, scores: Array, words: Array) -> list[Ratio]:
        steps = np.round(np.log2(np.clip(words, 1, self._most_words)) * _BANDS_PER_DOUBLING).astype(np.int64)
        found: dict[int, Ratio] = {}
        for step in np.unique(steps).tolist():
            if step not in self._bands:
                self._bands[step] = self._fit(step / _BANDS_PER_DOUBLING)
            (band, rates, _), places = self._bands[step], np.flatnonzero(steps == step)
            ratios = band.ratios(scores[places])
            rows = zip(places.tolist(), np.column_stack(ratios).tolist(), verdicts(*ratios).tolist(), strict=True)
            found |= {at: Ratio(ratio, (low, high), verdict, rates) for at, (ratio, low, high), verdict in rows}
        return [found[at] for at in range(len(scores))]

    @property
    def tippetts(self) -> tuple[Tippett, ...]:
        """For the lengths judged so far."""
        return tuple(self._bands[step][2] for step in sorted(self._bands))

    def _fit(self, log_words: float) -> tuple[Band, ErrorRates, Tippett]:
        trials, is_same = self._trials, self._trials.is_same
        closeness = np.exp(-0.5 * ((np.log2(np.maximum(trials.words, 1)) - log_words) / _BAND_WIDTH) ** 2) + 1e-12
        works = _largest(self._units, closeness * is_same).sum()
        pairs = _largest(self._pairs, closeness * ~is_same).sum()
        # Each work has one vote, and a writer with many works has little more say than one with few.
        votes = _largest(self._units, closeness)
        weights = closeness * (votes / np.bincount(self._units, closeness))[self._units]
        weights /= np.sqrt(np.maximum(np.bincount(self._pairs, weights), 1))[self._pairs]
        for side in (is_same, ~is_same):
            weights[side] /= weights[side].sum()

        near = np.flatnonzero(weights > 1e-3 / len(weights))
        # However many works they have, a few writers cannot show how much writers differ in their constancy.
        band = self._band(near, weights[near], min(_TRIALS_PER_WORK * works, pairs), pairs)

        # A lift may lower the measured success, but never raise it.
        measured = (trials.scores + np.minimum(trials.lifts, 0))[near]
        grid = np.linspace(measured.min(), measured.max(), _VERDICT_STEPS)
        ratios = np.array(band.ratios(grid))[:, np.searchsorted((grid[1:] + grid[:-1]) / 2, measured)]
        said = verdicts(*ratios)
        weights, is_same = weights[near], is_same[near]
        shares = (
            round(float(weights @ ((said == verdict) & side)), 4)
            for verdict in ("same", "different")
            for side in (is_same, ~is_same)
        )
        true_same, false_same, false_different, true_different = shares
        rates = ErrorRates(
            round(2**log_words), round(works), round(pairs), true_same, false_same, true_different, false_different
        )
        return (
            band,
            rates,
            Tippett(rates.words, *(quantiles(ratios[0, side], weights[side]) for side in (is_same, ~is_same))),
        )

    def _band(self, chosen: Array, weights: Array, same_count: float, pair_count: float) -> Band:
        """Trials with like scores are merged into bins, which makes resampling cheap."""
        scores = (self._trials.scores + self._trials.lifts)[chosen]
        suspects, writers = self._trials.suspects[chosen], self._trials.writers[chosen]
        is_same, places = suspects == writers, np.unique(scores, return_inverse=True)[1]
        bins = np.unique(np.floor(np.bincount(places, weights).cumsum() * _SCORE_BINS / 2), return_inverse=True)[1][
            places
        ]
        centres = np.bincount(bins, weights * scores) / np.bincount(bins, weights)
        # The Bayesian bootstrap: a random weight for each writer, so that neither side ever loses all its trials.
        draws = np.random.default_rng(self._seed).exponential(
            size=(_RESAMPLES + 1, max(suspects.max(), writers.max()) + 1)
        )
        draws[0] = 1
        fits = []
        for draw in draws:
            drawn = weights * draw[writers] * np.where(is_same, 1, draw[suspects])
            same, different = (np.bincount(bins, drawn * side) for side in (is_same, ~is_same))
            line = fit_line(centres, same, different, same_count)
            fits.append(
                (
                    *line,
                    1 / _most_earned(different, same, same_count),
                    _most_earned(same[::-1], different[::-1], pair_count),
                )
            )
        return Band(*np.transpose(fits))


def _most_earned(right: Array, wrong: Array, count: float) -> float:
    """The best ratio of right to wrong at any cut-off, had one trial more than `count` gone the wrong way."""
    return float(np.max(right.cumsum() / right.sum() * (count + 1) / (wrong.cumsum() / wrong.sum() * count + 1)))


def _numbered(first: Array, second: Array) -> Array:
    return np.unique(first * (int(second.max()) + 1) + second, return_inverse=True)[1]


def _largest(groups: Array, values: Array) -> Array:
    largest = np.zeros(groups.max() + 1)
    np.maximum.at(largest, groups, values)
    return largest
