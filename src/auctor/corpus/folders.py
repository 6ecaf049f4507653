"""Reads a path: one file, or the texts and tables of a folder or zip."""

import re
from collections.abc import Sequence

from auctor import progress
from auctor.corpus import formats, tables
from auctor.corpus.drafts import Draft, Drafts
from auctor.corpus.faults import UnreadableError
from auctor.corpus.files import File
from auctor.corpus.layout import Layout
from auctor.corpus.options import Options
from auctor.corpus.rows import drafts_of_rows
from auctor.corpus.tables.columns import Columns

_DESCRIPTION = re.compile(
    r"(read[ _-]?me|licen[cs]e|metadata)([._-].*)?|copying|changelog|citation|dataset_infos?", re.IGNORECASE
)


def read_file(file: File, options: Options) -> Drafts:
    """A file that was asked for by name: whatever is wrong with it is an error."""
    if file.suffix in tables.READERS:
        columns = Columns(options)
        yield from drafts_of_rows(tables.read_rows(file, columns), columns, file.label, first=_first_row(file))
    else:
        yield _read_text(file, Layout([file], options), options)


def is_description(file: File) -> bool:
    return _DESCRIPTION.fullmatch(file.stem) is not None


def read_files(files: Sequence[File], options: Options) -> Drafts:
    for file in filter(is_description, files):
        if len(file.parts) > 1:
            yield f"skipped {file.label}: by its name it describes the corpus; rename it if it is a text"
    files = [file for file in files if not is_description(file)]
    layout = Layout(files, options)
    if len(files) == 1 and len(files[0].parts) == 1 and files[0].suffix in tables.READERS:
        yield from read_file(files[0], options)
        return
    for file in progress.track(files, "Reading files", len(files)):
        yield from read_listed(file, layout, options)


def read_listed(file: File, layout: Layout, options: Options) -> Drafts:
    """A file that was found among others: if it cannot be read, it is skipped with a warning."""
    has_begun = _first_row(file) > 1
    try:
        if file.suffix in tables.READERS:
            for draft in _read_table(file, options):
                has_begun = True
                yield draft
        else:
            yield _read_text(file, layout, options)
    except UnreadableError as error:
        if has_begun:  # half a table would pass for a whole one
            raise
        yield f"skipped {error}"


def _first_row(file: File) -> int:
    return 1 + (file.rows.start if file.rows else 0)


def _read_text(file: File, layout: Layout, options: Options) -> Draft:
    content = formats.read_content(file, options.encoding)
    author, title = layout.place(file, content)
    return Draft("/".join(file.parts), content.text, file.label, author, title=title)


def _read_table(file: File, options: Options) -> Drafts:
    folder = file.parts[0] if len(file.parts) > 1 else None
    # Spark and Dask write a column's value into the folder's name: author=Ana.
    columns = Columns(options, default_author=folder and folder.removeprefix("author="))
    id_prefix = "/".join(file.parts) + ":"
    return drafts_of_rows(tables.read_rows(file, columns), columns, file.label, id_prefix, _first_row(file))
