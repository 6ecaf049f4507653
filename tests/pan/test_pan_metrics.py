import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from auctor.stats.pan_metrics import open_set_f1, verification_figures


def test_the_winning_answers_of_2020_get_their_published_figures(real_data):
    table = pd.read_csv(real_data / "oracles" / "pan20-answers.csv.xz")
    figures = verification_figures(table.same.to_numpy(bool), table.value.to_numpy())
    published = {"auc": 0.969, "c_at_1": 0.928, "f_05_u_2020": 0.907, "f1": 0.936, "overall_2020": 0.935}
    assert {name: round(figures[name], 3) for name in published} == published


def test_non_answers_on_a_worked_example():
    figures = verification_figures(np.array([1, 1, 1, 0, 0], bool), np.array([0.9, 0.5, 0.2, 0.7, 0.1]))
    assert figures["c_at_1"] == pytest.approx((2 + 2 / 5) / 5)
    assert figures["f_05_u"] == pytest.approx(1.25 / (1.25 + 0.25 * 2 + 1))


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.2, 0.5, 0.6, 1])), max_size=30))
def test_verification_figures_equal_scikit_learns(pairs):
    truth, answers = map(np.array, zip(*pairs, (True, 0.7), (False, 0.6), strict=True))
    figures, answered = verification_figures(truth, answers), answers != 0.5
    assert figures["auc"] == pytest.approx(metrics.roc_auc_score(truth, answers))
    assert figures["brier"] == pytest.approx(1 - metrics.brier_score_loss(truth, answers))
    assert figures["f1"] == pytest.approx(metrics.f1_score(truth[answered], answers[answered] > 0.5))


def test_auc_is_undefined_when_all_truths_are_alike():
    assert verification_figures(np.ones(2, bool), np.array([0.9, 0.1]))["auc"] is None


@given(st.lists(st.tuples(st.sampled_from("ab?"), st.sampled_from("abc?")), max_size=30))
def test_open_set_f1_equals_scikit_learns(pairs):
    truth, answers = map(np.array, zip(*pairs, ("a", "a"), strict=True))
    wanted = metrics.f1_score(truth, answers, labels=sorted(set(truth) - {"?"}), average="macro", zero_division=0)
    assert open_set_f1(truth, answers, "?") == pytest.approx(wanted)
