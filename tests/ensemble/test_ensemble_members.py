"""The stored arrays against the libraries that trained them, and the vote as a classifier of tables."""

import copy

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from auctor import archive, parallel
from auctor.attribution.voting import SoftVote, networks, svm, trees
from auctor.attribution.voting.members import MEMBERS
from auctor.attribution.voting.problem import Problem, Scaling

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
QUICK = {name: {"n_estimators": 10} for name in ("xgboost", "random-forest", "extra-trees")}


def data(class_count):
    """Rounded, so that values fall on thresholds."""
    table, labels = make_classification(240, 12, n_informative=6, n_classes=class_count, flip_y=0, random_state=0)
    return table.round(1), labels


@pytest.fixture(params=[2, 4])
def split(request):
    table, labels = data(request.param)
    return table[:160], labels[:160], table[160:], request.param


@pytest.mark.parametrize("kind", [RandomForestClassifier, ExtraTreesClassifier])
def test_forests(split, kind):
    table, labels, unseen, count = split
    forest = kind(15, max_depth=6, random_state=0).fit(table, labels)
    found = trees.from_scikit_learn(forest).probabilities(unseen, count)
    np.testing.assert_allclose(found, forest.predict_proba(unseen), atol=1e-6)


def test_boosted_trees(split, need, monkeypatch):
    need("xgboost")
    import xgboost

    table, labels, unseen, count = split
    boosters, convert = [], trees.from_xgboost
    monkeypatch.setattr(trees, "from_xgboost", lambda booster: boosters.append(booster) or convert(booster))
    learnt = trees.learn_boosted(Problem(table, labels, 0), n_estimators=30, subsample=0.8)
    expected = boosters[0].predict(xgboost.DMatrix(unseen))
    np.testing.assert_allclose(learnt.probabilities(unseen, count), expected, atol=1e-5)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_perceptron(split, activation):
    table, labels, unseen, count = split
    perceptron = MLPClassifier((8, 5), activation, max_iter=20, random_state=0).fit(table, labels)
    found = networks.from_perceptron(perceptron).probabilities(unseen, count)
    np.testing.assert_allclose(found, perceptron.predict_proba(unseen))


def test_logistic_regression(split):
    table, _, unseen, count = split
    labels = np.arange(len(table)) % count
    found = networks.learn_logistic(Problem(table, labels, 0), C=0.5, l1_ratio=0).probabilities(unseen, count)
    expected = OneVsRestClassifier(LogisticRegression(alpha=2, tol=1e-3)).fit(table, labels).predict_proba(unseen)
    np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_support_vector_machines(split, kernel):
    table, labels, unseen, count = split
    machines = SVC(kernel=kernel, gamma=0.05, decision_function_shape="ovo").fit(table, labels)
    margins = machines.decision_function(unseen).reshape(len(unseen), -1) * (-1 if count == 2 else 1)
    against = np.ones((len(unseen), count))
    for margin, first, second in zip(margins.T, *np.triu_indices(count, 1), strict=True):
        against[:, first] += np.exp(-2 * margin)
        against[:, second] += np.exp(2 * margin)
    found = svm.from_machines(machines).probabilities(unseen, count)
    np.testing.assert_allclose(found, 1 / against / (1 / against).sum(axis=1, keepdims=True), atol=1e-9)
    assert np.mean(found.argmax(axis=1) == machines.predict(unseen)) > 0.9


@pytest.fixture(scope="module", params=["paragraphs", "full-texts"])
def vote(request):
    table, labels = data(3)
    return SoftVote(k=8, settings=request.param, member_settings=QUICK).fit(table[:160], labels[:160])


def test_the_vote_is_the_mean_of_seven_and_learns(vote, need):
    need("xgboost")
    table, labels = data(3)
    members = vote.member_probabilities(table[160:])
    assert list(members) == list(MEMBERS) and len(members) == 7 and vote.notes_ == ()
    np.testing.assert_allclose(vote.predict_proba(table[160:]), np.mean(list(members.values()), axis=0))
    assert vote.score(table[160:], labels[160:]) > 0.6


def test_answers_are_the_same_saved_alone_and_on_threads(vote, tmp_path):
    table, labels = data(3)
    expected = vote.predict_proba(table)
    archive.write(tmp_path / "vote", vote.to_state())
    restored = SoftVote().restore(archive.read(tmp_path / "vote"), 12, 3)
    np.testing.assert_array_equal(np.concatenate([restored.predict_proba([row]) for row in table[:20]]), expected[:20])
    with parallel.threads(4):
        again = SoftVote(**vote.get_params()).fit(table[:160], labels[:160])
    np.testing.assert_array_equal(again.predict_proba(table), expected)


def places(node, path=()):
    if isinstance(node, np.ndarray):
        yield path
    elif isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield from places(node[key], (*path, key))


def test_every_damaged_array_is_refused(vote):
    damages = (lambda array: array[:0], lambda array: np.full_like(array, 10**9 if array.dtype.kind == "i" else np.nan))
    for *parents, last in places(vote.to_state()):
        for damage in damages:
            holder = state = copy.deepcopy(vote.to_state())
            for key in parents:
                holder = holder[key]
            holder[last] = damage(holder[last])
            with pytest.raises(ValueError):
                SoftVote().restore(state, 12, 3)


def test_a_tree_with_a_loop_is_refused(vote):
    state = copy.deepcopy(vote.to_state())
    state["members"]["decision-tree"]["links"][0, 1] = 0
    with pytest.raises(ValueError, match="do not make trees"):
        SoftVote().restore(state, 12, 3)


def test_the_search_selects_inside_its_folds_and_mends_bad_settings(monkeypatch, core_install):
    table, labels = data(2)
    sizes, learn = [], Scaling.learn
    monkeypatch.setattr(Scaling, "learn", lambda table, *rest: sizes.append(len(table)) or learn(table, *rest))
    poor = {"svm": {"C": 1e-9, "kernel": "poly", "degree": 2}, "mlp": {"max_iter": 1}}
    vote = SoftVote(search=1, member_settings=QUICK | poor).fit(table, labels)
    assert sizes == [192] * 5 + [240]
    assert vote.member_settings_["svm"]["C"] >= 0.1 and vote.member_settings_["mlp"]["max_iter"] >= 100


def test_a_table_with_nothing_to_learn_gives_no_lead(core_install):
    vote = SoftVote(search=1, member_settings=QUICK).fit([[1, np.nan], [1, np.nan]], ["a", "b"])
    np.testing.assert_allclose(vote.predict_proba([[1, 5]]), 0.5, atol=0.1)


@pytest.mark.parametrize("kind", [RandomForestClassifier, ExtraTreesClassifier])
def test_a_forest_has_the_trees_that_scikit_learn_would_grow(kind):
    random = np.random.default_rng(0)
    problem = Problem(random.normal(size=(60, 12)), np.minimum(np.arange(60) % 5, 3), seed=3)
    ours = trees.learn_forest(problem, extra=kind is ExtraTreesClassifier, n_estimators=20, min_samples_split=5)
    theirs = trees.from_scikit_learn(
        tree for part in (0, 1) for tree in problem.fit(kind(10, min_samples_split=5), part)
    )
    assert all(map(np.array_equal, ours.forest, theirs.forest, strict=True))
