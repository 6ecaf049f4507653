"""Divides an experiment's texts into those learnt and those tested."""

from dataclasses import dataclass

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError
from auctor.evaluation.cast import Cast
from auctor.evaluation.design import Design
from auctor.evaluation.samples import numbered
from auctor.stats.splits import contiguous_parts, deal_works, numbered_by_content, places_within, works_per_author

_NEVER = -1


@dataclass(frozen=True)
class Fold:
    learnt: Array
    tested: Array


@dataclass(frozen=True)
class Folds:
    folds: list[Fold]
    units: Array
    """Each text's work, or its part of a work if `from_parts`."""
    from_parts: bool
    withheld: int
    """Texts that some fold could not learn, as they share a work or their words with a text that it tests."""

    @property
    def tested(self) -> Array:
        return np.concatenate([fold.tested for fold in self.folds])


def make_folds(cast: Cast, design: Design) -> Folds:
    samples, labels = cast.samples, cast.labels
    units = numbered_by_content(samples.works, samples.keys)
    from_parts = not design.is_given and bool(works_per_author(labels, units)[: cast.author_count].max() < 2)
    if from_parts:
        units = numbered(contiguous_parts(labels, design.fold_count))
    is_unseen = cast.is_outsider & design.open_set
    places = np.where(samples.is_test, 0, _NEVER) if design.is_given else _deal(labels, units, is_unseen, design)

    folds, is_withheld = [], np.zeros(len(labels), np.bool_)
    for place in np.unique(places[places != _NEVER]):
        is_held_out = places == place
        is_near = np.isin(units, units[is_held_out]) | np.isin(samples.families, samples.families[is_held_out])
        is_learnt = ~is_near & ~is_unseen
        is_known = np.bincount(labels[is_learnt], minlength=len(cast.names)) > 0
        is_tested = is_held_out & (is_known[labels] | is_unseen)
        is_withheld |= is_near & ~is_held_out
        if is_known.sum() >= 2 and is_tested.any():
            folds.append(Fold(np.flatnonzero(is_learnt), np.flatnonzero(is_tested)))
    if not folds:
        raise AuctorError(
            "nothing can be tested: with the tested works and their copies set aside, two authors must still have "
            "texts to learn from; add texts, or name the works more finely with --work-column"
        )
    return Folds(folds, units, from_parts, int(is_withheld.sum()))


def _deal(labels: Array, works: Array, is_unseen: Array, design: Design) -> Array:
    """Each text's fold. A work by several authors is dealt as if by the one who has the fewest works."""
    work_counts = works_per_author(labels, works)
    order = np.lexsort((labels, work_counts[labels], works))
    owners = labels[order[np.searchsorted(works[order], np.arange(works.max() + 1))]]
    is_shared = np.bincount(works, labels != owners[works]) > 0
    # Holding out an author's only work would test nothing, and would take a rival out of that fold.
    is_dealt = (work_counts[labels] > 1) | is_shared[works] | is_unseen
    places = np.full(len(labels), _NEVER)
    if design.holdout is not None:
        places[is_dealt & _held_out_works(owners, is_shared, design.holdout, design.seed)[works]] = 0
    elif is_dealt.any():
        places[is_dealt] = deal_works(owners[works][is_dealt], works[is_dealt], design.fold_count, design.seed)
    return places


def _held_out_works(owners: Array, is_shared: Array, share: float, seed: int) -> Array:
    """That share of each author's works. One who shares no work has at least one on each side."""
    counts = np.bincount(owners)
    quotas = np.diff(np.round(counts.cumsum() * share), prepend=0)
    is_alone = np.bincount(owners, is_shared) == 0
    quotas[is_alone] = np.maximum(np.minimum(quotas, counts - 1), 1)[is_alone]
    return places_within(owners, np.random.default_rng(seed).random(len(owners))) < quotas[owners]
