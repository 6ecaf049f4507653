"""Trains each branch alone, and then the fusion on what they put out."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from auctor.algorithms.compiled import Array
from auctor.attribution.neural.examples import Examples
from auctor.attribution.neural.fusion.inputs import Layout, Measured
from auctor.attribution.neural.fusion.layers import BRANCHES, Layers
from auctor.attribution.neural.fusion.networks import Cnn, Fusion
from auctor.attribution.neural.fusion.system import LESS_MEMORY, System, for_answering, on_one_thread, outputs_of
from auctor.attribution.neural.schedule import Schedule
from auctor.attribution.neural.training import train
from auctor.features.memo import remembered
from auctor.features.torch_runtime import seeded

_RATES = {"statistics": 2e-2, "keywords": 3e-3, "vectors": 2e-3, "fusion": 1e-3}
_INPUT_DROPOUT = {"statistics": 0.1, "keywords": 0.5, "vectors": 0.0}
# Few texts get small batches, so that an epoch still has about this many steps.
_STEPS_PER_EPOCH, _BATCH_SIZES = 12, (4, 32)


def class_precisions(said: Array, authors: Array) -> Array:
    """TP / (TP + FP) for each author; 0 for one who is never named."""
    count = authors.max() + 1
    return np.bincount(said[said == authors], minlength=count) / np.maximum(np.bincount(said, minlength=count), 1)


@dataclass(frozen=True)
class Teacher:
    """Authors are numbered from 0, and each has a text."""

    epochs: int
    keywords: int
    most_keywords: int
    seed: int

    def layout(self, measured: Measured, authors: Array) -> Layout:
        return Layout.learn(measured, authors, self.keywords, self.most_keywords)

    def system(self, measured: Measured, authors: Array, layers: Mapping[str, Layers], *, attends: bool) -> System:
        layout = self.layout(measured, authors)
        tables = zip(BRANCHES, layout.tables(measured), strict=True)
        branches, outputs = zip(
            *(self.branch(name, layers[name], table, authors) for name, table in tables), strict=True
        )
        precisions = np.array([class_precisions(output.argmax(axis=1), authors) for output in outputs], np.float32)
        with seeded(self.seed):
            fusion = Fusion(torch.as_tensor(precisions), attends=attends)
        self._train(fusion, "fusion", np.stack(outputs, axis=1), authors, max(self.epochs // 2, 1))
        return System(layout, branches, fusion)

    def branch(self, name: str, layers: Layers, table: Array, authors: Array) -> tuple[Cnn, Array]:
        """With its outputs for the table. In `evaluate`, the method and its ablation get the very same network."""

        def learn(_: object) -> list[tuple[Cnn, Array]]:
            with seeded(self.seed):
                cnn = Cnn(layers, table.shape[1], int(authors.max()) + 1, _INPUT_DROPOUT[name])
            self._train(cnn, name, table, authors, self.epochs)
            return [(cnn, outputs_of(cnn, table))]

        digest = hashlib.sha256(table.tobytes() + authors.tobytes()).hexdigest()
        return remembered((Cnn, name, layers, self.epochs, self.seed), [digest], learn)[0]

    def _train(self, network: torch.nn.Module, name: str, table: Array, authors: Array, epochs: int) -> None:
        values, rows = table.astype(np.float32), np.arange(len(authors))
        examples = Examples(lambda chosen: {"values": torch.as_tensor(values[chosen])}, authors)
        batch_size = int(np.clip(len(rows) // _STEPS_PER_EPOCH, *_BATCH_SIZES))
        schedule = Schedule(epochs, batch_size, _RATES[name], rate="linear", class_weighted=True, seed=self.seed)
        with on_one_thread():
            train(network, examples, rows, rows[:0], schedule, stage=f"Training on {name}", less_memory=LESS_MEMORY)
        for_answering(network)
