"""`auctor link`."""

from collections.abc import Iterator
from typing import Any

import click

from auctor.cli import options
from auctor.cli.output import columns, describe_changes, emit, wrapped
from auctor.results.linking import CAUTION, FALSE_LINK_RATE, MIN_WORDS, TOP, Linking, Pair
from auctor.wording import counted, first_few, percent

_MOST_EXPLAINED, _MOST_NAMED = 10, 20


@click.command(short_help="Which accounts share a writer?")
@click.argument("posts")
@click.option("--against", metavar="CORPUS", help="Compare only with these accounts: posts, or a saved watch list.")
@click.option("--top", type=int, default=TOP, metavar="N", help=f"Pairs to list; links always are. Default: {TOP}.")
@click.option(
    "--false-link-rate",
    type=float,
    default=FALSE_LINK_RATE,
    metavar="RATE",
    help=f"The share of links that may be false. Default: {FALSE_LINK_RATE}.",
)
@click.option(
    "--min-words", type=int, default=MIN_WORDS, metavar="N", help=f"Words that an account needs. Default: {MIN_WORDS}."
)
@options.output_format
@options.threads
@options.cluster
@options.texts
def link(output_format: str, **arguments: Any) -> None:
    """Rank the pairs of accounts in POSTS that are most likely to share a writer, and link those beyond chance.

    POSTS is a table with text and author columns, or a folder per account. A link is a lead for a person to review.
    """
    from auctor.tasks.link import link

    result = link(**arguments)
    emit(result, output_format, lambda: _table(result))


def _table(result: Linking) -> Iterator[str]:
    if result.pairs:
        second = "account" if result.watched is None else "watched"
        yield from (*columns([("account", second, "words", "score", "linked", "at a rate of"), *map(_row, result)]), "")
    for pair in (result.links or result.pairs[:3])[:_MOST_EXPLAINED]:
        if pair.habits:
            yield f"{' and '.join(pair.accounts)}{' (not linked)' * (not pair.linked)} share"
            examples = (f"… {example} …" for example in pair.habits[0].examples if example)
            yield from (*wrapped([", ".join(map(str, pair.habits)), *examples]), "")
    if len(result.links) > _MOST_EXPLAINED:
        yield f"Habits are shown for the first {_MOST_EXPLAINED} links; --format json or csv has them for all."
    yield from wrapped(_summary(result), "")
    yield from describe_changes(result.changes)
    yield from wrapped([CAUTION], "")


def _row(pair: Pair) -> tuple[str, ...]:
    words, rate = f"{pair.words[0]:,} and {pair.words[1]:,}", pair.false_link_rate
    return *pair.accounts, words, f"{pair.score:.2f}", "yes" if pair.linked else "no", percent(rate) * (rate <= 0.5)


def _summary(result: Linking) -> Iterator[str]:
    watched = "" if result.watched is None else f" with {result.watched:,} watched"
    threshold = "" if result.threshold is None else f": scores from {result.threshold:.2f}"
    yield (
        f"Compared {counted(result.accounts, 'account')}{watched} (language: {result.language}). Linked "
        f"{len(result.links):,} of {counted(result.compared_pairs, 'pair')}, at a false-link rate of "
        f"{100 * result.false_link_rate:g}%{threshold}."
    )
    for group in result.groups:
        if len(group) > 2:
            yield f"A group of {len(group)}: {first_few(group, _MOST_NAMED)}."
    if result.too_little_text:
        named = [f"{one.name} ({counted(one.words, 'word')})" for one in result.too_little_text]
        yield f"Too little text to compare: {first_few(named, _MOST_NAMED)}."
