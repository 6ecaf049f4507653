"""Where reports and figures may go."""

import os
from collections.abc import Callable
from pathlib import Path

from auctor.errors import AuctorError, require_choice
from auctor.paths import exists, writing_to
from auctor.results.marks import is_figure, is_report

FIGURE_FORMATS = ("svg", "png", "pdf")
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_LARGEST_FIGURE = 100_000_000


def report_path(path: str | os.PathLike[str]) -> Path:
    """Refuse a place where a report cannot go, or where it would destroy something other than a report."""
    target = _replaceable(Path(path).expanduser(), "a report", is_report)
    if not target.parent.is_dir():
        raise AuctorError(f"{target}: cannot be written: there is no folder {target.parent}")
    _require_writable(target.parent, target)
    return target


def figure_path(path: Path) -> Path:
    return _replaceable(path, "one of auctor's figures", is_figure)


def figure_folder(folder: str | os.PathLike[str], format: str) -> Path:
    require_choice("format", format, FIGURE_FORMATS)
    target = Path(folder).expanduser()
    with writing_to(target):
        nearest = next(place for place in (target, *target.absolute().parents) if exists(place) or place.is_symlink())
    if not nearest.is_dir():
        raise AuctorError(f"{target}: figures need a folder, but {nearest} is a file; choose another name")
    _require_writable(nearest, target)
    return target


def _replaceable(path: Path, kind: str, is_ours: Callable[[bytes], bool]) -> Path:
    with writing_to(path):
        if exists(path):
            if not path.is_file():
                raise AuctorError(f"{path}: it is not a file; choose another name")
            with path.open("rb") as file:
                if (head := file.read(_LARGEST_FIGURE)) and not is_ours(head):
                    raise AuctorError(
                        f"{path}: it exists and is not {kind}, so it is left as it is; choose another name"
                    )
        return path.resolve() if path.is_symlink() else path


def _require_writable(folder: Path, target: Path) -> None:
    if not os.access(folder, os.W_OK | os.X_OK):
        raise AuctorError(f"{target}: cannot be written: no permission to write in {folder}")
