"""The one training loop."""

import hashlib
import math
import time
from contextlib import AbstractContextManager
from dataclasses import astuple, dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.attribution.neural.checkpoints import Checkpoint
from auctor.attribution.neural.examples import Examples
from auctor.attribution.neural.schedule import Epoch, History, Schedule
from auctor.attribution.neural.weights import Tensors, copied
from auctor.errors import AuctorError
from auctor.features.torch_runtime import best_device, device_of, running, seeded, training_precision
from auctor.stats.metrics import figures

_LESS_MEMORY = "choose a smaller network or batch_size"
_WEIGHTS_WORTH_THREADS = 2_000_000


def train(
    network: torch.nn.Module,
    examples: Examples,
    learnt: Array,
    held_out: Array,
    schedule: Schedule,
    *,
    stage: str = "Training",
    less_memory: str = _LESS_MEMORY,
) -> History:
    """Teach a network that returns logits the rows `learnt`. It is left as it was after its best epoch.

    The best has the highest macro-F1 on the rows `held_out`; without any, it is the last.
    """
    with seeded(schedule.seed), _threads_for(network), running(less_memory):
        run = _Run(network.to(best_device()), examples, learnt, held_out, schedule)
        checkpoint = Checkpoint(run.fingerprint())
        if saved := checkpoint.load():
            run.resume(saved[0], [Epoch(*epoch) for epoch in saved[1]["epochs"]])
        resumed_after, started = len(run.epochs), time.monotonic()
        steps = schedule.steps_per_epoch(len(learnt))
        while not schedule.is_finished(run.epochs):
            before, total = len(run.epochs) * steps, schedule.epochs * steps
            status = f"{stage}: epoch {len(run.epochs) + 1} of {schedule.epochs}"
            if run.epochs and len(held_out):
                status += f", held-out F1 {run.epochs[-1].f1:.2f}"
            for step, rows in enumerate(run.begin_epoch(), before):
                done = step - resumed_after * steps
                left = _time_left((time.monotonic() - started) / done * (total - step)) if done else ""
                progress.report(status + left, step, total)
                run.step(rows, schedule.rate_factor(run.epochs, step / total))
            run.end_epoch(less_memory)
            if checkpoint.is_due():
                checkpoint.save(run.tensors(), {"epochs": [astuple(epoch) for epoch in run.epochs]})
        network.load_state_dict(run.best, strict=False)
        network.zero_grad()
        checkpoint.finish()
    return History(tuple(run.epochs), resumed_after, checkpoint.warnings)


def logits_of(network: torch.nn.Module, examples: Examples, rows: Array, *, less_memory: str = _LESS_MEMORY) -> Array:
    """Without dropout, in full precision. `rows` must not be empty."""
    device = device_of(network.eval())
    pieces = examples.pieces(rows)
    with _threads_for(network), running(less_memory), torch.no_grad():
        found = torch.cat([network(**examples.on(device, rows[piece])) for piece in pieces])
    return found.cpu().numpy()[np.argsort(np.concatenate(pieces))]


def _threads_for(network: torch.nn.Module) -> AbstractContextManager[None]:
    """In a small network, threads spend longer waiting for each other than working."""
    is_small = sum(weight.numel() for weight in network.parameters()) < _WEIGHTS_WORTH_THREADS
    return parallel.threads(1 if is_small else None)


def _time_left(seconds: float) -> str:
    return f", about {math.ceil(seconds)} s left" if seconds < 90 else f", about {round(seconds / 60):,} min left"


