"""What a report is made of. Every string in it is plain text: only the template makes markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from auctor.results.exhibits import Excerpt, Line, Piece

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 200
_NUMBER = re.compile(r"[+−<>]?\d(?:[\d,.%+−<>:/() ]|to|e[−+])*|–")
_LONG_WORD = re.compile(r"\S{20}")


@dataclass(frozen=True)
class Drawing:
    draw: Callable[[Axes], None]
    height: float
    """In inches, as is the width."""
    width: float = 6.4


@dataclass(frozen=True)
class Chart:
    name: str
    """Part of its file's name. It is unique in a report, and never comes from the user."""
    caption: str
    alternative: str
    """What it shows, for those who cannot see it."""
    drawing: Drawing


class Table:
    def __init__(
        self, caption: str, header: Sequence[str], rows: Iterable[Sequence[str]], count: int = 0, most: int = MOST_ROWS
    ) -> None:
        """Only `most` rows are made. `count` is how many there are, where they may be more."""
        self.caption, self.header, self.rows = caption, header, list(islice(rows, most))
        self.hidden = max(count - len(self.rows), 0)
        self.kinds = [_kind(column) for column in zip(*self.rows, strict=True)]


def _kind(column: Sequence[str]) -> str:
    """Numbers line up on the right, and only very long words may be broken."""
    if all(map(_NUMBER.fullmatch, column)):
        return "n"
    return "long" if any(map(_LONG_WORD.search, column)) else ""


class Quotation(NamedTuple):
    caption: Sequence[Piece]
    """It has marks too, as a key."""
    excerpt: Excerpt


class Concordance(NamedTuple):
    caption: str
    groups: Sequence[tuple[str, Sequence[Line]]]


class Bullets(NamedTuple):
    items: Sequence[str]


class Section:
    def __init__(self, title: str, blocks: Iterable[Block | None], summary: str | None = None) -> None:
        """With a `summary` it is one of a series, and on a screen all but the first are folded away."""
        self.title, self.summary = title, summary
        self.blocks: list[Block] = [block for block in blocks if block and not _is_empty(block)]


Block = str | Chart | Table | Quotation | Concordance | Bullets | Section


def _is_empty(block: Block) -> bool:
    return any(getattr(block, content, None) == [] for content in ("rows", "blocks", "groups", "items"))


@dataclass(frozen=True)
class Page:
    verb: str
    question: str
    answer: str
    trust: Sequence[str]
    """Sentences on how far to trust the answer."""
    sections: Sequence[Section]
    method: Sequence[str]
    """Sentences on what was done. `[key]` cites a work in methods.toml, so they hold no names of the user's."""

    @property
    def charts(self) -> list[Chart]:
        return list(_charts(self.sections))


def _charts(blocks: Iterable[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Section):
            yield from _charts(block.blocks)
