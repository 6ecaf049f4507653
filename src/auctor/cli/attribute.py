"""`auctor attribute`."""

from typing import Any

import click

from auctor.cli import answers, options, reporting
from auctor.cli.output import emit


@click.command(short_help="Which of these wrote it, if any?")
@click.argument("known")
@click.argument("questioned")
@click.option("--closed", is_flag=True, help="The writer is surely a candidate: always name the top one.")
@options.false_attribution_rate
@click.option("--rolling", is_flag=True, help="Also show who leads along each text, and where the hand changes.")
@click.option("--top", type=int, default=10, metavar="N", help="Candidates in each JSON ranking. Default: 10.")
@options.output_format
@options.training
@options.texts
def attribute(output_format: str, **arguments: Any) -> None:
    """Tell which of the KNOWN authors wrote each QUESTIONED text, if any, how surely, and why.

    Each answer is an author, "inconclusive" (with the reasons) or "none of these".

    KNOWN is a folder per author, a folder of Author_Title files, a table with text and author columns, or a model
    from `auctor train`. QUESTIONED is a file, a folder or a table.
    """
    from auctor.tasks.attribute import Outlet, attribute

    if arguments["rolling"] or reporting.is_requested():
        result = attribute(**arguments)
        emit(result, output_format, lambda: answers.table(result))
    else:
        printer = answers.Printer(output_format)
        printer.finish(attribute(**arguments, outlet=Outlet(printer.render, printer.write)))
