"""Finds a pretrained encoder by its folder, or by its name on the Hugging Face Hub."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers
from huggingface_hub.errors import HFValidationError

from auctor import progress
from auctor.errors import AuctorError
from auctor.features.encoders.building import building, plain_config
from auctor.features.encoders.encoder import LESS_MEMORY, Encoder
from auctor.features.torch_runtime import best_device, running

_SETTINGS = ("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
# The second kind is read by PyTorch's weights-only loader, which builds tensors and runs nothing.
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")


def fetch_encoder(name: str | os.PathLike[str], window: int) -> Encoder:
    """`window` shrinks to what the model can take."""
    progress.report("Fetching the encoder")
    folder = Path(name).expanduser()
    if not folder.is_dir():
        with building():
            folder = _downloaded(os.fspath(name))
    if not _is_whole(folder):
        raise AuctorError(f"encoder {name}: it needs config.json, weights and a tokenizer, as save_pretrained writes")
    try:
        with building(), running(LESS_MEMORY):
            return _read(folder, window)
    except AuctorError:
        raise
    except Exception as fault:  # each architecture and tokenizer fails in its own way
        cause = (str(fault).strip().splitlines() or [type(fault).__name__])[0][:160].rstrip(".")
        raise AuctorError(f"encoder {name}: cannot be used ({cause}); choose a model such as BERT") from fault


def _is_whole(folder: Path) -> bool:
    return all(any(any(folder.glob(name)) for name in names) for names in (_SETTINGS[:1], _VOCABULARIES, _WEIGHTS))


def _downloaded(name: str) -> Path:
    """The network is used only for what is not in the Hub's cache yet."""
    try:
        with suppress(OSError):
            folder = Path(huggingface_hub.hf_hub_download(name, "config.json", local_files_only=True)).parent
            if _is_whole(folder):
                return folder
        for patterns in ([*_SETTINGS, *_VOCABULARIES], *_WEIGHTS):
            folder = Path(huggingface_hub.snapshot_download(name, allow_patterns=patterns, max_workers=1))
            if _is_whole(folder):
                break
        return folder
    except HFValidationError as fault:
        raise AuctorError(f"encoder {name}: there is no such folder, and it is not a model's name") from fault
    except Exception as fault:  # the client lets its HTTP library's errors through
        raise AuctorError(
            f"encoder {name}: it is no folder and cannot be fetched from the Hugging Face Hub; check the name and "
            "the connection, or give --encoder another name or the folder of a copy"
        ) from fault


def _read(folder: Path, window: int) -> Encoder:
    plain_config(transformers.PreTrainedConfig.get_config_dict(folder)[0])  # refuses other kinds in our words
    safely: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
    config = plain_config(transformers.AutoConfig.from_pretrained(folder, **safely).to_dict())
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    model, loading = transformers.AutoModel.from_pretrained(
        folder, config=config, dtype=torch.float32, weights_only=True, output_loading_info=True, **safely
    )
    if missing := sorted(name for name in loading["missing_keys"] if "pooler" not in name):
        raise ValueError(f"it has no weights for {missing[0]}")
    # RoBERTa and its relatives keep two positions for themselves.
    window = min(window, tokenizer.model_max_length, getattr(config, "max_position_embeddings", window + 2) - 2)
    encoder = Encoder(model.to(best_device()), tokenizer.backend_tokenizer, window)
    encoder.checked_width()
    return encoder
