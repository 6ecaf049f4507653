"""scikit-learn's estimator contract, without the second that importing scikit-learn would add to every command."""

import inspect
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from auctor.errors import AuctorError

if TYPE_CHECKING:
    from sklearn.utils import Tags


class Estimator:
    """A constructor only stores its arguments. What `fit` learns goes in attributes that end with an underscore."""

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: parameter.default for name, parameter in inspect.signature(cls).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def parameters(self) -> dict[str, Any]:
        """Its own settings as JSON values, for the record. How texts are prepared is recorded apart."""
        import numpy as np

        return {name: np.asarray(value).tolist() for name, value in self.get_params().items() if name != "preparation"}

    def set_params(self, **parameters: Any) -> Self:
        for name, value in parameters.items():
            if name not in self._defaults():
                raise AuctorError(f"{type(self).__name__} has no {name!r}; it has {', '.join(self._defaults())}")
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in self.get_params().items() if value != self._defaults()[name])
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def __sklearn_tags__(self) -> Tags:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        texts = InputTags(one_d_array=True, two_d_array=False, string=True)
        transforms = TransformerTags(preserves_dtype=[]) if hasattr(self, "transform") else None
        return Tags(None, TargetTags(required=False), transformer_tags=transforms, input_tags=texts)

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"this {type(self).__name__} has not been fitted: call fit first")


def as_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable) or getattr(texts, "ndim", 1) != 1:
        raise AuctorError(f"texts must be a list of strings, not one {type(texts).__name__}")
    listed = list(texts)
    for place, text in enumerate(listed):
        if not isinstance(text, str):
            raise AuctorError(f"texts must be strings, but text {place} is a {type(text).__name__}")
    return listed
