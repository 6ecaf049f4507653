"""The report of `train`, and what that of `attribute` says about the model."""

from typing import TYPE_CHECKING

from auctor.report.blocks import Bullets, Page, Section, Table
from auctor.report.citations import method_described
from auctor.report.phrases import share
from auctor.results.attribution import Training
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE
from auctor.results.decision_wording import format_rate
from auctor.wording import counted

if TYPE_CHECKING:
    from auctor.storage import Model

LIKE_TEXTS = (
    "The figures hold for texts like the known ones. Another genre, period or subject, an editor's hand, or a "
    "deliberate disguise can mislead any method."
)
_DECISIONS = (
    "Ranking first is not enough to be named: the model may also answer “inconclusive” or “none of these”, at a "
    f"false-attribution rate that is chosen when it is used ({format_rate(DEFAULT_FALSE_ATTRIBUTION_RATE)} by default)."
)


def page(model: Model) -> Page:
    training, authors = model.training, model.authors
    return Page(
        verb="train",
        question="A model of the known authors",
        answer=f"The model knows {training.authors:,} authors, from {_material(training)}.",
        trust=[track_record(training), _DECISIONS, LIKE_TEXTS],
        sections=[
            Section("Authors", [Table("The candidates that it ranks.", ("Author",), zip(authors), len(authors))]),
            Section("Training", [Bullets(list(training.notes))]),
        ],
        method=method(str(model.provenance.settings["method"]), training),
    )


def track_record(training: Training) -> str:
    if training.held_out_accuracy is None:
        return "There was too little known text to test the method on it, so its probabilities are rough."
    return (
        f"Tested on {counted(training.held_out_passages, 'known passage')} held out of training, the method ranked the "
        f"true author first {share(training.held_out_accuracy)} of the time; guessing among the {training.authors:,} "
        f"candidates would score {share(1 / training.authors)}."
    )


def method(name: str, training: Training) -> list[str]:
    reference = f", beside {counted(training.reference_texts, 'text')} by other writers" * bool(
        training.reference_texts
    )
    return [
        f"A model of {training.authors:,} authors was learnt from {_material(training)}{reference}.",
        method_described(name),
        "Its scores were calibrated on known passages held out of training.",
        "Probabilities and decisions come from a small neural network, the rejector, fitted on simulated cases from "
        "public corpora. Its inputs are the method's calibrated scores and the text's n-gram similarity to the "
        "candidates. Its threshold is adjusted with this case's own held-out writers and any reference texts.",
    ]


def _material(training: Training) -> str:
    return f"{counted(training.words, 'word')} in {counted(training.works, 'work')}"
