"""How fast and how long a network learns, and the record of how it went."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from auctor.errors import require_number, require_whole

if TYPE_CHECKING:
    import torch

_PLATEAU_EPOCHS = 2


@dataclass(frozen=True)
class Epoch:
    """Figures on the held-out rows, or None if there are none."""

    f1: float | None
    loss: float | None

    @staticmethod
    def best_of(epochs: Sequence[Epoch]) -> int:
        """Counted from 1. The loss breaks ties, and then the later epoch wins."""
        return max((epoch.f1 or 0, -(epoch.loss or 0), number) for number, epoch in enumerate(epochs, 1))[2]


@dataclass(frozen=True)
class History:
    epochs: tuple[Epoch, ...]
    resumed_after: int
    warnings: tuple[str, ...]

    @property
    def best(self) -> Epoch:
        return self.epochs[Epoch.best_of(self.epochs) - 1]

    @property
    def notes(self) -> tuple[str, ...]:
        resumed = (f"training was resumed after epoch {self.resumed_after}",) if self.resumed_after else ()
        if self.best.f1 is None:
            return resumed
        figures = " ".join(f"{epoch.f1:.2f}" for epoch in self.epochs)
        return (*resumed, f"held-out macro-F1 by epoch: {figures}; epoch {Epoch.best_of(self.epochs)} was kept")


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float = 0.0
    """AdamW's, on matrices only. With 0 the optimiser is Adam."""
    rate: Literal["constant", "linear", "plateau"] = "constant"
    """It falls linearly to 0, or is halved when the held-out loss has not fallen for two epochs."""
    class_weighted: bool = False
    largest_gradient: float | None = None
    patience: int | None = None
    """Stop after this many epochs without a new best."""
    seed: int = 0

    def __post_init__(self) -> None:
        require_whole("epochs", self.epochs, 1, 10_000)
        require_whole("batch_size", self.batch_size, 1)
        require_number("learning_rate", self.learning_rate, 1e-9, 1)
        require_number("weight_decay", self.weight_decay, 0, 1)

    def steps_per_epoch(self, rows: int) -> int:
        return math.ceil(rows / self.batch_size)

    def is_finished(self, epochs: Sequence[Epoch]) -> bool:
        is_stale = bool(epochs and self.patience and len(epochs) - Epoch.best_of(epochs) >= self.patience)
        return is_stale or len(epochs) >= self.epochs

    def rate_factor(self, epochs: Sequence[Epoch], share_done: float) -> float:
        if self.rate != "plateau":
            return 1 - share_done if self.rate == "linear" else 1.0
        factor, lowest, waited = 1.0, math.inf, 0
        for loss in (epoch.loss for epoch in epochs if epoch.loss is not None):
            lowest, waited = (loss, 0) if loss < lowest else (lowest, waited + 1)
            if waited == _PLATEAU_EPOCHS:
                factor, waited = factor / 2, 0
        return factor

    def optimiser(self, network: torch.nn.Module) -> torch.optim.Optimizer:
        import torch

        weights = [weight for weight in network.parameters() if weight.requires_grad]
        groups = [
            {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": self.weight_decay},
            {"params": [weight for weight in weights if weight.ndim <= 1], "weight_decay": 0.0},
        ]
        return torch.optim.AdamW(groups, self.learning_rate, fused=True)
