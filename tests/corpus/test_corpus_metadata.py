import json

import pytest

from auctor.corpus import read_corpus

FILES = {"a.txt": "first", "b.v2.txt": "second"}


@pytest.mark.parametrize("names", [("a.txt", "b.v2.txt"), ("A", "b.v2"), ("texts\\a.txt", "./b.v2.TXT")])
def test_rows_join_by_file_name_in_any_order(folder, names):
    root = folder(FILES | {"list.csv": f"File_Name;Author;Work;Year\n{names[1]};Bor;w;1901\n{names[0]};Ana;w;1900\n"})
    corpus = read_corpus(root, metadata=root / "list.csv")
    assert (corpus.authors, corpus.works, corpus.warnings) == (["Ana", "Bor"], ["w", "w"], ())
    assert corpus.documents[0].metadata == {"Year": "1900"}


def test_a_table_called_metadata_is_found(folder):
    table = json.dumps({"a.txt": {"author": "Ana"}, "b.v2.txt": {"author": "Bor"}})
    assert read_corpus(folder(FILES | {"metadata.json": table})).authors == ["Ana", "Bor"]


@pytest.mark.parametrize(("name", "data"), [("metadata.json", '{"licence": "MIT"}'), ("metadata.csv", "a,b\n1,2")])
def test_metadata_about_the_whole_corpus_is_only_a_warning(folder, name, data):
    corpus = read_corpus(folder({"Ana_a.txt": "words", name: data}))
    assert corpus.authors == ["Ana"]
    assert [warning.partition(":")[0] for warning in corpus.warnings] == [f"skipped {name}"]


def test_whatever_does_not_join_is_named(folder):
    corpus = read_corpus(folder(FILES), metadata={"a.txt": "Ana", "c.txt": "Cat"})
    assert corpus.ids == ["a.txt"]
    assert "b.v2.txt: metadata has no row for it" in corpus.warnings
    assert "metadata, row 2: no text called c.txt was read" in corpus.warnings


def test_ambiguous_rows_are_refused(folder, refusal):
    root = folder({"x/a.txt": "first", "y/a.txt": "second"})
    assert "write the whole path" in refusal(root, metadata={"a.txt": "Ana"})
    assert "both describe" in refusal(root, metadata=[{"file": "x/a.txt", "author": name} for name in "AB"])
    assert read_corpus(root, metadata={"y/a.txt": "Ana", "x/a.txt": "Ana"}).works == ["x/a.txt", "y/a.txt"]


def test_rows_of_a_table_join_by_id(file):
    corpus = read_corpus(file("t.csv", "id,text\n7,words"), metadata=[{"id": 7.0, "author": "Ana"}])
    assert corpus.authors == ["Ana"]
