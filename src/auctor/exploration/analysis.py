"""All that follows from a table of frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.exploration import projections, trees
from auctor.results.exploration import Agreement, Consensus, Edge, Projection
from auctor.stats.distances import Scale, among, points

CONSENSUS_FEATURES = 1000
_TREES, _FEWEST = 10, 3


@dataclass(frozen=True)
class Analysis:
    """BLAS runs on one thread here, or the last digits would depend on the machine."""

    table: Array
    """It may go on past the `words` columns in use, for the consensus tree."""
    words: int
    distance: str
    linkage: str

    @property
    def frequencies(self) -> Array:
        return self.table[:, : self.words]

    @cached_property
    def distances(self) -> Array:
        return self._distances(self.words)

    def consensus(self) -> Consensus | None:
        if min(len(self.table), len(self._series)) < _FEWEST:
            return None
        return Consensus(tuple(self._series), trees.majority_branches([tree for tree, _ in self._series.values()]))

    def edges(self) -> tuple[Edge, ...]:
        return trees.network(neighbours for _, neighbours in self._series.values())

    def pca(self) -> Projection:
        with threadpool_limits(1, user_api="blas"):
            return projections.principal_components(Scale.of(self.frequencies).z_scores(self.frequencies))

    def mds(self) -> Projection:
        progress.report("Scaling the distances")
        with threadpool_limits(1, user_api="blas"):
            return projections.classical_scaling(self.distances)

    def agreement(self, groups: Sequence[str | None], works: Sequence[object]) -> Agreement | None:
        """Parts of one work would find each other, whoever wrote them, so only other works count."""
        places = [place for place, group in enumerate(groups) if group is not None]
        group, work = (_numbered([labels[place] for place in places]) for labels in (groups, works))
        tested = matched = 0
        for at, place in enumerate(places):
            is_other, is_fellow = work != work[at], group == group[at]
            if (is_other & is_fellow).any():
                tested += 1
                matched += int(is_fellow[np.where(is_other, self.distances[place, places], np.inf).argmin()])
        return Agreement(tested, matched) if tested and group.any() else None

    @cached_property
    def _series(self) -> dict[int, tuple[Array, Array]]:
        """The dendrogram and the neighbours for each tenth of the table."""
        sizes = sorted({max(2, self.table.shape[1] * step // _TREES) for step in range(1, _TREES + 1)})
        series = {}
        for size in progress.track(sizes, "Building the consensus tree", len(sizes)):
            distances = self.distances if size == self.words else self._distances(size)
            series[size] = trees.dendrogram(distances, self.linkage), trees.nearest(distances)
        return series

    def _distances(self, size: int) -> Array:
        frequencies = self.table[:, :size]
        with threadpool_limits(1, user_api="blas"):
            return among(points(frequencies, Scale.of(frequencies), self.distance), self.distance)


def _numbered(labels: Sequence[object]) -> Array:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)
