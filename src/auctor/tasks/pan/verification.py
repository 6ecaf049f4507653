"""Answers PAN's verification problems."""

from pathlib import Path

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError
from auctor.stats.pan_metrics import NO_ANSWER, verification_figures
from auctor.tasks.options import Inputs
from auctor.tasks.pan.files import Outcome
from auctor.tasks.pan.verification_layouts import read_collection
from auctor.text.preparation import Preparation
from auctor.verification.problem_sets import LEAST_PROBLEMS, Problem, line_from_balance, line_from_truth, score_problems

# PAN's measures reward leaving a near tie unanswered.
_UNDECIDED = 0.08
_MOST_CERTAIN = 0.9999


def answer_verification(root: Path, calibrate_on: Path | None, inputs: Inputs) -> Outcome:
    progress.report("Reading texts")
    asked = read_collection(root, inputs.reading["encoding"])
    outcome, count = Outcome(asked.layout, len(asked.problems)), len(asked.problems)
    outcome.record_input("problems", root, _texts(asked.problems))
    lessons, is_same = [], np.zeros(0, np.bool_)
    if calibrate_on is not None:
        taught = read_collection(calibrate_on, inputs.reading["encoding"])
        labelled, unseen = (
            [one for one in taught.problems if one.name in taught.truth],
            {one[1:] for one in asked.problems},
        )
        lessons = [one for one in labelled if one[1:] not in unseen]
        if repeated := len(labelled) - len(lessons):
            outcome.warnings.append(f"calibration problems that are also to be answered were left out ({repeated:,})")
        is_same = np.array([taught.truth[one.name] for one in lessons], np.bool_)
        _require_both_answers(is_same, calibrate_on)
        outcome.record_input("calibration", calibrate_on, _texts(lessons))

    scores, taught_scores = np.split(
        score_problems(_prepared([*asked.problems, *lessons], inputs.preparation)), [count]
    )
    is_scored = ~np.isnan(scores)
    if not is_scored.all():
        outcome.warnings.append(
            f"problems left unanswered because their texts are too short, or because there are fewer than "
            f"{LEAST_PROBLEMS} problems to serve as each other's reference: {count - is_scored.sum():,}"
        )
    line = np.zeros(2)
    if is_scored.any() and calibrate_on is not None:
        usable = ~np.isnan(taught_scores)
        _require_both_answers(is_same[usable], calibrate_on)
        line = line_from_truth(taught_scores[usable], is_same[usable])
    elif is_scored.any():
        line = line_from_balance(scores[is_scored])
        outcome.warnings.append("without --calibrate-on, the values take it that half of the problems have one author")

    values = dict(zip((one.name for one in asked.problems), _values(scores, line).tolist(), strict=True))
    outcome.answers = [{"problem": name, "value": value} for name, value in values.items()]
    outcome.files = asked.answer_file(values)
    if asked.truth:
        given = np.array([values.get(name, NO_ANSWER) for name in asked.truth])
        outcome.figures = verification_figures(np.array(list(asked.truth.values())), given)
        if unmatched := len(asked.truth.keys() ^ values.keys()):
            outcome.warnings.append(f"problems with no truth, or truths with no problem: {unmatched:,}")
    return outcome


def _require_both_answers(is_same: Array, folder: Path) -> None:
    if min(is_same.sum(), (~is_same).sum()) < 2:
        raise AuctorError(f"{folder}: calibration needs other problems with a truth file, at least two of each answer")


def _texts(problems: list[Problem]) -> list[str]:
    return [text for problem in problems for text in (*problem.known, problem.questioned)]


def _prepared(problems: list[Problem], preparation: Preparation) -> list[Problem]:
    texts = list(dict.fromkeys(_texts(problems)))
    ready = preparation.fit(texts).prepare(progress.track(texts, "Preparing texts", len(texts))).texts
    prepared = dict(zip(texts, ready, strict=True))
    return [
        Problem(one.name, tuple(prepared[text] for text in one.known), prepared[one.questioned]) for one in problems
    ]


def _values(scores: Array, line: Array) -> Array:
    chances = (1 + np.tanh((np.nan_to_num(scores) * line[0] + line[1]) / 2)) / 2
    is_open = np.isnan(scores) | (np.abs(chances - NO_ANSWER) < _UNDECIDED)
    return np.where(is_open, NO_ANSWER, np.clip(chances, 1 - _MOST_CERTAIN, _MOST_CERTAIN).round(4))
