"""Scores three or more accounts together, where pair by pair each would be the others' rival.

A family is a cluster of accounts that may have one writer. It is compared with everybody as if it were one account, so
its rivals are outsiders, and the noise in its members' cosines averages out. So does that in their likeness, which is
what tells one writer's accounts from several people on one subject.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, chain
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.linking import neighbours
from auctor.linking.gathering import Kept
from auctor.linking.merging import highest, merges
from auctor.linking.neighbours import Neighbours
from auctor.linking.scores import (
    FEWEST_ACCOUNTS,
    Standing,
    core_cosines,
    deviations_without,
    likeness_of,
    usual_variance,
    weights_of,
)
from auctor.linking.space import Traits, Vectors

_LARGEST = 64
_LEAST_LIKENESS = 0.2
# A family of this size must be as alike as a pair that is scored alone.
_ORDINARY_SIZE = 10
# A family that would score less than this even among rivals as weak as pure noise is not worth comparing.
_LEAST_PROMISE = 0.5
# From this score, two accounts are left out of what is taken for chance.
_SIBLINGS = 2.0
_AT_A_TIME = 500


class _Cluster(NamedTuple):
    members: Array
    cosines: Array
    weights: Array
    """For each pair, those between the two clusters whose merging brought it together. So two writers with two
    accounts each are judged by the pairs across them, and gain nothing from their own."""


class Family(NamedTuple):
    members: Array
    rivals: float
    deviation: float
    """Of the outsiders' mean cosines with the members: the two highest, and their spread."""
    scores: Array
    """Of each pair of members."""


