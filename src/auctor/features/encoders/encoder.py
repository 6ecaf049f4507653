"""A transformer with its tokenizer. A text's vector is the mean of its tokens' states in all the layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.features.encoders.packing import allow_packing, is_packed, packed_inputs
from auctor.features.encoders.padding import runs_of_like_length
from auctor.features.encoders.windows import Windows
from auctor.features.torch_runtime import device_of, running

LESS_MEMORY = "choose a smaller encoder or window, or frozen=true"
_PACKED_TOKENS = 768


def token_states(model: torch.nn.Module, tokens: torch.Tensor, is_token: torch.Tensor) -> torch.Tensor:
    """0 for padding. The early layers keep the spelling and syntax that the last one has put aside."""
    if is_packed(model):
        layers = model(**packed_inputs(model, tokens, is_token), output_hidden_states=True).hidden_states
        states = sum(layers[1:], layers[0])[0] / len(layers)
        return states.new_zeros(*tokens.shape, states.shape[1]).index_put((is_token,), states)
    layers = model(input_ids=tokens, attention_mask=is_token.long(), output_hidden_states=True).hidden_states
    return sum(layers[1:], layers[0])[:, : tokens.shape[1]] * (is_token[..., None] / len(layers))


@dataclass(frozen=True)
class Encoder:
    model: Any
    tokenizer: Tokenizer
    window: int
    """The most tokens that the model is given at a time."""

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        allow_packing(self.model)

    def windows(self, texts: Sequence[str]) -> Windows:
        return Windows.cut(texts, self.tokenizer, self.window, self.model.config.pad_token_id or 0)

    def passes(self, lengths: Array) -> list[Array]:
        """Places in `lengths` to go through the model together."""
        if is_packed(self.model):
            return [np.arange(run.start, run.stop) for run in parallel.batches(lengths.tolist(), _PACKED_TOKENS)]
        return runs_of_like_length(lengths, on_gpu=self._is_on_gpu)

    def checked_width(self) -> int:
        """The length of a vector. It raises an error if the model cannot take a full window or the last token."""
        last = max(self.tokenizer.get_vocab().values())
        sample = self.windows(["a"])
        full = np.append(np.resize(sample.tokens[0], self.window - 1), last)
        states = self._states(Windows([full], [], sample.owners, sample.padding), sample.owners)
        if not np.isfinite(states).all():
            raise ValueError("its vectors are not finite")
        return states.shape[2]

    def vectors(self, texts: Sequence[str]) -> list[Array]:
        """Windows share passes, which is faster but lets them affect each other's last digits."""
        windows = self.windows(texts)
        means = self._reduced(windows, lambda _, states: states.mean(axis=0), self.passes(windows.lengths))
        return list(windows.pooled(np.array(means)))

    def sums(self, windows: Windows, starts: Sequence[Array]) -> list[Array]:
        """For each window, its tokens' states added up from each of its `starts` to the next. A CPU reads it alone."""
        passes = self.passes(windows.lengths) if self._is_on_gpu else list(np.arange(len(starts))[:, None])
        return self._reduced(windows, lambda row, states: np.add.reduceat(states, starts[row]), passes)

    @property
    def _is_on_gpu(self) -> bool:
        return device_of(self.model).type == "cuda"

    def _reduced(self, windows: Windows, reduce: Callable[[int, Array], Array], passes: list[Array]) -> list[Array]:
        def read(rows: Array) -> list[tuple[int, Array]]:
            states = self._states(windows, rows)
            return [(row, reduce(row, own[: windows.lengths[row]])) for row, own in zip(rows, states, strict=True)]

        parts = map(read, passes) if self._is_on_gpu else parallel.stream(read, passes)
        found = dict(chain.from_iterable(progress.track(parts, "Encoding texts", len(passes))))
        return [found[row] for row in range(len(found))]

    def _states(self, windows: Windows, rows: Array) -> Array:
        # A pass has one thread, so that the number of threads changes no digit.
        with parallel.threads(1), running(LESS_MEMORY), torch.no_grad():
            inputs = {name: tensor.to(device_of(self.model)) for name, tensor in windows.padded(rows).items()}
            return token_states(self.model, **inputs).cpu().numpy()
