"""Turns a call of a verb's function into the command line that does the same."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from numbers import Real
from typing import Any

from auctor.estimator import Estimator
from auctor.methods import ATTRIBUTORS, VERIFIERS, make_estimator, method_name
from auctor.results.command import Command
from auctor.text.preparation import Preparation

# The answers do not depend on the first four, and a repeat should not overwrite what was exported.
LEFT_OUT = ("threads", "scheduler", "workers", "outlet", "export")
_CORPORA = ("known", "questioned", "corpus", "posts", "reference", "test", "against")
_JOINED = ("authors", "placeholders")
_PAIRED = ("zeta",)
_TEXT_DEFAULTS = vars(Preparation())


class _UnrepeatableError(Exception):
    pass


def recorded[**Arguments, Result](task: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The task's parameters must have the names of its verb's options. Its result then knows its `Command`."""
    signature, verb = inspect.signature(task), task.__module__.rpartition(".")[2]

    @wraps(task)
    def run(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        result: Any = task(*arguments, **options)
        given = dict(zip(signature.parameters, arguments, strict=False)) | options
        _command(verb, signature.parameters, given).keep_with(result.provenance)
        return result

    return run


def _command(verb: str, parameters: Mapping[str, inspect.Parameter], given: dict[str, Any]) -> Command:
    defaults = _TEXT_DEFAULTS | {name: parameter.default for name, parameter in parameters.items()}
    if "out" in parameters and given.get("out") is None:
        given["out"] = "model.auctor"
    # An estimator's own text options count unless others were given.
    own = getattr(given.get("method"), "preparation", None)
    if own and all(_is_default(given.get(name, value), value) for name, value in _TEXT_DEFAULTS.items()):
        given |= vars(own)
    words, notes = ["auctor", verb], list[str]()
    try:
        for name in dict.fromkeys([*parameters, *given]):
            if name in given and name not in LEFT_OUT and not _is_default(given[name], defaults.get(name)):
                value = _on_disk(name, given[name], notes)
                if (
                    name != "out"
                    and getattr(parameters.get(name), "kind", None) == inspect.Parameter.POSITIONAL_OR_KEYWORD
                ):
                    words.append(f"./{value}" if value.startswith("-") else value)
                else:
                    words += option_words(name, value)
    except _UnrepeatableError as cause:
        return Command((), (f"No command repeats this run, because {cause}.",))
    return Command(tuple(words), tuple(notes))


def _is_default(value: object, default: object) -> bool:
    if isinstance(value, str | tuple | list) and not value:
        return not default
    return value is None or (isinstance(value, str | Real) and value == default)


def _on_disk(name: str, value: Any, notes: list[str]) -> Any:
    """What was given in memory gets a file name, and a note on how to make that file."""
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if name in _CORPORA and hasattr(value, "save"):
        file, how = f"{name}.auctor", "with its `save` method"
    elif name in _CORPORA:
        file, how = f"{name}.parquet", "a table of its texts (for a `Corpus`, use `to_frame().to_parquet`)"
    elif name == "metadata":
        file, how = "metadata.csv", "with the same columns"
    elif name == "spelling":
        file, how = "spelling.txt", "with a line `old = new` for each replacement"
    else:
        return value
    notes.append(f"`{name}` was given in memory: first save it as {file}, {how}.")
    return file


def option_words(name: str, value: Any) -> Iterator[str]:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        yield f"--{'no-' * (not value)}{flag}"
    elif isinstance(value, str | Real | Estimator):
        written = _method(value) if isinstance(value, Estimator) else str(value)
        yield from (f"--{flag}", written)
    elif isinstance(value, Iterator) or not hasattr(value, "__iter__"):
        raise _UnrepeatableError(f"`{name}` was a Python object that has no written form")
    elif name in _JOINED:
        yield from (f"--{flag}", ",".join(map(str, value)))
    elif name in _PAIRED:
        yield from (f"--{flag}", *map(str, value))
    else:
        yield from (word for item in value for word in option_words(name, item))


def _method(estimator: Estimator) -> str:
    name, settings, methods = method_name(estimator), estimator.parameters(), ATTRIBUTORS | VERIFIERS
    if name not in methods:
        raise _UnrepeatableError(f"{type(estimator).__name__} is not one of auctor's own methods")
    defaults = type(estimator)().parameters()
    changed = ",".join(f"{key}={value}" for key, value in settings.items() if value != defaults[key])
    written = name + f":{changed}" * bool(changed)
    if any("," in str(settings[key]) for key in settings if settings[key] != defaults[key]) or (
        make_estimator(written, methods).parameters() != settings
    ):
        raise _UnrepeatableError(f"the settings of {name} cannot be written on a command line")
    return written
