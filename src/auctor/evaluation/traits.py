"""What two authors have in common that the others lack."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.evaluation.cast import Cast
from auctor.features.ngrams import NgramCounter
from auctor.results.evaluation import Trait

_COMMON_WORDS = 200
_TRAITS = 5
_LEAST_STANDARD_ERRORS = 2.5


@dataclass(frozen=True)
class Traits:
    """The authors' rates of the commonest words and marks, or their means of a table's features."""

    names: Sequence[str]
    means: Array
    spread: Array
    texts: Array

    @classmethod
    def of(cls, cast: Cast, columns: Sequence[str]) -> Self:
        from scipy.sparse import csr_array

        samples, count = cast.samples, len(cast.labels)
        table: Any
        if samples.are_texts:
            counter = NgramCounter(characters=0, words=1, masked=0, min_texts=1, max_features=_COMMON_WORDS)
            table = counter.fit_transform(samples.data).multiply(1 / samples.words[:, None]).tocsr()
            columns = [name.removeprefix("words:") for name in counter.get_feature_names_out()]
        else:
            filled = np.ma.masked_invalid(samples.data)
            table = csr_array((filled - filled.mean(axis=0)).filled(0))
        texts = np.maximum(np.bincount(cast.labels, minlength=len(cast.names)), 1)
        means = (
            csr_array((1 / texts[cast.labels], (cast.labels, np.arange(count))), (len(texts), count)) @ table
        ).toarray()
        variances = table.power(2).mean(axis=0) - table.mean(axis=0) ** 2
        return cls(columns, means, np.sqrt(np.maximum(variances, 1e-30)), texts)

    def shared(self, first: int, second: int) -> tuple[Trait, ...]:
        if len(self.means) < 3:
            return ()
        pair = [first, second]
        leanings = (self.means[pair] - np.delete(self.means, pair, axis=0).mean(axis=0)) / self.spread
        is_clear = (np.abs(leanings) * np.sqrt(self.texts[pair, None]) >= _LEAST_STANDARD_ERRORS).all(axis=0)
        strengths = np.abs(leanings).min(axis=0) * (is_clear & (leanings.prod(axis=0) > 0))
        return tuple(
            Trait(self.names[at], "more" if leanings[0, at] > 0 else "less", round(float(strengths[at]), 3))
            for at in np.argsort(-strengths, kind="stable")[:_TRAITS]
            if strengths[at] > 0
        )
