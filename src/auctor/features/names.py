"""The names of a vocabulary's columns, worked out when first asked for."""

from zlib import crc32

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.vocabulary import Vocabulary


class ColumnNames:
    """Threads may share it."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._kinds, self._texts = np.empty((2, len(vocabulary)), object)
        self._spellings = np.full(len(vocabulary), -1)

    def look_up(self, columns: Array) -> tuple[Array, Array, Array]:
        """Kinds, texts, and numbers that are equal for texts that differ only in the spaces at their ends."""
        if len(new := np.unique(columns[self._spellings[columns] < 0])):
            self._kinds[new], self._texts[new] = np.array(list(map(self._vocabulary.describe, new.tolist())), object).T
            self._spellings[new] = [crc32(text.strip().encode()) for text in self._texts[new].tolist()]
        return self._kinds[columns], self._texts[columns], self._spellings[columns]
