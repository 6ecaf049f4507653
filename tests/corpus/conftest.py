"""Fixtures build their files on the spot. All sample sentences in this folder are model-written."""

import io
import zipfile

import pytest

from auctor.corpus import read_corpus
from auctor.errors import AuctorError


@pytest.fixture
def folder(tmp_path):
    def build(files, name="corpus"):
        root = tmp_path / name
        root.mkdir(exist_ok=True)
        for path, data in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data.encode() if isinstance(data, str) else data)
        return root

    return build


@pytest.fixture
def file(folder):
    return lambda name, data: folder({name: data}, "single") / name


@pytest.fixture
def text_of(file):
    return lambda name, data, **options: read_corpus(file(name, data), need_authors=False, **options).texts[0]


@pytest.fixture
def zipped():
    def build(files):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return out.getvalue()

    return build


@pytest.fixture
def refusal():
    def message(source, **options):
        with pytest.raises(AuctorError) as caught:
            read_corpus(source, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return message
