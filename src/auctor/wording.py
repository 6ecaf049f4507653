"""Phrases that messages share."""

from collections.abc import Sequence


def first_few(names: Sequence[object], count: int = 5, separator: str = ", ") -> str:
    """Such as "a, b, c and 12 more"."""
    hidden = len(names) - count
    return separator.join(map(str, names[:count])) + f" and {hidden:,} more" * (hidden > 0)


def percent(probability: float) -> str:
    """Never rounded to certainty."""
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
