import csv
import html
import inspect
import io
import json
import shlex
from functools import partial

import pytest

import auctor
from auctor import cli
from auctor.text.preparation import Preparation
from auctor.web import answering
from auctor.web.questions import QUESTIONS

MARKUP = '<img src=x onerror="alert(1)">'


def defaults_of(function):
    return vars(Preparation()) | {name: one.default for name, one in inspect.signature(function).parameters.items()}


@pytest.mark.parametrize(
    ("verb", "kind", "own"),
    [
        *[(verb, kind, ()) for verb, (kind, _) in QUESTIONS.items()],
        ("attribute", answering.Comment, ("text", "id")),
        ("link", answering.NewAccount, ("account", "posts")),
    ],
)
def test_options_have_the_names_and_defaults_of_python(verb, kind, own):
    offered = {name: field.default for name, field in kind.model_fields.items() if name not in own}
    assert offered.items() <= defaults_of(getattr(auctor, verb)).items()


def test_serve_has_the_same_options_in_python_and_on_the_command_line():
    from auctor.cli.serve import serve

    with serve.make_context("serve", []) as context:
        expected = {name: one.default for name, one in inspect.signature(auctor.serve).parameters.items()}
        assert context.params | {"on_ready": None} == expected


def test_the_uploaded_sample_gets_the_answers_that_its_folders_get(visitor, sample, sample_model):
    visitor.post("/api/uploads/sample").raise_for_status()
    job = visitor.ask("attribute")
    expected = auctor.attribute(sample_model, sample / "questioned").to_dict()["results"]
    assert visitor.file(job, "results.json").json()["results"] == expected
    assert [one["author"] for one in expected] == ["gardener", "engineer", "archivist", None]


@pytest.mark.parametrize(
    ("verb", "options"),
    [
        ("check", {"typography": False, "fold": False, "placeholders": ["numbers", "times"]}),
        ("attribute", {"closed": True, "method": "delta"}),
        ("verify", {"author": MARKUP, "pool": True}),
        ("link", {"against": "known", "min_words": 100}),
        ("explore", {"words": 50, "zeta": ["engineer", MARKUP]}),
        ("evaluate", {"method": ["linear", "delta"], "folds": 2}),
    ],
)
def test_the_reports_command_repeats_the_run(visitor, scratch, tmp_path, monkeypatch, capsys, verb, options):
    visitor.post("/api/uploads/sample").raise_for_status()
    visitor.correct({"author": "gardener"}, author=MARKUP)
    job = visitor.ask(verb, **options)
    report = visitor.file(job, "report.html")
    assert str(scratch) not in report.text and "<img src=x" not in report.text
    assert "allow-scripts" not in report.headers["content-security-policy"]

    monkeypatch.chdir(tmp_path)
    for name in job["files"]:
        (tmp_path / name).write_bytes(visitor.file(job, name).content)
    command = html.unescape(report.text[report.text.rindex(f">auctor {verb} ") + 1 :].partition("<")[0])
    assert cli.run([*shlex.split(command)[1:], "--format", "json", "--threads", "1"]) == 0
    untimed = partial(json.loads, object_hook=lambda fields: fields | {"seconds": None})
    assert untimed(capsys.readouterr().out) == untimed(visitor.file(job, "results.json").text)


def test_a_downloaded_model_answers_as_one_trained_here(visitor, sample, sample_model, tmp_path):
    model = visitor.file(visitor.ask("train", sample=True), "model.auctor")
    assert model.headers["content-disposition"] == 'attachment; filename="model.auctor"'
    (path := tmp_path / "model.auctor").write_bytes(model.content)
    asked = sample / "questioned"
    assert auctor.attribute(path, asked).results == auctor.attribute(sample_model, asked).results
    assert visitor.overview()["uploads"] == []


def test_rolling_attribution_follows_one_text(visitor, sample):
    visitor.post("/api/uploads/sample").raise_for_status()
    visitor.delete("/api/uploads/2").raise_for_status()
    parts = [(sample / "questioned" / name).read_text("utf-8") for name in ("a-lost-dog.txt", "the-footbridge.txt")]
    visitor.add({"both.txt": (spliced := "\n\n".join(parts))}, role="questioned")
    result = visitor.file(visitor.ask("attribute", rolling=True), "results.json").json()
    expected = auctor.attribute(sample / "known", {"both.txt": spliced}, rolling=True).to_dict()
    assert result | {"provenance": None} == json.loads(json.dumps(expected)) | {"provenance": None}


def test_a_spreadsheet_gets_no_formula_and_skipped_texts_are_named(visitor):
    visitor.post("/api/uploads/sample").raise_for_status()
    visitor.correct({"author": "gardener"}, author="=1+1")
    visitor.add({"stray.txt": "Nobody signed this."})
    job = visitor.ask("attribute")
    rows = list(csv.DictReader(io.StringIO(visitor.file(job, "results.csv").content.decode("utf-8-sig"))))
    assert rows[0]["author"] == "'=1+1"
    assert "skipped stray.txt: nothing says who the author is" in visitor.file(job, "results.json").json()["warnings"]


def test_a_question_without_its_texts_says_what_is_missing(visitor):
    assert "no known texts" in visitor.post("/api/jobs/evaluate", json={}).json()["detail"]
    visitor.add({"Ana_a.txt": "A text."})
    assert "no questioned texts" in visitor.post("/api/jobs/attribute", json={}).json()["detail"]


def test_running_and_waiting_jobs_can_be_cancelled(visitor, held_verb):
    running = visitor.wait(visitor.start("evaluate", sample=True), ["running"])
    waiting = visitor.start("evaluate", sample=True)
    visitor.ask("check", sample=True)
    assert [(job["state"], job["done"]) for job in visitor.overview()["jobs"][:2]] == [("running", 2), ("waiting", 0)]
    for job in (waiting, running):
        visitor.post(f"/api/jobs/{job['number']}/cancel").raise_for_status()
        assert visitor.wait(job)["state"] == "cancelled"
        assert visitor.get(f"/api/jobs/{job['number']}/report.html").status_code == 404


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (auctor.AuctorError("too few works"), "too few works"),
        (MemoryError(), "out of memory; try fewer texts at a time"),
        (OSError(28, "No space left", "/tmp/private"), "the server met a fault: No space left"),
        (KeyError("x"), "a fault in auctor itself: KeyError: 'x'"),
    ],
)
def test_a_failed_job_gives_its_cause_and_keeps_the_texts(visitor, held_verb, fault, cause):
    before = visitor.post("/api/uploads/sample").json()["uploads"]
    held_verb.put(fault)
    job = visitor.wait(visitor.start("evaluate"))
    assert (job["state"], job["error"], visitor.overview()["uploads"]) == ("failed", cause, before)
