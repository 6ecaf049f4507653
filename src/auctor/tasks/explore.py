"""How do these texts group?"""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from auctor import parallel, progress
from auctor.corpus import Corpus, Source, read_corpus, read_partitions
from auctor.corpus.reading import joined, with_authors_in_names
from auctor.errors import AuctorError, require_choice, require_whole
from auctor.exploration import samples, tables, trees
from auctor.exploration.analysis import CONSENSUS_FEATURES, Analysis
from auctor.exploration.export import checked_folder, write_files
from auctor.exploration.labels import colour_column, columns_of, labels_of, zeta_sides
from auctor.exploration.stylo_table import read_table
from auctor.exploration.tables import Selection, Table
from auctor.exploration.zeta import contrast
from auctor.features.frequent import Kind, require_selection
from auctor.results.exploration import DISTANCES, JOINS, LINKAGES, SAMPLINGS, Deferred, Exploration, Zeta
from auctor.results.provenance import Provenance
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.text.preparation import Preparation
from auctor.version import __version__
from auctor.wording import first_few

_USUAL_WORDS = 500
_FEW_TEXTS = 4


@recorded
def explore(
    corpus: Source,
    *,
    words: int = _USUAL_WORDS,
    distance: str = "cosine",
    unit: str = "words",
    ngram: int = 1,
    culling: float = 0,
    drop_pronouns: bool = False,
    join: str | None = None,
    sample: int = 0,
    sampling: str = "consecutive",
    linkage: str = "ward",
    colour: str | None = None,
    zeta: Sequence[str] | None = None,
    export: str | os.PathLike[str] | None = None,
    seed: int = 0,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Exploration:
    """Compare each text with each on the `words` commonest features, and cluster them.

    `corpus` needs no authors, and may be a stylo table of frequencies. Features are `ngram` words or characters long,
    and must be in `culling` per cent of the texts. `join` makes one text of each "work" or "author". `sample` cuts
    texts to that many words, by "consecutive" or "random" `sampling`. `colour` names the column that groups the texts,
    and `zeta` two of its values to contrast. `export` is a folder to write trees and tables to.
    """
    require_selection(words, culling)
    require_whole("sample", sample, 0, 10**9)
    require_whole("seed", seed, 0)
    require_choice("distance", distance, DISTANCES)
    require_choice("sampling", sampling, SAMPLINGS)
    require_choice("linkage", linkage, LINKAGES)
    if join is not None:
        require_choice("join", join, JOINS)
    if sampling == "random" and not sample:
        raise AuctorError("random sampling needs a size: give sample too, in words")
    if drop_pronouns and unit != "words":
        raise AuctorError("drop_pronouns applies to words, not characters: leave it out")
    kind, inputs, changes = Kind(unit, ngram), Inputs.of(options), dict[str, int]()
    folder = None if export is None else checked_folder(export, corpus)

    with parallel.threads(threads):
        given = read_table(corpus, inputs.reading["encoding"], inputs.reading["text_column"])
        if given:
            needs_texts = {"join": join, "sample": sample, "zeta": zeta, "unit": unit != "words", "ngram": ngram > 1}
            given = _described(given, inputs, needs_texts)
        read = given.corpus if given else _read(corpus, inputs, join)
        # A table's language matters only for its pronouns, and can be slow to detect.
        preparer = inputs.preparation.fit([" ".join(given.features)] * drop_pronouns if given else read.texts)
        is_wanted = tables.without_pronouns(preparer.pack) if drop_pronouns else bool
        selection = Selection(max(words, CONSENSUS_FEATURES), culling, is_wanted)
        record = fingerprint(read)
        if given:
            table, colour, contrasted = selection.of(given), colour_column(columns_of(read), colour), None
        else:
            progress.report("Preparing texts")
            prepared = preparer.prepare(read.texts)
            documents = tuple(replace(one, text=text) for one, text in zip(read, prepared.texts, strict=True))
            read, changes = replace(read, documents=documents), prepared.changes
            if join:
                read = samples.joined(read, join)
            colour = colour_column(columns_of(read), colour)
            contrasted = _zeta(read, colour, zeta)
            table = tables.count(read, kind, selection, sample, sampling, seed)
    if len(table.features) < 2:
        remedy = "lower the culling" if culling else "give longer texts"
        raise AuctorError(f"{read.name}: fewer than two {kind} are left to compare; {remedy}")

    progress.report("Comparing")
    analysis = Analysis(table.frequencies, min(words, len(table.features)), distance, linkage)
    merges, columns = trees.dendrogram(analysis.distances, linkage), columns_of(table.corpus)
    settings = {
        **{"words": words, "distance": distance, "unit": unit, "ngram": ngram, "culling": culling},
        **{"drop_pronouns": drop_pronouns, "join": join, "sample": sample, "sampling": sampling, "linkage": linkage},
    }
    result = Exploration(
        texts=tuple(table.corpus.ids),
        labels=labels_of(table.corpus),
        columns=columns,
        colour=colour,
        features=tuple(table.features[:words]),
        feature_kind="features" if given else str(kind),
        frequencies=analysis.frequencies,
        distance=distance,
        distances=analysis.distances,
        linkage=merges,
        order=trees.leaves(merges),
        neighbours=trees.nearest(analysis.distances),
        agreement=analysis.agreement(columns[colour], columns["work"]) if colour else None,
        zeta=contrasted,
        changes=changes,
        warnings=(*table.corpus.warnings, *_warnings(table.corpus, analysis, words)),
        provenance=Provenance(
            __version__, seed, settings | inputs.settings | preparation_settings(preparer), {"corpus": record}
        ),
        deferred=Deferred(analysis.consensus, analysis.edges, analysis.pca, analysis.mds),
    )
    if folder:
        write_files(result, table, folder)
    return result


def _read(source: Source, inputs: Inputs, join: str | None) -> Corpus:
    """Stops as soon as there are too many texts."""
    parts, units = [], set[object]()
    for part in read_partitions(source, need_authors=False, **inputs.reading):
        parts.append(part)
        units.update(samples.joining_key(document, join) if join else document.id for document in part)
        samples.require_few_enough(part.name, len(units))
    corpus = joined(parts)
    named = with_authors_in_names(corpus, source, **inputs.reading)
    return corpus if None in named.authors else named


def _described(table: Table, inputs: Inputs, needs_texts: Mapping[str, object]) -> Table:
    """With the columns of the metadata, if there is any."""
    plain = vars(Preparation(language=inputs.preparation.language))
    preparing = {name: value != plain[name] for name, value in vars(inputs.preparation).items()}
    for name, is_given in {**needs_texts, **preparing}.items():
        if is_given:
            raise AuctorError(
                f"{name} needs the texts, but {table.corpus.name} is a table of frequencies: leave it out"
            )
    return replace(table, corpus=read_corpus(table.corpus, need_authors=False, **inputs.reading))


def _zeta(corpus: Corpus, colour: str | None, asked: Sequence[str] | None) -> Zeta | None:
    columns = columns_of(corpus)
    if (sides := zeta_sides(columns, colour, asked)) is None:
        return None
    column, *names = sides
    first, second = (
        [one.text for one, its in zip(corpus, columns[column], strict=True) if its == name] for name in names
    )
    found = contrast((names[0], names[1]), first, second)
    if asked and not found:
        raise AuctorError(f"zeta: the texts of {names[0]} or of {names[1]} hold no words")
    return found


def _warnings(corpus: Corpus, analysis: Analysis, words: int) -> Iterator[str]:
    if analysis.words < words != _USUAL_WORDS:
        yield f"only {analysis.words:,} features are at hand, not the {words:,} asked for"
    if len(corpus) < _FEW_TEXTS and analysis.distance != "minmax":
        yield f"z-scores over only {len(corpus)} texts say little: add others of the same kind, or use --sample"
    _, first, owners = np.unique(analysis.frequencies, axis=0, return_index=True, return_inverse=True)
    ids = corpus.ids
    if copies := [f"{ids[at]} and {ids[place]}" for place, at in enumerate(first[owners].tolist()) if at != place]:
        yield f"the same frequencies, so probably copies: {first_few(copies, separator='; ')}"
