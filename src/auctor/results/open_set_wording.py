"""The wording of an open-set evaluation that the terminal and the report share."""

from collections.abc import Iterator

from auctor.results.decision_wording import format_rate
from auctor.results.evaluation import Experiment, OpenSetScore
from auctor.wording import counted

OPEN_SET_HEADER = ("method", "true attribution", "wrong attribution", "false attribution", "inconclusive")


def format_open_set_rows(experiment: Experiment) -> Iterator[tuple[str, ...]]:
    """One row per method, under `OPEN_SET_HEADER`; none if the experiment is closed-set."""
    for method in experiment.methods:
        if score := method.open_set:
            fractions = score.true_attribution, score.wrong_attribution, score.false_attribution, score.inconclusive
            yield method.name, *("–" if fraction is None else f"{fraction:.1%}" for fraction in fractions)


def describe_open_set(score: OpenSetScore, false_attribution_rate: float) -> str:
    """The caption of the rows."""
    return (
        f"Decisions with the false-attribution rate set to {format_rate(false_attribution_rate)}. True and wrong "
        f"attribution are fractions of {counted(score.candidate_texts, 'text')} by candidates, false attribution of "
        f"{counted(score.outsider_texts, 'text')} by outsiders, and inconclusive of all."
    )


def describe_outsider_label(experiment: Experiment) -> str:
    return (
        f"In accuracy, F1 and the other figures, “{experiment.outsider_label}” stands for every text that is not "
        "attributed, including the inconclusive ones."
    )
