"""Every measure of the profile method under every design, ready to judge texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.verification import Acceptance, Comparison, Configuration, Finding, ProfileFit, RankShift, Spread
from auctor.stats.quantiles import quantiles
from auctor.text.passages import WordIndex
from auctor.verification import profile_checks as checks
from auctor.verification.allowance import Allowance, windows
from auctor.verification.habits import DISTANCES, Habits, Usage, distance_named, ranks, usage_of
from auctor.verification.profile_designs import Design, Genuine

_SHIFTS = 8


@dataclass(frozen=True)
class Rule:
    deviations: float
    by_length: bool
    ties: str


@dataclass(frozen=True)
class _Sample:
    words: Array
    usage: Mapping[str, Usage]


class _Judge:
    """One measure under one design."""

    def __init__(
        self, features: str, kind: str, rule: Rule, own: _Sample, is_held_out: Array, stretches: _Sample
    ) -> None:
        self.features, self.kind, self.distance, self._rule = features, kind, distance_named(kind, rule.ties), rule
        self._profile = own.usage[features].select(~is_held_out).profile
        self.every_distance = self.distances(own)
        self.spread = self.every_distance[is_held_out]
        self.threshold = float(checks.threshold_of(self.spread, rule.deviations))
        self._allowance = Allowance.measure(stretches.words, self.distances(stretches) / self._terms(stretches))

    def _terms(self, sample: _Sample) -> Array:
        """The CNG sum has more terms in a longer text, so the allowance for length works on its mean."""
        return np.maximum(sample.usage[self.features].own_profile_sizes * (self.kind == "cng"), 1)

    def distances(self, sample: _Sample) -> Array:
        return self.distance(self._profile, sample.usage[self.features])

    def thresholds_for_length(self, sample: _Sample) -> Array:
        return self._allowance.threshold(sample.words, self._rule.deviations) * self._terms(sample)

    def relative(self, distances: Array, sample: _Sample) -> Array:
        """Each distance over the threshold that decides."""
        return distances / np.maximum(
            self.thresholds_for_length(sample) if self._rule.by_length else self.threshold, 1e-9
        )


def _share_within(distances: Array, thresholds: Array | float) -> float | None:
    return float((distances <= thresholds).mean()) if len(distances) else None


class Panel:
    def __init__(
        self,
        genuine: Genuine,
        others: Sequence[str],
        habits: Mapping[str, Habits],
        designs: Sequence[Design],
        period_splits: Sequence[tuple[str, Array]],
        rule: Rule,
        seed: int,
    ) -> None:
        self._habits, self._rule = habits, rule
        own, foreign = self._sample(genuine.index.texts), self._sample(others)
        self._whole = {features: usage.profile for features, usage in own.usage.items()}
        self._judges: list[tuple[_Judge, Configuration]] = []
        self.spreads: list[Spread] = []
        for design in designs:
            held, k = design.is_held_out, rule.deviations
            spans = windows(genuine.index, np.flatnonzero(held), np.random.default_rng(seed))
            stretches = self._sample(genuine.index.read(spans))
            for kind, features in product(DISTANCES, habits):
                judge = _Judge(features, kind, rule, own, held, stretches)
                spread, strays, limit = judge.spread, judge.distances(foreign), judge.threshold
                row = Configuration(
                    name=f"{features} {kind}" + f" ({design.threshold_from})" * (len(designs) > 1),
                    measure=f"{features} {kind}",
                    profile_from=design.profile_from,
                    threshold_from=design.threshold_from,
                    threshold=limit,
                    fixed=Acceptance(_share_within(spread, limit), None, _share_within(strays, limit)),
                    by_length=Acceptance(
                        _share_within(spread, judge.thresholds_for_length(own)[held]),
                        None,
                        _share_within(strays, judge.thresholds_for_length(foreign)),
                    ),
                    threshold_interval=checks.bootstrap_interval(spread, k, seed),
                    fold_acceptance=checks.fold_acceptance(spread, k, seed),
                    periods=tuple(checks.periods(period_splits, own.usage[features], held, judge.distance, k)),
                )
                self._judges.append((judge, row))
                sides = judge.relative(judge.every_distance, own)[held], judge.relative(strays, foreign)
                self.spreads.append(Spread(row.name, *map(quantiles, sides)))

    def _sample(self, texts: Sequence[str]) -> _Sample:
        usage = {features: usage_of(habits, texts) for features, habits in self._habits.items()}
        return _Sample(WordIndex.of(texts).lengths, usage)

    def fits(self, texts: Sequence[str]) -> list[ProfileFit]:
        sample, columns = self._sample(texts), []
        for judge, row in self._judges:
            distances, thresholds = judge.distances(sample), judge.thresholds_for_length(sample)
            is_accepted = distances <= (thresholds if self._rule.by_length else judge.threshold)
            found = zip(distances.tolist(), thresholds.tolist(), is_accepted.tolist(), strict=True)
            columns.append([Comparison(row.name, *one) for one in found])
        shifts = {features: self._shifts(features, usage) for features, usage in sample.usage.items()}
        measures, fits = [row.measure for _, row in self._judges], []
        for at, comparisons in enumerate(zip(*columns, strict=True)):
            accepting = {measure for measure, one in zip(measures, comparisons, strict=True) if one.accepted}
            rejecting = tuple(measure for measure in dict.fromkeys(measures) if measure not in accepting)
            fits.append(ProfileFit(comparisons, rejecting, {features: found[at] for features, found in shifts.items()}))
        return fits

    def _shifts(self, features: str, usage: Usage) -> list[tuple[RankShift, ...]]:
        names, usual = self._habits[features].names, ranks(self._whole[features], self._rule.ties).tolist()
        found = ranks(usage.counts, self._rule.ties)
        moved = np.argsort(-np.abs(found - usual), axis=1, kind="stable")[:, :_SHIFTS]
        return [
            tuple(RankShift(names[at], usual[at], rank) for at, rank in zip(places, row, strict=True))
            for places, row in zip(moved.tolist(), np.take_along_axis(found, moved, 1).tolist(), strict=True)
        ]

    def table(self, findings: Sequence[Finding]) -> tuple[Configuration, ...]:
        """The configurations, with the share of these findings that each accepts."""
        fits, rows = [one.evidence for one in findings if isinstance(one.evidence, ProfileFit)], []
        for place, (_, row) in enumerate(self._judges):
            distances, thresholds = np.reshape([fit.comparisons[place][1:3] for fit in fits], (-1, 2)).T
            fixed = row.fixed._replace(questioned=_share_within(distances, row.threshold))
            by_length = row.by_length._replace(questioned=_share_within(distances, thresholds))
            rows.append(row._replace(fixed=fixed, by_length=by_length))
        return tuple(rows)
