"""The three trained networks and their fusion."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch

from auctor import parallel
from auctor.algorithms.compiled import Array
from auctor.attribution.neural import weights
from auctor.attribution.neural.fusion.inputs import Layout, Measured, Measurer
from auctor.attribution.neural.fusion.layers import BRANCHES, Block
from auctor.attribution.neural.fusion.networks import Cnn, Fusion
from auctor.features.torch_runtime import running, seeded

LESS_MEMORY = "choose a lower most_keywords, or fewer texts"

_ROWS_AT_ONCE = 32


@contextmanager
def on_one_thread() -> Iterator[None]:
    """With more, the last digits would depend on their number, and training would magnify the difference."""
    with parallel.threads(1), running(LESS_MEMORY):
        yield


def for_answering(network: torch.nn.Module) -> None:
    """In float64 on the CPU, where the other texts of a batch do not show in a text's scores."""
    network.cpu().double().eval().requires_grad_(False)


def _batches(table: Array) -> Sequence[torch.Tensor]:
    return torch.split(torch.as_tensor(table), _ROWS_AT_ONCE)


def outputs_of(cnn: Cnn, table: Array) -> Array:
    with on_one_thread():
        return torch.cat([cnn(rows) for rows in _batches(table)]).numpy()


@dataclass(frozen=True)
class System:
    layout: Layout
    branches: Sequence[Cnn]
    fusion: Fusion

    def outputs(self, measured: Measured) -> Array:
        """For each text, branch and author."""
        return np.stack(list(map(outputs_of, self.branches, self.layout.tables(measured), strict=True)), axis=1)

    def scores(self, measured: Measured) -> Array:
        """Each row has mean 0, so that folds with fewer authors score on the same footing."""
        with on_one_thread():
            logits = self.fusion(torch.as_tensor(self.outputs(measured))).numpy()
        return logits - logits.mean(axis=1, keepdims=True)

    def attention(self, measured: Measured) -> Array:
        with on_one_thread():
            return self.fusion.parts(torch.as_tensor(self.outputs(measured)))[0].numpy()

    def credit(self, measured: Measured, contrasts: Array) -> tuple[Array, Array, list[Array]]:
        """For each text: the branches' attention, their parts in `scores @ contrast`, and each input's part.

        An input's part is an estimate: its value times the slope there.
        """
        contrasts = contrasts - contrasts.mean(axis=1, keepdims=True)
        pieces = []
        whole = map(_batches, (contrasts, *self.layout.tables(measured)))
        with on_one_thread(), torch.enable_grad():
            for contrast, *tables in zip(*whole, strict=True):
                tables = [table.clone().requires_grad_() for table in tables]
                outputs = torch.stack([cnn(table) for cnn, table in zip(self.branches, tables, strict=True)], dim=1)
                shares, parts = self.fusion.parts(outputs)
                leads = (parts * contrast[:, None]).sum(dim=2)
                pieces.append(
                    [shares, leads, *map(torch.mul, tables, torch.autograd.grad(leads.sum(), tables), strict=True)]
                )
            attention, branch_parts, *inputs = (torch.cat(one).detach().numpy() for one in zip(*pieces, strict=True))
        return attention, branch_parts, inputs

    def to_state(self) -> dict[str, Any]:
        networks = deepcopy(torch.nn.ModuleList([*self.branches, self.fusion])).float()  # as they were trained
        layers = [[block.to_state() for block in cnn.layers] for cnn in self.branches]
        return {"layout": self.layout.to_state(), "layers": layers, "weights": weights.to_bytes(networks)}

    @classmethod
    def from_state(cls, state: dict[str, Any], measurer: Measurer, author_count: int, *, attends: bool) -> Self:
        layout = Layout.from_state(state["layout"], measurer, author_count)
        layers = [tuple(map(Block.from_state, (one, two, three))) for one, two, three in state["layers"]]
        with seeded(0):
            branches = [Cnn(*shape, author_count) for shape in zip(layers, layout.lengths, strict=True)]
            fusion = Fusion(torch.zeros(len(BRANCHES), author_count), attends=attends)
        weights.restore(networks := torch.nn.ModuleList([*branches, fusion]), state["weights"])
        for_answering(networks)
        return cls(layout, branches, fusion)
