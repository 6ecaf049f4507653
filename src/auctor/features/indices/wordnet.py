"""What WordNet knows of each content word, from a lexicon that the `wn` package has been given."""

import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from threading import RLock
from typing import Any

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.errors import AuctorError
from auctor.features.indices.parse import Strings
from auctor.features.indices.pipelines import INSTALL_EXTRA

_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "as", "adv": "r"}
_NO_SENSES = (0.0, 0.0, 0.0, 0.0)
_using = RLock()


@contextmanager
def _database() -> Iterator[Any]:
    """The `wn` module. All threads share its one connection, so they take turns."""
    import wn

    with _using:
        wn.config.allow_multithreading = True  # type: ignore[attr-defined]
        try:
            yield wn
        except (wn.Error, sqlite3.Error) as fault:
            cause = " ".join(str(fault).split())[:200]
            raise AuctorError(f"WordNet cannot be read ({cause}); set wordnet=none to go without it") from fault


def installed(language: str | None = None) -> dict[str, list[str]]:
    """Each lexicon as id:version, with the missing lexicons that it takes its hypernyms from."""
    if not find_spec("wn"):
        return {}
    with _database() as wn, warnings.catch_warnings(action="ignore", category=wn.WnWarning):
        found = wn.lexicons() if wn.config.database_path.is_file() else []
        return {
            lexicon.specifier(): _lacking(lexicon)
            for lexicon in found
            if language in (None, lexicon.language.partition("-")[0]) and not lexicon.extends()
        }


def _lacking(lexicon: Any) -> list[str]:
    try:
        return [name for name, required in lexicon.requires().items() if required is None]
    except LookupError as missing:  # wn 1.1 raises this where it should give None
        return [str(missing)]


def choose(language: str, wanted: str) -> str | None:
    """The lexicon that the user names, or for "auto" a complete one for the language if there is any."""
    if wanted == "auto":
        return max((name for name, lacking in installed(language).items() if not lacking), default=None)
    found = installed()
    name = max((name for name in found if wanted in (name, name.partition(":")[0])), default=wanted)
    if lacking := found.get(name, [name]):
        raise AuctorError(f"wordnet: {lacking[0]} is not installed; add it with: {how_to_add(lacking)}")
    return name


def published(language: str) -> list[str]:
    """The Open Multilingual Wordnet's lexicon for the language, and the English one that holds its hypernyms."""
    codes = "bg ca da el en es eu fi fr gl he hr id is it ja lt nb nl nn pl pt ro sk sl sq sv th"
    return list(dict.fromkeys([f"omw-{language}:1.4", "omw-en:1.4"])) if language in codes.split() else []


def how_to_add(lexicons: list[str]) -> str:
    command = f"python -m wn download {' '.join(lexicons)}"
    return command if find_spec("wn") else f"{INSTALL_EXTRA} && {command}"


class Lexicon:
    """Remembers what it has looked up: a query costs more than tagging the word does."""

    def __init__(self, specifier: str) -> None:
        with _database() as wn:
            self._wordnet = wn.Wordnet(specifier)
        self._ancestries: dict[Any, tuple[int, int] | None] = {}
        self._facts = lru_cache(200_000)(self._look_up)

    def senses(self, lemmas: Strings, tags: Strings) -> Array:
        """For each token: senses, hypernym paths, and the mean and greatest depth of its senses. 0 if it has none."""
        pairs, ids = np.unique(lemmas.ids * len(tags.distinct) + tags.ids, return_inverse=True)
        parts = [_PARTS_OF_SPEECH.get(tag.lower(), "") for tag in tags.distinct]
        words = [(lemmas.distinct[pair // len(parts)], parts[pair % len(parts)]) for pair in pairs.tolist()]
        with _database():
            return np.array([self._facts(*word) for word in words])[ids]

    def _look_up(self, lemma: str, parts: str) -> tuple[float, ...]:
        synsets = [synset for part in parts for synset in self._wordnet.synsets(lemma, part)]
        if not synsets:
            return _NO_SENSES
        paths, depths = zip(*(self._ancestry(synset) or (1, 0) for synset in synsets), strict=True)
        return len(synsets), sum(paths), sum(depths) / len(depths), max(depths)

    def _ancestry(self, synset: Any, below: frozenset[Any] = frozenset()) -> tuple[int, int] | None:
        """How many chains of hypernyms lead up to a root, and the steps in the shortest. None if one runs in a loop."""
        if synset not in self._ancestries and synset not in below:
            found = [self._ancestry(above, below | {synset}) for above in synset.hypernyms()]
            paths, depths = zip(*[one for one in found if one] or [(1, -1)], strict=True)
            self._ancestries[synset] = None if None in found else (sum(paths), min(depths) + 1)
        return self._ancestries.get(synset)


@lru_cache(maxsize=2)
def load(specifier: str) -> Lexicon:
    return Lexicon(specifier)
