"""The report of `pan`."""

from collections.abc import Iterator

from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.bars import bars
from auctor.report.charts.strips import histogram
from auctor.report.citations import method_described
from auctor.report.phrases import decimal
from auctor.results.pan import TITLES, PanRun
from auctor.wording import counted

_MOST_BARS = 60


def page(result: PanRun) -> Page:
    is_attribution = result.layout.startswith("attribution")
    headline = next(
        (name for name in ("macro_f1", "overall", *result.figures) if result.figures.get(name) is not None), None
    )
    scored = f"; {TITLES[headline]}: {decimal(result.figures[headline])}" if headline else ""
    return Page(
        verb="pan",
        question="A PAN shared task",
        answer=f"auctor answered {counted(result.problems, 'problem')} of PAN {result.layout}{scored}.",
        trust=[
            "The scores are against the truth file in the folder. They compare with published ones only on the same "
            "collection and split."
            if headline
            else "There is no truth file, so the answers could not be scored."
        ],
        sections=[Section("Scores", _scores(result)), Section("Answers", _answers(result, is_attribution))],
        method=[
            f"A model was learnt for each problem. {method_described('linear')}"
            if is_attribution
            else "Each problem was scored with the texts of the other problems as its reference population. The scores "
            "became values from 0 to 1, and near ties were left unanswered at 0.5.",
        ],
    )


def _scores(result: PanRun) -> Iterator[Block]:
    yield Table(
        "PAN's measures.", ("Measure", "Score"), ((TITLES[name], decimal(one)) for name, one in result.figures.items())
    )
    rows = [(name, score, decimal(score)) for name, score in result.problem_figures.items() if score is not None]
    if 0 < len(rows) <= _MOST_BARS:
        described = f"Macro-F1 by problem: {'; '.join(f'{name} {written}' for name, _, written in rows)}."
        yield Chart("problems", "Macro-F1 in each problem.", described, bars(rows, "macro-F1", most=1))


def _answers(result: PanRun, is_attribution: bool) -> Iterator[Block]:
    if not is_attribution:
        values = [answer["value"] for answer in result.answers]
        above, below = sum(value > 0.5 for value in values), sum(value < 0.5 for value in values)
        counts = f"same author {above:,}, another {below:,}, unanswered (0.5) {len(values) - above - below:,}."
        drawing = histogram(values, "value (← another author · the same author →)", "problems", (0, 1))
        yield Chart("values", f"The values given: {counts}", f"Histogram of the values: {counts}", drawing)
    header = ("Problem", "Text", "Author") if is_attribution else ("Problem", "Value")
    rows = ([decimal(cell) if isinstance(cell, float) else cell for cell in one.values()] for one in result.answers)
    yield Table("The answers as written.", header, rows, len(result.answers), 50)
