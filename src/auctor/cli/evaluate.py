"""`auctor evaluate`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, emit, wrapped
from auctor.methods import ATTRIBUTORS, DEFAULT_ATTRIBUTOR
from auctor.results.evaluation import ROWS, Comparison, Evaluation, Experiment, MethodScore
from auctor.results.open_set_wording import (
    OPEN_SET_HEADER,
    describe_open_set,
    describe_outsider_label,
    format_open_set_rows,
)
from auctor.wording import counted

_MOST_AUTHORS, _MOST_PAIRS = 10, 10


@click.command(short_help="How far can I trust a method here?")
@click.argument("corpus")
@click.option(
    "--method",
    metavar="NAME",
    multiple=True,
    help=f"{', '.join(ATTRIBUTORS)}, or NAME:key=value. Repeat it to compare. Default: {DEFAULT_ATTRIBUTOR}.",
)
@click.option("--vary", metavar="KEY=A,B", multiple=True, help="Try every method with each value of this setting.")
@click.option("--folds", type=int, metavar="K", help="Stratified folds of whole works. Default: 5.")
@click.option("--holdout", type=float, metavar="SHARE", help="Instead, test this share of the works, such as 0.2.")
@click.option("--split", metavar="COLUMN", help="Instead, follow a column that says train or test.")
@click.option("--test", metavar="CORPUS", help="Instead, learn all of CORPUS and test these texts.")
@click.option("--passages", type=int, metavar="N", help="Cut texts to about N words, keeping paragraphs whole.")
@click.option("--authors", metavar="N,N", help="Keep the N authors with most texts. Several numbers make a sweep.")
@click.option("--balance", is_flag=True, help="Draw the same number of texts from every author.")
@click.option("--out-of-class", is_flag=True, help="Learn one more label, drawn evenly from the other authors.")
@click.option("--open-set", is_flag=True, help="Test the decisions of attribute, with writers who are never learnt.")
@options.false_attribution_rate
@click.option("--calibrate/--no-calibrate", default=True, help="Off tests the bare classifier. Default: on.")
@click.option("--feature-table", is_flag=True, help="CORPUS holds columns of ready-made features instead of texts.")
@options.output_format
@click.option("--rows", type=click.Choice(ROWS), help=f"What the CSV lists. Default: {ROWS[0]}.")
@options.neural
@options.reference
@options.seed
@options.threads
@options.cluster
@options.texts
def evaluate(output_format: str, rows: str | None, **arguments: Any) -> None:
    """Test methods on the texts of CORPUS, whose authors are known. No work or copy is both learnt and tested.

    CORPUS is a folder per author, a folder of Author_Title files, or a table with text and author columns.
    """
    if rows and output_format != "csv":
        raise click.UsageError("--rows goes with --format csv")
    from auctor.tasks.evaluate import evaluate

    result = evaluate(**arguments)
    emit(result, output_format, lambda: _table(result), partial(result.to_rows, rows or ROWS[0]))


def _table(result: Evaluation) -> Iterator[str]:
    for experiment in result.experiments:
        yield from _scores(experiment)
        best = max(experiment.methods, key=lambda method: method.macro_f1)
        if best.open_set:
            yield from ("", *columns([OPEN_SET_HEADER, *format_open_set_rows(experiment)]))
            caption = describe_open_set(best.open_set, result.provenance.settings["false_attribution_rate"])
            yield from wrapped([caption, describe_outsider_label(experiment)], "")
        if experiment.comparison:
            yield from _differences(experiment.comparison, best.name)
        if len(result.experiments) == 1:
            yield from _details(best)
        yield ""
    yield "Brackets hold 95% intervals, from resampling works. --format json has every figure and prediction."


def _scores(experiment: Experiment) -> Iterator[str]:
    outsiders = f" and {experiment.outsider_label}" * bool(experiment.outsider_label)
    yield (
        f"{experiment.authors:,} authors{outsiders}: tested {experiment.tested_texts:,} of "
        f"{counted(experiment.texts, 'text')}, from "
        f"{counted(experiment.tested_works, 'part' if experiment.from_parts else 'work')}, in "
        f"{counted(experiment.folds, 'fold')}. Always naming the commonest: {experiment.majority_accuracy:.3f}."
    )
    yield ""
    rows: list[tuple[str, ...]] = [("method", "accuracy", "macro-F1", "weighted F1", "precision", "recall", "seconds")]
    for method in experiment.methods:
        bounded = (_bounded(method, figure) for figure in ("accuracy", "macro_f1"))
        plain = _decimals(method.weighted_f1, method.precision, method.recall)
        rows.append((method.name, *bounded, *plain, f"{method.seconds:.1f}"))
        rows += [(f"  {name}", *_decimals(*found), "", "", "") for name, *found in method.members]
    yield from columns(rows)


def _bounded(method: MethodScore, figure: str) -> str:
    low, high = method.intervals[figure]
    return f"{getattr(method, figure):.3f} [{low:.2f}, {high:.2f}]"


def _decimals(*values: float) -> list[str]:
    return [f"{value:.3f}" for value in values]


def _differences(comparison: Comparison, best: str) -> Iterator[str]:
    yield ""
    for name, (statistic, p) in (("Cochran's Q", comparison.cochran_q), ("ANOVA F", comparison.anova)):
        if statistic is not None:
            yield f"{name} = {statistic:.2f}, p = {p:.2g}"
    pairs = [pair for pair in comparison.pairs if len(comparison.pairs) <= _MOST_PAIRS or best in pair[:2]]
    rows = [("first", "second", "right alone", "McNemar p", "p by work", "more accurate")]
    for pair in pairs:
        alone = f"{pair.only_first_right:,} : {pair.only_second_right:,}"
        chances = f"{pair.mcnemar_adjusted_p:.2g}", f"{pair.by_work_adjusted_p:.2g}"
        rows.append((*pair[:2], alone, *chances, pair.leader or "cannot tell"))
    yield from columns(rows)
    yield "The table's p-values are adjusted for the number of pairs. The verdict goes by work."


def _details(method: MethodScore) -> Iterator[str]:
    yield ""
    hardest = sorted(method.per_author, key=lambda author: author.f1)[:_MOST_AUTHORS]
    yield f"{method.name}, {'hardest authors' if len(hardest) < len(method.per_author) else 'by author'}:"
    rows = ((one.author, f"{one.texts:,}", *_decimals(one.precision, one.recall, one.f1)) for one in hardest)
    yield from columns([("author", "texts", "precision", "recall", "F1"), *rows])
    if method.confused_pairs:
        yield ""
        pairs = (
            (*names, f"{forth:,} : {back:,}", ", ".join(f"{trait.direction} “{trait.name}”" for trait in traits[:3]))
            for *names, forth, back, traits in method.confused_pairs
        )
        yield from columns([("most confused", "with", "each way", "both have"), *pairs])
    if len(method.by_length) > 1:
        yield ""
        bands = (
            (f"{low:,} to {high:,}", f"{texts:,}", *_decimals(*rest)) for low, high, texts, *rest in method.by_length
        )
        yield from columns([("words", "texts", "accuracy", "macro-F1"), *bands])
    yield ""
    gap, wrong, _ = method.reliability
    sure = "" if wrong is None else f" Of the answers stated at 90% or more, {wrong:.1%} were wrong."
    area = f" ROC area: {method.roc.auc:.3f}." if method.roc else ""
    yield f"Stated probabilities were off by {gap:.3f} on average.{sure}{area}"
