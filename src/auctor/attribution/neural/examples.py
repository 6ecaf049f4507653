"""What a network learns from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import torch

from auctor.algorithms.compiled import Array

_ROWS_AT_ONCE = 256


def _in_runs(rows: Array) -> list[Array]:
    return np.split(np.arange(len(rows)), range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))


@dataclass(frozen=True)
class Examples:
    inputs: Callable[[Array], Mapping[str, torch.Tensor]]
    """Row numbers to the network's keyword arguments, in main memory."""
    labels: Array
    """Each row's class, from 0."""
    pieces: Callable[[Array], list[Array]] = _in_runs
    """Row numbers to the places among them that are to go through the network together. It bounds the memory."""

    def on(self, device: torch.device, rows: Array) -> dict[str, torch.Tensor]:
        return {name: tensor.to(device, non_blocking=True) for name, tensor in self.inputs(rows).items()}
