import os
import unicodedata

import pytest

from auctor import progress
from auctor.corpus import limits, read_corpus

TWO_AUTHORS = {"Ana/one.txt": "first", "Ana/two.txt": "second", "Bor/one.txt": "third"}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def tei(author, title="A title"):
    header = f"<teiHeader><fileDesc><titleStmt><title>{title}</title><author>{author}</author></titleStmt></fileDesc>"
    return f"<TEI>{header}</teiHeader><text><body><p>words</p></body></text></TEI>"


def test_a_folder_per_author(folder):
    corpus = read_corpus(folder(TWO_AUTHORS))
    assert corpus.ids == list(TWO_AUTHORS)
    assert corpus.authors == ["Ana", "Ana", "Bor"]
    assert corpus.works == ["Ana/one", "Ana/two", "Bor/one"]
    assert corpus.warnings == ()


def test_names_and_folders_say_the_same(folder):
    flat = read_corpus(folder({name.replace("/", "_"): text for name, text in TWO_AUTHORS.items()}, "flat"))
    nested = read_corpus(folder(TWO_AUTHORS))
    assert (flat.authors, flat.works, flat.texts) == (nested.authors, nested.works, nested.texts)


@pytest.mark.parametrize("dash", [" - ", " – ", " — "])
def test_names_with_a_dash(folder, dash):
    names = ["Ana Pop-Ion - Moara - II", "Ana Pop-Ion - Podul_v2", "Bor - Most", "Bor - Pot", "notes"]
    corpus = read_corpus(folder({name.replace(" - ", dash, 1) + ".txt": "words" for name in names}))
    assert corpus.works == ["Ana Pop-Ion/Moara - II", "Ana Pop-Ion/Podul_v2", "Bor/Most", "Bor/Pot"]
    assert corpus.warnings == ("skipped notes.txt: nothing says who its author is",)


@pytest.mark.parametrize(
    ("others", "authors"),
    [
        ({"Ana/a.txt": "words"}, ["Ana"]),
        ({"Ana_Moara - II.txt": "words"}, ["Ana"]),
        ({"posts.csv": "author,text\nAna,words"}, ["Ana"]),
        ({"metadata.csv": "file,author\nnotes - 1,Ana"}, ["Ana"]),
        ({"Moara - Ana.xml": tei("Ana"), "Most - Bor.xml": tei("Bor")}, ["Ana", "Bor"]),
        ({"Ana - Bor_a.txt": "words", "Ana - Bor_b.txt": "words"}, ["Ana - Bor"] * 2),
        ({"metadata.csv": "file,year\nnotes - 1,1900"}, ["notes"] * 2),
    ],
)
def test_a_dash_counts_only_where_nothing_else_names_authors(folder, others, authors):
    assert read_corpus(folder({"notes - 1.txt": "words", "notes - 2.txt": "words"} | others)).authors == authors


def test_chapters_share_their_work_and_come_in_reading_order(folder):
    corpus = read_corpus(folder({f"Ana/Book/ch{number}.txt": str(number) for number in (10, 2, 1)}))
    assert corpus.texts == ["1", "2", "10"]
    assert set(corpus.works) == {"Ana/Book"}


def test_names_are_composed_and_trimmed(folder):
    corpus = read_corpus(folder({unicodedata.normalize("NFD", " Jurčič /Žena.TXT"): "a", "NA/Mr. Smith": "b"}))
    assert corpus.ids == ["Jurčič/Žena.TXT", "NA/Mr. Smith"]
    assert corpus.works == ["Jurčič/Žena", "NA/Mr. Smith"]


def test_system_files_and_descriptions_are_no_texts(folder):
    extras = [".DS_Store", "Ana/Thumbs.db", "Ana/~$one.docx", "Ana/._one.txt", ".git/a", "README_en.md", "LICENSE"]
    corpus = read_corpus(folder(TWO_AUTHORS | dict.fromkeys(extras, "words")))
    assert (corpus.ids, corpus.warnings) == (list(TWO_AUTHORS), ())


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("Ana/empty.txt", b"", "empty"),
        ("Ana/blank.txt", b"\xef\xbb\xbf \r\n", "no text"),
        ("Ana/picture.txt", PNG, "binary"),
        ("Ana/picture.png", PNG, "not read"),
        ("Ana/cut.docx", b"PK\3\4", "damaged"),
        ("Ana/cut.pdf", b"%PDF-1.4", "damaged"),
        ("Ana/cut.zip", b"PK\3\4", "damaged"),
        ("Ana/cut.parquet", b"PAR1", "damaged"),
        ("Ana/locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        ("Ana/readme.txt", b"words", "describes"),
        ("word_list.txt", b"words", "author"),
        ("years.csv", b"name,year\nAna,1900", "no column called 'text'"),
    ],
)
def test_a_bad_file_among_good_ones_is_named_and_skipped(folder, name, data, cause):
    corpus = read_corpus(folder(TWO_AUTHORS | {name: data}))
    [warning] = corpus.warnings
    assert corpus.ids == list(TWO_AUTHORS)
    assert warning.startswith(f"skipped {name}: ")
    assert cause in warning.removeprefix(f"skipped {name}")


