"""What every result records about its run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Provenance:
    """What it takes to repeat a run."""

    version: str
    seed: int
    settings: Mapping[str, Any]
    inputs: Mapping[str, Mapping[str, Any]]
    """For each corpus, by its role: its name, number of texts and SHA-256."""

    def to_state(self) -> dict[str, Any]:
        return {"version": self.version, "seed": self.seed, "settings": self.settings, "inputs": self.inputs}

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        return cls(version=state["version"], seed=state["seed"], settings=state["settings"], inputs=state["inputs"])
