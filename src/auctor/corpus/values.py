"""Cells and file names to names and plain values."""

import math
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any


def plain(value: Any) -> Any:
    """The value as JSON can hold it, with None for every kind of missing value."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        if not math.isfinite(value):
            return None
        return int(value) if value == int(value) else float(value)
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values, known without importing it
        return None
    if isinstance(value, datetime | date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def name_of(value: Any) -> str | None:
    """A name in one spelling: composed accents, single spaces, 7 for 7.0. None if it is blank."""
    if type(value) is not str and (value := plain(value)) is None:
        return None
    name = str(value)
    if not name.isascii() and not (name.isprintable() and unicodedata.is_normalized("NFC", name)):
        visible = name.replace("\ufeff", "").replace("\u200b", "").encode("utf-8", "backslashreplace").decode()
        name = unicodedata.normalize("NFC", visible)
    return " ".join(name.split()) or None


def folded(value: Any) -> str:
    """A name as it is compared when letter case does not matter."""
    return (name_of(value) or "").casefold()
