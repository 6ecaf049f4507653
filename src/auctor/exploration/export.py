"""Writes an exploration as files for other programs."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from auctor.errors import AuctorError
from auctor.exploration import newick, stylo_table
from auctor.exploration.tables import Table
from auctor.paths import exists, replacing, writing_to
from auctor.results.exploration import Exploration, Marker
from auctor.results.spreadsheet import as_text


def checked_folder(export: str | os.PathLike[str], corpus: object) -> Path:
    if not isinstance(export, str | os.PathLike) or not os.fspath(export):
        raise AuctorError(f"export must be a folder's path, not {export!r}")
    folder = Path(export).expanduser()
    with writing_to(folder):
        if exists(folder) and not folder.is_dir():
            raise AuctorError(f"{folder}: it is a file; export needs a folder")
    if isinstance(corpus, str | os.PathLike):
        source, target = Path(corpus).expanduser().resolve(), folder.resolve()
        if target.is_relative_to(source):
            raise AuctorError(f"{folder}: files there would be read as texts next time; export outside the corpus")
        if source.parent == target and source.name in FILES:
            raise AuctorError(f"{folder}: that would overwrite {source.name}; export to another folder")
    return folder


FILES = (
    stylo_table.FILE_NAME,
    "distances.csv",
    "dendrogram.nwk",
    "consensus.nwk",
    "edges.csv",
    "nodes.csv",
    "loadings.csv",
    "zeta.csv",
)


def write_files(result: Exploration, table: Table, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise AuctorError(f"{folder}: cannot be made: {fault.strerror}") from fault
    for name, content in zip(FILES, _contents(result, table), strict=True):
        if content is not None:
            with replacing(folder / name) as file:
                file.write(content.encode("utf-8", "backslashreplace"))


def _contents(result: Exploration, table: Table) -> Iterator[str | None]:
    labels, pca, zeta = result.labels, result.pca, result.zeta
    yield stylo_table.written(labels, table.features, table.frequencies)
    yield _csv(("", *labels), ((label, *row.tolist()) for label, row in zip(labels, result.distances, strict=True)))
    yield newick.of_dendrogram(labels, result.linkage)
    yield result.consensus and newick.of_consensus(labels, result.consensus)
    edges = ((labels[source], labels[target], weight, "Undirected") for source, target, weight in result.edges)
    yield _csv(("Source", "Target", "Weight", "Type"), edges)
    own = ("Id", "Label", "pc1", "pc2", "mds1", "mds2")
    others = [f"{name}_metadata" if name.lower() in map(str.lower, own) else name for name in result.columns]
    places = (*pca.scores.T.tolist(), *result.mds.scores.T.tolist())
    yield _csv((*own, *others), zip(labels, labels, *places, *result.columns.values(), strict=True))
    assert pca.loadings is not None
    yield _csv(("feature", "pc1", "pc2"), zip(result.features, *pca.loadings.T.tolist(), strict=True))
    yield zeta and _csv(Marker._fields, (*zeta.preferred, *reversed(zeta.avoided)))


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in chain([header], rows))
    return text.getvalue()
