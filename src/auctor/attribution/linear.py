"""The default method: ridge regression on weighted n-grams."""

from dataclasses import replace
from typing import Any

import numpy as np

from auctor import progress
from auctor.algorithms import ridge
from auctor.algorithms.compiled import Array
from auctor.algorithms.descent import Descent
from auctor.attribution.attributor import Attributor
from auctor.attribution.held_out import HeldOut, by_blocks, by_folds
from auctor.attribution.lesson import Lesson
from auctor.attribution.linear_scorer import LinearScorer
from auctor.errors import require_number
from auctor.features.vocabulary import NgramSettings, Vocabulary
from auctor.features.weighting import Weighting, weighted_ngrams
from auctor.text.preparation import Preparation

_FEW_WORKS = 250
_UNCROWDED_AUTHORS = 16
_PASSES, _FOLD_PASSES = 2, 1
_NO_WEIGHT = 1e-2
_MOST_FEATURES_OF_A_KIND = 70_000
_MOST_WEIGHTS_OF_A_KIND = 30_000_000


class LinearAttributor(Attributor):
    """Ridge regression on n-grams of characters, words and masked words.

    `characters`, `words` and `masked` are the longest n-grams of each kind (0 leaves it out), `common_words` is how
    many words escape masking, and `penalty` is the strength of the regularisation. `preparation` says how texts are
    cleaned first; None is the default `Preparation()`.
    """

    def __init__(
        self,
        *,
        characters: int = 4,
        words: int = 2,
        masked: int = 3,
        common_words: int = 300,
        penalty: float = 0.5,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.characters = characters
        self.words = words
        self.masked = masked
        self.common_words = common_words
        self.penalty = penalty
        self.preparation = preparation
        self.seed = seed

    def _learn(self, lesson: Lesson) -> tuple[LinearScorer, HeldOut]:
        vocabulary, weighting, problem = self.pose(lesson)
        solve = _solve_exactly if _suits_exact_solution(lesson) else _solve_by_descent
        solution, held_out = solve(problem, lesson, self.seed)
        return LinearScorer(vocabulary, weighting, solution), held_out

    def pose(self, lesson: Lesson) -> tuple[Vocabulary, Weighting, ridge.Problem]:
        require_number("penalty", self.penalty, 0.01, 10_000)
        limit = min(_MOST_FEATURES_OF_A_KIND, _MOST_WEIGHTS_OF_A_KIND // lesson.author_count)
        settings = NgramSettings(self.characters, self.words, self.masked, self.common_words, 2, limit)
        vocabulary, weighting, rows = weighted_ngrams(
            lesson.texts, lesson.works[lesson.passages], lesson.words, settings
        )
        targets = (lesson.writers[lesson.passages, None] == np.arange(lesson.author_count)).astype(np.float32)
        everything = np.ones(lesson.passage_count, np.bool_)
        problem = ridge.Problem(rows, weighting.width, targets, _importance(lesson, everything), float(self.penalty))
        return vocabulary, weighting, problem

    def _restore_scorer(self, state: dict[str, Any], author_count: int) -> LinearScorer:
        return LinearScorer.from_state(state, author_count)


def _importance(lesson: Lesson, is_learnt: Array) -> Array:
    """Longer passages count for more, and those of a prolific author for less. Reference writers count as one."""
    classes = np.minimum(lesson.writers[lesson.passages], lesson.author_count)
    sizes = np.sqrt(np.maximum(lesson.words[lesson.passages], 1)) * is_learnt
    importance = sizes / np.sqrt(np.maximum(np.bincount(classes, sizes), 1))[classes]
    return importance / importance[is_learnt].mean()


def _unit_scales(norms: Array) -> Array:
    """Scale each author's weights to length 1. Otherwise those with much and varied text attract too many answers."""
    return ((norms > _NO_WEIGHT) / np.maximum(norms, _NO_WEIGHT)).astype(np.float32)


def _suits_exact_solution(lesson: Lesson) -> bool:
    """Its time grows with the cube of the passages. That is worth more where few works must all be tested."""
    return lesson.passage_count <= (5000 if lesson.works.max() < _FEW_WORKS else 1500)


def _solve_exactly(problem: ridge.Problem, lesson: Lesson, seed: int) -> tuple[ridge.Solution, HeldOut]:
    def leave_out(blocks: Array) -> Array:
        scores, norms = exact.held_out(blocks)
        return scores * _unit_scales(norms)

    progress.report("Learning")
    exact = ridge.ExactRidge(problem)
    progress.report("Testing on held-out works")
    return exact.solution.rescale(_unit_scales(exact.solution.norms)), by_blocks(lesson, leave_out)


def crowded(penalty: float, author_count: int) -> tuple[float, float]:
    """The penalty, and the weight of other authors' passages, which among many would drown out an author's own."""
    crowding = max(1, author_count / _UNCROWDED_AUTHORS)
    return penalty * min(2, crowding**0.5), min(2, crowding**0.5) / crowding


def descent_scales(lesson: Lesson, solution: ridge.Solution) -> Array:
    return _unit_scales(solution.norms) ** ((1 + lesson.work_scarcity) / 2)


def _solve_by_descent(problem: ridge.Problem, lesson: Lesson, seed: int) -> tuple[ridge.Solution, HeldOut]:
    penalty, negative_weight = crowded(problem.penalty, lesson.author_count)
    descent = Descent(replace(problem, penalty=penalty), seed, negative_weight)

    def learn_and_score(is_learnt: Array, tested: Array) -> Array:
        solution = descent.solve(_importance(lesson, is_learnt), _FOLD_PASSES, "Testing on held-out works")
        return solution.scores(problem.rows, tested) * descent_scales(lesson, solution)

    held_out = by_folds(lesson, learn_and_score, seed)
    solution = descent.solve(problem.importance, _PASSES, "Learning")
    return solution.rescale(descent_scales(lesson, solution)), held_out
