"""`evaluate` with real methods, from Python and the command line."""

import csv
import inspect
import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import auctor
from auctor import progress
from auctor.attribution import LinearAttributor
from auctor.cli import run
from auctor.cli.evaluate import evaluate as command
from auctor.methods import ATTRIBUTORS
from auctor.results.evaluation import ROWS
from auctor.text.preparation import Preparation
from tests.tiny import tiny

ABOVE_CHANCE = 0.25 + 3 * (0.25 * 0.75 / 48) ** 0.5


@pytest.fixture(scope="module")
def rows(make_rows):
    rows = make_rows([4, 4, 4, 8], words=60)
    for row in rows[-8:]:  # two names for one writer
        row["author"] = "=twin"
    return rows


@pytest.fixture(scope="module")
def result(rows):
    return auctor.evaluate(rows, method=["linear", LinearAttributor(penalty=2)], folds=2, language="en", threads=2)


@pytest.fixture
def table(rows, tmp_path):
    pd.DataFrame(rows).to_csv(tmp_path / "texts.csv", index=False)
    return str(tmp_path / "texts.csv")


def test_predictions_are_those_of_attribute_on_the_same_fold(rows, result):
    predictions = [one for one in result.methods[0].predictions if one.fold == 1]
    ids = {one.id for one in predictions}
    known, questioned = ([row for row in rows if (row["id"] in ids) == side] for side in (False, True))
    answers = auctor.attribute(known, questioned, closed=True, language="en")
    assert [one.predicted for one in predictions] == [answer.author for answer in answers]
    assert [one.probability for one in predictions] == pytest.approx([answer.probability for answer in answers])


def test_figures_follow_from_the_exported_predictions(result):
    assert [method.name for method in result.methods] == ["linear", "linear:penalty=2"]
    for method, (_, frame) in zip(result.methods, result.to_frame("predictions").groupby("method"), strict=True):
        truth, predicted = frame["author"], frame["predicted"]
        assert method.macro_f1 == pytest.approx(metrics.f1_score(truth, predicted, average="macro"))
        assert [one.f1 for one in method.per_author] == pytest.approx(metrics.f1_score(truth, predicted, average=None))
        assert (method.confusion_frame().to_numpy() == metrics.confusion_matrix(truth, predicted)).all()
        assert method.fold_accuracies == pytest.approx((truth == predicted).groupby(frame["fold"]).mean().tolist())
        assert [band.texts for band in method.by_length] == [40]


def test_the_most_confused_pair_shows_the_habits_that_it_shares(rows, result):
    pair = result.methods[0].confused_pairs[0]
    assert pair[:2] == ("=twin", "a3")
    assert pair.shared_traits
    for trait in pair.shared_traits:
        uses = np.array([row["text"].lower().split().count(trait.name) for row in rows])
        assert (uses[-16:].mean() > uses[:-16].mean()) == (trait.direction == "more")


def test_one_thread_on_the_command_line_gives_the_same_json(result, table, capsys):
    methods = ["--method", "linear", "--method", "linear:penalty=2"]
    assert run(["evaluate", table, *methods, "--folds=2", "--language=en", "--threads=1", "--format=json"]) == 0
    printed, returned = json.loads(capsys.readouterr().out), result.to_dict()
    assert printed["experiments"] == returned["experiments"]
    for first, second in zip(printed["methods"], returned["methods"], strict=True):
        assert first | {"seconds": 0} == second | {"seconds": 0}


def test_the_table_and_csv_are_printed(table, capsys):
    common = ["evaluate", table, "--holdout=0.25", "--language=en"]
    assert run([*common, "--vary", "penalty=1,2"]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("tested 10 of 40 texts", "linear:penalty=2", "cannot tell", "ROC area"))
    assert run([*common, "--format=csv", "--rows=authors"]) == 0
    listed = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["author"] for row in listed] == ["'=twin", "a0", "a1", "a2", "a3"]


@pytest.mark.parametrize("kind", ROWS)
def test_every_kind_of_row_is_flat(result, kind):
    listed = result.to_rows(kind)
    assert listed
    assert all(isinstance(value, str | int | float | None) for row in listed for value in row.values())


def test_the_command_has_the_options_of_the_function():
    given = command.make_context("evaluate", ["corpus"]).params
    for name, parameter in inspect.signature(auctor.evaluate).parameters.items():
        assert name in ("corpus", "options") or given[name] == parameter.default


@pytest.fixture(scope="module")
def shuffled(make_rows):
    """Each work has a style of its own, so a method that saw any of a tested work would know its label."""
    labels = np.random.default_rng(0).permutation(48) % 4
    return [row | {"author": f"label {labels[place // 4]}"} for place, row in enumerate(make_rows([1] * 48, 4, 140))]


@pytest.mark.parametrize("name", ATTRIBUTORS)
def test_shuffled_labels_score_at_chance(shuffled, name):
    [method] = auctor.evaluate(shuffled, method=tiny(name), folds=2, language="und").methods
    assert method.accuracy < ABOVE_CHANCE


def test_shuffled_labels_would_show_a_leak(shuffled):
    [method] = auctor.evaluate([row | {"work": row["id"]} for row in shuffled], folds=2, language="en").methods
    assert method.accuracy > ABOVE_CHANCE


def test_a_listener_can_stop_the_folds(rows):
    def cancel(stage, done, total):
        if stage.startswith("Evaluating"):
            raise KeyboardInterrupt

    with progress.watch(cancel), pytest.raises(KeyboardInterrupt):
        auctor.evaluate(rows, language="en", threads=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": 1}, "folds must be"),
        ({"holdout": 20}, "holdout must be a share"),
        ({"holdout": 0.2, "folds": 3}, "folds and holdout"),
        ({"passages": 0}, "passages must be"),
        ({"authors": "2,x"}, "authors must be a whole number"),
        ({"authors": 6}, "at most 5"),
        ({"authors": 5, "out_of_class": True}, "left as an outsider"),
        ({"out_of_class": True}, "needs authors"),
        ({"split": "side"}, "no column called 'side'"),
        ({"method": "guess"}, "method must be one of"),
        ({"method": [3]}, "method must be a name"),
        ({"method": "linear:penalty=-1"}, "linear:penalty=-1: penalty must be"),
        ({"method": LinearAttributor(preparation=Preparation(fold=False))}, "prepared once"),
        ({"method": "linear", "calibrate": False}, "no separate classifier"),
        ({"vary": "penalty"}, "vary is written"),
        ({"vary": ["penalty=1,2,3"] * 40}, "at most 100 methods"),
    ],
)
def test_bad_arguments_are_refused(rows, arguments, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.evaluate(rows, language="en", **arguments)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({"a": ["Some words.", "Some more."]}, "by one author"),
        ({"a": ["..."], "b": ["!"]}, "no words"),
        ({"a": ["One."], "b": ["Two."]}, "nothing can be tested"),
    ],
)
def test_corpora_that_cannot_be_tested_are_refused(corpus, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.evaluate(corpus, language="en")
