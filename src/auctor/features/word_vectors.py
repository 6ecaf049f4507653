"""Word vectors, and a text as the mean of its words'."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from auctor import progress
from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.errors import needing_gensim

LARGEST_SIZE = 2000

_LEAST_USES, _FIRST_RATE = 3, 0.05
# A small corpus is read more often, so that its vectors still move well away from their random start.
_WORDS_TO_READ, _PASSES = 1_000_000, (2, 20)


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    """In lower case."""
    vectors: Array

    @classmethod
    def train(cls, texts: Sequence[Sequence[str]], size: int, most_words: int, seed: int) -> Self:
        """Skip-gram with negative sampling. It runs on one thread, because with more the result would not repeat."""
        with needing_gensim("training word vectors"):
            from gensim.models import Word2Vec

        model = Word2Vec(
            vector_size=size,
            sg=1,
            alpha=_FIRST_RATE,
            min_count=_LEAST_USES,
            max_final_vocab=most_words,
            workers=1,
            seed=seed % 2**32,
        )
        model.build_vocab(texts)
        passes = int(np.clip(round(_WORDS_TO_READ / max(model.corpus_total_words, 1)), *_PASSES))
        if len(model.wv):
            rates = np.linspace(_FIRST_RATE, model.min_alpha, passes + 1).tolist()
            for done in progress.track(range(passes), "Learning word vectors", passes):
                model.train(
                    texts, total_examples=len(texts), epochs=1, start_alpha=rates[done], end_alpha=rates[done + 1]
                )
        return cls(list(model.wv.index_to_key), model.wv.vectors)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def coverage(self, texts: Sequence[Sequence[str]]) -> float:
        """The share of the texts' words that have a vector."""
        return sum(word in self._rows for text in texts for word in text) / max(sum(map(len, texts)), 1)

    def means(self, texts: Sequence[Sequence[str]]) -> Array:
        """NaN for a text none of whose words has a vector."""
        table = np.full((len(texts), self.vectors.shape[1]), np.nan)
        for mean, text in zip(table, texts, strict=True):
            if rows := [self._rows[word] for word in text if word in self._rows]:
                mean[:] = self.vectors[rows].mean(axis=0, dtype=np.float64)
        return table

    def to_state(self) -> dict[str, Any]:
        return {"words": self.words, "vectors": self.vectors}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        words, vectors = list(map(str, state["words"])), state["vectors"]
        return cls(words, checked(vectors, np.float32, (len(words), vectors.shape[1])))
