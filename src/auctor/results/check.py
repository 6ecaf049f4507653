"""What `check` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd


class Holding(NamedTuple):
    """What a corpus has of one author."""

    author: str
    texts: int
    works: int
    words: int


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    remedy: str
    files: tuple[str, ...]
    """Ids of the known texts concerned."""
    questioned: tuple[str, ...]
    """Ids of the questioned texts concerned."""

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"files": list(self.files), "questioned": list(self.questioned)}


@dataclass(frozen=True, repr=False)
class Check:
    authors: tuple[Holding, ...]
    findings: tuple[Finding, ...]
    language: str
    questioned_texts: int
    changes: Mapping[str, int]
    """For each thing that preparation folded or removed, the number of texts it touched."""
    warnings: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        kinds = ", ".join(dict.fromkeys(finding.kind for finding in self.findings))
        return f"<Check of {len(self.authors):,} authors: {kinds or 'nothing found'}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "authors": [holding._asdict() for holding in self.authors],
            "findings": [finding.to_dict() for finding in self.findings],
            "language": self.language,
            "questioned_texts": self.questioned_texts,
            "changes": dict(self.changes),
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints: a row for each text of each finding."""
        return [
            {
                "finding": number,
                "kind": one.kind,
                "corpus": role,
                "id": name,
                "message": one.message,
                "remedy": one.remedy,
            }
            for number, one in enumerate(self.findings, 1)
            for role, names in (("known", one.files), ("questioned", one.questioned))
            for name in names
        ]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows(), columns=["finding", "kind", "corpus", "id", "message", "remedy"])
