"""The shapes of the three convolutional networks."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

# What a search may try, and a saved model may hold.
RANGES = {"width": (3, 21), "filters": (4, 64), "pool_width": (2, 6)}
CHOICES = {"activation": ("relu", "sigmoid"), "pooling": ("max", "average")}


class Block(NamedTuple):
    """A convolution, its activation and its pooling."""

    width: int
    filters: int
    activation: str
    pooling: str
    pool_width: int

    def to_state(self) -> list[Any]:
        return [self.width, self.filters, self.activation, self.pooling, self.pool_width]

    @classmethod
    def from_state(cls, state: Sequence[Any]) -> Self:
        width, filters, activation, pooling, pool_width = state
        block = cls(width=width, filters=filters, activation=activation, pooling=pooling, pool_width=pool_width)
        return block._validate_ranges()

    def _validate_ranges(self) -> Self:
        for name, value in self._asdict().items():
            if value not in (CHOICES.get(name) or range(RANGES[name][0], RANGES[name][1] + 1)):
                raise ValueError("a layer is malformed")
        return self

    def __str__(self) -> str:
        return f"{self.filters} filters of {self.width}, {self.activation}, {self.pooling} of {self.pool_width}"


Layers = tuple[Block, ...]

# Table 2 of the paper.
PAPER_LAYERS: dict[str, Layers] = {
    "statistics": (
        Block(5, 8, "sigmoid", "average", 2),
        Block(4, 12, "relu", "average", 2),
        Block(3, 16, "sigmoid", "average", 2),
    ),
    "keywords": (Block(15, 12, "relu", "max", 4), Block(9, 24, "relu", "max", 2), Block(7, 32, "sigmoid", "max", 2)),
    "vectors": (Block(20, 18, "relu", "max", 6), Block(13, 48, "relu", "max", 4), Block(5, 64, "sigmoid", "max", 2)),
}
BRANCHES = tuple(PAPER_LAYERS)
