"""Turns profiles into vectors whose cosine measures likeness of style, as learnt from a sample of the accounts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.profiles import KINDS, SLOTS, Profile

SAMPLE = 1000
"""How many accounts a space is learnt from, at most."""

_WIDTHS = (8000, 4000, 4000)
_COMMONEST_WORDS = 100
_LEAST_FAMILIAR = 0.5
_WIDESPREAD, _CORE_WIDTH = 0.5, 1000
# A direction in which accounts vary more than this many times the median is a subject, a party or a register.
_SHARED_VARIANCE = 2.0
_MOST_DIRECTIONS = 64
_STEPS_IN_A_DEVIATION = 16


class Vectors(NamedTuple):
    values: Array
    """Whole numbers so small that their products add up exactly, in any order."""
    lengths: Array

    @classmethod
    def of(cls, rows: Array) -> Self:
        """In the directions of these rows."""
        return cls.measured(_steps(_unit(rows.copy())).astype(np.int8))

    @classmethod
    def measured(cls, values: Array) -> Self:
        return cls(values, np.sqrt(np.einsum("ij,ij->i", values, values, dtype=np.int32).clip(1)))


class Traits(NamedTuple):
    steadiness: Array
    """The cosine to expect with as much other text by the same writer, judging by the account's two halves."""
    core: Array
    """A short vector of only the words and skeletons that most accounts use, which no subject owns."""
    core_steadiness: Array
    is_foreign: Array
    """Whether it lacks the commonest words, as an account in another language does."""

    @classmethod
    def joined(cls, parts: Iterable[Traits]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, accounts: Array | list[int]) -> Traits:
        return Traits(*(array[accounts] for array in self))


@dataclass(frozen=True)
class Space:
    places: Array
    """The dimension of each column of a profile. Unused columns go to a spare one for their kind, after the others."""
    kinds: Array
    rates: Array
    """Each dimension's share of the counts of its kind."""
    commonest: slice
    core: Array
    """The dimensions of the commonest words, and those of the core."""
    centre: Array
    scale: Array
    directions: Array
    shrinkage: Array

    @classmethod
    def learn(cls, sample: Sequence[Profile]) -> Self:
        holders, totals = np.zeros(KINDS * SLOTS, np.int16), np.zeros(KINDS * SLOTS, np.float32)
        for profile in sample:
            holders[profile.columns] += 1
            np.add.at(totals, profile.columns, profile.counts.astype(np.float32))
        chosen = []
        for kind, width in enumerate(_WIDTHS):
            shared = kind * SLOTS + np.flatnonzero(holders[kind * SLOTS : (kind + 1) * SLOTS] > 1)
            chosen.append(shared[np.lexsort((-totals[shared], -holders[shared]))[:width]])
        columns = np.concatenate(chosen)
        kinds = columns // SLOTS
        places = np.repeat(np.arange(KINDS, dtype=np.int16) + len(columns), SLOTS)
        places[columns] = np.arange(len(columns))
        rates = totals[columns] / totals.reshape(KINDS, SLOTS).sum(axis=1)[kinds]
        commonest = slice(len(chosen[0]), len(chosen[0]) + min(_COMMONEST_WORDS, len(chosen[1])))
        widespread = np.flatnonzero((kinds > 0) & (holders[columns] > _WIDESPREAD * len(sample)))
        core = np.sort(widespread[np.argsort(-rates[widespread], kind="stable")[:_CORE_WIDTH]])
        nothing = np.zeros((0, len(columns)), np.float32)
        plain = cls(places, kinds, rates, commonest, core, nothing, nothing, nothing, nothing)

        vectors = np.array([plain._surprises(profile)[0][0] for profile in sample])
        centre = vectors.mean(axis=0)
        vectors -= centre
        squares = np.einsum("ij,ij->j", vectors, vectors)
        scale = ((squares + 3 * squares.sum() / max(vectors.size, 1) + 1e-6) / len(sample)) ** -0.25
        vectors *= scale
        directions, shrinkage = _shared_directions(_unit(vectors))
        return replace(plain, centre=centre, scale=scale, directions=directions, shrinkage=shrinkage)

    def _surprises(self, profile: Profile) -> tuple[Array, bool]:
        """For the whole and each half, how far each count is from the expected; and whether the account is foreign.

        These are Pearson residuals, which are as noisy for a small account as for a large one. They are damped, so that
        many small likenesses outweigh a shared pet subject.
        """
        width, places = len(self.rates), self.places.take(profile.columns)
        counts = np.empty((3, width + KINDS), np.float32)
        for row, half in ((1, slice(profile.split)), (2, slice(profile.split, None))):
            counts[row] = np.bincount(places[half], profile.counts[half], width + KINDS)
        counts[0] = counts[1] + counts[2]
        edges = np.searchsorted(self.kinds, np.arange(KINDS + 1))
        expected = np.empty((3, width), np.float32)
        for kind, own in enumerate(map(slice, edges[:-1], edges[1:], strict=True)):
            expected[:, own] = (counts[:, own].sum(axis=1) + counts[:, width + kind])[:, None] * self.rates[own]
        is_foreign = counts[0, self.commonest].sum() < _LEAST_FAMILIAR * expected[0, self.commonest].sum()
        residuals = (counts[:, :width] - expected) / np.sqrt(expected + 0.25)
        return residuals / np.sqrt(1 + np.abs(residuals)), bool(is_foreign)

    def place(self, profiles: Sequence[Profile]) -> tuple[Vectors, Traits]:
        """Each account is worked out alone, so its vector does not depend on its block."""
        count = len(profiles)
        values, core = (np.empty((count, len(dimensions)), np.int8) for dimensions in (self.rates, self.core))
        traits = Traits(np.empty(count), core, np.empty(count), np.empty(count, np.bool_))
        for at, profile in enumerate(profiles):
            rows, traits.is_foreign[at] = self._surprises(profile)
            rows = (rows - self.centre) * self.scale
            rows -= (rows @ self.directions.T * self.shrinkage) @ self.directions
            core[at], traits.core_steadiness[at] = _rounded(rows[:, self.core])
            values[at], traits.steadiness[at] = _rounded(rows)
        # The core is the steadier as a rule, and its own estimate is the noisier.
        np.maximum(traits.core_steadiness, traits.steadiness, out=traits.core_steadiness)
        return Vectors.measured(values), traits


def _rounded(rows: Array) -> tuple[Array, float]:
    """From the vectors of an account and of its halves: the first in whole steps, and its steadiness."""
    whole, first, second = _unit(rows)
    halves = max(float((first * second).sum()), 0)
    return _steps(whole), 2 * halves / (1 + halves)  # Spearman and Brown's step from halves to wholes


def _steps(units: Array) -> Array:
    return np.clip(np.rint(units * (_STEPS_IN_A_DEVIATION * units.shape[-1] ** 0.5)), -127, 127)


def _unit(rows: Array) -> Array:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-12
    return rows


def _shared_directions(vectors: Array) -> tuple[Array, Array]:
    """The directions that many accounts share, and how much of each to take away to make it an ordinary one."""
    variances, mixes = np.linalg.eigh((vectors @ vectors.T).astype(np.float64))
    ordinary = max(_SHARED_VARIANCE * np.median(variances), 1, *variances[:-_MOST_DIRECTIONS][-1:])
    strong = variances > ordinary
    directions = (mixes[:, strong] / np.sqrt(variances[strong])).T.astype(np.float32) @ vectors
    return directions, (1 - np.sqrt(ordinary / variances[strong])).astype(np.float32)
