"""Checks drafts and gathers them into corpora."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from auctor import progress
from auctor.corpus.decoding import has_lost_letters
from auctor.corpus.documents import Corpus, Document
from auctor.corpus.drafts import Draft, Drafts
from auctor.corpus.layout import may_name_author
from auctor.corpus.options import Options
from auctor.corpus.sources import name_of_source, read_drafts
from auctor.errors import AuctorError

Source = str | os.PathLike[str] | Corpus | Iterable[Any]

PARTITION_TEXTS = 10_000
PARTITION_CHARACTERS = 16_000_000

_NO_AUTHOR = "nothing says who its author is"
_EXPECTED_TEXTS = "expected files of text, Markdown, XML, HTML, DOCX, ODT, RTF, PDF or EPUB, or a table of texts"
_EXPECTED_AUTHORS = (
    "expected a folder per author, files named Author_Title.txt or Author - Title.txt, an author column, or --metadata"
)


def read_corpus(
    source: Source,
    *,
    need_authors: bool = True,
    text_column: str | None = None,
    author_column: str | None = None,
    work_column: str | None = None,
    id_column: str | None = None,
    metadata: Source | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Read a file, folder, zip or table, or a list, dict or data frame. A bare string is always a path.

    Texts that cannot be read, or that lack an author while `need_authors` is set, are skipped and named in the
    corpus's warnings. `metadata` is a table that gives authors, works or other columns by file name. Without
    `encoding`, each file's own is detected.
    """
    options = Options(need_authors, text_column, author_column, work_column, id_column, encoding)
    return joined(read_in_turn(source, metadata, options))


def read_partitions(
    source: Source,
    *,
    need_authors: bool = True,
    text_column: str | None = None,
    author_column: str | None = None,
    work_column: str | None = None,
    id_column: str | None = None,
    metadata: Source | None = None,
    encoding: str | None = None,
) -> Iterator[Corpus]:
    """The documents and warnings of `read_corpus`, a bounded number at a time. No partition is empty."""
    options = Options(need_authors, text_column, author_column, work_column, id_column, encoding)
    return read_in_turn(source, metadata, options)


def with_authors_in_names(corpus: Corpus, source: Source, **options: Any) -> Corpus:
    """`corpus` was read from `source` without needing authors, and then file names count only if the case is clear."""
    if not any(one.author is None and may_name_author(one.id) for one in corpus):
        return corpus
    try:
        named = {one.source: one for one in read_corpus(source, **options)}
    except AuctorError:
        return corpus
    return replace(corpus, documents=tuple(named.get(one.source, one) for one in corpus))


def read_in_turn(
    source: Source, metadata: Source | None, options: Options, remembered_ids: float = math.inf
) -> Iterator[Corpus]:
    """A repeated id is told apart from at least the last `remembered_ids`."""
    if isinstance(source, Corpus) and metadata is None:
        yield _checked(source, options.need_authors)
        return
    name = source.name if isinstance(source, Corpus) else name_of_source(source)
    drafts = read_drafts(source, metadata, replace(options, has_metadata=metadata is not None))
    yield from _partitions(documents_of(drafts, options.need_authors, remembered_ids), name)


def joined(partitions: Iterable[Corpus]) -> Corpus:
    first, *others = parts = list(partitions)
    documents = tuple(document for part in parts for document in part)
    warnings = tuple(line for part in parts for line in part.warnings)
    if not documents:
        raise nothing_found(first.name, warnings)
    return Corpus(documents, first.name, warnings) if others else first


def nothing_found(name: str, warnings: Sequence[str]) -> AuctorError:
    if any(line.endswith(_NO_AUTHOR) for line in warnings):
        return AuctorError(f"{name}: no text has an author; {_EXPECTED_AUTHORS}")
    return AuctorError(f"{name}: no texts found; {_EXPECTED_TEXTS}" + "".join(f" ({line})" for line in warnings[:1]))


def _checked(corpus: Corpus, need_authors: bool) -> Corpus:
    if not corpus:
        raise AuctorError(f"{corpus.name}: it holds no texts")
    if need_authors and None in corpus.authors:
        raise AuctorError(f"{corpus.documents[corpus.authors.index(None)].source}: no author; {_EXPECTED_AUTHORS}")
    return corpus


def documents_of(drafts: Drafts, need_authors: bool, remembered_ids: float = math.inf) -> Iterator[Document | str]:
    uses_of_id: dict[str, int] = {}
    for draft in drafts:
        if isinstance(draft, str):
            yield draft
        elif not draft.text or draft.text.isspace():
            yield f"skipped {draft.source}: it has no text"
        elif need_authors and draft.author is None:
            yield f"skipped {draft.source}: {_NO_AUTHOR}"
        else:
            if len(uses_of_id) >= 2 * remembered_ids:
                uses_of_id = dict(islice(uses_of_id.items(), len(uses_of_id) // 2, None))
            unique_id = _unique(draft.id, uses_of_id) if draft.id_may_repeat else draft.id
            if unique_id != draft.id:
                yield f"{draft.source}: the id {draft.id} is taken, so this text is called {unique_id}"
            if has_lost_letters(draft.text):
                yield f"{draft.source}: many letters seem to have become '?'; save the original again as UTF-8"
            yield Document(unique_id, draft.text, draft.author, _work(draft, unique_id), draft.source, draft.metadata)


def _unique(wanted: str, uses_of_id: dict[str, int]) -> str:
    candidate = wanted
    while candidate in uses_of_id:
        uses_of_id[wanted] += 1
        candidate = f"{wanted}#{uses_of_id[wanted]}"
    uses_of_id[candidate] = 1
    return candidate


def _work(draft: Draft, unique_id: str) -> str:
    return draft.work or (f"{draft.author}/{draft.title}" if draft.author and draft.title else unique_id)


def _partitions(items: Iterator[Document | str], name: str) -> Iterator[Corpus]:
    documents: list[Document] = []
    warnings: list[str] = []
    characters = done = 0
    for item in items:
        if isinstance(item, str):
            warnings.append(item)
            continue
        if len(documents) >= PARTITION_TEXTS or characters >= PARTITION_CHARACTERS:
            done += len(documents)
            progress.report("Reading texts", done)
            yield Corpus(tuple(documents), name, tuple(warnings))
            documents, warnings, characters = [], [], 0
        documents.append(item)
        characters += len(item.text)
    if not documents:
        raise nothing_found(name, warnings)
    yield Corpus(tuple(documents), name, tuple(warnings))
