"""`auctor train`."""

from collections.abc import Iterator, Mapping
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import describe_changes, emit
from auctor.results.attribution import Training
from auctor.wording import counted


@click.command(short_help="Learn the known authors once, and save the model.")
@click.argument("known")
@click.option("--out", required=True, metavar="FILE", help="Where to save the model, such as novels.auctor.")
@options.output_format
@options.training
@options.texts
def train(output_format: str, **arguments: Any) -> None:
    """Learn the authors of the KNOWN texts, and save a model that `auctor attribute` takes in their place.

    KNOWN is a folder per author, a folder of Author_Title files, or a table with text and author columns.
    """
    from auctor.tasks.train import train

    model = train(**arguments)
    emit(model, output_format, lambda: [*describe_training(model.training, {}), f"Saved {arguments['out']}."])


def describe_training(training: Training, more_changes: Mapping[str, int]) -> Iterator[str]:
    reference = f", beside {counted(training.reference_texts, 'reference text')}" * bool(training.reference_texts)
    yield (
        f"Learnt {training.authors:,} authors from {counted(training.words, 'word')} in "
        f"{counted(training.works, 'work')}{reference} (language: {training.language})."
    )
    if training.held_out_accuracy is not None:
        yield (
            f"Of {counted(training.held_out_passages, 'held-out passage')}, "
            f"{training.held_out_accuracy:.0%} had their author ranked first."
        )
    yield from training.notes
    yield from describe_changes(training.changes, more_changes)
