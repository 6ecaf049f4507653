"""Feature ablation: the top candidate of a linear model that is restricted to a subset of its columns."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.attribution import Attributor
from auctor.attribution.linear import LinearAttributor
from auctor.attribution.linear_scorer import LinearScorer
from auctor.explanation.feature_subsets import select_feature_subsets
from auctor.results.texts import Texts
from auctor.text.passages import WordIndex
from auctor.text.words import batch_runs


class Ablation(NamedTuple):
    top_candidates: list[tuple[str | None, ...]]
    """For each text, one author per field of `FeatureSubsets`; None if the text has no feature in that subset."""
    surrogate_top_candidates: list[str] | None
    """If a surrogate linear model was fitted, its top candidate for each text with all features."""


def run_ablation(texts: Texts, max_text_count: int) -> Ablation | None:
    """Ablate the first questioned texts. Return None if no linear model is available and none can be fitted."""
    attributor, known = texts.attributor, texts.known
    if attributor is None or texts.questioned is None:
        return None
    questioned = texts.questioned.texts[:max_text_count]
    if isinstance(attributor.scorer_.scorer, LinearScorer):
        return Ablation(_find_top_candidates(attributor, questioned), None)
    if known is None:
        return None
    surrogate = LinearAttributor(preparation=attributor.preparation, seed=attributor.seed)
    surrogate.fit(known.texts, known.authors, known.works)
    return Ablation(_find_top_candidates(surrogate, questioned), list(map(str, surrogate.predict(questioned))))


def _find_top_candidates(attributor: Attributor, texts: Sequence[str]) -> list[tuple[str | None, ...]]:
    return [
        tuple(str(attributor.classes_[scores.argmax()]) if scores.any() else None for scores in text_scores)
        for text_scores in compute_ablated_scores(attributor, texts)
    ]


def compute_ablated_scores(attributor: Attributor, texts: Sequence[str]) -> Array:
    """Return scores of shape (text_count, subset_count, author_count) from a fitted attributor with a `LinearScorer`.

    A subset S scores w_S · (x_S - mean_S), summed over the text's passages and scaled per author as the ranking is.
    """
    scorer, preparer = attributor.scorer_.scorer, attributor.preparer_
    if not isinstance(scorer, LinearScorer):
        raise TypeError(f"attributor must have a LinearScorer, not {type(scorer).__name__}")
    subsets = select_feature_subsets(scorer.vocabulary, preparer.pack.function_words)
    scores = np.zeros((len(texts), len(subsets), len(attributor.classes_)))
    for text_slice in batch_runs(texts):
        index = WordIndex.of(preparer.prepare(texts[text_slice]).texts)
        spans = index.cut(attributor.scorer_.passage_words)
        passages = index.read(spans)
        for passage_slice in batch_runs(passages):
            passage_scores = _score_passages(scorer, subsets, passages[passage_slice], spans.lengths[passage_slice])
            np.add.at(scores[text_slice], spans.owners[passage_slice], passage_scores)
    return scores * attributor.scorer_.calibration.scales


def _score_passages(
    scorer: LinearScorer, subsets: Sequence[Array], passages: Sequence[str], word_counts: Array
) -> Array:
    """Shape (passage_count, subset_count, author_count). A block in which a passage has no feature adds 0."""
    weighting, solution = scorer.weighting, scorer.solution
    features = scorer.measure(passages, word_counts)[1].to_scipy(weighting.width)
    scores = np.zeros((len(passages), len(subsets), len(solution.intercepts)))
    for subset_index, subset in enumerate(subsets):
        column_mask = subset[weighting.ngram_of_column]
        for start, stop in pairwise([*weighting.kind_bounds, weighting.width]):
            columns = start + np.flatnonzero(column_mask[start:stop])
            block, weights, mean = features[:, columns], solution.weights[columns], solution.mean_row[columns]
            totals = block.sum(axis=1)
            rows = np.flatnonzero(totals)
            products = block[rows] @ weights
            if start < len(scorer.vocabulary):
                # A presence block was L2-normalised with the ablated n-grams in it. Renormalising cancels that norm.
                products *= mean.sum() / totals[rows, None]
            scores[rows, subset_index] += products - mean @ weights
    return scores
