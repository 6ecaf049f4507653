"""The n-gram engine as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.algorithms.rows import Rows, stack
from auctor.estimator import Estimator, as_texts
from auctor.features.vocabulary import NgramSettings, Vocabulary

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class NgramCounter(Estimator):
    """Counts n-grams of characters (case kept), of lower-cased words and punctuation, and of masked words.

    The parameters are those of `NgramSettings`.
    """

    def __init__(
        self,
        *,
        characters: int = 4,
        words: int = 2,
        masked: int = 3,
        common_words: int = 300,
        min_texts: int = 2,
        max_features: int | None = None,
    ) -> None:
        self.characters = characters
        self.words = words
        self.masked = masked
        self.common_words = common_words
        self.min_texts = min_texts
        self.max_features = max_features

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        self.fit_transform(texts)
        return self

    def fit_transform(self, texts: Iterable[str], y: object = None) -> csr_array:
        self.vocabulary_, counts = Vocabulary.learn(as_texts(texts), NgramSettings(**self.get_params()))
        return self._matrix(counts)

    def transform(self, texts: Iterable[str]) -> csr_array:
        self._require_fitted()
        return self._matrix(self.vocabulary_.count(as_texts(texts)))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """Names such as "words:of the"."""
        self._require_fitted()
        return np.array([":".join(self.vocabulary_.describe(at)) for at in range(len(self.vocabulary_))], dtype=object)

    def _matrix(self, counts: list[Rows]) -> csr_array:
        matrix = stack(counts).to_scipy(len(self.vocabulary_))
        matrix.sort_indices()
        return matrix
