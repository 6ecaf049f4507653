"""What is known of each text besides its words: a name to show, and its columns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from auctor.corpus import Corpus, Document
from auctor.corpus.values import folded, name_of
from auctor.errors import AuctorError
from auctor.exploration.samples import distinct
from auctor.results.spreadsheet import printable
from auctor.wording import first_few

Columns = Mapping[str, tuple[str | None, ...]]


def labels_of(corpus: Corpus) -> tuple[str, ...]:
    """Author_Title, from which stylo too can tell the author. The parts of a work are numbered."""
    names = list(map(_label, corpus))
    uses, seen = Counter(names), Counter[str]()
    for place, name in enumerate(names):
        if uses[name] > 1:
            seen[name] += 1
            names[place] = f"{name}_{seen[name]}"
    return tuple(distinct(list(map(printable, names))))


def _label(document: Document) -> str:
    if document.author is None:
        return document.id
    author = document.author.replace("_", "-")
    return (
        author if document.work == document.author else f"{author}_{document.work.removeprefix(document.author + '/')}"
    )


def columns_of(corpus: Corpus) -> Columns:
    names = dict.fromkeys(name for document in corpus for name in document.metadata if name not in ("author", "work"))
    others = {name: tuple(name_of(document.metadata.get(name)) for document in corpus) for name in names}
    return {"author": tuple(corpus.authors), "work": tuple(corpus.works), **others}


def colour_column(columns: Columns, colour: str | None) -> str | None:
    if colour is None:
        return "author" if any(columns["author"]) else None
    if (found := _spelt_as(colour, list(columns))) is None:
        raise AuctorError(f"colour must be one of the columns {first_few(list(columns), 20)}, not {colour!r}")
    return found


def zeta_sides(columns: Columns, colour: str | None, zeta: Sequence[str] | None) -> tuple[str, str, str] | None:
    """The column and its two values to contrast: those asked for, or the colour column's only two."""
    values = {name: sorted(set(filter(None, columns[name]))) for name in (colour or "author", "author")}
    if zeta is None:
        return (colour, values[colour][0], values[colour][1]) if colour and len(values[colour]) == 2 else None
    if isinstance(zeta, str) or not isinstance(zeta, Sequence) or len(zeta) != 2 or zeta[0] == zeta[1]:
        raise AuctorError(f"zeta must be two different names, not {zeta!r}")
    for column, names in values.items():
        first, second = (_spelt_as(name, names) for name in zeta)
        if first and second and first != second:
            return column, first, second
    listed = first_few(values[colour or "author"], 20, "; ") or "these texts have none"
    raise AuctorError(f"zeta must be two values of {colour or 'author'} ({listed}), not {zeta[0]!r} and {zeta[1]!r}")


def _spelt_as(wanted: str, names: Sequence[str]) -> str | None:
    return wanted if wanted in names else next((name for name in names if folded(name) == folded(wanted)), None)
