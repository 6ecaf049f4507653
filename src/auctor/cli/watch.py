"""`auctor watch`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from auctor.cli import options
from auctor.cli.output import columns, emit
from auctor.results.linking import MIN_WORDS
from auctor.wording import counted

if TYPE_CHECKING:
    from auctor.tasks.watch import WatchList


@click.command(short_help="Keep a list of accounts for `link --against`.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--add", metavar="POSTS", help="Add the accounts in this corpus. FILE is made if it is not there.")
@click.option("--erase", metavar="ACCOUNT", multiple=True, help="Erase this account wholly. May be repeated.")
@click.option("--format", "output_format", type=click.Choice(["table", "json", "csv"]), default="table")
@options.threads
@options.texts
def watch(file: Path, output_format: str, **arguments: Any) -> None:
    """Change the watch list in FILE, such as banned.watch, and list its accounts.

    Erasing comes before adding, so giving both replaces an account.
    """
    from auctor.tasks.watch import watch

    result = watch(file, **arguments)
    emit(result, output_format, lambda: _table(result, file))


def _table(result: WatchList, file: Path) -> Iterator[str]:
    rows = [
        (name, f"{posts:,}", f"{words:,}", "too little text" * (words < MIN_WORDS))
        for name, posts, words in result.accounts
    ]
    if rows:
        yield from (*columns([("account", "posts", "words", ""), *rows]), "")
    yield f"{file} holds {counted(len(rows), 'account')} (language: {result.language})."
