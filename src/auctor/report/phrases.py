"""Numbers and names as a report writes them."""

import re
from collections.abc import Iterable

MISSING = "–"
# Controls, line and direction overrides, lone surrogates and what XML forbids.
_UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """With its number in place of each character that could rearrange or hide the text around it."""
    return _UNSEEN.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)


def shortened(text: str, most: int = 80) -> str:
    """Names often differ only at their ends, so the middle goes."""
    return text if len(text) <= most else f"{text[: most - most // 3 - 1]}…{text[-(most // 3) :]}"


def quoted(name: str) -> str:
    return f"“{shortened(name)}”"


def listed(parts: Iterable[str]) -> str:
    """Such as "a, b and c". Empty parts are left out."""
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def number(value: float | None) -> str:
    if value is None or value != value:
        return MISSING
    return (f"{value:,.0f}" if abs(value) >= 99.95 or value % 1 == 0 else f"{value:#.3g}").replace("-", "−")


def decimal(value: float | None, places: int = 3) -> str:
    return MISSING if value is None else f"{value:.{places}f}".replace("-", "−")


def signed(value: float | None) -> str:
    return MISSING if value is None else f"{value:+.2f}".replace("-", "−")


def share(value: float | None, places: int = 0) -> str:
    """Of a count, which unlike a probability can be all or nothing."""
    if value is None:
        return MISSING
    written = f"{value:.{places}%}"
    step = 10.0**-places
    if 0 < value < 1 and float(written[:-1]) in (0, 100):
        return f"<{step:g}%" if value < 0.5 else f">{100 - step:g}%"
    return written


def rounded(value: float) -> str:
    """To two significant digits."""
    return f"{float(f'{value:.2g}'):,.0f}"


def tally(total: int, parts: Iterable[tuple[int, str]]) -> str:
    """A sentence on all the questioned texts. A part is how many of them are what."""
    found = [(count, what) for count, what in parts if count]
    if len(found) == 1:
        return f"{'Both' if total == 2 else f'All {total:,}'} questioned texts are {found[0][1]}."
    counts = (f"{count:,} {'is' if count == 1 else 'are'} {what}" for count, what in found)
    return f"Of the {total:,} questioned texts, {listed(counts)}."
