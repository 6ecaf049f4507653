"""A text with the part it plays, and the ways to pick out and correct texts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from auctor.corpus import Document
from auctor.corpus.values import name_of
from auctor.web.options import Strict

Role = Literal["known", "questioned", "reference", "unused"]


class Text(NamedTuple):
    key: str
    """Unique in its workspace, and lasting."""
    role: Role
    document: Document


class Selection(Strict):
    """The texts that meet all that is given."""

    role: Role | None = None
    author: Annotated[str | None, Field(description="An empty name selects the texts that have no author.")] = None
    search: Annotated[str, Field(description="Part of a text's name or author.")] = ""
    ids: frozenset[str] | None = None
    keys: frozenset[str] | None = None

    def test(self) -> Callable[[Text], bool]:
        search = self.search.strip().casefold()
        return lambda text: (
            self.role in (None, text.role)
            and self.author in (None, text.document.author or "")
            and (self.ids is None or text.document.id in self.ids)
            and (self.keys is None or text.key in self.keys)
            and (not search or search in f"{text.document.id}\n{text.document.author or ''}".casefold())
        )


class Correction(Strict):
    selection: Selection
    author: Annotated[str | None, Field(max_length=500, description="An empty name removes the author.")] = None
    role: Role | None = None

    def apply(self, text: Text) -> Text:
        document = text.document if self.author is None else by_author(text.document, self.author)
        return Text(text.key, self.role or text.role, document)


def by_author(document: Document, name: str) -> Document:
    """A title belongs to its author, so two spellings of a name that are merged also merge their works."""
    author, work = name_of(name), document.work
    if author and document.author and work.startswith(f"{document.author}/"):
        work = author + work.removeprefix(document.author)
    return replace(document, author=author, work=work)