def test_questioned_texts_need_no_author(folder, file):
    assert read_corpus(folder({"letter.txt": "a", "draft_2.txt": "b"}), need_authors=False).authors == [None, None]
    assert read_corpus(file("letter.txt", "a"), need_authors=False).ids == ["letter.txt"]


def test_headers_name_authors_unless_other_files_do(folder):
    files = {"X1_a.xml": tei("Pop, Ion (1850-1900)", "Moara"), "Ana_b.xml": tei("Ana Novak"), "Ana_c.txt": "words"}
    assert read_corpus(folder(files)).works == ["Ana/b", "Ana/c", "Pop, Ion/Moara"]


def test_refusals_say_what_was_expected(folder, refusal, tmp_path):
    assert "expected files of text" in refusal(folder({}, "empty"))
    assert "expected files of text" in refusal(folder({"a.png": PNG}, "pictures"))
    assert "Author_Title.txt" in refusal(folder({"a.txt": "words", "b.txt": "words"}))
    assert "no such file" in refusal(tmp_path / "absent")
    assert "no such file" in refusal("")
    assert "in a list" in refusal("A whole text,\ngiven as a string. " * 500)


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and named pipes")
def test_loops_dead_links_and_pipes_are_skipped(folder):
    root = folder(TWO_AUTHORS)
    (root / "Ana/up").symlink_to(root.parent)
    (root / "Ana/root").symlink_to(root)
    (root / "Bor/self.txt").symlink_to(root / "Bor/self.txt")
    os.mkfifo(root / "Bor/pipe.txt")
    (root / "Cat").symlink_to(folder({"a.txt": "linked"}, "elsewhere"))
    corpus = read_corpus(root)
    assert corpus.ids == [*TWO_AUTHORS, "Cat/a.txt"]
    assert len(corpus.warnings) == 4


def test_two_thousand_tiny_files_report_progress(folder):
    root = folder({f"A{number % 4}/{number}.txt": f"five words in file {number}" for number in range(2000)})
    reports = []
    with progress.watch(lambda *report: reports.append(report)):
        corpus = read_corpus(root)
    assert len(set(corpus.texts)) == 2000
    assert reports[-1] == ("Reading files", 2000, 2000)


def test_a_listener_can_cancel(folder):
    def cancel(stage, done, total):
        if done:
            raise InterruptedError

    with progress.watch(cancel), pytest.raises(InterruptedError):
        read_corpus(folder(TWO_AUTHORS))


@pytest.mark.parametrize("top", ["", "novels/"])
def test_a_zip_reads_as_its_folder(folder, file, zipped, top):
    members = {top + name: text for name, text in reversed(TWO_AUTHORS.items())} | {"__MACOSX/Ana/._one.txt": b"\0"}
    assert read_corpus(file("c.zip", zipped(members))).sha256 == read_corpus(folder(TWO_AUTHORS)).sha256


def test_zips_in_a_folder_are_authors(folder, zipped):
    corpus = read_corpus(folder({"Ana.zip": zipped({"Ana/a.txt": "a"}), "Bor.zip": zipped({"b.txt": "b"})}))
    assert corpus.ids == ["Ana/a.txt", "Bor/b.txt"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp866"])
def test_zip_names_without_the_unicode_flag(file, zipped, encoding):
    name = "Марко Вовчок_Козачка та сестра.txt".encode(encoding)
    stand_in = "x" * len(name)
    data = zipped({stand_in: "words"}).replace(stand_in.encode(), name)
    assert read_corpus(file("c.zip", data)).authors == ["Марко Вовчок"]


def test_a_locked_zip(file, zipped, refusal):
    data = bytearray(zipped({"Ana_a.txt": "words"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    assert "password" in refusal(file("c.zip", bytes(data)))


def test_limits_stop_the_whole_read(folder, file, zipped, refusal, monkeypatch):
    root = folder(TWO_AUTHORS)
    os.truncate(root / "Bor/one.txt", limits.FILE_BYTES + 1)
    assert "Bor/one.txt: it is over the limit of 256 MB" in refusal(root)
    assert "levels of folders" in refusal(folder({"a/" * 33 + "b.txt": "words"}, "deep"))
    assert "levels of folders" in refusal(file("deep.zip", zipped({"a/" * 33 + "b.txt": "words"})))
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "words"})})})})
    assert "zips inside one another" in refusal(file("nested.zip", nested))
    monkeypatch.setattr(limits, "UNPACKED_ZIP_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "UNPACKED_FILE_BYTES", limits.MEGABYTE)
    for name in ("big.zip", "big.docx", "big.xlsx"):
        assert "unpacked, it is over the limit" in refusal(file(name, zipped({"a.txt": "a" * 2 * limits.MEGABYTE})))
