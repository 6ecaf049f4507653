"""Similarity to a candidate, standardised against that candidate's own works and against the other candidates'."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.calibration.profiles import BLOCK_WORDS, STATISTIC_COUNT, AuthorProfiles, Blocks
from auctor.calibration.trials import HeldOutTexts
from auctor.features.hashed_views import ViewVectorizer
from auctor.text.passages import WordIndex
from auctor.text.words import batch_runs

SIMILARITY_FEATURE_COUNT = 4 * STATISTIC_COUNT + 2
# These bound time and file size. A shorter passage costs as much as one of _MIN_PASSAGE_COST words.
_MAX_WORDS, _MAX_AUTHOR_WORDS, _MIN_PASSAGE_COST = 1_200_000, 60_000, 50
_MAX_BASELINE_BLOCKS, _MAX_VOCABULARY_BLOCKS = 2000, 500


@dataclass(frozen=True)
class SimilarityModel:
    """Author profiles with Z-norm baselines from leave-one-work-out trials."""

    profiles: AuthorProfiles
    target_means: Array
    """Shape (author_count, STATISTIC_COUNT): of an author's blocks against the author's other works."""
    impostor_means: Array
    """The same, of other authors' blocks against the author."""
    deviations: Array
    """Shape (STATISTIC_COUNT,): the pooled standard deviation for a block of BLOCK_WORDS words."""
    separation: Array
    """Shape (STATISTIC_COUNT,): the mean gap between targets and impostors, in `deviations`."""
    block_words: float

    @classmethod
    def fit(cls, held_out: HeldOutTexts, is_common: Array, rng: np.random.Generator) -> Self:
        """`is_common` marks the words that escape masking, as in `ViewVectorizer`."""
        rows, author_count = _sample_passages(held_out, rng), held_out.author_count
        blocks = Blocks.from_index(WordIndex.of([held_out.texts[row] for row in rows.tolist()]))
        authors = held_out.writers[rows][blocks.text_indices]
        works = np.unique(held_out.author_works[rows], return_inverse=True)[1][blocks.text_indices]
        shuffled = rng.permutation(len(authors))
        vectorizer = ViewVectorizer.fit([blocks.texts[row] for row in shuffled[:_MAX_VOCABULARY_BLOCKS]], is_common)
        profiles, work_counts = AuthorProfiles.fit(vectorizer, blocks, authors, works)

        _ = profiles.key_index  # built once, before threads share it
        other_work_words = profiles.words[authors] - np.bincount(works, blocks.words)[works]
        sample = np.sort(shuffled[other_work_words[shuffled] > 0][:_MAX_BASELINE_BLOCKS])
        impostors = (authors + rng.integers(1, author_count, len(authors))) % author_count
        sample_texts = [blocks.texts[row] for row in sample.tolist()]

        def compare_batch(batch: slice) -> Array:
            views, selected = vectorizer.transform(sample_texts[batch]), sample[batch]
            own, other = authors[selected], impostors[selected]
            comparisons = (
                (own, profiles.counts[own] - work_counts[works[selected]], other_work_words[selected]),
                (other, profiles.counts[other], profiles.words[other]),
            )
            return np.array([
                np.hstack((
                    profiles.measure_overlap(views, candidates, own, 1),
                    profiles.compare_rates(views.counts, blocks.words[selected], counts, words),
                ))
                for candidates, counts, words in comparisons
            ])  # fmt: skip

        parts = [np.zeros((2, 0, STATISTIC_COUNT)), *parallel.each(compare_batch, batch_runs(sample_texts))]
        (target_means, target_variance), (impostor_means, impostor_variance) = (
            _fit_baseline(statistics, blocks.words[sample], candidates[sample], author_count)
            for statistics, candidates in zip(np.concatenate(parts, axis=1), (authors, impostors), strict=True)
        )
        deviations = np.sqrt((target_variance + impostor_variance) / 2) + 1e-3
        separation = (target_means - impostor_means).mean(axis=0) / deviations
        block_words = float(np.average(blocks.words, weights=blocks.words))
        return cls(profiles, target_means, impostor_means, deviations, separation, block_words)

    def extract_features(self, index: WordIndex, candidates: Array, excluded_authors: Array) -> Array:
        """Return the rejector's similarity features for each text of `index` and its candidate."""
        statistics = self.profiles.compare(Blocks.from_index(index), candidates, excluded_authors)
        standardised = (
            (statistics - self.target_means[candidates]) / self.deviations,
            (statistics - self.impostor_means[candidates]) / self.deviations,
            np.broadcast_to(self.separation, statistics.shape),
            statistics,
        )
        sizes = np.column_stack((self.profiles.words[candidates], np.full(len(candidates), self.block_words)))
        return np.hstack((np.arcsinh(np.hstack(standardised)), np.log(sizes)))

    def to_state(self) -> dict[str, Any]:
        return {
            "profiles": self.profiles.to_state(),
            "target_means": self.target_means,
            "impostor_means": self.impostor_means,
            "deviations": self.deviations,
            "separation": self.separation,
            "block_words": np.array([self.block_words]),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        return cls(
            AuthorProfiles.from_state(state["profiles"], author_count),
            checked(state["target_means"], np.float64, (author_count, STATISTIC_COUNT)),
            checked(state["impostor_means"], np.float64, (author_count, STATISTIC_COUNT)),
            checked(state["deviations"], np.float64, (STATISTIC_COUNT,), low=1e-9),
            checked(state["separation"], np.float64, (STATISTIC_COUNT,)),
            checked(state["block_words"], np.float64, (1,), low=1).item(),
        )


def _sample_passages(held_out: HeldOutTexts, rng: np.random.Generator) -> Array:
    """Return up to an equal amount of each candidate's passages, sorted by author and work."""
    rows = rng.permutation(np.flatnonzero(held_out.is_passage & (held_out.writers < held_out.author_count)))
    rows = rows[np.argsort(held_out.writers[rows], kind="stable")]
    authors, costs = held_out.writers[rows], np.maximum(held_out.words[rows], _MIN_PASSAGE_COST)
    offsets = costs.cumsum() - costs
    limit = min(_MAX_AUTHOR_WORDS, _MAX_WORDS / held_out.author_count)
    rows = np.sort(rows[offsets - offsets[np.searchsorted(authors, authors)] < limit])
    return rows[np.argsort(held_out.author_works[rows], kind="stable")]


def _fit_baseline(statistics: Array, words: Array, candidates: Array, author_count: int) -> tuple[Array, Array]:
    """Return each candidate's mean, shrunk by one block towards that of all, and the variance about those means."""
    weights, sums = words / BLOCK_WORDS, np.zeros((author_count, STATISTIC_COUNT))
    np.add.at(sums, candidates, weights[:, None] * statistics)
    totals = np.bincount(candidates, weights, author_count)[:, None]
    is_tested = totals[:, 0] > 0
    overall_mean = (sums[is_tested] / totals[is_tested]).sum(axis=0) / max(int(is_tested.sum()), 1)
    means = (sums + overall_mean) / (totals + 1)
    return means, weights @ (statistics - means[candidates]) ** 2 / max(len(words) - 1, 1)
