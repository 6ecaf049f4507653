"""The end of every report: what was done, to which texts, and how to do it again."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from auctor.report.blocks import Page, Table
from auctor.report.citations import with_citations
from auctor.report.phrases import listed, shortened, visible
from auctor.results.command import command_of
from auctor.results.provenance import Provenance
from auctor.wording import counted

_FINGERPRINT_DIGITS = 12


class Record(NamedTuple):
    paragraph: str
    references: list[str]
    inputs: Table
    settings: list[tuple[str, str]]
    command: str
    notes: tuple[str, ...]


def record_of(result: Any, page: Page, command: str | None) -> Record:
    provenance: Provenance = result.provenance
    cited, references = with_citations([f"The analysis was made with auctor {provenance.version}.", *page.method])
    sentences = [cited, *_preparation(result), *_inputs(provenance)]
    rows = (
        (role, str(one["name"]), f"{one['texts']:,}", str(one["sha256"])) for role, one in provenance.inputs.items()
    )
    caption = "A fingerprint covers the texts as read, so it tells whether a repeat had the same ones."
    recorded = command_of(provenance) if command is None else None
    return Record(
        " ".join(filter(None, sentences)),
        references,
        Table(caption, ("Role", "Name", "Texts", "SHA-256"), rows),
        list(_settings({**provenance.settings, "seed": provenance.seed})),
        " ".join(map(shell_quoted, recorded.words)) if recorded else command or "",
        recorded.notes if recorded else (),
    )


def shell_quoted(word: str) -> str:
    """For a POSIX shell. A word with characters that cannot be shown is spelt in bytes, as bash and zsh allow."""
    if visible(word) == word and word.isprintable():
        return shlex.quote(word)
    return (
        "$'"
        + "".join(chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\x{byte:02x}" for byte in os.fsencode(word))
        + "'"
    )


def _preparation(result: Any) -> Iterator[str]:
    if language := result.provenance.settings.get("language"):
        yield f"The texts were prepared as language “{language}”."
    parts = (result, getattr(result, "training", None), getattr(result, "basis", None))
    if changes := sum((Counter(getattr(part, "changes", {})) for part in parts), Counter[str]()):
        changed = (f"{name} ({counted(count, 'text')})" for name, count in sorted(changes.items()))
        yield f"Folded or removed beforehand: {'; '.join(changed)}."


def _inputs(provenance: Provenance) -> Iterator[str]:
    inputs = (
        f"{role} ({counted(one['texts'], 'text')}, SHA-256 {one['sha256'][:_FINGERPRINT_DIGITS]}…)"
        for role, one in provenance.inputs.items()
    )
    yield f"Inputs: {listed(inputs)}. The random seed was {provenance.seed}, and the other settings are listed below."


def _settings(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in settings.items():
        if isinstance(value, Mapping) and name != "spelling":
            yield from _settings(value, f"{prefix}{name} " * (name != "methods"))
        elif value not in (None, "", [], (), {}):
            yield prefix + name, shortened(_written(value), 300)


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{old} = {new}" for old, new in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