@dataclass(frozen=True)
class Families:
    by_member: dict[int, list[Family]]
    """An account's families lie one inside another."""
    pairs: tuple[Array, Array, Array]
    """Two members of a family of three or more, and their best score."""
    standing: Standing
    """Of each account, among those that are not of its family."""

    @classmethod
    def of(cls, found: Neighbours, traits: Traits, blocks: Sequence[Kept], smallest: int = 3) -> Self:
        variance = usual_variance(found)
        noise = NormalDist().inv_cdf(1 - 1.5 / len(found.others))
        clusters = [
            one
            for one in _clusters(found.first(neighbours.DEPTH), traits, smallest)
            if _scores(one, noise * (spread := (variance / len(one.members)) ** 0.5), spread).max() > _LEAST_PROMISE
        ]
        runs = [([one.members for one in run], list(blocks)) for run in batched(clusters, _AT_A_TIME, strict=False)]
        outlooks = progress.track(parallel.spread(_outlooks, runs, variance), "Comparing groups", len(runs))
        by_member, pairs = defaultdict(list), [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
        for cluster, (rivals, deviation) in zip(clusters, chain.from_iterable(outlooks), strict=True):
            family = Family(cluster.members, rivals, deviation, _scores(cluster, rivals, deviation))
            for member in family.members.tolist():
                by_member[member].append(family)
            if len(family.members) > 2:
                ones, others = np.nonzero(np.triu(family.scores, 1) > 0)
                pairs.append((family.members[ones], family.members[others], family.scores[ones, others]))
        first, second, scores = highest(*map(np.concatenate, zip(*pairs, strict=True)))
        sure = np.column_stack((first << 32 | second, second << 32 | first))[scores > _SIBLINGS]
        is_sibling = np.isin(np.arange(len(found.others))[:, None] << 32 | found.others, sure)
        return cls(dict(by_member), (first, second, scores), Standing.of(found, traits, traits, variance, is_sibling))

    def joined_by(self, found: Neighbours, traits: Traits, selves: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Like `pairs`, of asked accounts and the families of their nearest neighbours."""
        cosines, others, _ = found.first(neighbours.DEPTH)
        for asked in np.flatnonzero(~traits.is_foreign).tolist():
            for members, rivals, deviation, scores in self.by_member.get(others[asked, 0], ()):
                if selves[asked] in members:
                    if len(members) == 2:
                        continue
                    own = scores[members == selves[asked]][0]
                else:
                    cosine = np.where(others[asked] == members[:, None], cosines[asked], 0).sum() / len(members)
                    if cosine <= rivals:
                        continue
                    together = Traits.joined([traits.take([asked]), self.standing.traits.take(members)])
                    cores = core_cosines(together.core[:1], together.core[1:])
                    margin = (cosine - rivals) / deviation
                    # It is as surely one with each member as its nearest neighbour is, at most.
                    own = scores[members == others[asked, 0]][0].clip(max=margin * _weight(cosine, cores, together))
                yield np.full(np.count_nonzero(own > 0), asked), members[own > 0], own[own > 0]


def _clusters(found: Neighbours, traits: Traits, smallest: int) -> Iterator[_Cluster]:
    first, second, cosines = found.pairs()
    floors = np.where(traits.is_foreign, np.inf, _LEAST_LIKENESS * traits.steadiness)
    growing: dict[int, _Cluster] = {}
    for names in merges(first, second, cosines, floors, min(_LARGEST, len(floors) - FEWEST_ACCOUNTS)):
        parts = [growing.pop(name, _Cluster(np.array([name]), np.ones((1, 1)), np.ones((1, 1)))) for name in names]
        members, cut = np.concatenate([part.members for part in parts]), len(parts[0].members)
        own, among = traits.take(members), found.among(members)
        cores, across = core_cosines(own.core[:, None], own.core), among[:cut, cut:].mean()
        merged = _Cluster(
            members, np.full_like(among, across), np.full_like(among, _weight(across, cores[:cut, cut:], own))
        )
        for part, place in zip(parts, (slice(cut), slice(cut, None)), strict=True):
            merged.cosines[place, place], merged.weights[place, place] = part.cosines, part.weights
        growing[names[0]] = merged
        if len(members) >= smallest:
            # Nor is a pair any surer than each member's place in the whole, or the likeness of the whole.
            means = among.sum(axis=1) / (len(members) - 1)
            weight = _weight(means.mean(), cores[np.triu_indices(len(members), 1)], own)
            yield _Cluster(
                members, merged.cosines.clip(max=np.minimum.outer(means, means)), merged.weights.clip(max=weight)
            )


def _weight(cosine: float, cores: Array, members: Traits) -> float:
    """A few colleagues are often as alike as one writer, and many hardly ever. So fewer must be more alike."""
    steadiness, core_steadiness = np.mean([members.steadiness, members.core_steadiness], axis=1).clip(1e-3)
    size, width = members.core.shape
    likeness = likeness_of(cosine, cores.mean(), steadiness, core_steadiness, cores.size * (width + 1))
    return float(weights_of(likeness - 1 / size + 1 / _ORDINARY_SIZE))


def _scores(cluster: _Cluster, rivals: float, deviation: float) -> Array:
    return (cluster.cosines - rivals) / deviation * cluster.weights


def _outlooks(run: tuple[list[Array], list[Vectors]], variance: float) -> list[tuple[float, float]]:
    """Each family's rivals and deviation."""
    families, blocks = run
    units = [(values, length) for block in blocks for values, length in zip(*block, strict=True)]
    centres = np.array([np.mean([np.divide(*units[at], dtype=np.float32) for at in one], axis=0) for one in families])
    depth = max(map(len, families)) + 2
    found = neighbours.against(Vectors.of(centres), np.full(len(families), -1), blocks, depth)
    is_member = np.array([np.isin(others, members) for others, members in zip(found.others, families, strict=True)])
    rivals = np.sort(np.where(is_member, -np.inf, found.cosines))[:, -2:].mean(axis=1)
    lengths = np.linalg.norm(centres, axis=1)  # from cosines with a centre to mean cosines with its members
    return list(
        zip(
            (lengths * rivals).tolist(),
            (lengths * deviations_without(found, is_member, variance)).tolist(),
            strict=True,
        )
    )
