"""Asks a verb about the texts of a collection, and keeps what the user may then download."""

import io
import json
import shlex
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import auctor
from auctor import progress
from auctor.corpus import Corpus
from auctor.errors import AuctorError
from auctor.results.spreadsheet import write_csv
from auctor.tasks.recording import option_words
from auctor.web import options
from auctor.web.collection import Collection

QUESTIONS: Mapping[str, tuple[type[options.TextOptions], str]] = {
    "check": (options.TextOptions, "Is my corpus fit for this?"),
    "attribute": (options.AttributeOptions, "Which of these wrote it, if any?"),
    "verify": (options.VerifyOptions, "Did this one write it?"),
    "link": (options.LinkOptions, "Which accounts share a writer?"),
    "explore": (options.ExploreOptions, "How do these texts group?"),
    "evaluate": (options.EvaluateOptions, "How far can I trust a method here?"),
    "train": (options.TrainOptions, "Learn the known authors once"),
}

_MODEL_FILE = "model.auctor"


@dataclass(frozen=True)
class Question:
    verb: str
    corpora: tuple[Corpus, ...]
    options: dict[str, Any]
    """Those that differ from their defaults, and the corpora that are options."""

    def ask(self, threads: int | None) -> Outcome:
        outcome = Outcome(self, getattr(auctor, self.verb)(*self.corpora, threads=threads, **self.options))
        if self.verb != "check":  # the page shows a check itself
            progress.report("Writing the report")
            outcome.report  # noqa: B018
        return outcome

    @property
    def inputs(self) -> dict[str, Corpus]:
        return {one.name: one for one in (*self.corpora, *self.options.values()) if isinstance(one, Corpus)}

    @property
    def command(self) -> str:
        """Repeats the run on the texts as they can be downloaded, corrections and all."""
        words = ["auctor", self.verb, *(corpus.name for corpus in self.corpora)]
        words += ["--out", _MODEL_FILE] * (self.verb == "train")
        for name, value in self.options.items():
            words += option_words(name, value.name if isinstance(value, Corpus) else value)
        return shlex.join(words)


def pose(verb: str, chosen: options.TextOptions, collection: Collection) -> Question:
    """The verbs get texts that are read already, and so never a string that they could take for a path."""
    settings = chosen.model_dump(exclude_defaults=True)
    known = collection.corpus("known", need_authors=True)
    questioned, reference = collection.corpus("questioned"), collection.corpus("reference")
    if verb == "verify" and not known:  # texts that name no author are taken as one writer's
        known = collection.corpus("known")
    if verb == "explore":
        known = collection.corpus("known", "questioned") if questioned else collection.corpus("known")
    if not known:
        raise AuctorError("there are no known texts with an author yet; add some, or give them authors")
    corpora: tuple[Corpus, ...] = (known,)
    if verb in ("attribute", "verify") or settings.get("against"):
        if not questioned:
            raise AuctorError("there are no questioned texts yet; add or paste one")
        corpora = (known, questioned)
    if verb == "check" and questioned:
        corpora = (known, questioned)
    if settings.get("against"):
        accounts = tuple(replace(one, author=one.author or one.id) for one in questioned)
        corpora, settings["against"] = (replace(questioned, documents=accounts),), known
    if reference and verb in ("attribute", "verify", "evaluate", "train"):
        settings["reference"] = reference
    return Question(verb, corpora, settings)


@dataclass(frozen=True)
class Outcome:
    question: Question
    result: Any

    @cached_property
    def report(self) -> str:
        from auctor.report import render_report

        return render_report(self.result, self.question.command)

    @property
    def file_names(self) -> list[str]:
        """All are the app's own, so no name from a user reaches a header."""
        model = [_MODEL_FILE] * (self.question.verb == "train")
        return [*model, "report.html", "results.csv", "results.json", *self.question.inputs]

    def file(self, name: str, scratch: Path) -> bytes:
        if name == "report.html":
            return self.report.encode(errors="replace")
        if name == "results.json":
            return _json_line(self.result.to_dict())
        if name == "results.csv":
            write_csv(self.result.to_rows(), stream := io.StringIO())
            return stream.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles accents
        if name == _MODEL_FILE:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                self.result.save(path := Path(folder, name))
                return path.read_bytes()
        return b"".join(
            _json_line({"id": one.id, "author": one.author, "work": one.work, "text": one.text} | _others(one.metadata))
            for one in self.question.inputs[name]
        )


def _others(metadata: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in metadata.items() if name not in ("id", "author", "work", "text")}


def _json_line(value: object) -> bytes:
    return (json.dumps(value, ensure_ascii=False, allow_nan=False) + "\n").encode(errors="backslashreplace")
