"""`--report` and `--figures`, which every verb takes."""

import warnings
from typing import Any

import click

from auctor.report import FIGURE_FORMATS, save_figures, write_report
from auctor.report.places import figure_folder, report_path


def _note(context: click.Context, option: click.Parameter, value: str | None) -> None:
    """A place that will not do is refused now, before the work starts."""
    if value is not None and option.name == "report":
        report_path(value)
    elif value is not None and option.name == "figures":
        figure_folder(value, FIGURE_FORMATS[0])
    elif value is not None and _given("figures") is None:
        raise click.UsageError("--figure-format goes with --figures")
    context.meta[f"auctor.{option.name}"] = value


def _given(name: str) -> str | None:
    return click.get_current_context().meta.get(f"auctor.{name}")


_NOTED: dict[str, Any] = {"expose_value": False, "callback": _note}
options = [
    click.option("--report", metavar="FILE.html", help="Also write a report, as one self-contained file.", **_NOTED),
    click.option("--figures", metavar="DIR", is_eager=True, help="Also save the report's figures there.", **_NOTED),
    click.option("--figure-format", type=click.Choice(FIGURE_FORMATS), help=f"Default: {FIGURE_FORMATS[0]}.", **_NOTED),
]


def is_requested() -> bool:
    return _given("report") is not None or _given("figures") is not None


def write_requested(result: Any) -> None:
    if (path := _given("report")) is not None:
        write_report(result, path)
    if (folder := _given("figures")) is not None:
        with warnings.catch_warnings(record=True) as raised:
            if not save_figures(result, folder, _given("figure_format") or FIGURE_FORMATS[0]):
                warnings.warn("this result has no figures", stacklevel=1)
        for warning in raised:
            click.echo(f"warning: {warning.message}", err=True)
