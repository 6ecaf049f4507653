"""A zip of one JSON tree and the arrays in it. Nothing in it is code, and it is written whole or not at all."""

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from auctor.paths import replacing

MANIFEST = "auctor.json"
_ARRAY = "$array"
_FIRST_NAME_AT = 30


def write(path: Path, tree: dict[str, Any]) -> None:
    arrays: dict[str, NDArray[Any]] = {}

    def set_aside(array: object) -> dict[str, str]:
        if not isinstance(array, np.ndarray):
            raise TypeError(f"cannot store a {type(array).__name__}")
        arrays[name := f"arrays/{len(arrays)}.npy"] = array
        return {_ARRAY: name}

    manifest = json.dumps(tree, default=set_aside, indent=1, allow_nan=False)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), manifest)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def is_archive(path: Path) -> bool:
    """Whether the file begins as an archive does, whatever became of the rest."""
    with path.open("rb") as file:
        head = file.read(_FIRST_NAME_AT + len(MANIFEST))
    return head.startswith(b"PK") and head[_FIRST_NAME_AT:] == MANIFEST.encode()


def read(path: Path, *, arrays: bool = True) -> dict[str, Any]:
    with zipfile.ZipFile(path) as archive:
        if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
            raise ValueError("it has been compressed")  # so its size on disk would not bound the memory it needs

        def fetch(node: dict[str, Any]) -> Any:
            if not arrays or node.keys() != {_ARRAY}:
                return node
            with archive.open(node[_ARRAY]) as member:
                array = np.lib.format.read_array(member, allow_pickle=False)
                if member.read(1):
                    raise ValueError(f"{node[_ARRAY]} is longer than it says")
                return array

        return dict(json.loads(archive.read(MANIFEST), object_hook=fetch))


def checked(
    array: NDArray[Any], dtype: DTypeLike, shape: tuple[int, ...], *, low: float = -1e30, high: float = 1e30
) -> NDArray[Any]:
    """An array from a file, once it is known to be what its reader expects. Compiled code checks no bounds."""
    if array.dtype != dtype or array.shape != shape or (array.size and not low <= array.min() <= array.max() <= high):
        raise ValueError("an array has the wrong type, shape or range")
    return np.ascontiguousarray(array)
