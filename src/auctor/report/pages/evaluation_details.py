"""In the report of `evaluate`: the tests between methods, and one method's mistakes."""

from collections.abc import Iterator

import numpy as np

from auctor.report.blocks import Block, Chart, Table
from auctor.report.charts.curves import MOST_CURVES, Line, curves
from auctor.report.charts.matrix import MOST_NAMED, confusion
from auctor.report.phrases import MISSING, decimal, number, share
from auctor.results.evaluation import Experiment, MethodScore


def _chance(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else decimal(p)


def comparison(experiment: Experiment) -> Iterator[Block]:
    if (tests := experiment.comparison) is None:
        return
    overall = (("Cochran's Q", tests.cochran_q), ("ANOVA F", tests.anova))
    rows = ((name, number(statistic), _chance(p)) for name, (statistic, p) in overall if statistic is not None)
    yield Table("Whether the methods differ at all, taking the texts as independent.", ("Test", "Statistic", "p"), rows)
    yield Table(
        "Pair by pair. The p-values are adjusted for the number of pairs. Texts from one work are not independent, so "
        "the verdict goes by work.",
        ("First", "Second", "Right alone", "McNemar p", "Tukey p", "p by work", "More accurate"),
        (
            (
                *pair[:2],
                f"{pair.only_first_right:,} : {pair.only_second_right:,}",
                *map(_chance, (pair.mcnemar_adjusted_p, pair.tukey_p, pair.by_work_adjusted_p)),
                pair.leader or "cannot tell",
            )
            for pair in tests.pairs
        ),
        len(tests.pairs),
    )
    normal, observed = tests.quantile_plot
    if len(observed) <= MOST_CURVES:
        yield Chart(
            "quantiles",
            "Q-Q plot of the outcomes (1 right, −1 wrong). They are far from normal, so prefer McNemar's test and the "
            "test by work to ANOVA and Tukey's.",
            "Q-Q plot: each method's outcomes step from −1 to 1, the further left the more accurate it is.",
            curves([Line(name, normal, y) for name, y in observed.items()], xlabel="normal quantile", ylabel="outcome"),
        )


def mistakes(method: MethodScore) -> Iterator[Block]:
    names = sorted({name for cell in method.confusion for name in cell[:2]})
    places, counts = {name: place for place, name in enumerate(names)}, np.zeros((len(names), len(names)), np.int64)
    for author, predicted, texts in method.confusion:
        counts[places[author], places[predicted]] = texts
    worst = max((cell for cell in method.confusion if cell[0] != cell[1]), key=lambda cell: cell.texts, default=None)
    mistake = f" The commonest mistake is {worst[0]} taken for {worst[1]} ({worst.texts:,})." if worst else ""
    yield Chart(
        "confusion",
        "Confusion matrix: right answers lie on the diagonal."
        + " The authors, too many to name, are in alphabetical order." * (len(names) > MOST_NAMED),
        f"Confusion matrix of {len(names):,} authors, with {share(method.accuracy)} on the diagonal.{mistake}",
        confusion(names, counts),
    )
    yield Table(
        "The pairs most often confused, and what sets both apart from the others.",
        ("Author", "Confused with", "Each way", "Both have"),
        (
            (*two, f"{forth:,} : {back:,}", ", ".join(f"{one.direction} “{one.name}”" for one in traits[:4]) or MISSING)
            for *two, forth, back, traits in method.confused_pairs
        ),
    )
    yield Table(
        "Each author, hardest first.",
        ("Author", "Texts", "Precision", "Recall", "F1", "ROC area"),
        (
            (author, f"{texts:,}", *map(decimal, figures))
            for author, texts, *figures in sorted(method.per_author, key=lambda one: one.f1)
        ),
        len(method.per_author),
    )
