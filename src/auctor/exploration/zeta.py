"""Craig's Zeta: the words that one side uses throughout and the other avoids."""

from collections.abc import Sequence

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.exploration.samples import slices
from auctor.features.frequent import Census, Kind
from auctor.results.exploration import Marker, Zeta
from auctor.text.passages import WordIndex

SLICE_WORDS = 3000
_FEWEST_SLICES = 8
_FEWEST_USES = 3
_THRESHOLD = 0.1


def contrast(names: tuple[str, str], first: Sequence[str], second: Sequence[str]) -> Zeta | None:
    """None if a side has no words."""
    indexes = [WordIndex.of(texts) for texts in (first, second)]
    if not all(index.lengths.any() for index in indexes):
        return None
    size = min(SLICE_WORDS, *(_longest_slice(index.lengths) for index in indexes))
    ours, theirs = (index.read(slices(index, size)) for index in indexes)
    census = Census.of(ours + theirs, Kind())
    shares = census.holders(slice(len(ours))) / len(ours), census.holders(slice(len(ours), None)) / len(theirs)
    zetas = np.round(shares[0] - shares[1], 12) * (census.totals >= _FEWEST_USES)

    def markers(is_listed: Array) -> tuple[Marker, ...]:
        nodes = np.flatnonzero(is_listed)
        found = map(
            Marker, map(census.name, nodes.tolist()), *(part[nodes].tolist() for part in (zetas, *shares)), strict=True
        )
        return tuple(sorted(found, key=lambda marker: (-abs(marker.zeta), marker.word)))

    return Zeta(*names, size, (len(ours), len(theirs)), markers(zetas > _THRESHOLD), markers(zetas < -_THRESHOLD))


def _longest_slice(lengths: Array) -> int:
    """That gives enough slices, and fits in the texts that hold three quarters of the words."""
    ordered = np.sort(lengths)
    fitting = ordered[np.searchsorted(ordered.cumsum(), ordered.sum() / 4)]
    return max(1, int(min(fitting, ordered.sum() // _FEWEST_SLICES)))
