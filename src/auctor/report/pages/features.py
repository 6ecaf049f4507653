"""The report of `features`."""

from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np

from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.bars import bars
from auctor.report.charts.panels import by_author
from auctor.report.phrases import number, shortened, signed
from auctor.results.features import FeatureTable
from auctor.wording import counted

_WIDEST, _MOST_AUTHORS, _MOST_TRAITS = 8, 60, 120
_CAUTION = "Measurements describe; they do not show who wrote anything. Many also follow length, genre and subject."


def page(result: FeatureTable) -> Page:
    settings, authors = result.provenance.settings, counted(len(set(result.labels["author"])), "author")
    cut = f", in passages of about {settings['passages']:,} words" * bool(settings["passages"])
    rows = counted(len(result), "passage" if settings["passages"] else "text")
    done, section = "", _authors
    if result.view == "texts":
        answer, section = f"The table has {counted(len(result.columns), 'measurement')} for {rows}.", _texts
    elif result.view == "corpus":
        answer = f"These are the size and richness of the texts of {authors}."
    elif result.view == "diversity":
        answer = f"Among {authors}, {_extremes(result)}."
        done = "The coefficients [hlavcheva2020] were averaged over each author's texts."
    else:
        found = f"These measurements most set each of {authors} apart from the rest."
        answer, section = found if len(result) else "No measurement tells these authors apart.", _profiles
        done = "A profile [nitu2024] lists the largest weights of a logistic regression of one author against the rest."
    return Page(
        verb="features",
        question="The measurements, as a table",
        answer=answer,
        trust=[
            _CAUTION,
            "A profile was not tested on other works: it may describe these works only." * (result.view == "profiles"),
        ],
        sections=[Section("Style profiles" if result.view == "profiles" else "Measurements", section(result))],
        method=[f"The texts were measured{cut}.", done],
    )


def _extremes(result: FeatureTable) -> str:
    values, names = result.values[:, 0], result.labels["author"]
    low, high = (f"{number(values[at])} ({shortened(str(names[at]))})" for at in (values.argmin(), values.argmax()))
    return f"{result.columns[0].replace('_', ' ')} runs from {low} to {high}"


def _table(result: FeatureTable, caption: str) -> Table:
    name = next(iter(result.labels))
    rows = ((row[name], *(number(row[column]) for column in result.columns)) for row in result)
    return Table(caption, [one.replace("_", " ").capitalize() for one in (name, *result.columns)], rows, len(result))


def _texts(result: FeatureTable) -> Iterator[Block]:
    if len(result.columns) <= _WIDEST:
        yield _table(result, "Each text's measurements.")
        return
    defined = (column[~np.isnan(column)] for column in result.values.T)
    figures = ((one.mean(), one.std(), one.min(), one.max()) if len(one) else (None,) * 4 for one in defined)
    rows = ((name, *map(number, found)) for name, found in zip(result.columns, figures, strict=True))
    caption = "Each column in brief. The CSV format has the whole table."
    yield Table(caption, ("Column", "Mean", "Deviation", "Least", "Most"), rows, len(result.columns))


def _authors(result: FeatureTable) -> Iterator[Block]:
    names = [str(name) for name in result.labels["author"][:_MOST_AUTHORS]]
    drawn = [at for at, column in enumerate(result.columns) if not column.endswith("_sd")]
    columns = [result.columns[at].replace("_", " ") for at in drawn]
    yield Chart(
        result.view,
        f"The authors side by side{f' (the first {len(names)})' * (len(result) > len(names))}. "
        "Each column has its own scale.",
        f"Dot plots of {', '.join(columns)} for {counted(len(names), 'author')}. The table below has the values.",
        by_author(names, columns, result.values[: len(names), drawn]),
    )
    yield _table(result, "The values for each author.")
    sharing = ((name, f"{means:,}", f"{alike:,}") for name, means, alike in result.sharing)
    caption = "How well each coefficient parts the authors, the means being rounded to two decimals."
    yield Table(caption, ("Coefficient", "Different means", "Most authors with the same"), sharing)


def _profiles(result: FeatureTable) -> Iterator[Block]:
    if traits := list(islice(result, _MOST_TRAITS)):
        groups = {
            author: [(row["meaning"], row["weight"], signed(row["weight"])) for row in own]
            for author, own in groupby(traits, lambda row: row["author"])
        }
        yield Chart(
            "profiles",
            "What each author has more (+) or less (−) of than the others"
            f"{f', for the first {len(groups)} authors' * (len(result) > len(traits))}.",
            f"Bars of the weights in the style profiles of {counted(len(groups), 'author')}, as listed below.",
            bars([row for name, own in groups.items() for row in ((name, 0, ""), *own)], "weight", is_wide=True),
        )
    rows = (
        (one["author"], one["meaning"], signed(one["weight"]), number(one["mean"]), number(one["others_mean"]))
        for one in result
    )
    header = ("Author", "Measurement", "Weight", "Own mean", "Others' mean")
    yield Table("The weights, with the means behind them.", header, rows, len(result))
