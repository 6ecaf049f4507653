"""Evidence, found again in the texts so that a reader can judge it."""

from typing import NamedTuple

from auctor.results.attribution import Feature


class Piece(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()
    """Such as "passage" or "feature"."""


Excerpt = tuple[tuple[Piece, ...], ...]
"""Paragraphs."""


class Line(NamedTuple):
    """A line of a concordance."""

    source: str
    before: str
    match: str
    after: str


class Usage(NamedTuple):
    """One feature in one text, or in one writer's."""

    uses: int
    words: int
    lines: tuple[Line, ...]

    @property
    def rate(self) -> float:
        """In 1,000 words."""
        return 1000 * self.uses / max(self.words, 1)


class Trace(NamedTuple):
    feature: Feature
    questioned: Usage
    favoured: Usage | None
    """None without that writer's texts."""
    rival: Usage | None


class Exhibit(NamedTuple):
    excerpt: Excerpt
    is_whole: bool
    traces: tuple[Trace, ...]
    """For the features that stand at places in a text, as measurements do not."""
