import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from auctor import AuctorError, parallel
from auctor.algorithms.logitboost import boost
from auctor.algorithms.trees import LEAF, Tree, pruning_prices
from auctor.attribution.classifiers import C45Tree, LogisticModelTree, NaiveBayes, PairwiseSvm

every_classifier = pytest.mark.parametrize("kind", [NaiveBayes, PairwiseSvm, C45Tree, LogisticModelTree])
WINE, KINDS = load_wine(return_X_y=True)


def stripes(size):
    table = np.random.default_rng(0).random((size, 2))
    return table, (4 * table[:, 0]).astype(int) % 2


def test_naive_bayes_is_scikit_learns_with_smoothed_priors():
    expected = MultinomialNB(class_prior=(np.bincount(KINDS) + 1) / (len(KINDS) + 3)).fit(WINE, KINDS)
    assert NaiveBayes().fit(WINE, KINDS).predict_proba(WINE) == pytest.approx(expected.predict_proba(WINE))


@pytest.mark.parametrize("class_count", [2, 3])
def test_smo_votes_as_a_scaled_svc(class_count):
    table, labels = WINE[:, :3], KINDS % class_count
    expected = make_pipeline(MinMaxScaler(), SVC(kernel="linear")).fit(table, labels).predict(table)
    assert PairwiseSvm().fit(table, labels).predict(table).tolist() == expected.tolist()


def test_c45_puts_its_threshold_on_a_known_value_and_prunes_noise():
    table, labels = np.arange(0.0, 400, 10)[:, None], np.repeat([0, 1], 20)
    labels[[4, 33]] ^= 1
    tree = C45Tree().fit(table, labels)
    assert (tree.tree_.columns.tolist(), tree.tree_.thresholds[0]) == ([0, LEAF, LEAF], 190)
    assert tree.predict_proba([[190], [191]]).tolist() == [[0.95, 0.05], [0.05, 0.95]]


def test_c45_calls_a_value_high_if_it_is_above_the_threshold_though_below_the_mean():
    table = np.repeat([0.0, 1, 100], 10)[:, None]
    assert C45Tree().fit(table, table[:, 0] > 0).bars(np.array([[1.0]])).tolist() == [[0]]


def test_a_round_of_boosting_is_the_best_weighted_line():
    model = np.zeros((WINE.shape[1] + 1, 3))
    rounds = boost(WINE, KINDS, model)
    for _ in range(4):
        powers = np.exp(WINE @ model[:-1] + model[-1])
        expected = model.copy()
        for label, chance in enumerate((powers / powers.sum(axis=1, keepdims=True)).T):
            response = np.clip(np.where(label == KINDS, 1 / chance, -1 / (1 - chance)), -3, 3)
            weight = ((label == KINDS) - chance) / response
            fits = [np.polyfit(column, response, 1, w=weight**0.5, full=True) for column in WINE.T]
            best = np.argmin([fit[1][0] for fit in fits])
            expected[[best, -1], label] += fits[best][0] * 2 / 3
        next(rounds)
        assert model == pytest.approx(expected)


def test_pruning_takes_the_weakest_link_first():
    tree = Tree(np.array([0, 0, LEAF, LEAF, LEAF]), np.zeros(5), np.array([1, 3, 0, 0, 0]))
    starts, ends = pruning_prices(tree, np.array([20, 6, 4, 1, 2]))
    assert (starts.tolist(), ends.tolist()) == ([10, 3, 0, 0, 0], [np.inf, 10, 10, 3, 3])


def test_lmt_branches_only_where_a_line_will_not_do_and_with_any_number_of_threads():
    table, labels = stripes(300)
    with parallel.threads(1):
        alone = LogisticModelTree().fit(table, labels)
    with parallel.threads(3):
        assert np.array_equal(LogisticModelTree().fit(table, labels).models_, alone.models_)
    assert len(alone.models_) > 1 and alone.score(*stripes(1000)) > 0.95
    again = LogisticModelTree(rounds=alone.rounds_, complexity=alone.complexity_).fit(table, labels)
    assert np.array_equal(again.models_, alone.models_)
    assert len(LogisticModelTree().fit(table, table.sum(axis=1) > 1).models_) == 1


