"""Tells a file's author and title from its place in the corpus."""

import re
from collections import Counter
from collections.abc import Sequence

from auctor.corpus import formats, tables
from auctor.corpus.faults import UnreadableError
from auctor.corpus.files import File
from auctor.corpus.formats.content import Content
from auctor.corpus.options import Options
from auctor.corpus.values import name_of

_UNDERSCORE, _DASH = re.compile("_"), re.compile(" [-–—] ")
_TEI = (".xml", ".tei")
_WITH_HEADER = (*_TEI, ".epub")


def may_name_author(name: str) -> bool:
    return bool(_UNDERSCORE.search(name) or _DASH.search(name))


def _split(file: File, separator: re.Pattern[str]) -> tuple[str, str] | None:
    author, *title = (part.strip() for part in separator.split(file.stem, maxsplit=1))
    return (author, title[0]) if author and any(title) else None


def _has_author_inside(file: File, encoding: str | None) -> bool:
    try:
        return file.suffix in _WITH_HEADER and name_of(formats.read_content(file, encoding).author) is not None
    except UnreadableError:
        return False


def _is_named_with_dashes(files: Sequence[File], options: Options) -> bool:
    """A dash is common in any name, so it counts only in a flat folder where most files have no other author."""
    if not options.need_authors or options.metadata_has_authors:
        return False
    if any(len(file.parts) > 1 or file.suffix in tables.READERS for file in files):
        return False
    texts = [file for file in files if file.suffix in formats.READERS]
    if any((named := _split(file, _UNDERSCORE)) and not _DASH.search(named[0]) for file in texts):
        return False
    dashed = [file for file in texts if _split(file, _DASH) and not _split(file, _UNDERSCORE)]
    if any(_has_author_inside(file, options.encoding) for file in dashed):
        dashed = [file for file in dashed if file.suffix not in _WITH_HEADER]
    return 2 * len(dashed) > len(texts)


class Layout:
    """Author/Title.txt, Author/Title/Chapter.txt, or Author_Title.txt or Author - Title.txt in the root."""

    def __init__(self, files: Sequence[File], options: Options) -> None:
        has_dashes = _is_named_with_dashes(files, options)
        self._separator, with_header = (_DASH, _WITH_HEADER) if has_dashes else (_UNDERSCORE, _TEI)
        texts = [file for file in files if file.suffix in formats.READERS]
        folders = {file.parts[0] for file in texts if len(file.parts) > 1}
        loose = [file for file in texts if len(file.parts) == 1]
        named = [(file, found[0]) for file in loose if (found := _split(file, self._separator))]
        counts = Counter(author for _, author in named)
        if not options.need_authors and len(named) < len(loose):
            counts.clear()
        # Beside authors' folders, a lone word_list.txt is no sign of an author called "word".
        self._prefixes = {author for author, count in counts.items() if not folders or author in folders or count > 1}
        self._headerless_authors = folders | {author for file, author in named if file.suffix not in with_header}

    def place(self, file: File, content: Content) -> tuple[str | None, str]:
        """The author, if anything tells, and the title."""
        if len(file.parts) > 1:
            return file.parts[0], file.parts[1] if len(file.parts) > 2 else file.stem
        named = _split(file, self._separator)
        if named and named[0] not in self._prefixes:
            named = None
        # A header outranks a name such as ROM001_Title.xml, unless that would split an author of other files in two.
        if (author := name_of(content.author)) and not (named and named[0] in self._headerless_authors):
            return author, name_of(content.title) or file.stem
        return named or (None, file.stem)
