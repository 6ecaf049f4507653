import csv
import inspect
import io
import json
import signal
import subprocess
import sys

import pandas as pd
import pytest

import auctor
from auctor.cli import auctor as group
from auctor.cli import run
from auctor.cli.output import describe_reasons
from auctor.results.attribution import Evidence, Passage
from auctor.tasks.options import Inputs


@pytest.fixture
def command(capsys):
    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "auctor", "--help"], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "attribute" in done.stdout
    assert "click" in imported
    assert not imported & {"numpy", "numba", "scipy", "sklearn", "pandas", "pyarrow", "lxml"}


def test_the_main_job_imports_neither_scikit_learn_nor_pandas(sample):
    script = "import sys, auctor; auctor.attribute(*sys.argv[1:]); print({'sklearn', 'pandas'} & set(sys.modules))"
    arguments = [sys.executable, "-c", script, sample / "known", sample / "questioned"]
    assert subprocess.run(arguments, capture_output=True, text=True).stdout.strip() == "set()"


@pytest.mark.parametrize("verb", ["attribute", "train"])
def test_options_have_the_names_and_defaults_of_the_python_function(verb):
    parsed = group.get_command(None, verb).make_context(verb, ["k", "q"] if verb == "attribute" else ["k", "--out=o"])
    given = {name: value for name, value in parsed.params.items() if name != "output_format"}
    for name, parameter in inspect.signature(getattr(auctor, verb)).parameters.items():
        if parameter.kind == parameter.KEYWORD_ONLY and name != "outlet":
            assert given.pop(name) == parameter.default
        given.pop(name, None)
    assert Inputs.of(given) == Inputs.of({})


def test_sample_train_and_attribute(command, tmp_path):
    assert command("sample", tmp_path / "s")[0] == 0
    assert "4 authors" in command("train", tmp_path / "s/known", "--out", tmp_path / "m")[1]
    status, table, _ = command("attribute", tmp_path / "m", tmp_path / "s/questioned")
    assert status == 0
    assert table.splitlines()[1].split()[:3] == ["a-lost-dog.txt", "345", "gardener"]
    assert table.splitlines()[4].split(maxsplit=2)[2].startswith(("none of these", "inconclusive"))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_tables_give_the_folder_s_answers(command, sample, sample_model, tmp_path, suffix):
    frame, path = auctor.read_corpus(sample / "known").to_frame(), tmp_path / f"known.{suffix}"
    if suffix == "jsonl":
        frame.to_json(path, orient="records", lines=True)
    else:
        getattr(frame, f"to_{suffix}")(path, index=False)
    printed = json.loads(command("attribute", path, sample / "questioned", "--format", "json")[1])
    assert printed["results"] == auctor.attribute(sample_model, sample / "questioned").to_dict()["results"]


def test_hostile_names_stay_text(command, sample, tmp_path):
    known = auctor.read_corpus(sample / "known").to_frame()
    known.assign(author="=" + known.author).to_csv(tmp_path / "known.csv", index=False)
    pd.DataFrame({"id": ["@a\x1b[2J\nb"], "text": ["-" + known.text[0]]}).to_csv(tmp_path / "asked.csv", index=False)
    job = "attribute", tmp_path / "known.csv", tmp_path / "asked.csv"
    _, row = csv.reader(io.StringIO(command(*job, "--format", "csv")[1]))
    assert row[4] == "'=archivist"
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in row)
    assert "\x1b" not in command(*job)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("attribute missing one.csv", "missing"),
        ("attribute empty one.csv", "empty: no texts found"),
        ("attribute one.csv one.csv", "one author"),
        ("attribute other.csv one.csv", "other.csv"),
        ("attribute one.csv one.csv --method guess", "method must be one of linear"),
        ("attribute one.csv one.csv --method linear:depth=3", "no 'depth'"),
        ("attribute one.csv one.csv --threads 0", "threads must be"),
        ("attribute one.csv", "QUESTIONED"),
        ("train one.csv --out nowhere/model", "no folder nowhere"),
        ("sample empty", "exists already"),
        ("guess", "No such command"),
    ],
)
def test_a_fault_is_one_line_and_a_failing_status(command, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "one.csv").write_text("author,text\nA,some words\nA,more words\n")
    (tmp_path / "other.csv").write_text("author,body\nA,some words\n")
    status, out, err = command(*arguments.split())
    assert (bool(status), out, len(err.splitlines())) == (True, "", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_long_work_shows_progress_and_ctrl_c_leaves_no_file(sample, tmp_path):
    script = (
        "import time; from auctor import cli, progress; from auctor.attribution import LinearAttributor as L;"
        "L._learn = lambda *_: (progress.report('Learning', 1, 4), time.sleep(100)); cli.main()"
    )
    arguments = [sys.executable, "-c", script, "train", sample / "known", "--out", tmp_path / "model"]
    with subprocess.Popen(
        arguments, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert any(line.startswith("Learning 25%") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().strip() == "auctor: interrupted"
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def test_evidence_without_features_is_still_shown():
    """An encoder's evidence is only stretches of text."""
    evidence = Evidence("Ana", "Bor", (), (Passage("so it goes", 1.0),))
    assert list(describe_reasons("a.txt", evidence)) == ["a.txt: what puts Ana above Bor", "  … so it goes …"]


@pytest.mark.parametrize(
    ("verb", "option"), [("train", "--out"), ("pan", "--out"), ("explore", "--export"), ("check", "--report")]
)
def test_a_name_that_is_too_long_is_refused_before_the_work(verb, option, tmp_path, capsys):
    assert run([verb, str(tmp_path), option, "x" * 300]) == 1
    assert "cannot be written: File name too long" in capsys.readouterr().err
