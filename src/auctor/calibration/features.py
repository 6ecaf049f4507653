"""The rejector's inputs, for questioned texts and for the case's own outsider trials."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.calibration.scores import SCORE_FEATURE_COUNT, ScoreModel, compress_scores
from auctor.calibration.similarity import SIMILARITY_FEATURE_COUNT, SimilarityModel
from auctor.calibration.trials import MIN_AUTHORS_TO_HOLD_OUT, HeldOutTexts, has_two_scores
from auctor.stats.splits import places_within
from auctor.text.passages import WordIndex
from auctor.text.words import batch_runs

FEATURE_COUNT = SCORE_FEATURE_COUNT + SIMILARITY_FEATURE_COUNT
_POOL_SIZES = (4, 16, 64)
# These bound the time: the passages get a tenth of the corpus's words, within this range, and each pool size half.
_TRIAL_WORDS, _MAX_TRIALS_PER_SIZE, _MAX_POOL_WORDS = (80_000, 400_000), 2000, 12_000


class RejectorInputs(NamedTuple):
    """One row per text."""

    features: Array
    """The first column is the log of the case's own inverse temperature."""
    scores: Array
    """Scaled and compressed, with a column for each candidate."""
    words: Array
    known_words: Array
    """Of the top candidate, as is `known_works`."""
    known_works: Array


class OutsiderTrials(NamedTuple):
    """Reference texts, and candidates' texts that were scored with their author left out."""

    inputs: RejectorInputs
    writers: Array
    left_out_fractions: Array
    """The authors left out per author kept; 0 for a reference text."""


@dataclass(frozen=True)
class FeatureExtractor:
    score_model: ScoreModel
    similarity_model: SimilarityModel

    @classmethod
    def fit(cls, held_out: HeldOutTexts, is_common: Array, damping: float, rng: np.random.Generator) -> Self:
        return cls(ScoreModel.fit(held_out, damping, rng), SimilarityModel.fit(held_out, is_common, rng))

    def transform(
        self, index: WordIndex, scores: Array, words: Array, excluded_authors: Array | None = None
    ) -> RejectorInputs:
        """Describe each text of `index` and its top candidate. `words` are the lengths that count as evidence."""
        scaled = scores * self.score_model.scales
        excluded_authors = np.full(len(scores), -1) if excluded_authors is None else excluded_authors
        candidates = np.nanargmax(scaled, axis=1)
        similarity = self.similarity_model.extract_features(index, candidates, excluded_authors)
        features = np.hstack((self.score_model.extract_features(scores, words), similarity))
        return RejectorInputs(features, compress_scores(scaled), words, *self.score_model.get_known_sizes(candidates))

    def transform_outsider_trials(self, held_out: HeldOutTexts, rng: np.random.Generator) -> OutsiderTrials | None:
        """Return None if the case has no such trials."""
        trials = _draw_outsider_trials(held_out, rng)
        if not trials:
            return None
        texts = [" ".join([held_out.texts[row] for row in rows.tolist()]) for rows in trials]
        writers = held_out.writers[[rows[0] for rows in trials]]
        excluded_authors = np.where(writers < held_out.author_count, writers, -1)

        def transform_batch(batch: slice) -> RejectorInputs:
            index = WordIndex.of(texts[batch])
            scores = np.array([held_out.out_of_set_scores[rows].mean(axis=0) for rows in trials[batch]], np.float64)
            return self.transform(index, scores, index.lengths, excluded_authors[batch])

        parts = parallel.each(transform_batch, batch_runs(texts))
        inputs = RejectorInputs(*map(np.concatenate, zip(*parts, strict=True)))
        return OutsiderTrials(inputs, writers, (excluded_authors >= 0) / (held_out.author_count - 1))

    def to_state(self) -> dict[str, Any]:
        return {"scores": self.score_model.to_state(), "similarity": self.similarity_model.to_state()}

    @classmethod
    def from_state(cls, state: dict[str, Any], author_count: int) -> Self:
        return cls(
            ScoreModel.from_state(state["scores"], author_count),
            SimilarityModel.from_state(state["similarity"], author_count),
        )


def _draw_outsider_trials(held_out: HeldOutTexts, rng: np.random.Generator) -> list[Array]:
    """Return the rows of each trial: a snippet, a passage or a pool of one writer's passages, evenly by writer."""
    writers, author_count = held_out.writers, held_out.author_count
    mask = has_two_scores(held_out.out_of_set_scores) & (held_out.words > 0)
    if author_count < MIN_AUTHORS_TO_HOLD_OUT:
        mask &= writers >= author_count
    budget = np.clip(held_out.words[held_out.is_passage].sum() / 10, *_TRIAL_WORDS)
    levels = [
        (np.flatnonzero(mask & ~held_out.is_passage)[:, None], budget / 16),
        (held_out.pool_passages(mask, writers, 1), budget),
        *((held_out.pool_passages(mask, writers, size), budget / 2) for size in _POOL_SIZES),
    ]
    trials: list[Array] = []
    for pools, max_words in levels:
        is_usable = has_two_scores(held_out.out_of_set_scores[pools].sum(axis=1))
        pools = rng.permutation(pools[is_usable & (held_out.words[pools].sum(axis=1) <= _MAX_POOL_WORDS)])
        pool_writers = writers[pools[:, 0]]
        pools = pools[np.argsort(places_within(pool_writers, pool_writers), kind="stable")[:_MAX_TRIALS_PER_SIZE]]
        trials += list(pools[held_out.words[pools].sum(axis=1).cumsum() <= max_words])
    return trials
