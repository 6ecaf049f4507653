"""An encoder as part of a model file: safetensors weights, its configuration and its tokenizer."""

import json
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from auctor.attribution.neural import weights
from auctor.features.encoders import LARGEST_WINDOW, SMALLEST_WINDOW
from auctor.features.encoders.building import building, model_with, plain_config, written_config
from auctor.features.encoders.encoder import Encoder
from auctor.features.torch_runtime import best_device


def encoder_state(encoder: Encoder) -> dict[str, Any]:
    return {
        "config": written_config(encoder.model),
        "tokenizer": np.frombuffer(encoder.tokenizer.to_str().encode(), np.uint8),
        "weights": weights.to_bytes(encoder.model),
        "window": encoder.window,
    }


def restore_encoder(state: dict[str, Any], width: int) -> Encoder:
    """Raises ValueError unless it works and its vectors are `width` long."""
    try:
        with building():
            model = model_with(plain_config(json.loads(state["config"])), weights.from_bytes(state["weights"]))
        tokenizer = Tokenizer.from_buffer(state["tokenizer"].tobytes())
        encoder = Encoder(model, tokenizer, int(state["window"]))
        if not SMALLEST_WINDOW <= encoder.window <= LARGEST_WINDOW or encoder.checked_width() != width:
            raise ValueError("its sizes do not agree")
    except KeyboardInterrupt, SystemExit:
        raise
    except BaseException as fault:  # a panic in the tokenizer's Rust code is no Exception
        raise ValueError("its encoder is malformed") from fault
    try:
        model.to(best_device())
    except torch.OutOfMemoryError:
        model.cpu()
    return encoder
