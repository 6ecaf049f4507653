"""What a reader finds in a file."""

from typing import NamedTuple


class Content(NamedTuple):
    text: str
    author: str | None = None
    title: str | None = None
