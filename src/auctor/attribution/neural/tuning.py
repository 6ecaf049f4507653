"""Fine-tunes an encoder under a classification layer."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import nn

from auctor.algorithms.compiled import Array
from auctor.attribution.neural.examples import Examples
from auctor.attribution.neural.head import Head
from auctor.attribution.neural.schedule import History, Schedule
from auctor.attribution.neural.training import train
from auctor.features.encoders.encoder import LESS_MEMORY, Encoder, token_states
from auctor.features.encoders.windows import Windows
from auctor.features.torch_runtime import seeded


def _floats(array: Array) -> torch.Tensor:
    return torch.as_tensor(array, dtype=torch.float32)


class Classifier(nn.Module):
    """The vector, joined with the projected indices, through dropout to the classes.

    It starts as `head`. From a random start, the small rates that suit an encoder take thousands of steps to teach it.
    """

    def __init__(self, model: nn.Module, head: Head, columns: Array, dropout: float) -> None:
        super().__init__()
        start = head.weights[np.append(np.arange(head.width), columns)]
        self.model, self.dropout = model, nn.Dropout(dropout)
        self.centre, self.scale = (nn.Buffer(_floats(part[: head.width])) for part in (head.centre, head.scale))
        self.projection = nn.Parameter(torch.eye(len(columns)))
        self.output = nn.Linear(*start.shape)
        # A ridge score is about a probability less 1 / classes, so this is the log probability to first order.
        self.output.load_state_dict({"weight": _floats(start.T * start.shape[1]), "bias": torch.zeros(start.shape[1])})

    def forward(self, tokens: torch.Tensor, is_token: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
        vectors = token_states(self.model, tokens, is_token).sum(dim=1) / is_token.sum(dim=1, keepdim=True)
        joined = torch.cat(((vectors - self.centre) * self.scale, indices @ self.projection), dim=1)
        return self.output(self.dropout(joined))


class _RowsInUse(nn.Module):
    def __init__(self, whole: nn.Embedding, used: torch.Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(whole.weight.detach()[used])
        self.places = nn.Buffer(used.new_zeros(whole.num_embeddings))
        self.places[used] = torch.arange(len(used), device=used.device)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return nn.functional.embedding(self.places[tokens], self.weight)


@contextmanager
def _only_rows_in_use(model: Any, tokens: Array) -> Iterator[None]:
    """Most of a multilingual model is embeddings of tokens that never occur, which the optimiser need not visit."""
    whole = model.get_input_embeddings()
    if type(whole) is not nn.Embedding:
        yield
        return
    used = torch.as_tensor(np.unique(tokens), dtype=torch.long, device=whole.weight.device)
    model.set_input_embeddings(part := _RowsInUse(whole, used))
    try:
        yield
    finally:
        whole.weight.data[used] = part.weight.data.to(whole.weight.device)
        model.set_input_embeddings(whole)


def fine_tune(
    encoder: Encoder,
    head: Head,
    windows: Windows,
    table: Array,
    labels: Array,
    is_held_out: Array,
    schedule: Schedule,
    dropout: float,
) -> History:
    """The arrays have a row for each text. Each window is an example, with its text's label and indices."""
    columns = head.width + np.flatnonzero(head.scale[head.width :])
    indices = _floats(head.standard(table)[:, columns])
    examples = Examples(
        lambda rows: windows.padded(rows) | {"indices": indices[windows.owners[rows]]},
        labels[windows.owners],
        lambda rows: encoder.passes(windows.lengths[rows]),
    )
    learnt, held_out = np.flatnonzero(~is_held_out[windows.owners]), np.flatnonzero(is_held_out[windows.owners])
    with seeded(schedule.seed), _only_rows_in_use(encoder.model, np.concatenate([*windows.tokens, [windows.padding]])):
        network = Classifier(encoder.model, head, columns, dropout)
        return train(network, examples, learnt, held_out, schedule, stage="Fine-tuning", less_memory=LESS_MEMORY)
