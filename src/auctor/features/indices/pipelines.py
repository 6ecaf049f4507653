"""Finds and loads the spaCy pipelines that are installed. Nothing is downloaded."""

import hashlib
import os
import re
from functools import lru_cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

from auctor.errors import AuctorError, install_command
from auctor.features.indices.spacy_parser import SpacyParser

INSTALL_EXTRA = install_command("papers")

_SIZES = ("lg", "md", "sm", "trf")
# The languages that spaCy 3.8 publishes pipelines for, by the genre in the pipelines' names.
_PUBLISHED = {"web": "en zh", "news": "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"}
_loading = Lock()


def _installed() -> dict[str, str]:
    return {point.name: point.dist.version for point in entry_points(group="spacy_models") if point.dist}


def _is_folder(name: str | Path) -> bool:
    return os.path.isfile(os.path.expanduser(Path(name) / "config.cfg"))  # noqa: PTH111, PTH113 (these never raise)


def choose(language: str, wanted: str | Path) -> tuple[str | None, str | None]:
    """The name and version of the pipeline that the user names, or for "auto" of the language's largest if any."""
    if wanted == "auto":
        names = sorted(name for name in _installed() if name.startswith(f"{language}_core_") and find_spec("spacy"))
        best = next((name for size in _SIZES for name in names if name.endswith(f"_{size}")), None)
        return best, best and version_of(best)
    name = str(Path(wanted).expanduser().resolve() if _is_folder(wanted) else wanted)
    if not find_spec("spacy"):
        raise AuctorError(f"pipeline: {name} needs spaCy, which is not installed; add it with: {INSTALL_EXTRA}")
    if (version := version_of(name)) is None:
        remedy = how_to_add(name) if _is_published(name) else "give a package's name or a pipeline's folder"
        raise AuctorError(f"pipeline: there is no spaCy pipeline {name} here; {remedy}")
    return name, version


def version_of(name: str) -> str | None:
    """A package's version or a digest of a folder's files; None if `name` is no pipeline that can be loaded here."""
    if not find_spec("spacy"):
        return None
    if name in (installed := _installed()):
        return installed[name]
    if not _is_folder(name):
        return None
    digest = hashlib.sha256()
    for path in sorted(path for path in Path(name).rglob("*") if path.is_file() and not path.name.startswith(".")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def published(language: str) -> str | None:
    names = (f"{language}_core_{genre}_md" for genre, codes in _PUBLISHED.items() if language in codes.split())
    return next(names, None)


def _is_published(name: str) -> bool:
    return bool(re.fullmatch(rf"[a-z]{{2}}_(core|dep|ent)_(web|news|wiki)_({'|'.join(_SIZES)})", name))


def how_to_add(name: str, version: str | None = None) -> str:
    command = f"python -m spacy download {f'{name}-{version} --direct' if version else name}"
    remedy = command if _is_published(name) else "put it back as it was"
    return remedy if find_spec("spacy") else f"{INSTALL_EXTRA} && {remedy}"


def load(name: str, version: str | None) -> SpacyParser:
    with _loading:
        return _load(name, version)


@lru_cache(maxsize=2)
def _load(name: str, version: str | None) -> SpacyParser:
    try:
        import spacy

        return SpacyParser.of(spacy.load(name if name in _installed() else Path(name)))
    except Exception as fault:  # a pipeline's components may raise anything
        cause = " ".join(str(fault).split())[:200]
        raise AuctorError(f"the spaCy pipeline {name} does not load ({cause}); reinstall it or name another") from fault
