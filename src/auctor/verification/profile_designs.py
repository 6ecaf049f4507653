"""The ways of dividing the author's texts between the profile and the threshold."""

from dataclasses import dataclass

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus.values import folded, name_of
from auctor.errors import AuctorError
from auctor.stats.splits import contiguous_parts
from auctor.text.passages import WordIndex
from auctor.verification.case import Case, deal_by_content

_LEAST_TEXTS = 20
_LEAST_PIECE_WORDS = 20


@dataclass(frozen=True)
class Genuine:
    """The author's texts. If they are too few for a mean and a deviation, pieces of them."""

    index: WordIndex
    works: Array
    sources: Array
    """The known text that each came from."""

    @classmethod
    def of(cls, case: Case) -> Genuine:
        index, sources = WordIndex.of(case.index.texts[case.own]), np.arange(case.own.stop)
        if len(sources) < _LEAST_TEXTS:
            spans = index.cut(max(index.lengths.sum() / _LEAST_TEXTS, _LEAST_PIECE_WORDS))
            index, sources = WordIndex.of(index.read(spans)), spans.owners
        return cls(index, case.works[sources], sources)

    def column(self, case: Case, setting: str, name: str) -> list[str | None]:
        """Each text's value in a column of the metadata."""
        rows = [{folded(key): value for key, value in case.documents[at].metadata.items()} for at in self.sources]
        if folded(name) not in (columns := {key for row in rows for key in row}):
            others = f"they have {', '.join(sorted(columns))}" if columns else "give columns with --metadata"
            raise AuctorError(f"{setting}: the known texts have no column {name!r}; {others}")
        return [name_of(row.get(folded(name))) for row in rows]


@dataclass(frozen=True)
class Design:
    profile_from: str
    threshold_from: str
    is_held_out: Array


def designs(case: Case, genuine: Genuine, subset: str | None, share: float, seed: int) -> list[Design]:
    """With a subset: the rest against it, then it and most of the rest against a share. Without: only the share."""
    is_named, value, found = np.zeros(len(genuine.works), np.bool_), "", []
    if subset is not None:
        column, colon, value = subset.partition(":")
        if not colon:
            raise AuctorError(f"subset is written column:value, such as kind:manuscript, not {subset!r}")
        values = genuine.column(case, "subset", column)
        is_named = np.array([folded(one) == folded(value) for one in values])
        if min(is_named.sum(), (~is_named).sum()) < 3:
            seen = ", ".join(sorted(set(filter(None, values)))[:20])
            raise AuctorError(f"subset: 3 texts or more must have {value!r} as {column}, and 3 not; its values: {seen}")
        found.append(Design("the rest", value, is_named))

    rest = np.flatnonzero(~is_named)
    count = len(np.unique(genuine.works[rest]))
    if count > 1:
        turns = deal_by_content(genuine.index, np.where(is_named, -1, genuine.works), count + 1, seed)[rest]
    else:
        turns = -contiguous_parts(0 * rest, len(rest))
    # Whole works are held out until they make up the share. The last one always stays.
    places, sizes = np.unique(turns, return_inverse=True, return_counts=True)[1:]
    taken = min(int(np.searchsorted(sizes.cumsum(), max(round(share * len(rest)), 2))) + 1, len(sizes) - 1)
    is_held_out = np.isin(np.arange(len(is_named)), rest[places < taken])
    if not is_held_out.any():
        raise AuctorError("the method profile needs more known text: there is none to spare for a threshold")
    held = is_held_out.sum() / len(rest)
    return [*found, Design(f"{1 - held:.0%}" + f" + {value}" * bool(found), f"{held:.0%}", is_held_out)]
