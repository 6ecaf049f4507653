"""Known and reference texts, scored by a model that was fitted without their work or without their writer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.stats.splits import places_within

# With fewer candidates, a model that lacks one of them is too unlike the real one to stand in for it.
MIN_AUTHORS_TO_HOLD_OUT = 4


@dataclass(frozen=True)
class HeldOutTexts:
    """Training passages, followed by short snippets of them. Every array has one row per text."""

    texts: list[str]
    words: Array
    writers: Array
    """Candidates are numbered from 0; reference writers come after them."""
    works: Array
    passage_count: int
    in_set_scores: Array
    """With the text's work left out. A row is NaN if it was not scored, a cell if that candidate was left out."""
    out_of_set_scores: Array
    """The same, with the text's writer left out."""
    passage_words: float
    is_split_within_works: bool
    """No author has two works, so `works` are parts of works."""

    @property
    def author_count(self) -> int:
        return self.in_set_scores.shape[1]

    @cached_property
    def is_passage(self) -> Array:
        return np.arange(len(self.texts)) < self.passage_count

    @cached_property
    def is_in_set_trial(self) -> Array:
        """A candidate's text, with scores for its author and for another candidate."""
        target_scores = self.in_set_scores[np.arange(len(self.texts)), np.minimum(self.writers, self.author_count - 1)]
        return has_two_scores(self.in_set_scores) & (self.writers < self.author_count) & ~np.isnan(target_scores)

    @cached_property
    def author_works(self) -> Array:
        """Numbers the pairs of writer and work from 0, in the order of the writers."""
        return np.unique(self.writers * (self.works.max() + 1) + self.works, return_inverse=True)[1]

    def pool_passages(self, mask: Array, groups: Array, size: int) -> Array:
        """Return indices of shape (pool_count, size): consecutive passages in `mask` that share a group."""
        rows = np.flatnonzero(mask & self.is_passage)
        rows = rows[np.argsort(groups[rows], kind="stable")]
        row_groups = groups[rows]
        pooled_counts = np.bincount(row_groups) // size * size
        return rows[places_within(row_groups, row_groups) < pooled_counts[row_groups]].reshape(-1, size)


def has_two_scores(scores: Array) -> Array:
    return np.count_nonzero(~np.isnan(scores), axis=1) >= 2
