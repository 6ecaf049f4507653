"""The user's own spelling map, such as î to â."""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from auctor.errors import AuctorError
from auctor.text.steps import Step

_EDGE = "|"


def read_spelling(path: Path) -> dict[str, str]:
    """A UTF-8 file with one `old = new` a line. A line that starts with # is a comment."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as fault:
        raise AuctorError(f"spelling must be a mapping or a UTF-8 file, but {path} cannot be read: {fault}") from fault
    table = {}
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            old, equals, new = line.partition("=")
            if not equals:
                raise AuctorError(f"spelling: line {number} of {path} must read 'old = new', not {line!r:.60}")
            table[old.strip()] = new.strip()
    return table


def checked_spelling(table: Mapping[str, str]) -> dict[str, str]:
    for old, new in table.items():
        if not (isinstance(old, str) and isinstance(new, str) and old.strip(_EDGE)):
            raise AuctorError(f"spelling must map a non-empty string to a string, not {old!r} to {new!r}")
    return {unicodedata.normalize("NFC", old): unicodedata.normalize("NFC", new) for old, new in table.items()}


def spelling_step(table: Mapping[str, str]) -> Step:
    """Replace the longest key at each place. | at either end of a key stands for the edge of a word.

    A key in lower case also covers its capitalised and upper-case forms.
    """
    forms: dict[str, str] = {}
    for old, new in table.items():
        if old.islower():
            bare = old.strip(_EDGE)
            forms[old.upper()] = new.upper()
            forms[old.replace(bare, bare.capitalize())] = new.capitalize()
    forms |= table
    keys = sorted(forms, key=lambda key: (-len(key.strip(_EDGE)), -len(key)))

    def respell(found: re.Match[str]) -> str:
        return forms[keys[(found.lastindex or 1) - 1]]

    return Step("spelling map", partial(re.compile("|".join(map(_pattern, keys))).sub, respell))


def _pattern(key: str) -> str:
    """Ends in an empty group, whose number tells which key matched."""
    bare = re.escape(key.strip(_EDGE))
    start = rf"(?<!\w{bare})" if key.startswith(_EDGE) else ""
    end = r"(?!\w)" if key.endswith(_EDGE) else ""
    return f"{bare}{start}{end}()"
