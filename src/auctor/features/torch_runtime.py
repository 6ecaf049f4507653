"""Where PyTorch runs, on how many threads and from which seed, and what to say when memory runs out."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import torch

from auctor import parallel
from auctor.errors import AuctorError

_RANDOM_STATE = threading.RLock()


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def device_of(network: torch.nn.Module) -> torch.device:
    return next(network.parameters()).device


def training_precision(device: torch.device) -> AbstractContextManager[object]:
    """bf16 on a GPU that has it. The weights stay in float32."""
    has_bf16 = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bf16)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """PyTorch has one generator for all threads, so these blocks take turns. Its state is put back afterwards."""
    with _RANDOM_STATE, torch.random.fork_rng(range(torch.cuda.device_count())):
        torch.manual_seed(seed % 2**63)
        yield


@contextmanager
def running(remedy: str) -> Iterator[None]:
    """Keep to auctor's number of threads. `remedy` says how to need less memory."""
    before = torch.get_num_threads()
    torch.set_num_threads(parallel.thread_count())
    try:
        yield
    except (MemoryError, RuntimeError) as fault:
        # The CPU's allocator raises a plain RuntimeError.
        if isinstance(fault, MemoryError | torch.OutOfMemoryError) or "DefaultCPUAllocator" in str(fault):
            raise AuctorError(f"memory ran out; {remedy}") from fault
        raise
    finally:
        torch.set_num_threads(before)
