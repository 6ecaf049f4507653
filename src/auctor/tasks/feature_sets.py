"""The feature sets, by the names that users give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError, require_choice
from auctor.features.ngrams import NgramCounter
from auctor.features.statistic_groups import GROUPS, ratio
from auctor.languages import LanguagePack
from auctor.methods import make_estimator
from auctor.text.passages import WordIndex

SETS = {
    "statistics": "auctor.features.text_statistics:TextStatistics",
    "indices": "auctor.features.indices:ComplexityIndices",
    "ngrams": "auctor.features.ngrams:NgramCounter",
}
_NGRAMS_OF_A_KIND = 300
_MOST_CELLS = 100_000_000


class Measured(NamedTuple):
    columns: list[str]
    values: Array
    notes: list[str]


def make_extractors(sets: Iterable[str]) -> list[Any]:
    """From names such as "indices" or "ngrams:words=1". A group of the statistics may stand for a set."""
    extractors = []
    for written in map(str, sets):
        name, _, settings = written.partition(":")
        if name.split("+")[0] in GROUPS:
            written = f"statistics:features={name},{settings}"
        else:
            require_choice("set", name, [*SETS, *GROUPS])
        extractor = make_estimator(written, SETS)
        if getattr(extractor, "language", None) is not None:
            raise AuctorError(f"{name}: the language is that of the texts, so give it as the language option instead")
        if isinstance(extractor, NgramCounter) and extractor.max_features is None:
            extractor.max_features = _NGRAMS_OF_A_KIND
        extractors.append(extractor)
    return extractors


def measure(extractors: Sequence[Any], texts: Sequence[str], pack: LanguagePack) -> Measured:
    """All the extractors' columns, side by side."""
    progress.report("Measuring")
    parts = [_ngrams(one, texts) if isinstance(one, NgramCounter) else _dense(one, texts, pack) for one in extractors]
    columns = [name for part in parts for name in part.columns]
    if repeated := [name for name, count in Counter(columns).items() if count > 1]:
        raise AuctorError(f"two of the sets have the column {repeated[0]!r}; leave one out")
    return Measured(
        columns, np.hstack([part.values for part in parts]), [note for part in parts for note in part.notes]
    )


def _dense(extractor: Any, texts: Sequence[str], pack: LanguagePack) -> Measured:
    values = extractor.set_params(language=pack).fit_transform(texts)
    return Measured(list(extractor.get_feature_names_out()), values, list(extractor.notes_))


def _ngrams(counter: NgramCounter, texts: Sequence[str]) -> Measured:
    """Uses per 100 words."""
    counts = counter.fit_transform(texts)
    if not counts.shape[1]:
        raise AuctorError(f"no n-gram occurs in {counter.min_texts} texts; try ngrams:min_texts=1")
    if len(texts) * counts.shape[1] > _MOST_CELLS:
        raise AuctorError(
            f"{len(texts):,} texts by {counts.shape[1]:,} n-grams is over {_MOST_CELLS:,} cells; lower max_features"
        )
    # A space at either end of a name would be invisible, and most readers of tables would drop it.
    names = [
        name.replace(" ", "␣") if name.startswith("characters") else name for name in counter.get_feature_names_out()
    ]
    return Measured(names, ratio(100.0 * counts.toarray().astype(np.float64), WordIndex.of(texts).lengths[:, None]), [])
