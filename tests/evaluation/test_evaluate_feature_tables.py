"""Bare classifiers, on ready-made features and on texts."""

import io
import lzma

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

import auctor
from auctor.cli import run
from auctor.methods import ATTRIBUTORS, make_estimator


@pytest.fixture
def frame():
    """f0 tells the authors apart, and b and c share a high f1."""
    values, authors = np.random.default_rng(0).random((120, 6)), np.arange(120) % 3
    values[:, 0] += authors * 0.8
    values[:, 1] += 3 * (authors > 0)
    return pd.DataFrame(values).add_prefix("f").assign(author=np.array(list("abc"))[authors])


def test_a_given_split_matches_a_linear_machine_from_scikit_learn(frame):
    [method] = auctor.evaluate(frame[:90], test=frame[90:], feature_table=True).methods
    table = frame.drop(columns="author")
    machine = make_pipeline(MinMaxScaler(), SVC(kernel="linear")).fit(table[:90], frame["author"][:90])
    assert method.name == "smo"
    assert [one.predicted for one in method.predictions] == machine.predict(table[90:]).tolist()


@pytest.mark.parametrize("decimal", ".,")
def test_a_file_with_gaps_and_notes_is_read(frame, tmp_path, capsys, decimal):
    frame.loc[3, "f2"] = None
    frame.assign(title="no number").to_csv(tmp_path / "features.csv", sep=";", decimal=decimal)
    assert run(["evaluate", str(tmp_path / "features.csv"), "--feature-table"]) == 0
    printed = capsys.readouterr()
    assert "tested 120 of 120" in printed.out
    assert "more “f1”" in printed.out
    assert "left out: title" in printed.err


def test_equal_rows_stay_in_one_fold(frame):
    [method] = auctor.evaluate(pd.concat([frame, frame]), feature_table=True).methods
    folds = [one.fold for one in method.predictions]
    assert folds[:120] == folds[120:]


@pytest.mark.parametrize(
    "name", [name for name in ATTRIBUTORS if hasattr(make_estimator(name, ATTRIBUTORS), "make_classifier")]
)
def test_selection_among_many_columns_of_noise_scores_at_chance(name):
    frame = pd.DataFrame(np.random.default_rng(0).random((80, 1500))).assign(author=np.arange(80) % 2)
    [method] = auctor.evaluate(frame, method=name, feature_table=True, folds=2).methods
    assert method.accuracy < 0.5 + 3 * (0.25 / 80) ** 0.5


def test_without_calibration_the_answers_are_the_classifier_s_own(make_rows):
    rows = pd.DataFrame(make_rows([4, 4, 4]))
    known, tested = rows[rows["work"].str.endswith(("0", "1"))], rows[rows["work"].str.endswith(("2", "3"))]
    [method] = auctor.evaluate(known, test=tested, method="naive-bayes", calibrate=False, language="en").methods
    attributor = make_estimator("naive-bayes", ATTRIBUTORS)
    extractor = attributor.make_extractor(auctor.languages.load_pack("en"))
    classifier = attributor.make_classifier().fit(extractor.fit_transform(known["text"]), known["author"].to_numpy())
    expected = classifier.predict_proba(extractor.transform(tested["text"])).max(axis=1)
    assert [one.probability for one in method.predictions] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (lambda frame: frame.assign(f2=["about 5", *frame["f2"][1:]]), {}, "row 1: f2 must be empty or a number"),
        (lambda frame: frame.assign(f2="1,200"), {}, "like 0.25, below 1e30, not '1,200'"),
        (lambda frame: frame.assign(f2="1.200", f3="0,5"), {}, "like 0,25, below 1e30, not '1.200'"),
        (lambda frame: frame.assign(f2=1e300), {}, "below 1e30"),
        (lambda frame: frame[["author"]], {}, "needs columns of numbers"),
        (lambda frame: frame.drop(columns="author"), {}, "--author-column"),
        (lambda frame: frame.assign(side="maybe"), {"split": "side"}, "must be train, validation or test"),
        (lambda frame: frame.assign(side="test"), {"split": "side"}, "train for some"),
        (lambda frame: frame, {"test": [{"author": "a", "f0": 1}]}, "lack the column 'f1'"),
        (lambda frame: frame, {"passages": 200}, "no texts to cut"),
        (lambda frame: frame, {"open_set": True}, "open_set needs texts"),
    ],
)
def test_faulty_tables_are_refused(frame, change, arguments, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.evaluate(change(frame), feature_table=True, **arguments)


def test_the_published_error_on_rost_is_reached(real_data):
    table = pd.read_csv(io.BytesIO(lzma.decompress((real_data / "oracles" / "rost-features.csv.xz").read_bytes())))
    [method] = auctor.evaluate(table, feature_table=True, split="split").methods
    assert len(method.predictions) == 98
    assert method.error <= 0.204


def test_the_table_that_features_writes_can_be_evaluated(make_rows):
    rows = make_rows([4, 4, 4])
    table = auctor.extract_features(rows, set="lengths", language="en").to_frame()
    is_test = table["work"].str.endswith("0")
    [on_table] = auctor.evaluate(table[~is_test], test=table[is_test], method="naive-bayes", feature_table=True).methods
    texts = pd.DataFrame(rows)
    [on_texts] = auctor.evaluate(
        texts[~is_test], test=texts[is_test], method="naive-bayes:features=lengths", calibrate=False, language="en"
    ).methods
    assert on_table.confusion == on_texts.confusion
    assert on_table.reliability.calibration_error == pytest.approx(on_texts.reliability.calibration_error, abs=1e-4)


def test_each_member_of_the_ensemble_is_scored_beside_the_whole(frame):
    known, tested = frame[:90], frame[90:]
    [method] = auctor.evaluate(known, test=tested, method="ensemble", feature_table=True).methods
    vote = make_estimator("ensemble", ATTRIBUTORS).make_classifier().fit(known.iloc[:, :6], known["author"].to_numpy())
    expected = {
        name: np.mean(said == tested["author"]) for name, said in vote.member_predictions(tested.iloc[:, :6]).items()
    }
    assert len(expected) >= 6
    assert {member.name: member.accuracy for member in method.members} == pytest.approx(expected)
