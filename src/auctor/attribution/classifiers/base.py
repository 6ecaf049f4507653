"""What the classifiers share: checking tables, numbering classes and filling gaps."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from auctor.algorithms.compiled import Array
from auctor.archive import checked
from auctor.attribution.tabular_scorer import column_means
from auctor.errors import AuctorError
from auctor.estimator import Estimator

if TYPE_CHECKING:
    from sklearn.utils import Tags

_LARGEST_VALUE = 1e30


class TableClassifier(Estimator, ABC):
    """A missing value (NaN) counts as its column's mean in the training table."""

    most_classes: ClassVar[int | None] = None

    @abstractmethod
    def _learn(self, table: Array, labels: Array) -> None: ...

    @abstractmethod
    def _scores(self, table: Array) -> Array: ...

    @abstractmethod
    def _credit(self, table: Array, rivals: Array, usual: Array) -> Array: ...

    @abstractmethod
    def _state(self) -> dict[str, Any]: ...

    @abstractmethod
    def _restore(self, state: dict[str, Any]) -> None: ...

    def _probabilities(self, table: Array) -> Array:
        scores = self._scores(table)
        powers = np.exp(scores - scores.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)

    def fit(self, table: ArrayLike, y: ArrayLike) -> Self:
        numbers = _as_table(table)
        if np.shape(y) != (len(numbers),):
            raise AuctorError(f"there must be one label for each of the {len(numbers)} rows, not {np.shape(y)}")
        classes, labels = np.unique(np.asarray(y), return_inverse=True)
        if len(classes) < 2:
            raise AuctorError(f"a classifier needs rows of at least two classes, not {len(classes)}")
        if self.most_classes and len(classes) > self.most_classes:
            raise AuctorError(
                f"there are {len(classes):,} authors, and this method takes {self.most_classes:,}; use linear instead"
            )
        self.classes_, self.means_ = classes, column_means(numbers)
        self._learn(self._filled(numbers), labels)
        return self

    @property
    def n_features_in_(self) -> int:
        return len(self.means_)

    def scores(self, table: ArrayLike) -> Array:
        """A column for each of `classes_`; higher is likelier."""
        return self._scores(self._filled(table))

    def predict_proba(self, table: ArrayLike) -> Array:
        """The classifier's own, which are not calibrated."""
        return self._probabilities(self._filled(table))

    def predict(self, table: ArrayLike) -> Array:
        best = self.predict_proba(table).argmax(axis=1)
        return self.classes_[best]

    def score(self, table: ArrayLike, y: ArrayLike) -> float:
        return float(np.mean(self.predict(table) == np.asarray(y)))

    def credit(self, table: Array, rivals: Array, usual: Array) -> Array:
        """Each cell's part in the lead of its row's first rival over the second, against a row of `usual` values."""
        return self._credit(self._filled(table), rivals, usual)

    def to_state(self) -> dict[str, Any]:
        return {"means": self.means_} | self._state()

    def restore(self, state: dict[str, Any], width: int, class_count: int) -> Self:
        self.classes_, self.means_ = np.arange(class_count), checked(state["means"], np.float64, (width,))
        self._restore(state)
        return self

    def _filled(self, table: ArrayLike) -> Array:
        self._require_fitted()
        numbers = _as_table(table)
        if numbers.shape[1] != self.n_features_in_:
            raise AuctorError(f"the table has {numbers.shape[1]} columns, but {self.n_features_in_} were learnt")
        return np.where(np.isnan(numbers), self.means_, numbers)

    def __sklearn_tags__(self) -> Tags:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        inputs = InputTags(allow_nan=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)


def _as_table(table: ArrayLike) -> Array:
    try:
        numbers = np.ascontiguousarray(table, np.float64)
    except (TypeError, ValueError) as fault:
        raise AuctorError(f"a table must be dense rows of numbers: {fault}") from fault
    if numbers.ndim != 2 or not numbers.shape[1]:
        raise AuctorError(f"a table must have rows and at least one column, not the shape {numbers.shape}")
    if (np.abs(numbers) > _LARGEST_VALUE).any():
        raise AuctorError(f"the table has a value beyond ±{_LARGEST_VALUE:g}; leave it empty or rescale its column")
    return numbers
