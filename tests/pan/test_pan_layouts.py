import json

import pytest

import auctor
from auctor.cli import run


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)


def problems(writers, prefix, count=20):
    for n in range(count):
        name = f"{prefix}{n:03}"
        yield name, writers.text(name, 300), writers.text(name if n % 2 else f"not {name}", 300), bool(n % 2)


def write_folders(root, rows):
    for name, known, unknown, _ in (rows := list(rows)):
        write(root / name / "known01.txt", known, "utf-8-sig")
        write(root / name / "unknown.txt", unknown, "utf-8-sig")
    write(root / "truth.txt", "".join(f"{row[0]} {'NY'[row[3]]}\r\n" for row in rows), "utf-8-sig")
    return root


def write_pairs(root, rows):
    rows = list(rows)
    write(root / "pairs.jsonl", "".join(json.dumps({"id": row[0], "pair": row[1:3]}) + "\n" for row in rows))
    write(root / "truth.jsonl", "".join(json.dumps({"id": row[0], "same": row[3]}) + "\n" for row in rows))
    return root


def write_attribution(root, writers):
    write(root / "collection-info.json", [{"problem-name": name, "language": "sp"} for name in ("p1", "p2")])
    for problem in ("p1", "p2"):
        authors = [f"candidate{n}" for n in range(5)]
        info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": name} for name in authors]}
        write(root / problem / "problem-info.json", info)
        for author in authors:
            for n in range(4):
                write(root / problem / author / f"known{n}.txt", writers.text(problem + author, 200))
        truth = [{"unknown-text": f"u{n}.txt", "true-author": name} for n, name in enumerate([*authors, "<UNK>"])]
        for entry in truth:
            write(root / problem / "unknown" / entry["unknown-text"], writers.text(problem + entry["true-author"], 200))
        write(root / problem / "ground-truth.json", {"ground_truth": truth})
    return root


@pytest.fixture
def distinct(make_writers):
    return make_writers(difference=0.9)


def test_both_verification_layouts_get_the_same_good_answers(tmp_path, distinct):
    asked, taught = list(problems(distinct, "EN")), write_pairs(tmp_path / "train", problems(distinct, "T"))
    old = auctor.pan(write_folders(tmp_path / "old", asked), tmp_path / "out", calibrate_on=taught)
    new = auctor.pan(write_pairs(tmp_path / "new", asked), tmp_path / "out", calibrate_on=taught, threads=1)
    assert old.figures == new.figures and old.figures["auc_times_c_at_1"] > 0.9
    lines = [line.split() for line in (tmp_path / "out/answers.txt").read_text().splitlines()]
    objects = [json.loads(line) for line in (tmp_path / "out/answers.jsonl").read_text().splitlines()]
    assert [{"id": name, "value": float(value)} for name, value in lines] == objects
    assert [one["id"] for one in objects] == [row[0] for row in asked]


def test_the_truth_file_scores_the_answers_but_never_shapes_them(tmp_path, distinct):
    root = write_folders(tmp_path / "in", problems(distinct, "EN"))
    scored = auctor.pan(root, tmp_path / "out")
    with pytest.raises(auctor.AuctorError, match="calibration needs other problems"):
        auctor.pan(root, tmp_path / "out", calibrate_on=root)
    (root / "truth.txt").unlink()
    blind = auctor.pan(root, tmp_path / "out")
    assert blind.answers == scored.answers and not blind.figures and scored.figures["c_at_1"] > 0.85


def test_problems_with_nothing_to_go_on_are_left_unanswered(tmp_path, distinct):
    few = auctor.pan(write_pairs(tmp_path / "few", problems(distinct, "A", 2)), tmp_path / "out")
    assert [one["value"] for one in few.answers] == [0.5, 0.5] and "unanswered" in few.warnings[0]
    rows = [*problems(distinct, "B"), ("empty", distinct.text("x"), "", True)]
    assert auctor.pan(write_folders(tmp_path / "many", rows), tmp_path / "out").answers[-1]["value"] == 0.5


def test_attribution_problems_are_answered_and_scored(tmp_path, distinct, capsys):
    root = write_attribution(tmp_path / "in", distinct)
    assert run(["pan", str(root), "--out", str(tmp_path / "open")]) == 0
    assert "mean macro-F1  1.000" in capsys.readouterr().out
    answers = json.loads((tmp_path / "open/answers-p2.json").read_text())
    assert answers[4:] == [
        {"unknown-text": "u4.txt", "predicted-author": "candidate4"},
        {"unknown-text": "u5.txt", "predicted-author": "<UNK>"},
    ]
    assert "<UNK>" not in auctor.pan(root, tmp_path / "closed", closed=True).to_frame().author.tolist()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", "", "no PAN problems found"),
        ("EN001/known01.txt", "text", "needs one unknown.txt"),
        ("pairs.jsonl", '{"id": "a", "pair": ["x", "y"]}\n{', "line 2 is not JSON"),
        ("pairs.jsonl", '{"id": "a", "pair": "xy"}', "not two texts"),
        ("pairs.jsonl", '{"id": "a", "pair": ["x", "y"]}\n' * 2, "used twice"),
        ("pairs.jsonl", '{"pair": ["x", "y"]}', "pairs.jsonl: expected lines such as"),
        ("collection-info.json", '[{"problem-name": "../up"}]', "not the name of a folder"),
        ("collection-info.json", '[{"problem-name": "gone"}]', "problem-info.json: it cannot be opened"),
        ("collection-info.json", "{", "expected a list"),
    ],
)
def test_a_faulty_collection_is_named_and_nothing_is_written(tmp_path, name, content, message):
    write(tmp_path / "in" / name, content)
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.pan(tmp_path / "in", tmp_path / "out")
    assert not (tmp_path / "out").exists()
