import io
import os
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.web.uploads import store

TABLE = "user;thread;body\nAna;t1;Ce mai faci în țară?\nBor;t1;Kako si kaj danes, čisto zares?\n"


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()


def held(visitor, role="known"):
    (workspace,) = visitor.app.state.workspaces._by_key.values()
    return [(one.id, one.author, one.work) for one in workspace.collection.corpus(role)]


BY_FOLDER = [("Ana/Moara.txt", "Ana", "Ana/Moara"), ("Bor/Most.txt", "Bor", "Bor/Most")]


@pytest.mark.parametrize(
    ("files", "query", "expected"),
    [
        ({"novels/Ana/Moara.txt": "a", "novels/Bor/Most.txt": "b"}, {}, BY_FOLDER),
        ({"Ana/Moara.txt": "a", "Bor/Most.txt": "b"}, {}, BY_FOLDER),
        ({"n.zip": zipped({"n/Ana/Moara.txt": "a", "n/Bor/Most.txt": "b"})}, {}, BY_FOLDER),
        (
            {"Ana_Moara.txt": "a", "notes.txt": "b"},
            {},
            [("Ana_Moara.txt", "Ana", "Ana/Moara"), ("notes.txt", None, "notes.txt")],
        ),
        (
            {"books/Moara/1.txt": "a", "books/Moara/2.txt": "b"},
            {"author": "Ana"},
            [("books/Moara/1.txt", "Ana", "Ana/Moara"), ("books/Moara/2.txt", "Ana", "Ana/Moara")],
        ),
        (
            {"c/scan.txt": "a", "c/metadata.csv": "file,author,work\nscan,Ana,Moara\n"},
            {},
            [("scan.txt", "Ana", "Moara")],
        ),
    ],
)
def test_layouts_give_the_authors_and_works_that_they_show(visitor, files, query, expected):
    assert visitor.add(files, **query)["columns"] == []
    assert held(visitor) == expected


@pytest.mark.parametrize("files", [{"p.csv": TABLE.encode("utf-16")}, {"p.zip": zipped({"p.csv": TABLE})}])
def test_a_table_is_kept_until_its_columns_are_chosen(visitor, files):
    upload = visitor.add(files)
    assert "no column called 'text'" in upload["error"]
    assert [(one["name"], one["example"][:3]) for one in upload["columns"]] == [
        ("user", "Ana"),
        ("thread", "t1"),
        ("body", "Ce "),
    ]
    columns = {"text_column": "body", "author_column": "user", "work_column": "thread"}
    visitor.put("/api/uploads/1", json=columns).raise_for_status()
    assert visitor.put("/api/uploads/1", json={"text_column": "absent"}).status_code == 422
    assert held(visitor) == [("1", "Ana", "t1"), ("2", "Bor", "t1")]
    visitor.put("/api/uploads/1", json=columns | {"id_column": "user"}).raise_for_status()
    assert held(visitor) == [("Ana", "Ana", "t1"), ("Bor", "Bor", "t1")]


def test_rows_of_two_tables_are_neither_one_text_nor_one_work(visitor):
    visitor.add({"p.csv": "author,text\nAna,one\n"})
    visitor.add({"p.csv": "author,text\nBor,two\n"})
    assert held(visitor) == [("1", "Ana", "1"), ("p.csv (2)/1", "Bor", "p.csv (2)/1")]
    visitor.correct({"ids": ["p.csv (2)/1"]}, role="questioned")
    assert [text["opening"] for text in visitor.texts(role="questioned")] == ["two"]


def test_authors_are_corrected_in_bulk_and_their_works_follow(visitor):
    visitor.add({"Ana/Moara/1.txt": "a", "A. N./Moara/2.txt": "b", "x1.txt": "c", "x2.txt": "d"})
    assert visitor.overview()["without_author"] == 2
    visitor.correct({"author": "A. N."}, author=" Ana ")
    visitor.correct({"author": "", "search": "X2"}, role="unused")
    overview = visitor.correct({"role": "known", "author": ""}, author="Bor")
    assert (overview["authors"], overview["texts"]) == ([["Ana", 2], ["Bor", 1]], {"known": 3, "unused": 1})
    assert [work for _, _, work in held(visitor)] == ["Ana/Moara", "Ana/Moara", "x1.txt"]


