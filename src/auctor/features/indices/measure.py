"""An index is a measure, taken on every unit of one level and reduced to one number for the text."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.parse import Level, Parse, owners_of
from auctor.features.statistic_groups import ratio

Need = Literal["lemmas", "tags", "relations", "entities", "vectors", "senses", "pronouns", "connectors"]

SPANS: tuple[Level, ...] = ("Sent", "Par", "Doc")
_UNITS = {"Word": "token", "Sent": "sentence", "Par": "paragraph"}
_AGGREGATES = {"M": "{} per {}", "SD": "variation in {} from {} to {}", "Max": "peak of {} in one {}"}


@dataclass(frozen=True)
class Measure:
    """One or more measures that are worked out together."""

    meanings: Mapping[str, str]
    """Each one's name, and what it measures in plain words."""
    levels: tuple[Level, ...]
    values: Callable[[Parse, Level], Array]
    """A row for each unit and a column for each measure; NaN where undefined."""
    needs: tuple[Need, ...] = ()

    @property
    def title(self) -> str:
        """Such as NmdEnt for NmdEnt_person and its like."""
        return ", ".join(dict.fromkeys(name.partition("_")[0] for name in self.meanings))

    def indices(self) -> Iterator[tuple[str, str]]:
        """The name and meaning of each of `columns`. A text is one unit, so it has no deviation or maximum."""
        for level in self.levels:
            for aggregate, wording in ({"M": "{} in the whole text"} if level == "Doc" else _AGGREGATES).items():
                for name, meaning in self.meanings.items():
                    yield f"{aggregate}({name}/{level})", wording.format(meaning, *[_UNITS.get(level)] * 2)

    def columns(self, parse: Parse) -> Iterator[Array]:
        for level in self.levels:
            values = np.asarray(self.values(parse, level), np.float64).reshape(-1, len(self.meanings))
            yield from [values] if level == "Doc" else _aggregates(values, parse.children(level, "Doc"))


def _aggregates(values: Array, bounds: Array) -> tuple[Array, Array, Array]:
    """Mean, sample deviation and maximum of each text's defined values."""
    starts, is_defined = bounds[:-1], ~np.isnan(values)
    counts = np.add.reduceat(is_defined, starts, dtype=np.float64)
    means = ratio(np.add.reduceat(np.where(is_defined, values, 0), starts), counts)
    squares = np.add.reduceat(np.where(is_defined, values - means[owners_of(bounds)], 0) ** 2, starts)
    return means, np.sqrt(ratio(squares, counts - 1)), np.fmax.reduceat(values, starts)
