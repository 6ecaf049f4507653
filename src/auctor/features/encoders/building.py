"""Builds an encoder from a configuration that is not trusted. Only the library's own classes are ever used."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from logging import CRITICAL
from typing import Any

import torch
import transformers
from transformers.models.auto import modeling_auto
from transformers.utils import logging

from auctor.features.torch_runtime import seeded

_KINDS = {*modeling_auto.MODEL_FOR_MASKED_LM_MAPPING_NAMES, "mpnet"}
_MOST_LAYERS, _MOST_POSITIONS, _LARGEST_SETTING = 200, 1 << 17, 1 << 21


@contextmanager
def building() -> Iterator[None]:
    """Keep the library quiet, and to one thread: it swaps global settings while it builds a model."""
    with seeded(0):
        verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity(CRITICAL)
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            yield
        finally:
            logging.set_verbosity(verbosity)
            if has_bars:
                logging.enable_progress_bar()  # type: ignore[no-untyped-call]


def plain_config(settings: Mapping[str, Any]) -> Any:
    """With the architecture's own settings only. The others can name code or kernels to fetch."""
    kind = settings.get("model_type")
    if kind not in _KINDS or (default := transformers.AutoConfig.for_model(kind)).is_encoder_decoder:
        raise ValueError(f"{kind!r:.40} is not a kind of text encoder that the transformers library has built in")
    own = default.to_dict().keys() - transformers.PreTrainedConfig().to_dict().keys()
    kept = {name: value for name, value in settings.items() if name in own and not name.startswith("_")}
    _require_modest("", kept)
    return transformers.AutoConfig.for_model(kind, **kept)


def _require_modest(name: str, value: object) -> None:
    if isinstance(value, dict | list):
        for inner, entry in value.items() if isinstance(value, dict) else ((name, entry) for entry in value):
            _require_modest(str(inner), entry)
    elif isinstance(value, int):
        repeats = name.endswith(("layers", "layer", "groups", "group_num", "blocks", "repeats", "block_sizes"))
        if value > (_MOST_LAYERS if repeats else _MOST_POSITIONS if "position" in name else _LARGEST_SETTING):
            raise ValueError(f"its {name:.40} is too large")


def written_config(model: Any) -> str:
    return json.dumps(model.config.to_dict(), sort_keys=True)


def model_with(config: Any, tensors: dict[str, torch.Tensor]) -> Any:
    """The weights must be all of the model's, so it can take no more memory than they do."""
    with torch.device("meta"):
        outline = transformers.AutoModel.from_config(config, trust_remote_code=False)  # type: ignore[no-untyped-call]
    if _shapes(outline.state_dict()) != _shapes(tensors):
        raise ValueError("its weights do not fit its configuration")
    return type(outline).from_pretrained(None, config=config, state_dict=tensors, dtype=torch.float32)


def _shapes(tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Size]:
    return {name: tensor.shape for name, tensor in tensors.items()}
