"""What `extract_features` returns, and a column's value as evidence."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.results.attribution import Feature
from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd

    from auctor.algorithms.compiled import Array

VIEWS = ("texts", "diversity", "profiles", "corpus")


class Measurement(Feature):
    """A column as evidence: `text` is its name, `uses` its value, and `seldom` says that it tells by being low."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.text}: {self.uses:g} ({'low' if self.seldom else 'high'})"


class Sharing(NamedTuple):
    """How well a coefficient parts the authors, their means being rounded to two decimals."""

    column: str
    distinct_means: int
    most_authors_alike: int


@dataclass(frozen=True, repr=False, eq=False)
class FeatureTable:
    """Rows of numbers. Each row is a dict of its labels and then its values, None where one is undefined."""

    view: str
    labels: Mapping[str, tuple[str | None, ...]]
    """The columns that say what each row describes, such as id, author and work."""
    columns: tuple[str, ...]
    values: Array
    """NaN where undefined."""
    sharing: tuple[Sharing, ...]
    """Only in the diversity view."""
    warnings: tuple[str, ...]
    provenance: Provenance

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> dict[str, Any]:
        row: dict[str, Any] = {name: labels[place] for name, labels in self.labels.items()}
        return row | dict(zip(self.columns, _defined(self.values[place]), strict=True))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<FeatureTable of {self.view}: {len(self):,} rows, {len(self.columns):,} columns>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        rows = zip(*self.labels.values(), map(_defined, self.values), strict=True)
        return {
            "view": self.view,
            "columns": list(self.columns),
            "rows": [dict(zip((*self.labels, "values"), row, strict=True)) for row in rows],
            "sharing": [column._asdict() for column in self.sharing],
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints."""
        return list(self)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(dict(self.labels)).join(pd.DataFrame(self.values, columns=list(self.columns)))


def _defined(values: Array) -> list[float | None]:
    return [value if value == value else None for value in values.tolist()]
