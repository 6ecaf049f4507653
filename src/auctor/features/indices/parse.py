"""Analysed texts as arrays: all that the indices are computed from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.languages import LanguagePack

Level = Literal["Word", "Sent", "Par", "Doc"]


@dataclass(frozen=True)
class Strings:
    """A string for each token, with each distinct one held once."""

    distinct: Sequence[str]
    ids: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        numbers: dict[str, int] = {}
        ids = np.array([numbers.setdefault(string, len(numbers)) for string in strings], np.int64)
        return cls(list(numbers), ids)

    def map(self, function: Callable[[str], Any]) -> Array:
        """The function's value for each token."""
        return np.array([function(string) for string in self.distinct])[self.ids]

    def listed(self) -> list[str]:
        return np.array(self.distinct, object)[self.ids].tolist()

    def rewritten(self, function: Callable[[str], str]) -> Strings:
        merged = Strings.of(map(function, self.distinct))
        return Strings(merged.distinct, merged.ids[self.ids])

    def places_in(self, labels: Iterable[str], standard: Callable[[str], str] = str.lower) -> Array:
        """For each token, the place of its string among `labels`, or -1."""
        places = {label: place for place, label in enumerate(labels)}
        return self.map(lambda string: places.get(standard(string), -1))


def _no_strings() -> Strings:
    return Strings.of(())


def _no_numbers() -> Array:
    return np.zeros(0)


def owners_of(bounds: Array) -> Array:
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))


@dataclass(frozen=True)
class Parse:
    """The tokens of some texts, end to end. No unit is empty. Only the layers that could be had are filled in."""

    pack: LanguagePack
    split: Callable[[str], Sequence[str]]
    """Cuts an entry of a word list into tokens as the texts were cut."""
    forms: Strings
    starts: Mapping[Level, Array]
    """The first token of each sentence, paragraph and text."""
    lemmas: Strings = field(default_factory=_no_strings)
    tags: Strings = field(default_factory=_no_strings)
    relations: Strings = field(default_factory=_no_strings)
    entities: Strings = field(default_factory=_no_strings)
    heads: Array = field(default_factory=_no_numbers)
    vectors: Array = field(default_factory=_no_numbers)
    """One for each sentence: the sum of its tokens'."""
    senses: Array = field(default_factory=_no_numbers)
    """Columns of facts from WordNet, with a row for each token."""
    matches: dict[object, Array] = field(default_factory=dict)
    """Where word lists have been found, so that one search serves every level."""

    def bounds(self, level: Level) -> Array:
        """Unit i has the tokens from bounds[i] up to bounds[i + 1]."""
        size = len(self.forms.ids)
        return np.arange(size + 1) if level == "Word" else np.append(self.starts[level], size)

    def children(self, level: Level, of: Level) -> Array:
        """Like `bounds`, in units of `level` instead of tokens."""
        return np.searchsorted(self.bounds(level), self.bounds(of))

    def sentences(self) -> list[str]:
        """Each as its tokens with spaces between them."""
        tokens = self.forms.listed()
        return [" ".join(tokens[start:end]) for start, end in pairwise(self.bounds("Sent").tolist())]

    def total(self, values: Array, level: Level) -> Array:
        """Add up the tokens' values in each unit."""
        return np.add.reduceat(values, self.starts[level], dtype=np.float64)

    def count(self, kinds: Array, kind_count: int, level: Level, tokens: Array | None = None) -> Array:
        """How often each kind occurs in each unit. `kinds` belong to `tokens`, or to every token; -1 is no kind."""
        units, unit_count = owners_of(self.bounds(level)), len(self.starts[level])
        cells = (units if tokens is None else units[tokens]) * kind_count + kinds
        return np.bincount(cells[kinds >= 0], minlength=unit_count * kind_count).reshape(unit_count, kind_count)

    def uses(self, ids: Array, level: Level) -> tuple[Array, Array]:
        """The tokens that are the first with their id in their unit, and for every token how many there share it."""
        keys = owners_of(self.bounds(level)) * (ids.max() + 1) + ids
        _, first, inverse, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        return first, counts[inverse]

    @cached_property
    def is_punctuation(self) -> Array:
        return self.forms.map(lambda form: not any(map(str.isalnum, form)))
