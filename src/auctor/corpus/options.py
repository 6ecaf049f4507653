"""What the caller has said about a source."""

from dataclasses import dataclass

from auctor.errors import AuctorError


@dataclass(frozen=True)
class Options:
    need_authors: bool = True
    text_column: str | None = None
    author_column: str | None = None
    work_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    has_metadata: bool = False
    """A metadata table may supply the authors and works that the source lacks."""
    metadata_has_authors: bool = False

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise AuctorError(f"unknown encoding {self.encoding!r}; try a name like utf-8 or windows-1250") from None
