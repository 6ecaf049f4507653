"""Documents and collections of them."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    """Unique in its corpus: a relative path, a table's id or a row number."""
    text: str = field(repr=False)
    author: str | None
    work: str
    """Equal for documents from the same book, story or thread, whoever wrote them."""
    source: str
    """The file, with the row for tables, as a message would name it."""
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, repr=False)
class Corpus:
    documents: tuple[Document, ...]
    name: str = "corpus"
    warnings: tuple[str, ...] = ()
    """One line for each file or row that was skipped or needs a look."""

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __repr__(self) -> str:
        counts = {
            "text": len(self),
            "author": len(set(self.authors) - {None}),
            "work": len(set(self.works)),
            "warning": len(self.warnings),
        }
        summary = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count)
        return f"<Corpus {self.name!r}: {summary or 'empty'}>"

    @property
    def ids(self) -> list[str]:
        return [document.id for document in self.documents]

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    @property
    def authors(self) -> list[str | None]:
        return [document.author for document in self.documents]

    @property
    def works(self) -> list[str]:
        return [document.work for document in self.documents]

    @cached_property
    def sha256(self) -> str:
        """A fingerprint of the ids, authors, works and texts, in order."""
        lengths = [len(text) for text in self.texts]
        digest = hashlib.sha256(json.dumps([self.ids, self.authors, self.works, lengths]).encode())
        for text in self.texts:
            digest.update(text.encode("utf-8", "surrogatepass"))
        return digest.hexdigest()

    def select(self, indices: Iterable[int]) -> Corpus:
        """The documents at these positions, in this order."""
        return replace(self, documents=tuple(self.documents[index] for index in indices))

    def to_frame(self) -> pd.DataFrame:
        """A row for each document: id, author, work, text, then the metadata."""
        import pandas as pd

        frame = pd.DataFrame({"id": self.ids, "author": self.authors, "work": self.works, "text": self.texts})
        others = pd.DataFrame([dict(document.metadata) for document in self.documents])
        return frame.join(others.rename(columns={name: f"{name}_metadata" for name in frame.columns}))
