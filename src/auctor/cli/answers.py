"""Prints the answers of `attribute`, if need be a batch at a time."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import click
import orjson

from auctor.cli.output import columns, describe_reasons, describe_remedies, warn, wrapped
from auctor.cli.rolling import describe_rolling
from auctor.cli.train import describe_training
from auctor.results.attribution import Answer, Attribution
from auctor.results.decision import INCONCLUSIVE, Decision
from auctor.results.decision_wording import (
    DECISION_LABELS,
    INCONCLUSIVE_MEANING,
    describe_policy,
    format_alternatives,
    format_answer_probability,
    get_label,
    join_messages,
)
from auctor.results.spreadsheet import printable, write_csv

_MOST_EXPLAINED = 10
_JSON_OPENING = '{"results": ['


class _Rendered(NamedTuple):
    header: bytes
    body: bytes
    first: Sequence[Answer]
    size: int
    decision_counts: Counter[Decision] | None = None
    """Only for the table format."""


class Printer:
    """It holds the latest batch back, so that a small job prints nothing unless it ends well."""

    def __init__(self, output_format: str) -> None:
        self.render = {"table": _as_table, "json": _as_json, "csv": _as_csv}[output_format]
        self._waiting, self._first, self._count = b"", list[Answer](), 0
        self._decision_counts = Counter[Decision]()

    def write(self, part: _Rendered) -> None:
        if not part.size:
            return
        if self._waiting and sys.stdout.isatty():
            click.get_current_context().obj.stop()
        click.echo(self._waiting, nl=False)
        self._waiting = (b"," * (self.render is _as_json) if self._count else part.header) + part.body
        self._first += part.first[: _MOST_EXPLAINED - len(self._first)]
        self._count += part.size
        self._decision_counts.update(part.decision_counts)

    def finish(self, result: Attribution) -> None:
        warn(result.warnings)
        click.echo(self._waiting, nl=False)
        if self.render is _as_json:
            click.echo(json.dumps(result.to_dict(), ensure_ascii=False, allow_nan=False).removeprefix(_JSON_OPENING))
        elif self.render is _as_table:
            click.echo(_lines(_closing(self._first, self._decision_counts, result)), nl=False)


def _as_json(answers: list[Answer]) -> _Rendered:
    return _Rendered(
        _JSON_OPENING.encode(), b",".join([orjson.dumps(one.to_dict()) for one in answers]), (), len(answers)
    )


def _as_csv(answers: list[Answer]) -> _Rendered:
    write_csv([answer.to_row() for answer in answers], written := io.StringIO())
    header, end, body = written.getvalue().encode().partition(b"\n")
    return _Rendered(header + end, body, (), len(answers))


def _as_table(answers: list[Answer]) -> _Rendered:
    """Each batch has its own widths, and so its own header."""
    return _Rendered(b"", _lines(_rows(answers)), answers[:_MOST_EXPLAINED], len(answers), _count_decisions(answers))


def _count_decisions(answers: Iterable[Answer]) -> Counter[Decision]:
    return Counter(answer.decision for answer in answers)


def _lines(lines: Iterable[str]) -> bytes:
    return "".join([f"{printable(line)}\n" for line in lines]).encode(errors="backslashreplace")


def table(result: Attribution) -> Iterator[str]:
    yield from _rows(result.results)
    for rolling in result.rolling:
        yield from ("", *describe_rolling(rolling))
    yield from _closing(result.results[:_MOST_EXPLAINED], _count_decisions(result), result)


def _rows(answers: Iterable[Answer]) -> Iterator[str]:
    return columns([("text", "words", "answer", "probability", "otherwise"), *map(_row, answers)])


def _row(answer: Answer) -> tuple[str, ...]:
    probability, alternatives = format_answer_probability(answer), format_alternatives(answer)
    return answer.id, f"{answer.words:,}", get_label(answer), probability, alternatives


def _explain_answer(answer: Answer) -> Iterator[str]:
    if answer.decision == INCONCLUSIVE:
        yield from wrapped([f"{answer.id}: inconclusive, because {join_messages(answer.reasons)}"], "")
        yield from describe_remedies(answer.reasons)
    if answer.note:
        yield f"{answer.id}: {answer.note}"
    yield from describe_reasons(answer.id if answer.author else f"{answer.id} (not attributed)", answer.evidence)


def _closing(first: Iterable[Answer], decision_counts: Counter[Decision], result: Attribution) -> Iterator[str]:
    for answer in first:
        if lines := list(_explain_answer(answer)):
            yield from ("", *lines)
    yield ""
    if decision_counts.total() > _MOST_EXPLAINED:
        counts = (f"{decision_counts[decision]:,} {label}" for decision, label in DECISION_LABELS.items())
        yield f"Answers: {', '.join(counts)}."
        yield f"Reasons and evidence are shown for the first {_MOST_EXPLAINED} texts; --format json or csv has all."
    yield from describe_training(result.training, result.changes)
    if decision_counts[INCONCLUSIVE]:
        yield INCONCLUSIVE_MEANING
    yield from wrapped([describe_policy(result.provenance.settings, result.training.authors)], "")
