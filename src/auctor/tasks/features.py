"""The measurements, as a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from auctor import parallel, progress
from auctor.algorithms.compiled import Array
from auctor.corpus import Corpus, Source
from auctor.corpus.partitions import Partition, read_whole
from auctor.errors import AuctorError, require_choice, require_whole
from auctor.evaluation.passages import cut_passages
from auctor.features.statistic_groups import ratio
from auctor.results.features import VIEWS, FeatureTable, Sharing
from auctor.results.provenance import Provenance
from auctor.tasks.feature_sets import Measured, make_extractors, measure
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.text.passages import WordIndex
from auctor.text.preparation import Preparer
from auctor.version import __version__

Labels = dict[str, tuple[str | None, ...]]

_DEFAULT_SETS = {"texts": ["statistics"], "diversity": ["diversity"], "profiles": ["indices"], "corpus": []}
# Both views would otherwise describe the texts' lengths more than their authors. These are the two papers' sizes.
_DEFAULT_PASSAGES = {"diversity": 150, "profiles": 200}


@recorded
def extract_features(
    corpus: Source,
    *,
    set: str | Iterable[str] = (),
    view: str = "texts",
    passages: int | None = None,
    top: int = 3,
    threads: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> FeatureTable:
    """Measure the texts of a corpus, or describe its authors.

    `set` is statistics, one of its groups, indices or ngrams, with any settings ("ngrams:words=1"), or a list of them.
    `view` is texts (a row for each), diversity (each author's mean coefficients), profiles (each author's `top` most
    telling columns) or corpus (the size and richness of each author's texts). `passages` first cuts the texts to about
    that many words; 0 keeps them whole, and None is 150 for diversity, 200 for profiles, and otherwise 0.
    """
    require_choice("view", view, VIEWS)
    sets = [set] if isinstance(set, str) or not isinstance(set, Iterable) else list(set)
    if sets and view in ("diversity", "corpus"):
        raise AuctorError(f"the {view} view has its own columns, so leave out set")
    sets, passages = sets or _DEFAULT_SETS[view], _DEFAULT_PASSAGES.get(view, 0) if passages is None else passages
    require_whole("passages", passages, 0, 10**9)
    require_whole("top", top, 1)
    inputs = Inputs.of(options)
    make_extractors(sets)  # a wrong name is refused before any reading

    with parallel.threads(threads), parallel.cluster(scheduler, workers):
        partitions = inputs.partitions(corpus, need_authors=view != "texts")
        return parallel.lead(_extract, partitions, inputs, sets, view, int(passages), int(top))


def _extract(
    partitions: list[Partition], inputs: Inputs, sets: list[str], view: str, passages: int, top: int
) -> FeatureTable:
    whole = read_whole(partitions)
    preparer = inputs.preparation.fit(whole.texts)
    rows = _prepared(whole, preparer, passages)
    if view == "corpus":
        labels, measured = _corpus_statistics(rows)
    else:
        labels = {"id": tuple(rows.ids), "author": tuple(rows.authors), "work": tuple(rows.works)}
        measured = measure(make_extractors(sets), rows.texts, preparer.pack)
    if view == "diversity":
        labels, measured = _means_by_author(rows, measured)
    elif view == "profiles":
        labels, measured = _profiles(rows, measured, top)

    sharing = tuple(_sharing(measured.columns, measured.values)) if view == "diversity" else ()
    settings = {"set": sets, "view": view, "passages": passages, "top": top, **inputs.settings}
    provenance = Provenance(__version__, 0, settings | preparation_settings(preparer), {"corpus": fingerprint(whole)})
    warnings = (*rows.warnings, *measured.notes)
    return FeatureTable(view, labels, tuple(measured.columns), measured.values, sharing, warnings, provenance)


def _prepared(corpus: Corpus, preparer: Preparer, passage_words: int) -> Corpus:
    """A passage keeps its text's author and work, and adds its number to the id."""
    progress.report("Preparing texts")
    index = WordIndex.of(preparer.prepare(corpus.texts).texts)
    if not index.lengths.any():
        raise AuctorError(f"{corpus.name}: the texts hold no words once markup and quoted replies are removed")
    pieces = cut_passages(index, np.full(len(corpus), passage_words or np.inf), preparer.pack)
    documents, warnings = [], list(corpus.warnings)
    for document, texts, words in zip(corpus, pieces, index.lengths, strict=True):
        if not words:
            warnings.append(f"skipped {document.source}: it has no words once prepared")
            continue
        for number, text in enumerate(texts, 1):
            documents.append(replace(document, id=document.id + f"#{number}" * bool(passage_words), text=text))
    return Corpus(tuple(documents), corpus.name, tuple(warnings))


def _authors(rows: Corpus) -> list[str]:
    return [str(author) for author in rows.authors]


def _means_by_author(rows: Corpus, measured: Measured) -> tuple[Labels, Measured]:
    authors, numbers = np.unique(_authors(rows), return_inverse=True)
    means = [
        ratio(np.bincount(numbers, np.nan_to_num(one)), np.bincount(numbers, one == one)) for one in measured.values.T
    ]
    return {"author": tuple(authors.tolist())}, measured._replace(values=np.column_stack(means))


def _sharing(columns: Sequence[str], means: Array) -> Iterator[Sharing]:
    for name, column in zip(columns, means.T, strict=True):
        if alike := Counter(column[~np.isnan(column)].round(2).tolist()):
            yield Sharing(name, len(alike), max(alike.values()))


def _profiles(rows: Corpus, measured: Measured, top: int) -> tuple[Labels, Measured]:
    from auctor.attribution.profiles import style_profiles

    progress.report("Comparing authors")
    profiles = style_profiles(measured.values, measured.columns, _authors(rows), top=top)
    traits: list[tuple[Any, ...]] = [(author, *trait) for author, own in profiles for trait in own]
    labels = {name: tuple(trait[at] for trait in traits) for at, name in enumerate(("author", "column", "meaning"))}
    values = np.array([trait[len(labels) :] for trait in traits]).reshape(-1, 3)
    return labels, measured._replace(columns=["weight", "mean", "others_mean"], values=values)


def _corpus_statistics(rows: Corpus) -> tuple[Labels, Measured]:
    from auctor.attribution.profiles import AuthorStatistics, corpus_statistics

    found = corpus_statistics(rows.texts, _authors(rows))
    values = np.array([one[1:] for one in found], np.float64)
    return {"author": tuple(one.author for one in found)}, Measured(list(AuthorStatistics._fields[1:]), values, [])
