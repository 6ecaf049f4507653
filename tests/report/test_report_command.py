"""The command at the end of a report repeats the run, whether that came from Python or a terminal."""

import inspect
import json
import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.attribution import LinearAttributor
from auctor.cli import auctor as verbs
from auctor.cli import run
from auctor.report.record import shell_quoted
from auctor.results.command import command_of
from auctor.tasks import recording
from auctor.text.preparation import Preparation

KNOWN, ASKED = 'my "known" $HOME\'s; texts', "-asked\u202e *"


@pytest.fixture
def folder(tmp_path, sample, monkeypatch):
    shutil.copytree(sample / "known", tmp_path / KNOWN)
    shutil.copytree(sample / "questioned", tmp_path / ASKED)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def through_a_shell(line):
    printed = subprocess.run(["bash", "-c", f"printf '%s\\0' {line}"], capture_output=True, check=True).stdout
    return [os.fsdecode(word) for word in printed.split(b"\0")[:-1]]


@pytest.fixture
def repeat(read_report, capsys):
    def repeated(result):
        name, *arguments = through_a_shell(read_report(result).of("//*[@id='command']")[0])
        assert name == "auctor"
        assert run([*arguments, "--format", "json"]) == 0, capsys.readouterr().err
        return comparable(json.loads(capsys.readouterr().out))

    return repeated


def comparable(value):
    if isinstance(value, dict):
        return {name: comparable(item) for name, item in value.items() if name != "seconds"}
    return list(map(comparable, value)) if isinstance(value, list | tuple) else value


CALLS = {
    "attribute": lambda: auctor.attribute(
        KNOWN, ASKED, closed=True, top=3, seed=4, fold=False, placeholders=["numbers", "times"], threads=1
    ),
    "rate": lambda: auctor.attribute(KNOWN, ASKED, false_attribution_rate=0.01),
    "estimator": lambda: auctor.attribute(
        KNOWN, ASKED, method=LinearAttributor(penalty=2.5, seed=3, preparation=Preparation(typography=False))
    ),
    "train": lambda: auctor.train(KNOWN, method="delta:words=50"),
    "verify": lambda: auctor.verify(KNOWN, questioned=ASKED, author="engineer", pool=True, method="profile:k=3"),
    "evaluate": lambda: auctor.evaluate(KNOWN, method=["delta"], vary=["words=20,40"], folds=2, authors=[3]),
    "check": lambda: auctor.check(KNOWN, ASKED, keep="narration"),
    "features": lambda: auctor.extract_features(KNOWN, set=["averages", "lengths"], passages=0),
    "explore": lambda: auctor.explore(KNOWN, words=40, zeta=("engineer", "gardener"), drop_pronouns=True),
    "link": lambda: auctor.link(KNOWN, top=3, false_link_rate=0.1),
}


@pytest.mark.parametrize("call", CALLS)
def test_the_command_repeats_a_run_from_python(call, folder, repeat):
    result = CALLS[call]()
    assert repeat(result) == comparable(result.to_dict())


def test_what_was_in_memory_is_saved_as_the_notes_say(folder, repeat, read_report):
    known = auctor.read_corpus(KNOWN)
    result = auctor.attribute(known, ASKED, spelling={"don't": "do not"})
    assert "first save it as known.parquet" in read_report(result).text
    known.to_frame().to_parquet("known.parquet")
    (folder / "spelling.txt").write_text("don't = do not\n")
    repeated = repeat(result)
    assert repeated["results"] == comparable(result.to_dict()["results"])
    assert repeated["provenance"]["inputs"]["known"]["sha256"] == known.sha256


def test_a_terminal_gives_the_same_command_as_python(folder, read_report, capsys):
    assert run(["check", KNOWN, "--no-typography", "--report", "r.html"]) == 0
    assert (folder / "r.html").read_text() == read_report(auctor.check(KNOWN, typography=False)).html


def test_a_run_that_no_command_can_repeat_says_so(folder, read_report):
    class Own(LinearAttributor):
        pass

    report = read_report(auctor.train(KNOWN, method=Own()))
    assert "No command repeats this run, because Own is not one of auctor's own methods." in report.text
    assert not report.of("//*[@id='command']")


def test_folders_stay_out_of_json_and_model_files(folder, read_report):
    model = auctor.train(folder / KNOWN, "m.auctor")
    assert str(folder) in " ".join(command_of(model.provenance).words)
    assert str(folder) not in json.dumps(model.to_dict())
    assert str(folder).encode() not in (folder / "m.auctor").read_bytes()
    assert str(folder) not in read_report(model, "").html
    assert read_report(auctor.load_model("m.auctor")).opening.startswith("The model knows 4 authors")


@pytest.mark.parametrize(
    "name", ["attribute", "train", "verify", "link", "explore", "evaluate", "check", "features", "pan"]
)
def test_every_parameter_is_an_option_of_the_same_name(name):
    task = getattr(auctor, "extract_features" if name == "features" else name)
    parameters = inspect.signature(task).parameters.keys() - {"options", *recording.LEFT_OUT}
    assert task.__wrapped__
    assert parameters <= {parameter.name for parameter in verbs.get_command(None, name).params}


@given(st.lists(st.text(st.characters(exclude_characters="\0", codec="utf-8"), max_size=8), min_size=1, max_size=6))
def test_any_word_survives_the_shell(words):
    assert through_a_shell(" ".join(map(shell_quoted, words))) == words
