"""What is kept of a corpus that passes by in partitions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from auctor.corpus import Corpus
from auctor.corpus.reading import nothing_found
from auctor.tasks.options import fingerprint, joint_fingerprint

_MOST_WARNINGS = 10_000


@dataclass
class Tally:
    texts: int = 0
    _parts: list[dict[str, Any]] = field(default_factory=list)
    _warnings: list[str] = field(default_factory=list)
    _unlisted: int = 0

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        return cls(len(corpus), [fingerprint(corpus)], list(corpus.warnings))

    @classmethod
    def joined(cls, tallies: Iterable[Self]) -> Self:
        total = cls()
        for tally in tallies:
            total.add(tally)
        return total

    def add(self, other: Self) -> None:
        room = max(_MOST_WARNINGS - len(self._warnings), 0) if self._parts else len(other._warnings)
        self.texts += other.texts
        self._parts += other._parts
        self._warnings += other._warnings[:room]
        self._unlisted += len(other._warnings[room:])

    @property
    def fingerprint(self) -> dict[str, Any]:
        """It is an error if the corpus had no texts."""
        if not self.texts:
            raise nothing_found(self._parts[0]["name"], self._warnings)
        return joint_fingerprint(self._parts)

    @property
    def warnings(self) -> list[str]:
        return self._warnings + [f"{self._unlisted:,} more rows were skipped or renamed"] * bool(self._unlisted)
