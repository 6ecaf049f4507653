"""Chooses the authors of an experiment, and their texts."""

from dataclasses import dataclass

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution.known import MOST_AUTHORS
from auctor.errors import AuctorError
from auctor.evaluation.design import Design
from auctor.evaluation.samples import Samples, numbered
from auctor.stats.splits import places_within

_ONE_OUTSIDER_IN = 5


@dataclass(frozen=True)
class Cast:
    samples: Samples
    labels: Array
    """Places in `names`."""
    names: list[str]
    """The candidates, and then the outsiders' label if there are outsiders."""
    author_count: int

    @property
    def is_outsider(self) -> Array:
        return self.labels == self.author_count


def choose_cast(samples: Samples, count: int | None, design: Design) -> Cast:
    """`count` keeps only that many authors as candidates: those with the most texts."""
    names, authors = np.unique(samples.authors, return_inverse=True)
    sizes = np.bincount(authors[~samples.is_test], minlength=len(names))
    kept_count = _candidate_count(names, sizes, count, design)
    kept = np.sort(np.argsort(-sizes, kind="stable")[:kept_count])
    label_of_author = np.full(len(names), kept_count)
    label_of_author[kept] = np.arange(kept_count)
    labels = label_of_author[authors]

    quota, turns = sizes[kept].min(), _turns(authors, samples.keys, np.random.default_rng(design.seed))
    is_chosen = (labels < kept_count) & ((turns < quota) | (not design.balance))
    listed = names[kept].tolist()
    if design.out_of_class or design.open_set:
        others = np.flatnonzero(labels == kept_count)
        is_chosen[others[np.argsort(turns[others])][: quota if count or design.balance else None]] = True
        listed.append("(out of class)" if design.out_of_class else "(none of these)")
        while listed[-1] in listed[:-1]:
            listed[-1] += "*"
    return Cast(samples.select(is_chosen), labels[is_chosen], listed, kept_count)


def _candidate_count(names: Array, sizes: Array, count: int | None, design: Design) -> int:
    total = len(names)
    if total < 2:
        raise AuctorError(f"all texts are by one author ({names[0]}); evaluation needs at least two")
    most = total - (design.out_of_class or design.open_set)
    if most < 2:
        raise AuctorError("a test with outsiders needs at least three authors: two candidates and one outsider")
    if count is not None and count > most:
        reason = ", and one must be left as an outsider" * (most < total)
        raise AuctorError(f"authors must be at most {most:,}, not {count:,}: the corpus has {total:,}{reason}")
    if count is None and design.open_set:
        # A given split may have brought its own outsiders.
        count = total - (int(np.count_nonzero(sizes == 0)) or max(total // _ONE_OUTSIDER_IN, 1))
    if (count or total) > MOST_AUTHORS:
        raise AuctorError(f"the texts have {count or total:,} authors; the limit is {MOST_AUTHORS:,}: set authors")
    return count or total


def _turns(authors: Array, keys: Array, random: np.random.Generator) -> Array:
    """When each text comes up if the authors, in a random order, draw one each per round. Rounds are whole numbers."""
    rounds = places_within(authors, random.random(len(keys))[numbered(keys)])
    return rounds + random.random(authors.max() + 1)[authors]
