"""The sample corpus, as if it had been uploaded."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import IO

from auctor.corpus import read_corpus
from auctor.web.collection import Collection
from auctor.web.texts import Role, Text
from auctor.web.uploads import Upload

ROLES: tuple[Role, ...] = ("known", "questioned")

_FOLDER = Path(__file__).parents[1] / "sample"


def sample_files(role: Role) -> list[tuple[str, IO[bytes]]]:
    paths = (_FOLDER / role).rglob("*.txt")
    return [(f"sample {path.relative_to(_FOLDER).as_posix()}", BytesIO(path.read_bytes())) for path in paths]


@cache
def sample_collection() -> Collection:
    """For trying a question without touching the user's own texts."""
    uploads = []
    for role in ROLES:
        texts = tuple(Text(one.id, role, one) for one in read_corpus(_FOLDER / role, need_authors=False))
        uploads.append(Upload(0, role, role, _FOLDER / role, 0, texts=texts))
    return Collection(tuple(uploads))
