"""Scores a pair by how far it stands out from each account's other neighbours.

An ordinary writer is close to many, and people on one subject are close to one another. So a cosine counts only by its
margin over the account's next two neighbours, its rivals, in standard deviations of all that account's cosines. Two
people who are alone on a subject have no such rivals. But each is much less like the other than like itself, above all
in the common words, and the margin is cut for that.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.linking.neighbours import Neighbours
from auctor.linking.space import Traits

FEWEST_ACCOUNTS = 5

_STRANGERS = 5
# An account's own variance is steadied by the usual one, as if by this many more cosines.
_BORROWED_VALUES = 10
# In standard errors of a cosine of cores. A false link is the worse mistake.
_DOUBT_BELOW, _DOUBT_ABOVE = 2.0, 0.5
# Likeness is a pair's cosine as a share of what one writer would give. Between these two, a margin counts in part.
_UNLIKE, _ALIKE = 0.25, 0.65
# Neighbours that are far out and this alike are kin: probably all one writer, and so no rivals to one another.
_KIN_LIKENESS = 0.7


def _joint(steadiness: Array, others: Array) -> Array:
    return np.sqrt(np.maximum(steadiness * others, 1e-6))


@dataclass(frozen=True)
class Standing:
    """Where each account stands among the background: the accounts that it was compared with."""

    traits: Traits
    deviations: Array
    nearest: Array
    nearest_numbers: Array
    """The cosines and numbers of its first three neighbours."""
    kin_from: Array
    """The cosine from which a neighbour is kin."""
    strangers: Array
    """The cosines of the first neighbours that are not."""
    usual_variance: float

    @classmethod
    def of(
        cls, found: Neighbours, traits: Traits, background: Traits, usual: float, is_sibling: Array | bool = False
    ) -> Self:
        """`usual` is the background's `usual_variance`. `is_sibling` marks the neighbours that a family vouches for."""
        cosines, others, sums = found
        means, _, _ = _moments(found, is_first := _is_first(found))
        far_out = means + np.sqrt(2 * np.log(sums[:, 0]) * usual)  # beyond the highest of so many normal values
        likeness = cosines / _joint(traits.steadiness[:, None], background.steadiness[others])
        is_kin = np.logical_and.accumulate((likeness >= _KIN_LIKENESS) & (cosines >= far_out[:, None]), axis=1)
        ranks = min(_STRANGERS, cosines.shape[1])
        may_go = np.arange(cosines.shape[1]) < cosines.shape[1] - ranks
        is_kin, is_own = is_kin & may_go, (is_kin | is_sibling) & may_go
        deviations = deviations_without(found, is_own | is_first, usual)
        strangers = np.take_along_axis(cosines, is_own.argsort(axis=1, kind="stable")[:, :ranks], 1)
        kin_from = np.where(is_kin, cosines, np.inf).min(axis=1)
        return cls(traits, deviations, cosines[:, :3], others[:, :3], kin_from, strangers, usual)

    def margins(self, accounts: Array, partners: Array, cosines: Array, is_kin: Array) -> Array:
        rivals, is_partner = self.nearest[accounts], self.nearest_numbers[accounts] == partners[:, None]
        is_partner[:, 2] = ~is_partner[:, :2].any(axis=1)
        rivals = np.where(is_partner, 0, rivals).sum(axis=1) / 2
        rivals = np.where(is_kin, self.strangers[accounts, :2].mean(axis=1), rivals)
        return (cosines - rivals) / self.deviations[accounts]


def _is_first(found: Neighbours) -> Array:
    return np.broadcast_to(np.arange(found.cosines.shape[1]) == 0, found.cosines.shape)


def usual_variance(found: Neighbours) -> float:
    return float(np.median(_moments(found, _is_first(found))[1])) + 1e-12


def deviations_without(found: Neighbours, left_out: Array, usual: float) -> Array:
    _, variances, freedom = _moments(found, left_out)
    return np.sqrt((freedom * variances + _BORROWED_VALUES * usual) / (freedom + _BORROWED_VALUES))


def _moments(found: Neighbours, left_out: Array) -> tuple[Array, Array, Array]:
    """The mean, variance and degrees of freedom of each account's cosines, without some of its neighbours."""
    dropped = np.where(left_out, found.cosines, 0)
    count, total, squares = found.sums.T - [left_out.sum(axis=1), dropped.sum(axis=1), (dropped**2).sum(axis=1)]
    return total / count, np.maximum(squares - total**2 / count, 0) / (count - 1), count - 1


def core_cosines(ones: Array, others: Array) -> Array:
    products, own, theirs = (
        np.einsum("...j,...j", *two, dtype=np.int32) for two in ((ones, others), (ones, ones), (others, others))
    )
    return products / np.sqrt((own.astype(np.float64) * theirs).clip(1))


def likeness_of(cosines: Any, cores: Any, steadiness: Any, core_steadiness: Any, core_values: int) -> Array:
    """The cosines of cores know nothing of subjects, but are noisy. So they only set limits."""
    least, most = ((cores + doubt * core_values**-0.5) / core_steadiness for doubt in (-_DOUBT_BELOW, _DOUBT_ABOVE))
    return np.clip(cosines / steadiness, least, most)


def weights_of(likeness: Array) -> Array:
    """How much of a margin counts."""
    return np.clip((likeness - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1)


def score(asked: Standing, background: Standing, first: Array, second: Array, selves: Array, cosines: Array) -> Array:
    """Of pairs of an asked account and one of the background. `selves` has the first one's number in the background."""
    is_kin = (cosines >= asked.kin_from[first]) & ((cosines >= background.kin_from[second]) | (selves < 0))
    margins = (asked.margins(first, second, cosines, is_kin) + background.margins(second, selves, cosines, is_kin)) / 2
    ahead = np.flatnonzero(margins > 0)
    ones, others = asked.traits.take(first[ahead]), background.traits.take(second[ahead])
    steadiness = _joint(ones.steadiness, others.steadiness), _joint(ones.core_steadiness, others.core_steadiness)
    likeness = likeness_of(cosines[ahead], core_cosines(ones.core, others.core), *steadiness, ones.core.shape[1] + 1)
    margins[ahead] *= weights_of(likeness) * ~(ones.is_foreign | others.is_foreign)
    return margins
