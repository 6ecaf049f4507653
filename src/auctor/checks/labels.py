"""Reads authors' labels as names, and finds those that may be one name spelt two ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

_SHORTEST_MISSPELT_PART, _SHORTEST_MISSPELT_NAME = 5, 9
_MOST_PARTS, _LONGEST_LABEL = 6, 100


def name_parts(label: str) -> list[str]:
    """The words of "Cankar, Ivan", "ivan_cankar" or "IvanCankar1876", without numbers."""
    label = label[:_LONGEST_LABEL]
    spaced = "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {label}", label, strict=False))
    kept = "".join(letter if unicodedata.category(letter)[0] in "LM" or letter in "'’" else " " for letter in spaced)
    return kept.replace("’", "'").split()[:_MOST_PARTS]


def _bare(part: str) -> str:
    return re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFKD", part.casefold()))


def _forms(parts: list[str]) -> Iterator[str]:
    """Labels that share one of these differ in letter case, accents, punctuation, order, or by one inner letter."""
    yield "".join(parts)
    yield "".join(sorted(parts))
    if sum(map(len, parts)) >= _SHORTEST_MISSPELT_NAME:
        for place, part in enumerate(parts):
            # A name's first and last letters tell people apart: Ivan and Ivana, Lovec and Hovec.
            for gap in range(1, len(part) - 1) if len(part) >= _SHORTEST_MISSPELT_PART else ():
                yield "".join(sorted([*parts[:place], part[:gap] + part[gap + 1 :], *parts[place + 1 :]]))


def _short_forms(parts: list[str]) -> Iterator[tuple[str, ...]]:
    """One part alone, and with the initials of the others."""
    for place, part in enumerate(parts):
        if len(part) > 2:
            yield (part,)
            yield tuple(sorted([part, *(other[:1] for other in parts[:place] + parts[place + 1 :])]))


def spelt_two_ways(labels: Iterable[str]) -> list[tuple[str, ...]]:
    """Groups of labels that look like one name. Labels with different numbers are different people."""
    alike: dict[object, set[str]] = defaultdict(set)
    longer: dict[object, set[str]] = defaultdict(set)
    whole = {}
    for label in set(labels):
        parts, numbers = [_bare(part) for part in name_parts(label)], tuple(re.findall(r"\d+", label))
        if not parts or len(numbers) > 2:  # an identifier, not a name
            alike[label.casefold()].add(label)
            continue
        whole[label] = (numbers, tuple(sorted(parts)))
        for form in _forms(parts):
            alike[numbers, form].add(label)
        for short in _short_forms(parts):
            if short != whole[label][1]:
                longer[numbers, short].add(label)
    # "Brontë" beside both "Anne Brontë" and "Emily Brontë" may well be a third.
    shortened = [{label, *longer[key]} for label, key in whole.items() if len(longer[key]) == 1]
    return sorted({tuple(sorted(group)) for group in (*alike.values(), *shortened) if len(group) > 1})
