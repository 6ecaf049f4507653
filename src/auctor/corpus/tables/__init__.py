"""Table files to rows. A format's module, and so its library, is imported when the format is met."""

from importlib import import_module

from auctor.corpus.faults import FormatError, blaming
from auctor.corpus.files import File
from auctor.corpus.tables.columns import Columns, Rows

READERS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".json": "json_values",
    ".jsonl": "json_values",
    ".ndjson": "json_values",
    ".parquet": "parquet",
    ".xlsx": "spreadsheet",
    ".xls": "spreadsheet",
    ".ods": "spreadsheet",
}


def read_rows(file: File, columns: Columns) -> Rows:
    with blaming(file.label):
        if file.suffix not in READERS:
            raise FormatError(f"it is not a table ({', '.join(READERS)})")
        if not file.size:
            raise FormatError("it is empty")
        yield from import_module(f"{__name__}.{READERS[file.suffix]}").read(file, columns)
