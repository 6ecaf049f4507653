"""`auctor features`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, emit
from auctor.results.features import VIEWS, FeatureTable
from auctor.wording import counted

_WIDEST, _MOST_ROWS = 8, 40


@click.command(short_help="The measurements, as a table.")
@click.argument("corpus")
@click.option(
    "--set",
    metavar="NAME",
    multiple=True,
    help="statistics, or one of its groups (averages, lengths, letters, stop-words, diversity); indices; ngrams. "
    "Settings follow as NAME:key=value. Repeat it to join sets. Default: statistics, or indices for profiles.",
)
@click.option(
    "--view",
    type=click.Choice(VIEWS),
    default=VIEWS[0],
    help="A row for each text (the default), or each author's diversity coefficients, most telling columns, or size.",
)
@click.option(
    "--passages",
    type=int,
    metavar="N",
    help="Cut texts to about N words. Default: 0 (whole), but 150 for diversity and 200 for profiles.",
)
@click.option("--top", type=int, default=3, metavar="N", help="Columns in each author's profile. Default: 3.")
@options.output_format
@options.threads
@options.cluster
@options.texts
def features(output_format: str, **arguments: Any) -> None:
    """Measure the texts of CORPUS, or describe its authors. Use --format csv for the whole table.

    CORPUS is a file, a folder or a table. The views by author need its texts to have authors.
    """
    from auctor.tasks.features import extract_features

    result = extract_features(**arguments)
    # The result makes each row as it is written, so that a large table is never held as dicts.
    emit(result, output_format, lambda: _table(result), lambda: result)


def _table(result: FeatureTable) -> Iterator[str]:
    if result.view == "profiles":
        yield from _profiles(result)
    elif result.view == "texts" and (len(result.columns) > _WIDEST or len(result) > _MOST_ROWS):
        yield from _summary(result)
    else:
        name = next(iter(result.labels))
        rows = ((row[name], *(_number(row[column]) for column in result.columns)) for row in result)
        yield from columns([(name, *(column.replace("_", " ") for column in result.columns)), *rows])
    if result.sharing:
        yield ""
        shared = (tuple(map(str, column)) for column in result.sharing)
        yield from columns([("to two decimals", "different means", "most authors with the same"), *shared])


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _summary(result: FeatureTable) -> Iterator[str]:
    rows: list[tuple[str, ...]] = [("column", "mean", "least", "most")]
    for name, column in zip(result.columns[:_MOST_ROWS], result.values.T, strict=False):
        known = column[column == column]
        rows.append((name, *map(_number, (known.mean(), known.min(), known.max()) if len(known) else [None] * 3)))
    yield from columns(rows)
    if (hidden := len(result.columns) - _MOST_ROWS) > 0:
        yield f"and {hidden:,} more"
    yield ""
    yield f"{counted(len(result), 'row')} of {counted(len(result.columns), 'column')}; --format csv writes them all."


def _profiles(result: FeatureTable) -> Iterator[str]:
    for author, traits in groupby(result, lambda row: row["author"]):
        yield author
        for row in traits:
            name = f" [{row['column']}]" * (row["column"] != row["meaning"])
            means = f"{_number(row['mean'])} against {_number(row['others_mean'])}"
            yield f"  {row['weight']:+.2f}  {row['meaning']}: {means}{name}"
    yield ""
    if len(result):
        yield "Each line has a logistic-regression weight, then the author's mean against that of the others."
    else:
        yield "No column tells these authors apart."
