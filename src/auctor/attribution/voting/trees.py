"""The four members that are made of trees."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.forest import LEAF, Forest, leaf_sums
from auctor.archive import checked
from auctor.attribution.voting.links import LINKS
from auctor.attribution.voting.problem import Problem

# So many trees draw their seeds from one generator.
_GROVE = 10
_BINS = 64
_DTYPES = Forest(np.int32, np.int32, np.float32, np.int32, np.int32, np.float32)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Trees:
    FORM: ClassVar[str] = "Trees"

    forest: Forest
    link: str

    def probabilities(self, table: Array, class_count: int) -> Array:
        return LINKS[self.link](leaf_sums(self.forest, table.astype(np.float32), class_count))

    def to_state(self) -> dict[str, Any]:
        return {
            "form": self.FORM,
            "roots": self.forest.roots,
            "columns": self.forest.columns,
            "thresholds": self.forest.thresholds,
            "links": self.forest.links,
            "classes": self.forest.classes,
            "amounts": self.forest.amounts,
            "link": self.link,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any], width: int, class_count: int) -> Self:
        nodes, entries, link = np.arange(len(state["columns"])), len(state["classes"]), state["link"]
        forest = Forest(
            roots=checked(state["roots"], np.int32, (max(len(state["roots"]), 1),), low=0, high=len(nodes) - 1),
            columns=checked(state["columns"], np.int32, nodes.shape, low=LEAF, high=width - 1),
            thresholds=checked(state["thresholds"], np.float32, nodes.shape),
            links=checked(state["links"], np.int32, (len(nodes), 2), low=0),
            classes=checked(state["classes"], np.int32, (entries,), low=0, high=class_count - 1),
            amounts=checked(state["amounts"], np.float32, (entries,), low=1e-30 if link == "shares" else -1e30),
        )
        first, second = forest.links.T
        leads_on = (np.minimum(first, second) > nodes) & (np.maximum(first, second) < len(nodes))
        has_entries = (first < second) & (second <= entries)
        if link not in ("shares", "softmax") or not np.where(forest.columns == LEAF, has_entries, leads_on).all():
            raise ValueError("the nodes do not make trees")
        return cls(forest, link)


def _tree(columns: Array, thresholds: Array, children: Array, leaf_sizes: Array, *entries: Array) -> Forest:
    """A node is a leaf if it has entries."""
    stops, is_leaf = leaf_sizes.cumsum(), leaf_sizes > 0
    links = np.where(is_leaf[:, None], np.column_stack((stops - leaf_sizes, stops)), children)
    return Forest(np.zeros(1), np.where(is_leaf, LEAF, columns), thresholds, links, *entries)


def _joined(trees: Iterable[Forest]) -> Forest:
    parts, nodes, entries = [], 0, 0
    for tree in trees:
        shift = np.where(tree.columns == LEAF, entries, nodes)[:, None]
        moved = tree._replace(roots=tree.roots + nodes, links=tree.links + shift)
        parts.append([array.astype(dtype) for array, dtype in zip(moved, _DTYPES, strict=True)])
        nodes, entries = nodes + len(tree.columns), entries + len(tree.classes)
    return Forest(*map(np.concatenate, zip(*parts, strict=True)))


def from_scikit_learn(trees: Iterable[Any]) -> Trees:
    return Trees(_joined(_scikit_learn_tree(tree.tree_) for tree in trees), "shares")


def _scikit_learn_tree(tree: Any) -> Forest:
    shares = tree.value[:, 0] * (tree.children_left < 0)[:, None]
    nodes, classes = np.nonzero(is_held := shares > 1e-20)
    nearest = tree.threshold.astype(np.float32)
    thresholds = np.where(nearest > tree.threshold, _just_below(nearest), nearest)
    children = np.column_stack((tree.children_left, tree.children_right))
    return _tree(tree.feature, thresholds, children, is_held.sum(axis=1), classes, shares[nodes, classes])


def from_xgboost(booster: Any) -> Trees:
    """A leaf keeps its value in place of a threshold, and a value equal to a threshold goes right."""
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]

    def of_all_nodes(name: str) -> Array:
        return np.array([value for tree in model["trees"] for value in tree[name]])

    sizes = np.array([len(tree["left_children"]) for tree in model["trees"]])
    roots, values = sizes.cumsum() - sizes, of_all_nodes("split_conditions").astype(np.float32)
    children = np.column_stack((of_all_nodes("left_children"), of_all_nodes("right_children")))
    is_leaf = children[:, 0] < 0
    children += np.repeat(roots, sizes)[:, None]
    entries = np.repeat(model["tree_info"], sizes)[is_leaf], values[is_leaf]
    nodes = _tree(of_all_nodes("split_indices"), _just_below(values), children, is_leaf.astype(np.int64), *entries)
    return Trees(_joined([nodes._replace(roots=roots)]), "softmax")


def _just_below(values: Array) -> Array:
    return np.nextafter(values, np.float32(-np.inf))


def learn_tree(problem: Problem, **settings: Any) -> Trees:
    from sklearn.tree import DecisionTreeClassifier

    return from_scikit_learn([problem.fit(DecisionTreeClassifier(max_features="sqrt").set_params(**settings))])


def learn_forest(problem: Problem, *, extra: bool, n_estimators: int, **settings: Any) -> Trees:
    """The trees of scikit-learn's two forests, whose own loop costs more than a small tree and is not thread-safe."""
    from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

    tree = (ExtraTreeClassifier if extra else DecisionTreeClassifier)(max_features="sqrt").set_params(**settings)
    table, weights, count = problem.table.astype(np.float32), problem.weights, len(problem.labels)

    def grow(seed: int) -> Any:
        tree.random_state, uses = seed, weights
        if not extra:
            drawn = np.random.RandomState(seed).choice(count, count, p=weights / weights.sum())
            uses = np.bincount(drawn, minlength=count)
        return tree.fit(table, problem.labels, uses, check_input=False)

    groves = (np.random.RandomState(problem.seed_of(part)) for part in range(n_estimators // _GROVE))
    return from_scikit_learn(grow(seed) for grove in groves for seed in grove.randint(2**31 - 1, size=_GROVE).tolist())


def learn_boosted(problem: Problem, *, n_estimators: int, **settings: Any) -> Trees:
    import xgboost

    rows = xgboost.DMatrix(problem.table, problem.labels, weight=problem.weights, nthread=1)
    # Equal starting scores cancel in the softmax, so the trees are the whole model.
    fixed = {"objective": "multi:softprob", "num_class": problem.class_count, "base_score": 0.5, "max_bin": _BINS}
    return from_xgboost(xgboost.train(settings | fixed | {"seed": problem.seed, "nthread": 1}, rows, n_estimators))
