"""Tells who wrote a text, says how sure it is, and shows why."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from auctor.errors import AuctorError
from auctor.version import __version__

if TYPE_CHECKING:
    from auctor.corpus import read_corpus
    from auctor.report import save_figures, write_report
    from auctor.storage import load_model
    from auctor.tasks.attribute import attribute
    from auctor.tasks.check import check
    from auctor.tasks.evaluate import evaluate
    from auctor.tasks.explore import explore
    from auctor.tasks.features import extract_features
    from auctor.tasks.link import link
    from auctor.tasks.pan import pan
    from auctor.tasks.train import train
    from auctor.tasks.verify import verify
    from auctor.tasks.watch import WatchList, load_watch_list
    from auctor.web.server import serve

__all__ = [
    "AuctorError",
    "WatchList",
    "__version__",
    "attribute",
    "check",
    "evaluate",
    "explore",
    "extract_features",
    "link",
    "load_model",
    "load_watch_list",
    "pan",
    "read_corpus",
    "save_figures",
    "serve",
    "train",
    "verify",
    "write_report",
]

# Imported on first use, so that `auctor --help` loads nothing heavy.
_HOMES = {
    "WatchList": "tasks.watch",
    "attribute": "tasks.attribute",
    "check": "tasks.check",
    "evaluate": "tasks.evaluate",
    "explore": "tasks.explore",
    "extract_features": "tasks.features",
    "link": "tasks.link",
    "load_model": "storage",
    "load_watch_list": "tasks.watch",
    "pan": "tasks.pan",
    "read_corpus": "corpus",
    "save_figures": "report",
    "serve": "web.server",
    "train": "tasks.train",
    "verify": "tasks.verify",
    "write_report": "report",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'auctor' has no attribute {name!r}")
    return getattr(import_module(f"auctor.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)


if "IPython" in sys.modules:
    import_module("auctor.report.notebook").attach()
