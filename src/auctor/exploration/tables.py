"""Texts, or a table that was read, to the frequencies that are compared."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus
from auctor.errors import AuctorError
from auctor.exploration import samples
from auctor.features.frequent import Census, Kind, percentages, survives_culling
from auctor.languages import LanguagePack
from auctor.text.passages import WordIndex
from auctor.wording import first_few

_PERSONAL = ("first", "second", "third")
_SHORT_WORDS, _CHARACTERS_A_WORD = 1000, 6


@dataclass(frozen=True)
class Table:
    corpus: Corpus
    features: list[str]
    frequencies: Array
    """A row for each document of the corpus."""


@dataclass(frozen=True)
class Selection:
    count: int
    culling: float
    is_wanted: Callable[[str], bool]

    def of(self, table: Table) -> Table:
        """The first features that pass, in the table's own order."""
        passing = survives_culling(np.count_nonzero(table.frequencies, axis=0), len(table.corpus), self.culling)
        kept = [at for at in np.flatnonzero(passing).tolist() if self.is_wanted(table.features[at])][: self.count]
        return Table(table.corpus, [table.features[at] for at in kept], table.frequencies.take(kept, axis=1))


def without_pronouns(pack: LanguagePack) -> Callable[[str], bool]:
    """Passes the features that hold no personal pronoun."""
    pronouns = {word for person in _PERSONAL for word in pack.pronouns.get(person, ())}
    if not pronouns:
        raise AuctorError(f"drop_pronouns: no pronouns are listed for {pack.code!r}; give --language a pack with them")
    return lambda feature: pronouns.isdisjoint(feature.replace("’", "'").lower().split())


def count(corpus: Corpus, kind: Kind, selection: Selection, sample: int, sampling: str, seed: int) -> Table:
    """The corpus has been prepared."""
    is_drawn = bool(sample) and sampling == "random"
    if is_drawn:
        lengths = WordIndex.of(corpus.texts).lengths
        corpus, shares = samples.long_enough(corpus, lengths, sample), sample / lengths[lengths >= sample]
    elif sample:
        corpus = samples.consecutive(corpus, sample)
    require_several(corpus)
    census = Census.of(corpus.texts, kind)
    if is_drawn:
        census = samples.drawn(census, shares, corpus.ids, seed)
    features, counts = census.commonest(selection.count, selection.culling, selection.is_wanted)
    sizes, corpus = census.sizes[census.sizes > 0], samples.long_enough(corpus, census.sizes, 1)
    require_several(corpus)
    is_short = sizes < (_SHORT_WORDS * 0.9) * (1 if kind.unit == "words" else _CHARACTERS_A_WORD)
    if short := corpus.select(np.flatnonzero(is_short).tolist()).ids:
        warning = (
            f"under about {_SHORT_WORDS:,} words, chance has a large part in where a text falls: {first_few(short)}"
        )
        corpus = replace(corpus, warnings=(*corpus.warnings, warning))
    return Table(corpus, features, percentages(counts[census.sizes > 0], sizes))


def require_several(corpus: Corpus) -> None:
    if len(corpus) < 2:
        cause = f" ({corpus.warnings[-1]})" if corpus.warnings else "; give more, or cut it into parts with --sample"
        raise AuctorError(f"{corpus.name}: {'only one text' if corpus else 'no text'} to compare{cause}")
