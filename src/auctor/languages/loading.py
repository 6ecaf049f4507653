"""Reads language packs from folders."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from auctor.errors import AuctorError
from auctor.languages.pack import LanguagePack

_BUILT_IN = Path(__file__).parent / "packs"
_LISTS = ("function_words", "prepositions", "conjunctions", "abbreviations")
_GROUPED_LISTS = ("pronouns", "connectors")
_CODE = r"([A-Za-z]{2,3})(?:[-_][A-Za-z]{2}|-[A-Z][a-z]{3})?"


def built_in_codes() -> list[str]:
    return sorted(settings.parent.name for settings in _BUILT_IN.glob("*/pack.toml"))


def load_pack(language: str | Path) -> LanguagePack:
    """The pack for a code such as "ro" or "en-GB", or the one in a folder. A code without a pack gets an empty one."""
    if isinstance(language, str) and (code := re.fullmatch(_CODE, language)):
        return _pack_for(code[1].lower())
    if not (Path(language) / "pack.toml").is_file():
        raise AuctorError(
            f"language must be a code such as {', '.join(built_in_codes())} or de, "
            f"or a folder with a pack.toml in it, not {str(language)!r}"
        )
    return _read_folder(Path(language))


@cache
def _pack_for(code: str) -> LanguagePack:
    return _read_folder(_BUILT_IN / code) if code in built_in_codes() else LanguagePack(code)


def _read_folder(folder: Path) -> LanguagePack:
    try:
        values: dict[str, Any] = {"code": folder.resolve().name} | tomllib.loads(_read(folder / "pack.toml"))
        for path in sorted(folder.glob("*.txt")):
            if path.stem in _LISTS:
                values[path.stem] = _entries(_read(path))
            elif path.stem in _GROUPED_LISTS:
                values[path.stem] = _groups(_read(path), path.name)
        return LanguagePack.from_dict(values)
    except (OSError, ValueError) as fault:
        raise AuctorError(f"cannot read the language pack in {folder}: {fault}") from fault


def _read(path: Path) -> str:
    return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))


def _entries(text: str) -> list[str]:
    """Entries are separated by commas or line ends, and # starts a comment."""
    entries = re.split(r"[,\n]", re.sub("#.*", "", text).lower().replace("’", "'"))
    return list(dict.fromkeys(filter(None, map(str.strip, entries))))


def _groups(text: str, file_name: str) -> dict[str, list[str]]:
    ungrouped, *parts = re.split(r"(?m)^\[(\w+)\]", text)
    if _entries(ungrouped):
        raise AuctorError(f"{file_name} must start with a [heading]")
    return {heading: _entries(body) for heading, body in zip(parts[::2], parts[1::2], strict=True)}
