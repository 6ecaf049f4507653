"""Passes windows through an encoder end to end, with no padding. Only attention needs to know where each one ends."""

from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

from auctor.features.torch_runtime import device_of

_NAME = "auctor_packed"
_NUMBERED_FROM_ZERO = ("bert", "distilbert", "electra")
_NUMBERED_FROM_PADDING = ("roberta", "xlm-roberta", "camembert")


def _attention(
    module: torch.nn.Module, *inputs: Any, window_lengths: list[int] | None = None, **settings: Any
) -> tuple[torch.Tensor, None]:
    if window_lengths is None:
        return sdpa_attention_forward(module, *inputs, **settings)
    windows = zip(*(part.split(window_lengths, dim=2) for part in inputs[:3]), strict=True)
    found = [sdpa_attention_forward(module, query, key, value, None, **settings)[0] for query, key, value in windows]
    return torch.cat(found, dim=1), None


AttentionInterface.register(_NAME, _attention)
AttentionMaskInterface.register(_NAME, sdpa_mask)


def allow_packing(model: Any) -> None:
    if model.config.model_type in (*_NUMBERED_FROM_ZERO, *_NUMBERED_FROM_PADDING) and not getattr(
        model.config, "is_decoder", False
    ):
        model.set_attn_implementation(_NAME)


def is_packed(model: Any) -> bool:
    """On a GPU, a call for each window would cost more than padding does."""
    return model.config._attn_implementation == _NAME and device_of(model).type == "cpu"


def packed_inputs(model: Any, tokens: torch.Tensor, is_token: torch.Tensor) -> dict[str, Any]:
    first = model.config.pad_token_id + 1 if model.config.model_type in _NUMBERED_FROM_PADDING else 0
    return {
        "input_ids": tokens[is_token][None],
        "position_ids": is_token.nonzero()[None, :, 1] + first,
        "window_lengths": is_token.sum(dim=1).tolist(),
    }
