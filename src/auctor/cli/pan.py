"""`auctor pan`."""

from collections.abc import Iterator
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, emit
from auctor.results.pan import TITLES, PanRun
from auctor.wording import counted, first_few


@click.command(short_help="A PAN shared task, in its own formats.")
@click.argument("folder")
@click.option("--out", required=True, metavar="DIR", help="The folder to write the answers into.")
@click.option("--closed", is_flag=True, help="Attribution: every writer is a candidate, as in 2018.")
@click.option("--calibrate-on", metavar="FOLDER", help="Verification: like problems with their truth file.")
@options.output_format
@options.seed
@options.threads
@options.texts
def pan(output_format: str, **arguments: Any) -> None:
    """Answer the PAN problems in FOLDER with the default methods, and score the answers if it has a truth file.

    FOLDER has the layout of the verification tasks (2013-15, or 2020 on) or of the attribution tasks (2018-19).
    """
    from auctor.tasks.pan import pan

    result = pan(**arguments)
    emit(result, output_format, lambda: _table(result))


def _table(result: PanRun) -> Iterator[str]:
    figures = [*result.problem_figures.items(), *((TITLES[name], value) for name, value in result.figures.items())]
    if figures:
        yield from columns([(name, "undefined" if value is None else f"{value:.3f}") for name, value in figures])
        yield ""
    written = first_few(result.files, 1)
    yield f"Answered {counted(result.problems, 'problem')} of PAN {result.layout}; wrote {written}."
    if not figures:
        yield "There is no truth file to score them against."
