"""A network's weights as safetensors bytes, in an array that a model file can hold."""

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError

from auctor.algorithms.compiled import Array

Tensors = dict[str, torch.Tensor]


def copied(tensors: Tensors) -> Tensors:
    """In main memory, and sharing none of it."""
    return {name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}


def to_bytes(network: torch.nn.Module) -> Array:
    return np.frombuffer(safetensors.torch.save(copied(network.state_dict())), np.uint8)


def from_bytes(stored: Array) -> Tensors:
    try:
        tensors = safetensors.torch.load(stored.tobytes())
    except SafetensorError as fault:
        raise ValueError("its weights are malformed") from fault
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise ValueError("its weights are not finite")
    return tensors


def restore(network: torch.nn.Module, stored: Array) -> None:
    """Raises an error, which `load_model` words, unless the names and shapes are the network's own."""
    network.load_state_dict(from_bytes(stored))
    network.eval()
