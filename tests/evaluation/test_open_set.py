"""The decisions of `evaluate` with `open_set`."""

import json

import numpy as np
import pytest

import auctor
from auctor.cli import run
from auctor.evaluation.open_set import score_open_set
from auctor.report.pages import page_of
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE
from auctor.results.evaluation import OpenSetScore


@pytest.fixture(scope="module")
def result(sample):
    return auctor.evaluate(sample / "known", open_set=True, false_attribution_rate=0.1, folds=2)


def test_score_open_set_uses_separate_denominators():
    decisions = [ATTRIBUTED, ATTRIBUTED, ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE, ATTRIBUTED, INCONCLUSIVE]
    is_correct = np.array([True, True, False, False, False, False, True])
    assert score_open_set(decisions, is_correct, np.arange(7) >= 5) == (2 / 5, 1 / 5, 1 / 2, 2 / 7, 5, 2)


def test_score_open_set_without_outsiders():
    assert score_open_set([ATTRIBUTED], np.array([True]), np.array([False])) == (1, 0, None, 0, 1, 0)


@pytest.mark.parametrize("rate", [0.001, 0.05, 0.5])
def test_evaluate_open_set_matches_attribute(make_rows, rate):
    rows = make_rows([10] * 6, words=200)
    questioned = [row for row in rows if row["work"].endswith("-0") or row["author"] == "a5"]
    known, options = [row for row in rows if row not in questioned], {"language": "en", "false_attribution_rate": rate}
    (method,) = auctor.evaluate(known, test=questioned, open_set=True, **options).methods
    answers = auctor.attribute(known, questioned, **options)
    for prediction, answer in zip(method.predictions, answers, strict=True):
        assert (prediction.decision, prediction.predicted) == (answer.decision, answer.author or "(none of these)")
        expected = answer.probability if answer.decision == ATTRIBUTED else answer.unknown_probability
        assert prediction.probability == pytest.approx(expected)
    assert (method.authors, *method.per_author[-1][:2]) == (5, "(none of these)", 20)
    assert (method.open_set.candidate_texts, method.open_set.outsider_texts) == (10, 20)
    assert method.open_set.false_attribution == pytest.approx(1 - method.per_author[-1].recall)


def test_open_set_score_in_json_and_csv(result):
    expected = result.methods[0].open_set._asdict()
    serialized = json.loads(json.dumps(result.to_dict()))
    assert serialized["methods"][0]["open_set"] == expected
    assert serialized["provenance"]["settings"]["false_attribution_rate"] == 0.1
    assert expected.items() <= result.to_rows()[0].items()
    assert {row["decision"] for row in result.to_rows("predictions")} <= {ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE}


def test_open_set_score_in_terminal_and_report(result, sample, capsys):
    expected = ["linear", *(f"{fraction:.1%}" for fraction in result.methods[0].open_set[:4])]
    assert run(["evaluate", str(sample / "known"), "--open-set", "--false-attribution-rate=0.1", "--folds=2"]) == 0
    output = capsys.readouterr().out
    assert expected in [line.split() for line in output.splitlines()]
    assert "rate set to 10%" in output
    page = page_of(result)
    assert page.sections[0].blocks[0].rows == [tuple(expected)]
    assert "falsely attributed" in page.answer
    assert "including the inconclusive ones" in " ".join(page.trust)


def test_evaluate_closed_set_has_no_decisions(sample):
    result = auctor.evaluate(sample / "known", folds=2)
    assert result.methods[0].open_set is None
    assert {prediction.decision for prediction in result.methods[0].predictions} == {None}
    assert not set(OpenSetScore._fields) & set(result.to_rows()[0])
    assert "false_attribution_rate" not in result.provenance.settings


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"false_attribution_rate": 0.01}, "no effect on a closed-set evaluation.*--open-set"),
        ({"false_attribution_rate": 5, "open_set": True}, "false_attribution_rate must be a number from"),
    ],
)
def test_evaluate_rejects_rate(sample, options, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.evaluate(sample / "known", **options)