@dataclass
class _Run:
    network: torch.nn.Module
    examples: Examples
    learnt: Array
    held_out: Array
    schedule: Schedule

    def __post_init__(self) -> None:
        self.device, self.optimiser = device_of(self.network), self.schedule.optimiser(self.network)
        self.first_rates = [group["lr"] for group in self.optimiser.param_groups]
        self.trained = [weight for group in self.optimiser.param_groups for weight in group["params"]]
        self.epochs: list[Epoch] = []
        self.best: Tensors = {}
        labels = self.examples.labels
        counts = np.maximum(np.bincount(labels[self.learnt], minlength=labels.max() + 1), 1)
        self.class_weights = 1 / counts if self.schedule.class_weighted else np.ones(len(counts))

    def fingerprint(self) -> str:
        """Changes with anything that training depends on."""
        rows = np.concatenate((self.learnt, self.held_out))
        digest = hashlib.sha256(f"{self.schedule} {self.network} {len(self.learnt)} {self.first_rates}".encode())
        digest.update(self.examples.labels[rows].tobytes())
        for tensor in self.network.state_dict().values():
            digest.update(tensor.cpu().contiguous().numpy().data)
        for piece in self.examples.pieces(rows):
            for tensor in self.examples.inputs(rows[piece]).values():
                digest.update(tensor.contiguous().numpy().data)
        return digest.hexdigest()

    def begin_epoch(self) -> list[Array]:
        """Each epoch has its own seed, so a resumed run ends as an unbroken one does."""
        random = np.random.default_rng([self.schedule.seed, len(self.epochs)])
        torch.manual_seed(int(random.integers(2**63)))
        self.network.train()
        return np.array_split(random.permutation(self.learnt), self.schedule.steps_per_epoch(len(self.learnt)))

    def step(self, rows: Array, rate_factor: float) -> None:
        """The pieces' gradients add up to that of the whole batch."""
        labels = self.examples.labels[rows]
        shares = self.class_weights[labels] / self.class_weights[labels].sum()
        for piece in self.examples.pieces(rows):
            with training_precision(self.device):
                logits = self.network(**self.examples.on(self.device, rows[piece]))
            wanted = torch.as_tensor(labels[piece], dtype=torch.long).to(self.device, non_blocking=True)
            share = torch.as_tensor(shares[piece], dtype=torch.float32).to(self.device, non_blocking=True)
            torch.autograd.backward(cross_entropy(logits.float(), wanted, reduction="none") @ share)
        if self.schedule.largest_gradient:
            torch.nn.utils.clip_grad_norm_(self.trained, self.schedule.largest_gradient)
        for group, rate in zip(self.optimiser.param_groups, self.first_rates, strict=True):
            group["lr"] = rate * rate_factor
        self.optimiser.step()
        self.optimiser.zero_grad()

    def end_epoch(self, less_memory: str) -> None:
        self.network.eval()
        if not all(weight.isfinite().all() for weight in self.trained):
            raise AuctorError("training diverged; choose a lower learning_rate")
        if not len(self.held_out):
            self.epochs.append(Epoch(None, None))
            return
        logits = logits_of(self.network, self.examples, self.held_out, less_memory=less_memory)
        labels = self.examples.labels[self.held_out]
        losses = cross_entropy(torch.as_tensor(logits), torch.as_tensor(labels, dtype=torch.long), reduction="none")
        f1 = figures(labels, logits.argmax(axis=1))["macro_f1"]
        self.epochs.append(Epoch(f1, float(np.average(losses.numpy(), weights=self.class_weights[labels]))))
        if Epoch.best_of(self.epochs) == len(self.epochs):
            self.best = copied(self.network.state_dict())

    def tensors(self) -> Tensors:
        parts = {"now": self.network.state_dict(), "best": self.best, **self.optimiser.state_dict()["state"]}
        return copied({f"{part}/{name}": tensor for part, found in parts.items() for name, tensor in found.items()})

    def resume(self, tensors: Tensors, epochs: list[Epoch]) -> None:
        parts: dict[str, Tensors] = {}
        for key, tensor in copied(tensors).items():
            part, name = key.split("/", 1)
            parts.setdefault(part, {})[name] = tensor
        self.network.load_state_dict(parts.pop("now"))
        self.epochs, self.best = epochs, parts.pop("best", {})
        moments = {int(number): found for number, found in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
