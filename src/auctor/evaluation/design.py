"""Which texts are tested, and against which."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from auctor.errors import AuctorError, require_whole
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE, DecisionPolicy

_USUAL_FOLDS = 5
_MOST_FOLDS = 1000


@dataclass(frozen=True)
class Design:
    """The arguments of `evaluate` that have these names."""

    folds: int | None = None
    holdout: float | None = None
    split: str | None = None
    has_test: bool = False
    passages: int | None = None
    authors: tuple[int, ...] = ()
    balance: bool = False
    out_of_class: bool = False
    open_set: bool = False
    calibrate: bool = True
    seed: int = 0
    false_attribution_rate: float = DEFAULT_FALSE_ATTRIBUTION_RATE

    def __post_init__(self) -> None:
        require_whole("seed", self.seed, 0)
        if self.folds is not None:
            require_whole("folds", self.folds, 2, _MOST_FOLDS)
        if self.passages is not None:
            require_whole("passages", self.passages, 1, 10**9)
        if self.holdout is not None and not (isinstance(self.holdout, Real) and 0 < self.holdout < 1):
            raise AuctorError(f"holdout must be a share between 0 and 1, such as 0.2, not {self.holdout!r}")
        for count in self.authors:
            require_whole("authors", count, 2)
        ways = {"folds": self.folds, "holdout": self.holdout, "split": self.split, "test": self.has_test or None}
        if len(chosen := [name for name, value in ways.items() if value is not None]) > 1:
            raise AuctorError(f"{' and '.join(chosen)} each say how to divide the texts; give only one")
        if self.is_given and (self.authors or self.balance):
            raise AuctorError(f"{chosen[0]} settles which texts are used, so leave out authors and balance")
        if self.out_of_class and self.open_set:
            raise AuctorError("out_of_class learns the other writers and open_set never does; give only one")
        if self.out_of_class and not self.authors:
            raise AuctorError("out_of_class needs authors, the number of writers who keep their own label")
        if self.open_set and not self.calibrate:
            raise AuctorError('open_set needs texts and calibration: a bare classifier never answers "none of these"')
        policy = DecisionPolicy(false_attribution_rate=self.false_attribution_rate)  # validates the rate
        if policy != DecisionPolicy() and not self.open_set:
            raise AuctorError(
                f"false_attribution_rate={self.false_attribution_rate} has no effect on a closed-set evaluation, "
                "which always names an author: give --open-set, or keep the default rate"
            )

    @property
    def is_given(self) -> bool:
        return self.has_test or self.split is not None

    @property
    def fold_count(self) -> int:
        return self.folds or _USUAL_FOLDS


def author_counts(authors: int | str | Iterable[int] | None) -> tuple[int, ...]:
    """From 5, "5,10" or [5, 10]. `Design` checks them."""
    listed: Any = authors
    if isinstance(authors, str):
        listed = [int(part) if part.strip().isdecimal() else part for part in authors.split(",")]
    return () if listed is None else tuple(dict.fromkeys(listed)) if isinstance(listed, Iterable) else (listed,)