@every_classifier
def test_works_in_scikit_learn_with_named_classes(kind):
    assert cross_val_score(kind(), WINE, np.array(["a", "b", "c"])[KINDS], cv=3).mean() > 0.8


@every_classifier
@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.data())
def test_any_table_gives_probabilities_that_survive_saving_and_batching(kind, data):
    shape = data.draw(st.tuples(st.integers(2, 40), st.integers(1, 4)))
    cells = st.sampled_from([0, 1, 1e-7, 1e25, np.nan]) | st.floats(0, 10)
    table = data.draw(arrays(np.float64, shape, elements=cells, fill=st.nothing()))
    labels = np.arange(len(table)) % data.draw(st.integers(2, 5))
    fitted = kind().fit(table, labels)
    assert fitted.predict_proba(table).sum(axis=1) == pytest.approx(1)
    restored = kind().restore(fitted.to_state(), shape[1], len(fitted.classes_))
    assert np.array_equal(np.vstack([restored.scores(row[None]) for row in table]), fitted.scores(table))


@pytest.mark.parametrize("kind", [NaiveBayes, LogisticModelTree])
def test_credit_adds_up_to_the_lead_over_a_usual_row(kind):
    fitted, usual = kind().fit(WINE, KINDS), WINE.mean(axis=0)
    leads = fitted.scores(np.vstack((WINE, usual))) @ [-1, 0, 1]
    credit = fitted.credit(WINE, np.tile([2, 0], (len(WINE), 1)), usual)
    assert credit.sum(axis=1) == pytest.approx(leads[:-1] - leads[-1])


@pytest.mark.parametrize("kind", [C45Tree, LogisticModelTree])
@pytest.mark.parametrize(
    "columns", [[2, LEAF, LEAF], [-2, LEAF, LEAF], [0, 0, LEAF], [LEAF, 0, LEAF], [0, LEAF], [], [LEAF, LEAF, LEAF]]
)
def test_a_malformed_tree_is_refused(kind, columns):
    state = kind().fit(*stripes(60)).to_state() | {"counts": np.ones((len(columns), 2), np.int32)}
    state |= {"columns": np.array(columns, np.int64), "thresholds": np.zeros(len(columns))}
    with pytest.raises(ValueError, match=r"tree|range"):
        kind().restore(state | {"models": np.zeros((columns.count(LEAF), 3, 2))}, 2, 2)


@pytest.mark.parametrize(
    ("classifier", "table", "labels", "message"),
    [
        (NaiveBayes(), [[1, -1], [1, 1]], [0, 1], "column 2 has negative"),
        (C45Tree(), [[np.inf], [1]], [0, 1], "beyond"),
        (C45Tree(), [["a"], ["b"]], [0, 1], "numbers"),
        (C45Tree(), [[0], [1]], [0, 0], "two classes"),
        (C45Tree(), [[0], [1]], [0, 1, 1], "one label"),
        (C45Tree(confidence=0.9), [[0], [1]], [0, 1], "confidence"),
        (LogisticModelTree(rounds=0), [[0], [1]], [0, 1], "rounds"),
        (PairwiseSvm(cost="high"), [[0], [1]], [0, 1], "cost"),
        (PairwiseSvm(), np.zeros((301, 1)), range(301), "takes 300"),
    ],
)
def test_bad_input_is_named(classifier, table, labels, message):
    with pytest.raises(AuctorError, match=message):
        classifier.fit(table, labels)


@every_classifier
def test_a_table_of_another_width_is_refused(kind):
    with pytest.raises(AuctorError, match="columns"):
        kind().fit(WINE, KINDS).predict(WINE[:, :2])
