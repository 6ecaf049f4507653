"""PAN 2018 and 2019: attribution problems, each with a folder per candidate."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from auctor import parallel, progress
from auctor.corpus import Corpus, Document
from auctor.corpus.faults import FormatError
from auctor.errors import AuctorError
from auctor.methods import ATTRIBUTORS, DEFAULT_ATTRIBUTOR, make_estimator
from auctor.results.decision import DecisionPolicy
from auctor.stats.pan_metrics import open_set_f1
from auctor.tasks.options import Inputs
from auctor.tasks.pan.files import Outcome, expecting, read_text, text_files

COLLECTION = "collection-info.json"
NOBODY = "<UNK>"
_MOST_REFERENCE_TEXTS = 1000


class Problem(NamedTuple):
    known: list[tuple[str, str]]
    """Authors and their texts."""
    questioned: dict[str, str]


def answer_attribution(root: Path, inputs: Inputs, *, closed: bool, seed: int) -> Outcome:
    with expecting(root / COLLECTION, 'a list of objects with a "problem-name"'):
        listed = json.loads(read_text(root / COLLECTION))
        languages = {_plain_name(entry["problem-name"]): str(entry.get("language")) for entry in listed}
        if not languages:
            raise FormatError("it lists no problems")
    problems = {name: _read_problem(root / name, inputs.reading["encoding"]) for name in languages}
    truths = {name: _read_truth(root / name / "ground-truth.json") for name in problems}

    def answer(name: str) -> dict[str, str]:
        known, questioned = problems[name]
        others = {other: problems[other] for other in problems if other != name and languages[other] == languages[name]}
        reference = _reference(problems[name], others)
        attributor = make_estimator(DEFAULT_ATTRIBUTOR, ATTRIBUTORS).set_params(
            preparation=inputs.preparation, seed=seed
        )
        with progress.watch(lambda *_: None):
            try:
                attributor.fit([text for _, text in known], [author for author, _ in known], reference=reference)
            except AuctorError as fault:
                raise AuctorError(f"{root / name}: {fault}") from fault
            answers = attributor.answer(
                list(questioned.values()), list(questioned), policy=DecisionPolicy(closed), top=2
            )[0]
        # PAN's macro-F1 has no abstention, so a name is given if it is more likely than not.
        best = (answer.ranking[0] for answer in answers)
        names = [author if closed or probability > 0.5 else NOBODY for author, probability in best]
        return dict(zip(questioned, names, strict=True))

    outcome = Outcome("attribution (2018-19)", len(problems))
    found = progress.track(parallel.stream(answer, list(problems)), "Attributing", len(problems))
    for answers, name in zip(found, problems, strict=True):
        outcome.answers += [{"problem": name, "text": text, "author": author} for text, author in answers.items()]
        entries = [{"unknown-text": text, "predicted-author": author} for text, author in answers.items()]
        outcome.files[f"answers-{name}.json"] = json.dumps(entries, indent=4) + "\n"
        if truth := truths[name]:
            given = np.array([answers.get(text, NOBODY) for text in truth])
            outcome.problem_figures[name] = open_set_f1(np.array(list(truth.values())), given, NOBODY)
    if scores := [score for score in outcome.problem_figures.values() if score is not None]:
        outcome.figures = {"macro_f1": float(np.mean(scores))}
        if len(scores) < len(problems):
            outcome.warnings.append(f"only {len(scores):,} of the {len(problems):,} problems could be scored")
    texts = (text for known, asked in problems.values() for _, text in (*known, *asked.items()))
    outcome.record_input("problems", root, texts)
    return outcome


def _reference(problem: Problem, others: dict[str, Problem]) -> Corpus:
    """The other problems' candidates, but for those who share a text with this problem and so may have a part in it."""
    taken, documents = {text for _, text in problem.known} | set(problem.questioned.values()), list[Document]()
    for name, other in others.items():
        involved = {author for author, text in other.known if text in taken}
        for place, (author, text) in enumerate(other.known):
            if author not in involved:
                documents.append(Document(f"{name}/{place}", text, f"{name}/{author}", f"{name}/{place}", name))
    return Corpus(tuple(documents[:_MOST_REFERENCE_TEXTS]))


def _plain_name(name: str) -> str:
    """Names become paths, for reading and for writing."""
    if name.strip(".") == "" or set(name) & set("/\\:\0"):
        raise FormatError(f"{name!r} is not the name of a folder beside it")
    return name


def _read_problem(folder: Path, encoding: str | None) -> Problem:
    with expecting(path := folder / "problem-info.json", '"unknown-folder" and "candidate-authors"'):
        info = json.loads(read_text(path))
        unknown = _plain_name(info["unknown-folder"])
        authors = [_plain_name(entry["author-name"]) for entry in info["candidate-authors"]]
    known = [(author, read_text(file, encoding)) for author in authors for file in text_files(folder / author)]
    return Problem(known, {file.name: read_text(file, encoding) for file in text_files(folder / unknown)})


def _read_truth(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    with expecting(path, '"ground_truth", a list of objects with "unknown-text" and "true-author"'):
        return {one["unknown-text"]: str(one["true-author"]) for one in json.loads(read_text(path))["ground_truth"]}
