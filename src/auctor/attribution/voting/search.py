"""Chooses each member's settings by cross-validation on the training table."""

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.voting.members import MEMBERS, Settings
from auctor.attribution.voting.problem import Problem, Scaling
from auctor.stats.splits import contiguous_parts

_FOLDS = 5


def search_settings(
    table: Array, labels: Array, start: dict[str, Settings], *, k: int, tries: int | None, seed: int
) -> dict[str, Settings]:
    """The best by weighted F1 among `start` and `tries` random points of each member's grid; None tries them all.

    A fold is an unbroken run of each class's rows, which keeps neighbouring passages of a work together.
    Columns are selected and scaled afresh in each.
    """
    from sklearn.metrics import f1_score

    candidates = [(name, one) for name in start for one in _candidates(name, start[name], tries, seed)]
    folds = np.where(np.bincount(labels)[labels] > 1, contiguous_parts(labels, _FOLDS) % _FOLDS, -1)
    if not (is_tested := folds >= 0).any():
        return start
    said = np.zeros((len(candidates), len(labels)), np.int64)
    for fold in np.unique(folds[is_tested]):
        said[:, folds == fold] = _predictions(table, labels, folds == fold, candidates, k, seed)
    scores = [f1_score(labels[is_tested], row[is_tested], average="weighted") for row in said]
    best: dict[str, Settings] = {}
    for place in np.argsort(np.negative(scores), kind="stable"):
        best.setdefault(*candidates[place])
    return {name: best[name] for name in start}


def _candidates(name: str, start: Settings, tries: int | None, seed: int) -> list[Settings]:
    from sklearn.model_selection import ParameterGrid

    others = [start | point for point in ParameterGrid(MEMBERS[name].grid) if start | point != start]
    return [start, *(others[place] for place in np.random.default_rng(seed).permutation(len(others))[:tries])]


def _predictions(
    table: Array, labels: Array, is_tested: Array, candidates: list[tuple[str, Settings]], k: int, seed: int
) -> list[Array]:
    scaling = Scaling.learn(table[~is_tested], labels[~is_tested], k)
    problem, tested = (
        Problem(scaling.apply(table[~is_tested]), labels[~is_tested], seed),
        scaling.apply(table[is_tested]),
    )

    def predict(candidate: tuple[str, Settings]) -> Array:
        name, settings = candidate
        return MEMBERS[name].learn(problem, **settings).probabilities(tested, problem.class_count).argmax(axis=1)

    return list(progress.track(parallel.stream(predict, candidates), "Searching for settings", len(candidates)))
