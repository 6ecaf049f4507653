"""The descriptions of the methods, and the works behind them."""

import re
import tomllib
from collections.abc import Iterable
from importlib import resources

_CATALOGUE = tomllib.loads((resources.files(__package__) / "methods.toml").read_text("utf-8"))
_CITATION = re.compile(r"\[([a-z]+\d{4}[a-z]?(?:; [a-z]+\d{4}[a-z]?)*)\]")


def method_described(name: str) -> str:
    """`name` may have settings after it."""
    described = _CATALOGUE["methods"].get(name := name.partition(":")[0].rstrip("'"))
    return f"The method “{name}” {described}." if described else "The method was not one of auctor's own."


def with_citations(sentences: Iterable[str]) -> tuple[str, list[str]]:
    """The paragraph with authors and years in place of its keys, and the works in full."""
    works, cited = _CATALOGUE["works"], set[str]()

    def cite(found: re.Match[str]) -> str:
        cited.update(keys := found[1].split("; "))
        return f"({'; '.join(works[key][0] for key in keys)})"

    return _CITATION.sub(cite, " ".join(filter(None, sentences))), sorted(works[key][1] for key in cited)
