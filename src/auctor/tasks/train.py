"""Learn the known authors once."""

import os
from functools import reduce
from typing import Any, Unpack

from auctor import parallel
from auctor.attribution import Attributor
from auctor.attribution.large import training as large
from auctor.attribution.large.posts import size_of
from auctor.attribution.linear import LinearAttributor
from auctor.checks.domain_shift import MetadataRange
from auctor.checks.guards import guard_warnings
from auctor.corpus import Corpus, Document, Source
from auctor.corpus.partitions import Partition, read_partition
from auctor.corpus.reading import joined
from auctor.methods import ATTRIBUTORS, DEFAULT_ATTRIBUTOR, method_name
from auctor.results.provenance import Provenance
from auctor.storage import MODEL_FILE, Model
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.tasks.tally import Tally
from auctor.version import __version__


@recorded
def train(
    known: Source,
    out: str | os.PathLike[str] | None = None,
    *,
    method: str | Attributor = DEFAULT_ATTRIBUTOR,
    encoder: str | os.PathLike[str] | None = None,
    epochs: int | None = None,
    reference: Source | None = None,
    seed: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> Model:
    """Learn the authors of the `known` texts, and save the model to `out` if that is given.

    `method` is a name, a name with settings such as "linear:penalty=2", or an estimator; the neural ones also take
    `encoder` and `epochs`. `reference` holds texts by writers who are not candidates. `scheduler` is the address of a
    Dask cluster to run on, and `workers` starts one here.
    """
    inputs = Inputs.of(options)
    attributor = inputs.estimator(method, ATTRIBUTORS, seed, encoder=encoder, epochs=epochs)
    if out is not None:
        MODEL_FILE.writable(out)
    with parallel.threads(threads), parallel.cluster(scheduler, workers):
        model, _ = learn(known, inputs, attributor, reference)
    if out is not None:
        model.save(out)
    return model


def learn(
    known: Source, inputs: Inputs, attributor: Attributor, reference: Source | None, questioned: Corpus | None = None
) -> tuple[Model, Corpus | None]:
    """With the known texts, if they were held here. `questioned` is looked at only to warn of a mismatch with them."""
    outsiders = None if reference is None else inputs.unlabelled(reference)
    return parallel.lead(_learn, inputs.partitions(known), attributor, outsiders, questioned, inputs.settings)


def _learn(
    partitions: list[Partition],
    attributor: Attributor,
    reference: Corpus | None,
    questioned: Corpus | None,
    reading: dict[str, Any],
) -> tuple[Model, Corpus | None]:
    parts, whole = parallel.keep(read_partition, partitions), None
    partitions.clear()
    metadata_range = reduce(MetadataRange.merge, parallel.spread(MetadataRange.from_documents, parts))
    if type(attributor) is LinearAttributor and sum(parallel.spread(_size, parts)) > large.MOST_AT_ONCE:
        tally = Tally.joined(parallel.spread(Tally.of, parts))
        drawn = large.fit_large(attributor, parts, reference)
        seen = Corpus(tuple(Document("", *pair, "", "") for pair in zip(drawn.texts, drawn.authors, strict=True)))
        questioned = None
    else:
        whole = seen = joined(parallel.fetch(parts))
        tally = Tally.of(whole)
        attributor.fit(whole.texts, whole.authors, whole.works, reference)

    settings = {"method": method_name(attributor), **attributor.parameters(), **reading}
    settings |= preparation_settings(attributor.preparer_)
    hashes = {"known": tally.fingerprint} | ({"reference": fingerprint(reference)} if reference else {})
    warnings = (
        *tally.warnings,
        *(reference.warnings if reference else ()),
        *guard_warnings(seen, questioned, typography=settings["typography"]),
        *attributor.training_.warnings,
    )
    model = Model(attributor, Provenance(__version__, settings.pop("seed"), settings, hashes), warnings, metadata_range)
    return model, None if parallel.is_on_cluster() else whole


def _size(corpus: Corpus) -> int:
    return int(size_of(corpus.texts).sum())
