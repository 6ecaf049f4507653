"""fastText's files, against gensim's writers."""

import gzip

import numpy as np
import pytest

from auctor import AuctorError
from auctor.features.fasttext import read_fasttext

PLAIN = "3 2\nThe 0.5 -1 \nžaba 2e-1 4 \nthe 9 9 \n"


@pytest.fixture(scope="module")
def model():
    models = pytest.importorskip("gensim.models")
    return models.FastText([["mačka", "sat", "on", "mats"]] * 9, vector_size=6, bucket=50, workers=1, epochs=1)


@pytest.mark.parametrize("name", ["v.vec", "v.vec.gz", "v.bin"])
def test_what_gensim_writes_is_read_back(model, tmp_path, name):
    from gensim.models.fasttext import save_facebook_model

    if "vec" in name:
        model.wv.save_word2vec_format(str(tmp_path / name))
    else:
        save_facebook_model(model, str(tmp_path / name))
    found = read_fasttext(tmp_path / name, 3)
    assert found.words == model.wv.index_to_key[:3]
    np.testing.assert_allclose(found.vectors, model.wv.vectors[:3], atol=1e-7)

    whole = (tmp_path / name).read_bytes()
    for length in (20, 94, 150):
        (tmp_path / name).write_bytes(whole[:length])
        with pytest.raises(AuctorError, match=name):
            read_fasttext(tmp_path / name, 100)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n\r\n").encode(),
        PLAIN.replace(" ", "\t").encode(),
        PLAIN.partition("\n")[2].strip().encode(),
        gzip.compress(PLAIN.encode(), mtime=0),
    ],
    ids=["plain", "bom", "utf-16", "blank lines", "tabs", "no header", "gzip"],
)
def test_ways_of_saving_make_no_difference(tmp_path, saved):
    (tmp_path / "v").write_bytes(saved)
    found = read_fasttext(tmp_path / "v", 10)
    assert found.words == ["the", "žaba"]
    np.testing.assert_allclose(found.vectors, [[0.5, -1], [0.2, 4]])


def test_a_no_break_space_is_a_word_as_in_the_published_files(tmp_path):
    (tmp_path / "v").write_text("2 2\n\u00a0 1 2\nä\u00a0b 3 4\n", "utf-8")
    assert read_fasttext(tmp_path / "v", 10).words == ["\u00a0", "ä\u00a0b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "there is no file"),
        (b"", "holds no vectors"),
        (b"3 2\na 1 2\n", "ends after 1 of its 3 words"),
        (b"2 2\na 1 2\nb 1\n", "line 3 should be a word and 2 numbers"),
        (b"a 0,5 2\n", "line 1 has something other than a number"),
        (b"a nan 2\n", "huge or not numbers"),
        (b"a 1e300 2\n", "huge or not numbers"),
        (b"\x1f\x8b broken", "v.vec"),
        (gzip.compress(bytes.fromhex("ba164f2f"), mtime=0), "unpacked first"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "v.vec").write_bytes(content)
    with pytest.raises(AuctorError, match=cause):
        read_fasttext(tmp_path / "v.vec", 10)
