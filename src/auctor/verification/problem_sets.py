"""Verifies many small problems at once, with the other problems' texts as each one's reference population.

The n-grams and the ridge regression are those of the default method. One factorisation serves a whole batch.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from auctor import parallel, progress
from auctor.algorithms import ridge
from auctor.algorithms.compiled import Array
from auctor.algorithms.leave_out import LeaveOutRidge
from auctor.features.duplicates import find_duplicates
from auctor.features.weighting import weighted_ngrams
from auctor.stats.likelihood import fit_line
from auctor.text.passages import WordIndex
from auctor.verification.calibrated import CalibratedVerifier

LEAST_PROBLEMS = 5

_BATCH_CHARACTERS = 8_000_000
_COST_OF_A_TEXT = 3000
_PASSAGE_WORDS = 600
# Far above the default method's: a problem's author may well have written some of its population too.
_PENALTY = 8.0
_LEAST_WORDS = 10


class Problem(NamedTuple):
    name: str
    known: tuple[str, ...]
    questioned: str


def score_problems(problems: Sequence[Problem]) -> Array:
    """Scores of prepared texts: about 0 for two authors, higher for one, and NaN if there is nothing to go on."""
    size = sum(len(text) + _COST_OF_A_TEXT for problem in problems for text in (*problem.known, problem.questioned))
    count = int(np.clip(round(size / _BATCH_CHARACTERS), 1, max(len(problems) // (4 * LEAST_PROBLEMS), 1)))
    scores = np.empty(len(problems))
    # Dealt out in turn, since neighbouring problems may share an author.
    with threadpool_limits(1, user_api="blas"):
        found = parallel.stream(lambda first: _score_batch(problems[first::count]), range(count))
        for first, batch in enumerate(progress.track(found, "Comparing texts", count)):
            scores[first::count] = batch
    return scores


def _score_batch(problems: Sequence[Problem]) -> Array:
    distinct = sorted({text for problem in problems for text in (*problem.known, problem.questioned)})
    lengths = WordIndex.of(distinct).lengths
    numbers = {text: number for number, text in enumerate(np.array(distinct, object)[lengths >= _LEAST_WORDS])}
    scores = np.full(len(problems), np.nan)
    if len(numbers) >= 2 * LEAST_PROBLEMS:
        likeness = _likeness(WordIndex.of(list(numbers)))
        for place, problem in enumerate(problems):
            known = [numbers[text] for text in problem.known if text in numbers]
            if known and problem.questioned in numbers:
                scores[place] = likeness[numbers[problem.questioned], known].mean()
    return scores


def _likeness(index: WordIndex) -> Array:
    """How alike each two texts are, in deviations above how alike each of them is to the rest."""
    spans = index.cut(_PASSAGE_WORDS)
    _, weighting, rows = weighted_ngrams(index.read(spans), spans.owners, spans.lengths, CalibratedVerifier().ngrams)
    ones = np.ones(len(spans.owners), np.float32)
    fit = LeaveOutRidge(ridge.Problem(rows, weighting.width, ones[:, None], ones, _PENALTY))
    affinities = fit.affinities(np.append(0, np.bincount(spans.owners).cumsum()))
    np.fill_diagonal(affinities, 1)
    families = find_duplicates(index).families
    strangers = np.ma.masked_where(families[:, None] == families, affinities)
    standard = (affinities - strangers.mean(axis=0).filled(1)) / np.maximum(strangers.std(axis=0).filled(1), 1e-6)
    return (standard + standard.T) / 2


def line_from_truth(scores: Array, is_same: Array) -> Array:
    """Slope and offset of the log odds, from problems with known answers."""
    return fit_line(scores, 1.0 * is_same, 1.0 * ~is_same, min(is_same.sum(), (~is_same).sum()))


def line_from_balance(scores: Array) -> Array:
    """The same without answers, taking it that half of the problems have one author, as at PAN.

    Two authors score 0 give or take 1, so one author scores twice the middle of the scores.
    """
    middle = max(float(np.median(scores)), 0.5)
    return np.array([1, -middle]) * 2 * middle / max(float(np.mean(np.minimum(scores, 2 * middle) ** 2)) - middle**2, 1)
