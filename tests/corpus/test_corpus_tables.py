import csv
import io
import json
import subprocess
import sys
import tracemalloc

import odfdo
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auctor.corpus import read_corpus, read_partitions, reading

FRAME = pd.DataFrame(
    {
        "id": [7, 8, 9],
        "author": ["NA", "null", "Žan"],
        "work": ["thread", "thread", "book"],
        "text": ['One, "two";\nthree', "čez most", "None"],
    }
)
WRITERS = {
    "a.csv": lambda path: FRAME.to_csv(path, index=False),
    "index.csv": lambda path: FRAME.to_csv(path),
    "semicolon.csv": lambda path: FRAME.to_csv(path, sep=";", index=False, encoding="utf-8-sig"),
    "a.tsv": lambda path: FRAME.to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "a.xlsx": lambda path: FRAME.to_excel(path, index=False, startrow=2, startcol=1),
    "a.parquet": lambda path: FRAME.astype({"id": float, "author": "category"}).to_parquet(path),
    "a.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "lines.json": lambda path: FRAME.to_json(path, orient="records", lines=True),
    **{
        f"{orient}.json": lambda path, orient=orient: FRAME.to_json(path, orient=orient, index=orient != "records")
        for orient in ("records", "columns", "split", "index")
    },
    "array.jsonl": lambda path: FRAME.to_json(path, orient="records", indent=1),
    "merged.xlsx": lambda path: FRAME.set_index(["work", "id"]).to_excel(path),
    "wrapped.json": lambda path: FRAME.to_json(path, orient="table", index=False),
}


@pytest.mark.parametrize("name", WRITERS)
def test_what_pandas_writes_is_read_back(tmp_path, name):
    WRITERS[name](tmp_path / name)
    corpus = read_corpus(tmp_path / name)
    assert corpus.to_frame().to_dict("list") == FRAME.astype(str).to_dict("list")
    assert corpus.warnings == ()


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text(',;\t|"\n až', max_size=12), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_any_cells_survive_any_separator(file, pieces, separator):
    texts = [f"{piece.lstrip(' ')}x{piece}" for piece in pieces]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([["author", "text"], *(["A", text] for text in texts)])
    assert read_corpus(file("a.csv", out.getvalue())).texts == texts


@pytest.mark.parametrize(
    "data",
    [
        "My corpus, 2020;;\r\n;;\r\n Author;Year;TEXT \r\nAna;1;a, b\r\n;;\r\n\r\nBor;2;c\r\n;;\r\n",
        "sep=;\nauthor;text\nAna;a, b\nBor;c",
        'author, text,\nAna, "a, b",\nBor, c,\n',
        'text\nauthor,text\nAna,"a, b"\n\ufeffauthor,text\nBor,c\n',
    ],
)
def test_tables_as_people_save_them(file, data):
    corpus = read_corpus(file("a.csv", data))
    assert (corpus.ids, corpus.authors, corpus.texts, corpus.warnings) == (
        ["1", "2"],
        ["Ana", "Bor"],
        ["a, b", "c"],
        (),
    )


def test_unquoted_tsv_keeps_its_quotation_marks(file):
    texts = ['"Wait," she said.', '"And then']
    assert read_corpus(file("a.tsv", "author\ttext\n" + "".join(f"A\t{text}\n" for text in texts))).texts == texts


def test_a_two_megabyte_cell(file):
    assert len(read_corpus(file("a.csv", f'author,text\nA,"{"word " * 400_000}"')).texts[0]) == 2_000_000


def test_other_column_names(file, refusal):
    path = file("a.csv", "Writer,Title,Paragraph,year\nAna,Book,words,1900")
    names = {"text_column": "paragraph", "author_column": "writer", "work_column": "TITLE"}
    [document] = read_corpus(path, **names).documents
    assert (document.text, document.author, document.work) == ("words", "Ana", "Book")
    assert document.metadata == {"year": "1900"}
    assert read_corpus(file("q.csv", "text\nasked"), need_authors=False, **names).texts == ["asked"]
    assert "(found Writer, Title, Paragraph, year); name one with --text-column" in refusal(path)
    assert "--author-column" in refusal(path, text_column="paragraph")
    assert "--work-column" in refusal(path, **names | {"work_column": "book"})


def test_ids_from_another_column(file, refusal):
    path = file("a.csv", "Post_ID,author,text\n1007,Ana,words\n1003,Bor,more")
    assert read_corpus(path).ids == ["1", "2"]
    assert read_corpus(path, id_column="post id").ids == ["1007", "1003"]
    assert read_corpus(["asked"], need_authors=False, id_column="post id").ids == ["1"]
    assert "--id-column" in refusal(path, id_column="number")
    assert "--id-column" in refusal(path, id_column="number", need_authors=False)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "author,text\n", "empty"),
        ("a.csv", "author,text\nA,one, two", "row 2 has 3 cells"),
        ("a.csv", 'author,text\nA,ok\nA,"open\nB,next', "line 3"),
        ("a.csv", "author,text,\nA,one, two,", "row 2 has 4 cells"),
        ("a.csv", "author,text,text\nA,a,b", "two columns"),
        ("a.csv", "author,text\n,a", "no text has an author"),
        ("a.jsonl", '{"text": "a"}\n{"text"', "line 2"),
        ("a.json", '[{"text": "a"},', "is not JSON"),
        ("a.json", "7", "expected a list"),
        ("a.json", '[{"author": "A", "text": {"a": 1}}]', "nested"),
        ("a.parquet", "author,text", "damaged"),
        ("a.xlsx", "author,text", "damaged"),
    ],
)
def test_a_bad_table_is_refused_with_its_name_and_the_cause(file, refusal, name, data, cause):
    message = refusal(file(name, data))
    assert message.startswith(name)
    assert cause in message


