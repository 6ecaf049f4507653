"""TF-IDF of keywords: the stems that some text repeats most."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.features.stems import stems


def count_stems(texts: Sequence[Sequence[str]], stop_words: Collection[str], language: str) -> list[Counter[str]]:
    """Each text is given as its words."""
    stem_of = stems((word for word in dict.fromkeys(chain(*texts)) if word not in stop_words), language)
    return [Counter(filter(None, map(stem_of.get, text))) for text in texts]


@dataclass(frozen=True)
class Keywords:
    stems: list[str]
    idf: Array
    """log(texts / texts that use the stem)"""

    @classmethod
    def learn(cls, texts: Sequence[Counter[str]], per_text: int, most: int) -> Self:
        """Each text names its `per_text` commonest stems. The `most` that are named most often are kept."""
        named = Counter(stem for text in texts for stem, _ in text.most_common(per_text))
        spread = Counter(chain(*texts))
        kept = sorted(named, key=lambda stem: (-named[stem], -spread[stem], stem))[:most]
        return cls(kept, np.log(len(texts) / np.array([spread[stem] for stem in kept], np.float64)))

    def reordered(self, order: Array) -> Self:
        return type(self)([self.stems[place] for place in order], self.idf[order])

    def counts(self, texts: Sequence[Counter[str]]) -> Array:
        columns, table = {stem: column for column, stem in enumerate(self.stems)}, np.zeros((len(texts), len(self.idf)))
        for row, text in zip(table, texts, strict=True):
            used = [stem for stem in text if stem in columns]
            row[[columns[stem] for stem in used]] = [text[stem] for stem in used]
        return table

    def weights(self, texts: Sequence[Counter[str]]) -> Array:
        return self.counts(texts) * self.idf

    def to_state(self) -> dict[str, Any]:
        return {"stems": self.stems, "idf": self.idf}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        stems = list(map(str, state["stems"]))
        return cls(stems=stems, idf=checked(state["idf"], np.float64, (len(stems),), low=0))
