"""The seven members, with the settings that Nitu and Dascalu report (Table 4) and the grids that they searched."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from auctor.attribution.voting.networks import Network, learn_logistic, learn_perceptron
from auctor.attribution.voting.svm import KernelMachines, learn_svm
from auctor.attribution.voting.trees import Trees, learn_boosted, learn_forest, learn_tree

Learnt = Network | KernelMachines | Trees
Settings = dict[str, Any]

# The class for each value of "form" in a saved member.
FORMS: dict[str, type[Learnt]] = {form.FORM: form for form in (Network, KernelMachines, Trees)}
# The paper's two sets of settings, and how many indices each keeps.
PRESETS = {"paragraphs": 500, "full-texts": 100}


@dataclass(frozen=True)
class Member:
    learn: Callable[..., Learnt]
    paragraphs: Settings
    full_texts: Settings
    """Only what differs."""
    grid: Mapping[str, list[Any]]

    def settings(self, preset: str) -> Settings:
        return self.paragraphs | (self.full_texts if preset == "full-texts" else {})


_COSTS = [0.1, 1, 10]
_SAMPLES: list[Any] = [0.8, 0.9, 1]
_COUNTS: dict[str, list[Any]] = {"n_estimators": [50, 100, 200]}
_TREE_GRID: dict[str, list[Any]] = {
    "max_depth": [None, 10, 20],
    "min_samples_split": [2, 5, 10],
    "min_samples_leaf": [1, 2, 4],
    "max_features": ["sqrt", "log2"],
}

MEMBERS = {
    "mlp": Member(
        learn_perceptron,
        {"hidden_layer_sizes": [100], "activation": "relu", "alpha": 1e-3, "max_iter": 100},
        {"hidden_layer_sizes": [200, 100], "alpha": 1e-4, "max_iter": 200},
        {
            "hidden_layer_sizes": [[100], [50, 50], [30, 30, 30]],
            "activation": ["relu", "tanh"],
            "alpha": [1e-4, 1e-3, 1e-2],
            "max_iter": [100, 200, 300],
        },
    ),
    "xgboost": Member(
        learn_boosted,
        {"learning_rate": 0.2, "max_depth": 5, "n_estimators": 200, "subsample": 0.8, "colsample_bytree": 0.8},
        {"n_estimators": 100},
        {
            "learning_rate": [0.01, 0.1, 0.2],
            "max_depth": [3, 4, 5],
            **_COUNTS,
            "subsample": _SAMPLES,
            "colsample_bytree": _SAMPLES,
        },
    ),
    "decision-tree": Member(learn_tree, {"max_depth": 20, "min_samples_split": 5}, {"max_depth": None}, _TREE_GRID),
    "random-forest": Member(
        partial(learn_forest, extra=False), {"n_estimators": 100}, {"min_samples_split": 10}, _TREE_GRID
    ),
    "extra-trees": Member(
        partial(learn_forest, extra=True),
        {"n_estimators": 200, "max_depth": 20},
        {"max_depth": None},
        _TREE_GRID | _COUNTS,
    ),
    "svm": Member(
        learn_svm,
        {"C": 0.1, "kernel": "linear"},
        {"kernel": "poly", "degree": 2},
        {"C": _COSTS, "kernel": ["linear", "rbf", "poly"], "degree": [3]},
    ),
    "logistic-regression": Member(
        learn_logistic, {"C": 1, "l1_ratio": 1}, {"C": 100}, {"C": _COSTS, "l1_ratio": [0, 1]}
    ),
}
