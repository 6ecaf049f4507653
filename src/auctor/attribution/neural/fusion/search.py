"""Bayesian search of each branch's layers, with Optuna's tree-structured Parzen estimator."""

from collections.abc import Callable
from functools import partial

import numpy as np
import optuna
from scipy.special import softmax

from auctor.algorithms.compiled import Array
from auctor.attribution.neural.fusion.inputs import Measured
from auctor.attribution.neural.fusion.layers import BRANCHES, CHOICES, PAPER_LAYERS, RANGES, Block, Layers
from auctor.attribution.neural.fusion.system import outputs_of
from auctor.attribution.neural.fusion.teacher import Teacher
from auctor.errors import AuctorError
from auctor.stats.splits import deal_works

_HELD_OUT_ONE_IN = 4
_RANDOM_TRIALS = 5


def search_layers(teacher: Teacher, measured: Measured, authors: Array, works: Array, trials: int) -> dict[str, Layers]:
    """For each branch, the layers that give the true authors of held-out works the highest mean probability."""
    is_held_out = deal_works(authors, works, _HELD_OUT_ONE_IN, teacher.seed) == 0
    learnt = np.flatnonzero(~is_held_out)
    known, labels = np.unique(authors[learnt], return_inverse=True)
    tested = np.flatnonzero(is_held_out & np.isin(authors, known))
    if len(known) < 2 or not len(tested):
        raise AuctorError("search needs works to hold out, and there are too few; add texts, or leave search out")
    layout, truth = teacher.layout(measured.select(learnt), labels), np.searchsorted(known, authors[tested])
    tables = dict(zip(BRANCHES, layout.tables(measured), strict=True))

    def merit(name: str, layers: Layers) -> float:
        cnn, _ = teacher.branch(name, layers, tables[name][learnt], labels)
        chances = softmax(outputs_of(cnn, tables[name][tested]), axis=1)[np.arange(len(tested)), truth]
        return float(np.average(chances, weights=1 / np.bincount(truth)[truth]))

    return {name: best_layers(partial(merit, name), PAPER_LAYERS[name], trials, teacher.seed) for name in BRANCHES}


def best_layers(merit: Callable[[Layers], float], first: Layers, trials: int, seed: int) -> Layers:
    """The best of `first` and `trials` others."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)  # it would print every trial
    sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=seed % 2**32)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(
        {f"{name} {depth}": value for depth, block in enumerate(first) for name, value in block._asdict().items()}
    )
    merits: dict[Layers, float] = {}
    for _ in range(trials + 1):
        trial = study.ask()
        layers = tuple(_suggested(trial, depth) for depth in range(len(first)))
        merits[layers] = merit(layers)
        study.tell(trial, merits[layers])
    return max(merits, key=merits.__getitem__)


def _suggested(trial: optuna.Trial, depth: int) -> Block:
    def value(name: str) -> object:
        if name in RANGES:
            return trial.suggest_int(f"{name} {depth}", *RANGES[name], log=True)
        return trial.suggest_categorical(f"{name} {depth}", CHOICES[name])

    return Block._make(map(value, Block._fields))
