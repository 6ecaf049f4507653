"""The options for reading and preparing texts, which every verb takes under the same names."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypedDict

from auctor import parallel
from auctor.corpus import Corpus, Source, read_corpus
from auctor.corpus.options import Options as SourceOptions
from auctor.corpus.partitions import Held, Partition, parquet_partitions
from auctor.corpus.reading import read_in_turn
from auctor.errors import AuctorError
from auctor.estimator import Estimator
from auctor.methods import configure, make_estimator
from auctor.text.preparation import Preparation, Preparer

_REMEMBERED_IDS = 100_000


class ReadingOptions(TypedDict, total=False):
    text_column: str | None
    author_column: str | None
    work_column: str | None
    id_column: str | None
    metadata: Source | None
    encoding: str | None


class Options(ReadingOptions, total=False):
    """See `read_corpus` and `Preparation`."""

    language: str | Path | None
    fold: bool
    strip_markup: bool
    typography: bool
    placeholders: Sequence[str]
    clean_ocr: bool
    drop_foreign: bool
    keep: str
    spelling: Mapping[str, str] | str | Path | None


@dataclass(frozen=True)
class Inputs:
    """Reads a job's corpora in one way."""

    reading: dict[str, Any]
    preparation: Preparation

    @classmethod
    def of(cls, options: Options) -> Self:
        for name in options.keys() - Options.__annotations__:
            raise AuctorError(f"there is no option {name!r}; texts take {', '.join(Options.__annotations__)}")
        rest: dict[str, Any] = dict(options)
        return cls({name: rest.pop(name, None) for name in ReadingOptions.__annotations__}, Preparation(**rest))

    def estimator(self, method: str | Estimator, choices: Mapping[str, str], seed: int, **settings: object) -> Any:
        """A new estimator. A seed, settings or text options that were given outrank its own."""
        estimator = make_estimator(method, choices)
        configure([estimator], **settings)
        estimator.seed = seed or estimator.seed
        if self.preparation != Preparation():
            estimator.preparation = self.preparation
        return estimator

    def known(self, source: Source) -> Corpus:
        return read_corpus(source, **self.reading)

    def unlabelled(self, source: Source) -> Corpus:
        """Questioned or reference texts. They need no authors, and `metadata` does not describe them."""
        return read_corpus(source, need_authors=False, **self.reading | {"metadata": None})

    def partitions(self, source: Source, *, labelled: bool = True, need_authors: bool = True) -> Iterator[Partition]:
        """Parts for `parallel.spread`. Workers read Parquet themselves; anything else is read here, in turn."""
        reading = dict(self.reading)
        metadata = reading.pop("metadata")
        metadata, options = metadata if labelled else None, SourceOptions(labelled and need_authors, **reading)
        if parallel.is_on_cluster() and metadata is None and (found := parquet_partitions(source, options)):
            return iter(found)
        return map(Held, read_in_turn(source, metadata, options, math.inf if labelled else _REMEMBERED_IDS))

    @property
    def settings(self) -> dict[str, Any]:
        """The reading options that were given, as JSON values."""
        given = {name: value for name, value in self.reading.items() if value is not None}
        return {name: str(value) if isinstance(value, str | Path) else "(a table)" for name, value in given.items()}


def preparation_settings(preparer: Preparer) -> dict[str, Any]:
    return deepcopy(preparer.settings.to_state()) | {"placeholders": list(preparer.settings.placeholders)}


def fingerprint(corpus: Corpus) -> dict[str, Any]:
    return {"name": corpus.name, "texts": len(corpus), "sha256": corpus.sha256}


def joint_fingerprint(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Of a corpus that was never in one place, from those of its partitions."""
    if len(parts) == 1:
        return dict(parts[0])
    digest = hashlib.sha256("".join(part["sha256"] for part in parts).encode()).hexdigest()
    texts = sum(part["texts"] for part in parts)
    return {"name": parts[0]["name"], "texts": texts, "sha256": digest, "partitions": len(parts)}