def test_a_damaged_file_is_named_without_the_servers_paths(visitor, scratch):
    alone, among = visitor.add({"a.docx": b"PK"}), visitor.add({"a.docx": b"PK", "Ana_b.txt": "b"})
    assert alone["error"].startswith("a.docx: ")
    assert among["texts"] == 1 and among["warnings"][0].startswith("skipped a.docx: ")
    assert str(scratch) not in str(visitor.overview())


def test_half_an_emoji_in_a_table_breaks_no_page(visitor):
    visitor.add({"p.jsonl": '{"id": "\\ud83d", "author": "A\\ud83d", "text": "Cut short \\ud83d", "\\ud83d": 1}'})
    assert visitor.texts()[0]["opening"] == "Cut short ?"
    assert visitor.file(visitor.ask("check"), "known.jsonl").json()["text"] == "Cut short \ud83d"


def test_a_text_that_names_a_path_is_only_a_text(visitor, sample):
    path = str(sample / "questioned" / "a-lost-dog.txt")
    visitor.add({"a.txt": path})
    assert visitor.texts()[0]["opening"] == path[:160]


@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "..\\out.txt", ".", "a/" * 40 + "b", "n" * 300])
def test_a_name_that_cannot_stay_in_its_folder_is_refused(visitor, scratch, name):
    assert visitor.send_files({"fine.txt": "a", name: "b"}).status_code == 422
    assert not [path for path in scratch.parent.rglob("*") if path.is_file()]


@given(st.lists(st.sampled_from(["..", ".", "/", "\\", "a", "C:", "\0", "~", " ", "é"]), max_size=8).map("".join))
def test_whatever_its_name_a_file_lies_in_its_folder_or_nowhere(tmp_path_factory, name):
    outer = tmp_path_factory.mktemp("outer").resolve()
    try:
        kept = store([(name, io.BytesIO(b"x"))], outer / "own")
    except auctor.AuctorError:
        kept = 0
    assert [path.name for path in outer.iterdir()] == ["own"]
    assert sum(path.is_file() for path in outer.rglob("*")) == kept


def test_the_limit_holds_for_one_upload_for_all_together_and_for_a_zip_unpacked(visitor):
    assert visitor.send_files({"a.txt": "a " * 600_000}).status_code == 413
    visitor.add({"a.txt": "a " * 300_000})
    assert visitor.send_files({"b.txt": "b " * 300_000}).status_code == 413
    assert "--max-upload" in visitor.add({"c.zip": zipped({"c.txt": "c " * 300_000})})["error"]
    visitor.delete("/api/uploads/1").raise_for_status()
    assert visitor.add({"b.txt": "b " * 300_000})["texts"] == 1


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_uploads_are_private_on_disk_until_they_are_deleted(visitor, scratch):
    visitor.add({"n/Ana/a.txt": "a"})
    ((folder,), (file,)) = scratch.iterdir(), scratch.rglob("a.txt")
    assert (folder.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    visitor.delete("/api/workspace").raise_for_status()
    assert not folder.exists()


def test_one_browser_sees_nothing_of_anothers(visitor, visit):
    visitor.post("/api/uploads/sample").raise_for_status()
    job, other = visitor.ask("check"), visit(visitor.app)
    assert other.get(f"/api/jobs/{job['number']}").status_code == 410
    assert (other.overview()["uploads"], other.overview()["jobs"], other.texts()) == ([], [], [])
    assert other.get(f"/api/jobs/{job['number']}/known.jsonl").status_code == 404
    assert other.delete("/api/uploads/1").status_code == 404
    other.correct({}, author="Bor")
    assert len(visitor.overview()["authors"]) == 4


def test_a_crowd_of_visitors_does_not_displace_anyones_uploads(visitor, visit, scratch, monkeypatch):
    monkeypatch.setattr("auctor.web.workspaces._MOST_WORKSPACES", 3)
    visitor.add({"a.txt": "a"})
    for _ in range(5):
        visit(visitor.app).overview()
    assert (len(visitor.texts()), len(list(scratch.iterdir()))) == (1, 3)
