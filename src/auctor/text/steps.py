"""Runs named changes over a text, skipping cheaply those that cannot apply."""

import re
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, repeat

_ORDINARY = (string.ascii_letters + string.digits + " ,.;!?()").encode()
# Greek, Cyrillic, Armenian, Hebrew and Arabic. Listing a text's letters would cost more than all the steps, so the
# first stands for them all. They are the characters whose UTF-8 begins with one of these bytes.
_ALPHABETS, _ALPHABET_BYTES = "".join(map(chr, range(0x380, 0x800))), bytes(range(0xCE, 0xE0))
_MOST_PASSES = 8

LETTER = r"[^\W\d_]"


@dataclass(frozen=True)
class Step:
    name: str
    """What the step changes, in plain words."""
    apply: Callable[[str], str]
    signs: str = ""
    """The inside of a character class, without ordinary ASCII. A text with no such character skips the step."""

    @cached_property
    def finds_sign(self) -> Callable[[str], object]:
        sign = re.compile(f"[{self.signs}]" if self.signs else "")
        return (re.compile(f"{sign.pattern}|{_ALPHABETS[0]}") if sign.search(_ALPHABETS) else sign).search


def replacing(name: str, table: Mapping[str, str]) -> Step:
    """A step that replaces each key of `table`, in order."""
    return Step(name, partial(_replace_each, table), re.escape("".join(key[0] for key in table)))


def _replace_each(table: Mapping[str, str], text: str) -> str:
    for old, new in table.items():
        text = text.replace(old, new)
    return text


def _unusual_characters(text: str) -> str:
    unusual = text.encode("utf-8", "surrogatepass").translate(None, _ORDINARY)
    if len(rest := unusual.translate(None, _ALPHABET_BYTES)) < len(unusual):
        return _ALPHABETS[0] + "".join(set(rest.decode("utf-8", "ignore")))
    return "".join(set(unusual.decode("utf-8", "surrogatepass")))


def run_steps(steps: Sequence[Step], text: str) -> tuple[str, set[str]]:
    """The text once no step changes it any more (one may uncover work for another), and the steps that did."""
    applied, unusual, last = set(), _unusual_characters(text), steps[-1] if steps else None
    for step in chain.from_iterable(repeat(steps, _MOST_PASSES)):
        if step.finds_sign(unusual) and (changed := step.apply(text)) != text:
            applied.add(step.name)
            text, unusual, last = changed, _unusual_characters(changed), step
        elif step is last:
            break
    return text, applied
