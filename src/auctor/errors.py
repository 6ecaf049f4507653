"""Faults that the user can put right."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from numbers import Integral, Real


class AuctorError(ValueError):
    """Bad input or settings. The message is one line that names the cause and, where there is one, the remedy."""


def install_command(extra: str) -> str:
    """Auctor is not on PyPI, where another environment's pip would look for it by name."""
    return f'in the clone of auctor, pip install ".[{extra}]"'


@contextmanager
def _needing(purpose: str, source: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as fault:
        raise AuctorError(f"{purpose} needs {fault.name}, {source}") from fault


def needing_extra(extra: str, purpose: str) -> AbstractContextManager[None]:
    """Put the imports of an install extra in this block."""
    return _needing(purpose, f"from the {extra} extra: {install_command(extra)}")


def needing_gensim(purpose: str) -> AbstractContextManager[None]:
    return _needing(purpose, "which pip alone cannot build: in the clone of auctor, python scripts/install_gensim.py")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise AuctorError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def require_number(name: str, value: object, low: float, high: float) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise AuctorError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")


def require_whole(name: str, value: object, low: int, high: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < low or (high is not None and int(value) > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise AuctorError(f"{name} must be a whole number, {allowed}, not {value!r}")
