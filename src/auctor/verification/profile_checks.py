"""The threshold of a profile, and how stable it is."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.results.verification import Period
from auctor.verification.habits import Distance, Usage

_FOLDS = 5
_RESAMPLES = 1000
_MOST_PERIODS = 40


def threshold_of(distances: Array, deviations: float) -> Array:
    """The mean plus so many sample deviations, along the last axis."""
    return distances.mean(axis=-1) + deviations * distances.std(axis=-1, ddof=int(distances.shape[-1] > 1))


def bootstrap_interval(distances: Array, deviations: float, seed: int) -> tuple[float, float]:
    random, ordered = np.random.default_rng(seed), np.sort(distances)
    thresholds = [threshold_of(random.choice(ordered, len(ordered)), deviations) for _ in range(_RESAMPLES)]
    low, high = np.quantile(thresholds, (0.025, 0.975)).tolist()
    return low, high


def fold_acceptance(distances: Array, deviations: float, seed: int) -> tuple[float, ...]:
    """The share of each fifth of the threshold's texts that a threshold from the other four accepts."""
    if len(distances) < _FOLDS:
        return ()
    shuffled, folds = np.random.default_rng(seed).permutation(np.sort(distances)), np.arange(len(distances)) % _FOLDS
    limits = [threshold_of(shuffled[folds != fold], deviations) for fold in range(_FOLDS)]
    return tuple(float((shuffled[folds == fold] <= limit).mean()) for fold, limit in enumerate(limits))


def period_splits(labels: Sequence[str | None]) -> Iterator[tuple[str, Array]]:
    """Each period with a mask of its texts, then the earlier and the later half of the periods."""

    def in_order(label: str) -> list[tuple[int, str]]:
        return [(int(digits or 0), rest) for digits, rest in re.findall(r"(\d{0,18})(\D*)", label)]

    names, column = sorted(set(filter(None, labels)), key=in_order), np.array([label or "" for label in labels])
    if 2 <= len(names) <= _MOST_PERIODS:
        yield from ((name, column == name) for name in names)
    if len(names) > 2:
        for half, part in (("early", names[: len(names) // 2]), ("late", names[len(names) // 2 :])):
            yield f"{half} ({' to '.join(dict.fromkeys((part[0], part[-1])))})", np.isin(column, part)


def periods(
    splits: Sequence[tuple[str, Array]], usage: Usage, is_held_out: Array, distance: Distance, deviations: float
) -> Iterator[Period]:
    """A period is left out if the others cannot supply both a profile and a threshold."""
    for name, is_inside in splits:
        learnt, spare = ~is_inside & ~is_held_out, ~is_inside & is_held_out
        if learnt.any() and spare.sum() > 1:
            profile = usage.select(learnt).profile
            limit = threshold_of(distance(profile, usage.select(spare)), deviations)
            distances = distance(profile, usage.select(is_inside))
            yield Period(name, len(distances), float(distances.mean()), float((distances <= limit).mean()))
