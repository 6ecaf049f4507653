"""The three decisions in the terminal table, JSON and CSV."""

import csv
import io
import json
import re
from dataclasses import replace

import pytest

import auctor
from auctor.cli import run
from auctor.cli.answers import table
from auctor.cli.rolling import describe_rolling
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE
from auctor.results.decision_wording import INCONCLUSIVE_MEANING
from tests.decision_records import REASONS, build_answer, build_rolling

DECISIONS = (ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE)
SERIALIZED_REASONS = [reason._asdict() for reason in REASONS]


@pytest.fixture(scope="module")
def result(sample, sample_model):
    answers = tuple(build_answer(decision, id=f"t{index}") for index, decision in enumerate(DECISIONS))
    return replace(auctor.attribute(sample_model, sample / "questioned"), results=answers)


@pytest.fixture
def attribute_short_text(sample_model, tmp_path, capsys):
    """Runs the command on a five-word text, and returns its standard output."""
    sample_model.save(tmp_path / "model.auctor")
    (tmp_path / "short.txt").write_text("Well, I told you so.")

    def attribute(*options):
        assert run(["attribute", str(tmp_path / "model.auctor"), str(tmp_path / "short.txt"), *options]) == 0
        return capsys.readouterr().out

    return attribute


def split_cells(line):
    return re.split(r" {2,}", line.strip())


def unwrap_lines(lines):
    return " ".join(" ".join(lines).split())


def test_table_rows_follow_decisions(result):
    assert [split_cells(line)[2:] for line in list(table(result))[1:4]] == [
        ["Ana", "40%", "none of these 45%, Bo 15%"],
        ["inconclusive", "–", "Ana 90%, Bo 6%, none of these 4%"],
        ["none of these", "85%", "Ana 10%, Bo 5%"],
    ]


def test_table_explains_inconclusive_answer(result):
    output = unwrap_lines(table(result))
    assert f"t1: inconclusive, because {REASONS[0].message}; {REASONS[1].message}" in output
    assert all(reason.remedy in output for reason in REASONS)
    assert "t0: what puts Ana" in output
    assert "t1 (not attributed): what puts Ana" in output
    assert INCONCLUSIVE_MEANING in output


def test_table_counts_decisions_of_many_answers(result):
    output = list(table(replace(result, results=result.results * 4 + result.results[:1])))
    assert "Answers: 5 attributed, 4 inconclusive, 4 none of these." in output


def test_repr_omits_inconclusive_probability(result):
    assert repr(result) == "<Attribution t0: Ana (0.40); t1: inconclusive; t2: none of these (0.85)>"


def test_answer_row_appends_decision_columns(result):
    attributed, inconclusive, _ = result.to_rows()
    assert list(attributed)[-5:] == ["note", "decision", "reasons", "remedies", "reason_codes"]
    assert list(attributed.values())[-4:] == [ATTRIBUTED, None, None, None]
    assert (inconclusive["author"], inconclusive["decision"]) == (None, INCONCLUSIVE)
    assert inconclusive["reason_codes"] == "too_short; close_candidates"
    assert inconclusive["remedies"] == f"{REASONS[0].remedy}; {REASONS[1].remedy}"


def test_rolling_json_distinguishes_decisions():
    serialized = json.loads(json.dumps(build_rolling(*DECISIONS).to_dict()))
    assert [segment["reasons"] for segment in serialized["segments"]] == [[], SERIALIZED_REASONS, []]
    assert [window["decision"] for window in serialized["windows"]] == list(DECISIONS)
    assert serialized["changes"][1] == {
        "word": 2000,
        "before": None,
        "after": None,
        "before_decision": INCONCLUSIVE,
        "after_decision": NONE_OF_THESE,
    }


def test_rolling_rows_append_decision_columns():
    (row,) = build_rolling(INCONCLUSIVE).to_rows()
    assert list(row)[:7] == ["id", "start", "end", "author", "probability", "opening", "decision"]
    assert row["reasons"] == f"{REASONS[0].message}; {REASONS[1].message}"


def test_rolling_table_and_strip_follow_decisions():
    lines = list(describe_rolling(build_rolling(*DECISIONS)))
    hands = [split_cells(line)[1:3] for line in lines[2:5]]
    assert hands == [["Ana", "40%"], ["inconclusive", "–"], ["none of these", "85%"]]
    assert lines[5].strip() == "A?-"
    output = unwrap_lines(lines)
    assert "A Ana; ? inconclusive; - none of these" in output
    assert f"Words 1,001 to 2,000 are inconclusive: {REASONS[0].message}" in output
    assert REASONS[0].remedy in output


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ((INCONCLUSIVE,), "no change of hand found"),
        ((ATTRIBUTED, NONE_OF_THESE), "1 change of hand"),
        ((INCONCLUSIVE, INCONCLUSIVE), "1 possible change of hand"),
        ((NONE_OF_THESE, NONE_OF_THESE), "1 possible change of hand"),
        ((NONE_OF_THESE, ATTRIBUTED, INCONCLUSIVE), "1 change of hand and 1 possible change of hand"),
    ],
)
def test_rolling_heading_separates_possible_changes(decisions, expected):
    assert next(describe_rolling(build_rolling(*decisions))).startswith(f"a.txt: {expected} in ")


def test_attribute_command_short_text_is_inconclusive(attribute_short_text):
    assert split_cells(attribute_short_text().splitlines()[1])[2] == "inconclusive"
    (answer,) = json.loads(attribute_short_text("--format=json"))["results"]
    assert (answer["decision"], answer["author"]) == (INCONCLUSIVE, None)
    assert list(answer["reasons"][0]) == ["code", "message", "remedy"]
    (row,) = csv.DictReader(io.StringIO(attribute_short_text("--format=csv")))
    assert (row["decision"], row["author"]) == (INCONCLUSIVE, "")
    assert row["reasons"].startswith(answer["reasons"][0]["message"])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), "rate is set to 5%"),
        (("--false-attribution-rate", "0.025"), "rate is set to 2.5%"),
        (("--false-attribution-rate", "0.07", "--rolling"), "rate is set to 7%"),
        (("--closed",), "With --closed, the writer is assumed to be one of the 4 candidates"),
    ],
)
def test_attribute_command_states_policy(attribute_short_text, options, expected):
    assert expected in unwrap_lines(attribute_short_text(*options).splitlines()[-3:])


@pytest.mark.parametrize("arguments", [("attribute", "known", "questioned"), ("evaluate", "corpus", "--open-set")])
@pytest.mark.parametrize("rate", ["5", "5%", "0", "nan", "inf", "-0.05", ""])
def test_rate_option_rejects_invalid_value(arguments, rate, capsys):
    assert run([*arguments, f"--false-attribution-rate={rate}"]) == 2
    (error,) = capsys.readouterr().err.splitlines()
    assert "--false-attribution-rate" in error
    assert error.endswith(f"expected a fraction from 0.001 to 0.5, such as 0.05 for 5%, not {rate!r}")
