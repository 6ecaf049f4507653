"""The report of `evaluate`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.bars import intervals
from auctor.report.charts.curves import MOST_CURVES, SHARES, Line, curves
from auctor.report.citations import method_described
from auctor.report.pages.evaluation_details import comparison, mistakes
from auctor.report.phrases import decimal, listed, quoted, share
from auctor.results.decision_wording import format_rate
from auctor.results.evaluation import Evaluation, Experiment, MethodScore
from auctor.results.open_set_wording import (
    OPEN_SET_HEADER,
    describe_open_set,
    describe_outsider_label,
    format_open_set_rows,
)
from auctor.wording import counted

_SIZES = "Larger points stand for more texts."


def page(result: Evaluation) -> Page:
    sweep = sorted(result.experiments, key=lambda experiment: experiment.authors)
    last, names = sweep[-1], [method.name for method in sweep[-1].methods]
    ranked = sorted(last.methods, key=lambda method: -method.macro_f1)
    best, drawn = ranked[0], [method for method in last.methods if method in ranked[:MOST_CURVES]]
    settings = result.provenance.settings
    cut = settings.get("passages")
    some = f"For the best {len(drawn)} methods." * (len(drawn) < len(names))
    among = f" among {last.authors:,} authors" * (len(sweep) > 1)
    return Page(
        verb="evaluate",
        question="How far can I trust a method here?",
        answer=(
            f"Among {last.authors:,} authors, {quoted(best.name)}"
            f"{f', the best of {len(names):,} methods,' * (len(names) > 1)} {_describe_outcome(last, best)}."
        ),
        trust=list(_trust(last, ranked, settings)),
        sections=[
            Section("Decisions", (_tabulate_decisions(experiment, settings) for experiment in sweep)),
            Section(
                "Scores", [*_sweep(sweep, drawn), *(block for one in sweep for block in _scores(one, len(sweep) == 1))]
            ),
            Section(f"Differences between the methods{among}", comparison(last)),
            Section(f"Length and confidence{among}", [some, *_lengths(drawn), *_confidence(drawn)]),
            Section(f"Where {quoted(best.name)} goes wrong{among}", mistakes(best)),
        ],
        method=[
            f"The texts were cut into passages of about {cut:,} words." if cut else "",
            f"Of {counted(last.texts, 'passage' if cut else 'text')} by {last.authors:,} authors, "
            f"{last.tested_texts:,} were tested in {counted(last.folds, 'fold')}.",
            "Parts of works were held out, since no author had two."
            if last.from_parts
            else "No work, or copy of one, was both learnt and tested.",
            *dict.fromkeys(map(method_described, names)),
            "Only the classifiers were tested, without calibration"
            f"{', on ready-made columns' * settings['feature_table']}." * (not settings["calibrate"]),
            "The figures pool the folds, and their 95% intervals come from resampling whole works.",
        ],
    )


def _describe_outcome(experiment: Experiment, method: MethodScore) -> str:
    if (score := method.open_set) is None:
        return (
            f"gave the right answer for {share(method.accuracy)} of {counted(experiment.tested_texts, 'held-out text')}"
        )
    clauses = []
    if score.candidate_texts:
        clauses.append(f"named the true author for {share(score.true_attribution)} of the candidates' texts")
    if score.outsider_texts:
        clauses.append(f"falsely attributed {share(score.false_attribution)} of the outsiders' texts")
    return listed(clauses)


def _tabulate_decisions(experiment: Experiment, settings: Mapping[str, Any]) -> Table | None:
    if (score := experiment.methods[0].open_set) is None:
        return None
    caption = f"{experiment.authors:,} authors. {describe_open_set(score, settings['false_attribution_rate'])}"
    return Table(caption, [name.capitalize() for name in OPEN_SET_HEADER], format_open_set_rows(experiment))


def _trust(experiment: Experiment, ranked: Sequence[MethodScore], settings: Mapping[str, Any]) -> Iterator[str]:
    best = ranked[0]
    low, high = best.intervals["accuracy"]
    interval = "The 95% interval"
    if best.open_set:
        yield (
            f"The false-attribution rate was set to {format_rate(settings['false_attribution_rate'])}, and "
            f"{share(best.open_set.inconclusive)} of {counted(experiment.tested_texts, 'answer')} were inconclusive."
        )
        yield describe_outsider_label(experiment)
        interval = f"Accuracy is {share(best.accuracy)}, its 95% interval"
    yield (
        f"{interval} is {share(low)} to {share(high)}, and macro-F1 is {decimal(best.macro_f1)}. Always giving "
        f"the commonest answer would score {share(experiment.majority_accuracy)}."
    )
    for pair in experiment.comparison.pairs if experiment.comparison else ():
        if {pair.first, pair.second} == {best.name, ranked[1].name}:
            second = quoted(ranked[1].name)
            if pair.leader is None:
                yield f"Any difference in accuracy from the second best, {second}, could be chance."
            else:
                yield f"It is {'more' if pair.leader == best.name else 'less'} accurate than {second} beyond chance."
    if len(ranked) > 2:
        yield "The best of many scores is partly luck, so confirm it on other texts."
    if (wrong := best.reliability.wrong_when_sure) is not None:
        yield f"Of the answers stated at 90% or more, {share(wrong, 1)} were wrong."
    if experiment.from_parts:
        yield "Nobody has two works, so parts of works were held out: that flatters every method."
    yield "Texts that are shorter, or of another genre or period than the known ones, will fare worse."


def _scores(experiment: Experiment, is_drawn: bool) -> Iterator[Block]:
    if is_drawn and len(experiment.methods) > 1:
        rows = [(one.name, one.macro_f1, *one.intervals["macro_f1"]) for one in experiment.methods]
        described = f"Macro-F1: {'; '.join(f'{name} {decimal(f1)}' for name, f1, *_ in rows)}."
        yield Chart("methods", "Macro-F1 with its 95% interval.", described, intervals(rows, "macro-F1", (0, 1)))
    listing: list[tuple[str, ...]] = []
    for one in experiment.methods:
        bounded = (
            f"{decimal(getattr(one, name))} ({' to '.join(decimal(end, 2) for end in one.intervals[name])})"
            for name in ("accuracy", "macro_f1")
        )
        listing.append((one.name, *bounded, *map(decimal, (one.weighted_f1, one.precision, one.recall))))
        listing += [(f"└ {name}", *map(decimal, (*figures, None, None))) for name, *figures in one.members]
    outsiders = f" and “{experiment.outsider_label}”" * bool(experiment.outsider_label)
    caption = (
        f"{experiment.authors:,} authors{outsiders}, {experiment.tested_texts:,} texts. In brackets, 95% intervals."
    )
    yield Table(
        caption, ("Method", "Accuracy", "Macro-F1", "Weighted F1", "Precision", "Recall"), listing, len(listing)
    )


def _described(title: str, lines: Sequence[Line]) -> str:
    ends = (
        f"{name} from {decimal(y[0], 2)} at {x[0]:,.0f} to {decimal(y[-1], 2)} at {x[-1]:,.0f}"
        for name, x, y, _ in lines
    )
    return f"{title}: {'; '.join(ends)}."


def _sweep(sweep: Sequence[Experiment], drawn: Sequence[MethodScore]) -> Iterator[Block]:
    if len(sweep) > 1:
        counts, scores = (
            [one.authors for one in sweep],
            [{one.name: one.macro_f1 for one in each.methods} for each in sweep],
        )
        lines = [Line(method.name, counts, [found[method.name] for found in scores]) for method in drawn]
        title = "Macro-F1 by the number of authors"
        drawing = curves(lines, ticks=counts, xscale="log", xlabel="authors", ylabel="macro-F1", ylim=SHARES)
        yield Chart("authors", f"{title}.", _described(title, lines), drawing)


def _lengths(methods: Sequence[MethodScore]) -> Iterator[Block]:
    if len(bands := methods[0].by_length) > 1:
        counts = [band.texts for band in bands]
        middles = [round((max(band.least_words, 1) * band.most_words) ** 0.5) for band in bands]
        lines = [Line(one.name, middles, [band.macro_f1 for band in one.by_length], counts) for one in methods]
        title = "Macro-F1 by the length of the text"
        ranges = ", ".join(f"{band.least_words:,}–{band.most_words:,}" for band in bands)
        drawing = curves(lines, ticks=middles, xscale="log", xlabel="words", ylabel="macro-F1", ylim=SHARES)
        yield Chart(
            "lengths",
            f"{title}, at the middle of each band ({ranges} words). {_SIZES}",
            _described(title, lines),
            drawing,
        )


def _confidence(methods: Sequence[MethodScore]) -> Iterator[Block]:
    binned = {one.name: zip(*one.reliability.bins, strict=True) for one in methods}
    lines = [Line(name, stated, right, texts) for name, (texts, stated, right) in binned.items()]
    errors = "; ".join(f"{one.name} {decimal(one.reliability.calibration_error)}" for one in methods)
    yield Chart(
        "reliability",
        f"Reliability: below the diagonal a method is too sure, and above it too cautious. {_SIZES} "
        f"Mean gap: {errors}.",
        f"Reliability curves. The mean gap between stated probability and share right is: {errors}.",
        curves(lines, diagonal="as stated", xlabel="stated probability", ylabel="share of answers right"),
    )
    if rocs := {one.name: one.roc for one in methods if one.roc}:
        areas = "; ".join(f"{name} {decimal(roc.auc)}" for name, roc in rocs.items())
        lines = [
            Line(name, (0, *roc.false_positive_rates), (0, *roc.true_positive_rates)) for name, roc in rocs.items()
        ]
        yield Chart(
            "roc",
            f"ROC: each author against the rest, averaged over the authors. Area under the curve: {areas}.",
            f"ROC curves with these areas: {areas}.",
            curves(lines, diagonal="chance", xlabel="false positive rate", ylabel="true positive rate"),
        )
