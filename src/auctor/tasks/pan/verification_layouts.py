"""Reads and writes PAN's verification problems: a folder for each (2013-15), or a file of pairs (2020 on)."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from auctor.corpus.faults import FormatError
from auctor.errors import AuctorError
from auctor.tasks.pan.files import expecting, json_lines, read_text, text_files
from auctor.verification.problem_sets import Problem

FOLDERS, PAIRS = "verification (2013-15)", "verification (2020 on)"
_EXPECTED = "expected pairs.jsonl, collection-info.json, or a folder per problem with known01.txt and unknown.txt"


@dataclass(frozen=True)
class Collection:
    layout: str
    problems: list[Problem]
    truth: dict[str, bool]
    """Empty without a truth file."""

    def answer_file(self, values: Mapping[str, float]) -> dict[str, str]:
        if self.layout == FOLDERS:
            return {"answers.txt": "".join(f"{name} {value}\n" for name, value in values.items())}
        lines = (json.dumps({"id": name, "value": value}) + "\n" for name, value in values.items())
        return {"answers.jsonl": "".join(lines)}


def read_collection(root: Path, encoding: str | None) -> Collection:
    if (root / "pairs.jsonl").is_file():
        return Collection(PAIRS, _read_pairs(root / "pairs.jsonl"), _read_truth_lines(root / "truth.jsonl"))
    folders = sorted(path for path in root.iterdir() if path.is_dir() and not path.name.startswith((".", "__")))
    problems = [problem for folder in folders if (problem := _read_folder(folder, encoding))]
    if not problems:
        raise AuctorError(f"{root}: no PAN problems found; {_EXPECTED}")
    return Collection(FOLDERS, problems, _read_truth_table(root / "truth.txt"))


def _read_folder(folder: Path, encoding: str | None) -> Problem | None:
    files = text_files(folder)
    known, unknown = ([one for one in files if one.name.lower().startswith(kind)] for kind in ("known", "unknown"))
    if not known and not unknown:
        return None
    if not known or len(unknown) != 1:
        raise AuctorError(f"{folder}: a problem needs one unknown.txt and at least one known*.txt")
    return Problem(folder.name, tuple(read_text(file, encoding) for file in known), read_text(unknown[0], encoding))


def _read_pairs(path: Path) -> list[Problem]:
    problems: dict[str, Problem] = {}
    with expecting(path, 'lines such as {"id": "1", "pair": ["one text", "another"]}'):
        for entry in json_lines(path):
            name, pair = entry["id"], entry["pair"]
            if not isinstance(pair, list) or [type(text) for text in pair] != [str, str]:
                raise FormatError(f"the pair {name!r} is not two texts")
            if name in problems:
                raise FormatError(f"the id {name!r} is used twice")
            problems[name] = Problem(name, (pair[0],), pair[1])
        if not problems:
            raise FormatError("it holds no pairs")
    return list(problems.values())


def _read_truth_lines(path: Path) -> dict[str, bool]:
    if not path.is_file():
        return {}
    with expecting(path, 'lines such as {"id": "1", "same": true}'):
        return {entry["id"]: {True: True, False: False}[entry["same"]] for entry in json_lines(path)}


def _read_truth_table(path: Path) -> dict[str, bool]:
    if not path.is_file():
        return {}
    with expecting(path, "lines such as EN001 Y and EN002 N"):
        rows = [line.strip().rsplit(maxsplit=1) for line in read_text(path).splitlines() if line.strip()]
        return {row[0]: {"Y": True, "N": False}[row[1].upper()] for row in rows}
