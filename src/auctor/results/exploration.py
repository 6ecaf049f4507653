"""What `explore` returns."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd

    from auctor.algorithms.compiled import Array

DISTANCES = {
    "cosine": "cosine Delta",
    "burrows": "Burrows's Delta",
    "eder": "Eder's Delta",
    "argamon": "Argamon's Delta",
    "minmax": "min-max distance",
}
LINKAGES = ("ward", "ward2", "complete", "average", "single")
UNITS = ("words", "characters")
JOINS = ("work", "author")
SAMPLINGS = ("consecutive", "random")


class Branch(NamedTuple):
    children: tuple[int, ...]
    """Nodes are numbered as in a linkage matrix: first the texts, then the branches in their order."""
    support: float
    """The share of the trees in which just these texts form a group."""


class Consensus(NamedTuple):
    """The groups that more than half of the trees have, there being a tree for each number of features."""

    sizes: tuple[int, ...]
    branches: tuple[Branch, ...]
    """Each comes after its children, and the last is the root."""


class Projection(NamedTuple):
    """The texts on two axes. An axis that the texts do not need is all zeros."""

    scores: Array
    """A row for each text."""
    variance: tuple[float, ...]
    """The share of the whole that lies along each axis."""
    loadings: Array | None = None
    """For principal components, a row for each feature. Each column has length 1."""

    def to_dict(self) -> dict[str, Any]:
        loadings = {} if self.loadings is None else {"loadings": self.loadings.tolist()}
        return {"scores": self.scores.tolist(), "variance": list(self.variance), **loadings}


class Marker(NamedTuple):
    word: str
    zeta: float
    """The first share less the second."""
    first_share: float
    """Of the first side's slices, those that have the word."""
    second_share: float


class Zeta(NamedTuple):
    first: str
    second: str
    slice_words: int
    slices: tuple[int, int]
    preferred: tuple[Marker, ...]
    """The first side's words, strongest first."""
    avoided: tuple[Marker, ...]
    """The second side's, strongest first."""

    def to_dict(self) -> dict[str, Any]:
        lists = {name: [marker._asdict() for marker in getattr(self, name)] for name in ("preferred", "avoided")}
        return self._asdict() | lists | {"slices": list(self.slices)}


class Edge(NamedTuple):
    """For each number of features, a text gives 3 to its nearest neighbour, 2 to the next and 1 to the third."""

    source: int
    target: int
    weight: int


class Agreement(NamedTuple):
    """How well the distances follow the colour column, among texts that share their value with another work."""

    tested: int
    matched: int
    """Those whose nearest text from another work has the same value."""


@dataclass(frozen=True)
class Deferred:
    """The costly parts, which are worked out when first read."""

    consensus: Callable[[], Consensus | None]
    edges: Callable[[], tuple[Edge, ...]]
    pca: Callable[[], Projection]
    mds: Callable[[], Projection]


@dataclass(frozen=True, repr=False, eq=False)
class Exploration:
    texts: tuple[str, ...]
    """Their ids. Every array has its rows in this order."""
    labels: tuple[str, ...]
    """Distinct names to show: Author_Title, where that is known."""
    columns: Mapping[str, tuple[str | None, ...]]
    """Author, work and each metadata column, with a value for each text."""
    colour: str | None
    """The column to colour by; None if none was asked for and no text has an author."""
    features: tuple[str, ...]
    """The commonest first."""
    feature_kind: str
    """Such as "words" or "character 3-grams"."""
    frequencies: Array
    """In per cent, a column for each feature."""
    distance: str
    """A key of `DISTANCES`."""
    distances: Array
    linkage: Array
    """The dendrogram, as SciPy's linkage matrix."""
    order: tuple[int, ...]
    """The texts as the dendrogram's leaves."""
    neighbours: Array
    """For each text its nearest three, or all the others if they are fewer."""
    agreement: Agreement | None
    zeta: Zeta | None
    changes: Mapping[str, int]
    """For each thing that preparation folded or removed, the number of texts it touched."""
    warnings: tuple[str, ...]
    provenance: Provenance
    deferred: Deferred

    @cached_property
    def consensus(self) -> Consensus | None:
        """None with fewer than three texts or three trees."""
        return self.deferred.consensus()

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return self.deferred.edges()

    @cached_property
    def pca(self) -> Projection:
        """Principal components of the z-scores."""
        return self.deferred.pca()

    @cached_property
    def mds(self) -> Projection:
        """Classical scaling of the distances."""
        return self.deferred.mds()

    @property
    def groups(self) -> tuple[str | None, ...]:
        """Each text's value in the colour column."""
        return self.columns[self.colour] if self.colour else (None,) * len(self)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        features = f"{len(self.features):,} {self.feature_kind}"
        return f"<Exploration of {len(self):,} texts: {features}, {DISTANCES[self.distance]}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        consensus = self.consensus and {
            "sizes": list(self.consensus.sizes),
            "branches": [{"children": list(one.children), "support": one.support} for one in self.consensus.branches],
        }
        return {
            "texts": list(self.texts),
            "labels": list(self.labels),
            "columns": {name: list(values) for name, values in self.columns.items()},
            "colour": self.colour,
            "features": list(self.features),
            "feature_kind": self.feature_kind,
            "frequencies": self.frequencies.tolist(),
            "distance": self.distance,
            "distances": self.distances.tolist(),
            "linkage": self.linkage.tolist(),
            "order": list(self.order),
            "neighbours": self.neighbours.tolist(),
            "agreement": self.agreement and self.agreement._asdict(),
            "consensus": consensus,
            "edges": [edge._asdict() for edge in self.edges],
            "pca": self.pca.to_dict(),
            "mds": self.mds.to_dict(),
            "zeta": self.zeta and self.zeta.to_dict(),
            "changes": dict(self.changes),
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints: the distances, after a column of ids."""
        corner = "id"
        while corner in self.texts:
            corner += "_"
        rows = zip(self.texts, self.distances, strict=True)
        return [{corner: name, **dict(zip(self.texts, row.tolist(), strict=True))} for name, row in rows]

    def to_frame(self) -> pd.DataFrame:
        """The distances, with the ids as index and columns."""
        import pandas as pd

        return pd.DataFrame(self.distances, pd.Index(self.texts, name="id"), list(self.texts))