def test_rows_without_text_or_author_are_named(file):
    corpus = read_corpus(file("a.csv", "author,text\nA,one\nA, \n,three\nA,four"))
    assert corpus.ids == ["1", "4"]
    assert [warning.partition(":")[0] for warning in corpus.warnings] == [
        "skipped a.csv, row 3",
        "skipped a.csv, row 4",
    ]


def test_an_empty_questioned_row_does_not_vanish(file):
    corpus = read_corpus(file("q.csv", "text\none\n\nthree\n\n"), need_authors=False)
    assert (corpus.ids, corpus.warnings) == (["1", "3"], ("skipped q.csv, row 3: it has no text",))


def test_repeated_ids_are_told_apart(file):
    corpus = read_corpus(file("a.csv", "id,author,text\nx,A,a\nx#2,A,b\nx,A,c\n,A,d"))
    assert corpus.ids == corpus.works == ["x", "x#2", "x#3", "a.csv, row 5"]
    assert len(corpus.warnings) == 1


def test_a_row_without_a_work_joins_no_other(file):
    assert len(set(read_corpus(file("a.csv", "author,work,text\nA,2,a\nA,,b")).works)) == 2


def test_workbooks_with_several_sheets(tmp_path, refusal):
    def save(**sheets):
        with pd.ExcelWriter(tmp_path / "a.xlsx") as workbook:
            for name, frame in sheets.items():
                frame.to_excel(workbook, sheet_name=name)
        return tmp_path / "a.xlsx"

    assert len(read_corpus(save(about=pd.DataFrame({"note": ["x"]}), data=FRAME))) == 3
    assert "sheets one and two" in refusal(save(one=FRAME, two=FRAME))


def test_an_opendocument_sheet(tmp_path):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    sheet = odfdo.Table("texts")
    sheet.set_values([["author", "text"], [7, "words"]])
    document.body.append(sheet)
    document.save(tmp_path / "a.ods")
    assert read_corpus(tmp_path / "a.ods").authors == ["7"]


def test_a_folder_of_parts(folder):
    root = folder({"README.md": "about", "_SUCCESS": "", "Ana/posts.csv": "text\nown"})
    for part in (10, 2):
        FRAME[["author", "text"]][:1].to_parquet(root / f"part.{part}.parquet")
    corpus = read_corpus(root)
    assert corpus.ids == ["Ana/posts.csv:1", "part.2.parquet:1", "part.10.parquet:1"]
    assert (corpus.authors, corpus.warnings) == (["Ana", "NA", "NA"], ())


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_partitions_stream_and_add_up(tmp_path, monkeypatch, suffix):
    frame = pd.DataFrame({"author": "A", "text": [f"{number} " + "word " * 100 for number in range(12_000)]})
    path = tmp_path / f"a.{suffix}"
    {"csv": frame.to_csv, "jsonl": lambda to: frame.to_json(to, orient="records", lines=True)}.get(
        suffix, frame.to_parquet
    )(path)
    whole = read_corpus(path)
    monkeypatch.setattr(reading, "PARTITION_TEXTS", 500)
    assert [document for part in read_partitions(path) for document in part] == list(whole)
    tracemalloc.start()
    sizes = [len(part) for part in read_partitions(path)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes == [500] * 24
    assert peak < 0.7 * frame.text.str.len().sum()


def test_parquet_is_read_without_heavy_imports(tmp_path):
    moment = pd.Timestamp("2020-01-02 03:04:05", tz="UTC").as_unit("ns")
    FRAME.assign(when=moment, score=float("nan")).astype({"author": "category"}).to_parquet(tmp_path / "a.parquet")
    program = (
        "import json, sys, auctor.corpus; before = list(sys.modules); corpus = auctor.corpus.read_corpus(sys.argv[1]);"
        "print(json.dumps([before, list(sys.modules), corpus.documents[0].metadata]))"
    )
    output = subprocess.run([sys.executable, "-c", program, tmp_path / "a.parquet"], capture_output=True, check=True)
    before, after, metadata = json.loads(output.stdout)
    assert not {"numpy", "pyarrow", "lxml", "chardet"} & set(before)
    assert not {"pandas", "pyarrow.compute", "pyarrow.dataset", "lxml", "chardet"} & set(after)
    assert metadata == {"when": "2020-01-02T03:04:05", "score": None}
