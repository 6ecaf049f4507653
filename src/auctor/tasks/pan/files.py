"""What the PAN layouts share: reading their files, and the outcome of answering them."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from auctor.corpus import limits
from auctor.corpus.decoding import decode, open_text, read_lines
from auctor.corpus.faults import FormatError, blaming


@dataclass
class Outcome:
    layout: str
    problems: int
    answers: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    figures: dict[str, float | None] = field(default_factory=dict)
    problem_figures: dict[str, float | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    inputs: dict[str, dict[str, Any]] = field(default_factory=dict)

    def record_input(self, role: str, folder: Path, texts: Iterable[str]) -> None:
        digests = [hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest() for text in texts]
        sha256 = hashlib.sha256(b"".join(digests)).hexdigest()
        self.inputs[role] = {"name": str(folder), "texts": len(digests), "sha256": sha256}


def read_text(path: Path, encoding: str | None = None) -> str:
    with blaming(str(path)):
        limits.check_size(size := path.stat().st_size, limits.FILE_BYTES)
        return decode(path.read_bytes(), encoding) if size else ""


@contextmanager
def expecting(path: Path, shape: str) -> Iterator[None]:
    """Inside the block, a value of the wrong form is a fault of the file."""
    with blaming(str(path)):
        try:
            yield
        except (KeyError, TypeError, IndexError, AttributeError, json.JSONDecodeError) as fault:
            raise FormatError(f"expected {shape} ({type(fault).__name__}: {fault})") from fault


def json_lines(path: Path) -> Iterator[Any]:
    with path.open("rb") as stream:
        for number, line in enumerate(read_lines(open_text(stream, None)), 1):
            if line.strip():
                try:
                    yield json.loads(line)
                except json.JSONDecodeError as fault:
                    raise FormatError(f"line {number} is not JSON ({fault.msg})") from fault


def text_files(folder: Path) -> list[Path]:
    with blaming(str(folder)):
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".txt" and path.name[0] != ".")
