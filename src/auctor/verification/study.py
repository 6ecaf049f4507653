"""What a verification method has to supply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from auctor.algorithms.compiled import Array
from auctor.attribution.lesson import Lesson
from auctor.results.verification import Reasons


class Scorer(Protocol):
    """One author, learnt. What it says of a text must not depend on the other texts."""

    def scores(self, texts: Sequence[str]) -> Array:
        """Higher means the same author. A score does not grow without end with the length of the text."""

    def examine(self, texts: Sequence[str]) -> tuple[Array, Sequence[Reasons]]:
        """The scores with their reasons."""


@dataclass(frozen=True)
class Round:
    """A case whose answers are known, made of a lesson's texts by their numbers."""

    suspect: int
    known: Array
    reference: Array
    tested: list[Array]
    """Each is one text to score: a snippet, a passage, or several passages together."""


class Study(ABC):
    """A method's reading of a lesson, from which it can learn any writer against any others."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson

    @abstractmethod
    def learn(self, known: Array, reference: Array) -> Scorer: ...

    def rehearse(self, round_: Round) -> Array:
        return self.learn(round_.known, round_.reference).scores(self.tested_texts(round_))

    def tested_texts(self, round_: Round) -> list[str]:
        return ["\n\n".join(self.texts(parts)) for parts in round_.tested]

    def texts(self, chosen: Array) -> list[str]:
        return [self.lesson.texts[at] for at in chosen.tolist()]
