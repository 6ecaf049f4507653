import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from auctor.corpus import read_corpus

COLUMNS = {"author": ["Ana", "Ana", "Bor"], "text": ["a", "b", "c"]}
ROWS = pd.DataFrame(COLUMNS).to_dict("records")


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        COLUMNS,
        {"Ana": ["a", "b"], "Bor": "c"},
        {"Ana": {"one": "a", "two": "b"}, "Bor": np.array(["c"])},
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).set_index("author"),
        pa.table(COLUMNS),
        read_corpus(ROWS).documents,
    ],
)
def test_every_shape_gives_the_same_texts(source):
    corpus = read_corpus(source)
    assert (corpus.authors, corpus.texts) == (COLUMNS["author"], COLUMNS["text"])
    assert len(set(corpus.works)) == 3


@pytest.mark.parametrize("container", [list, tuple, iter, pd.Series, np.array])
def test_bare_texts_are_numbered(container):
    corpus = read_corpus(container(["a", "", "c"]), need_authors=False)
    assert (corpus.ids, corpus.authors, len(corpus.warnings)) == (["1", "3"], [None, None], 1)


def test_keys_are_ids_when_no_author_is_needed():
    assert read_corpus({"letter": "a", 2: "b"}, need_authors=False).ids == ["letter", "2"]


def test_paths_keep_their_layout(folder):
    root = folder({"Ana/a.txt": "a", "Ana/b.txt": "b", "Bor/a.txt": "c"})
    whole = read_corpus(root)
    assert read_corpus(sorted(root.glob("*/*.txt"))).sha256 == whole.sha256
    assert read_corpus([root / "Ana", root / "Bor"]).sha256 == whole.sha256
    named = read_corpus({"X": sorted(root.glob("Ana/*")), "Y": root / "Bor/a.txt", "Z": "words"})
    assert named.authors == ["X", "X", "Y", "Z"]
    assert len(set(named.works)) == 4


def test_an_authors_folder_in_a_dict_keeps_its_works(folder):
    root = folder({"Ana/Book/1.txt": "a", "Ana/Book/2.txt": "b", "Ana/letter_1.txt": "c"})
    assert read_corpus({"Ana": root / "Ana"}).sha256 == read_corpus(root).sha256


def test_a_file_name_given_as_a_text_draws_a_warning():
    assert "pathlib.Path" in read_corpus(["letter.docx"], need_authors=False).warnings[0]


def test_values_become_plain():
    frame = pd.DataFrame(
        {
            "author": [7.0, np.nan, 8.5],
            "text": ["a", "b", "c"],
            "year": pd.array([1900, 1, None], "Int64"),
            "day": pd.to_datetime(["2020-01-02", None, None]),
            "tags": [np.arange(2), None, None],
        }
    )
    corpus = read_corpus(frame)
    assert corpus.authors == ["7", "8.5"]
    assert json.loads(json.dumps([document.metadata for document in corpus], allow_nan=False)) == [
        {"year": 1900, "day": "2020-01-02", "tags": [0, 1]},
        {"year": None, "day": None, "tags": None},
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ([], "empty"),
        (None, "not NoneType"),
        ([1, 2], "row 1"),
        (["a"], "author"),
        ({"author": ["A"], "text": ["a", "b"]}, "differ in length"),
        (read_corpus(["a"], need_authors=False), "no author"),
        (read_corpus(ROWS).select([]), "no texts"),
    ],
)
def test_refusals(refusal, source, cause):
    assert cause in refusal(source)


def test_a_corpus_is_its_own_source():
    corpus = read_corpus(ROWS)
    assert read_corpus(corpus) is corpus
    assert corpus.select(np.array([2, 0])).texts == ["c", "a"]
    assert repr(corpus) == "<Corpus 'list': 3 texts, 2 authors, 3 works>"


def test_the_fingerprint_sees_every_field_and_boundary():
    def fingerprint(**changes):
        return read_corpus(
            {"id": [1, 2], "author": ["A", "B"], "work": ["v", "w"], "text": ["ab", "c"]} | changes
        ).sha256

    changes = [{}, {"id": [1, 3]}, {"author": ["B", "A"]}, {"work": ["v", "v"]}, {"text": ["a", "bc"]}]
    assert len({fingerprint(**change) for change in changes}) == len(changes)
    assert fingerprint(year=[1, 2]) == fingerprint()
