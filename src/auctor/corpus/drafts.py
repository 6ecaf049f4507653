"""What every kind of source yields: documents still to be checked, and warnings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Draft:
    id: str
    text: str
    source: str
    author: str | None = None
    work: str | None = None
    """A corpus-wide name, as tables give it."""
    title: str | None = None
    """A name that belongs to the author, as files give it."""
    metadata: dict[str, Any] = field(default_factory=dict)
    id_may_repeat: bool = True


Drafts = Iterator[Draft | str]
"""Drafts in order, with a one-line warning wherever something was skipped."""
