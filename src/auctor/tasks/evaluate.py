"""How far can I trust a method here?"""

import os
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Unpack

import numpy as np

from auctor import parallel
from auctor.attribution import Attributor
from auctor.corpus import Corpus, Source
from auctor.corpus.partitions import Held, Partition, read_whole
from auctor.errors import AuctorError
from auctor.evaluation.contestants import Methods, check_methods, name_methods
from auctor.evaluation.design import Design, author_counts
from auctor.evaluation.experiment import run_experiments
from auctor.evaluation.feature_table import from_feature_table, read_feature_table
from auctor.evaluation.samples import given_sides
from auctor.evaluation.texts import from_texts
from auctor.features.memo import remembering
from auctor.methods import DEFAULT_ATTRIBUTOR, configure
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE
from auctor.results.evaluation import Evaluation
from auctor.results.provenance import Provenance
from auctor.tasks.options import Inputs, Options, fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.text.preparation import Preparation
from auctor.version import __version__

_DEFAULT_FOR_TABLES = "smo"


@recorded
def evaluate(
    corpus: Source,
    *,
    method: Methods = (),
    vary: str | Iterable[str] = (),
    folds: int | None = None,
    holdout: float | None = None,
    split: str | None = None,
    test: Source | None = None,
    passages: int | None = None,
    authors: int | str | Iterable[int] | None = None,
    balance: bool = False,
    out_of_class: bool = False,
    open_set: bool = False,
    false_attribution_rate: float = DEFAULT_FALSE_ATTRIBUTION_RATE,
    calibrate: bool = True,
    feature_table: bool = False,
    encoder: str | os.PathLike[str] | None = None,
    epochs: int | None = None,
    reference: Source | None = None,
    seed: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> Evaluation:
    """Test one or more methods on the same folds of a corpus, keeping every work and its copies on one side.

    `method` is a name, a name with settings, an estimator, or a list of those; `vary="penalty=1,2"` tries each with
    each value. The texts are divided into `folds` (5 unless told), or by a `holdout` share, a `split` column or a
    `test` corpus. `passages` first cuts them to about that many words. `authors` keeps the most active, and a list
    makes a sweep; `balance` gives each as many texts. The other writers become one more label with `out_of_class`,
    or with `open_set` test the decisions of `attribute` at `false_attribution_rate`. Without `calibrate`, a method's
    bare classifier is tested, as it is on the ready-made columns of a `feature_table`.
    """
    inputs, calibrate = Inputs.of(options), calibrate and not feature_table
    counts, has_test = author_counts(authors), test is not None
    design = Design(
        folds,
        holdout,
        split,
        has_test,
        passages,
        counts,
        balance,
        out_of_class,
        open_set,
        calibrate,
        seed,
        false_attribution_rate,
    )
    methods = name_methods(method, vary, DEFAULT_ATTRIBUTOR if calibrate else _DEFAULT_FOR_TABLES)
    configure(methods.values(), encoder=encoder, epochs=epochs)
    check_methods(methods, inputs.preparation, calibrate=calibrate)
    for attributor in methods.values():
        attributor.seed = seed or attributor.seed
    if feature_table and (passages or inputs.preparation != Preparation()):
        raise AuctorError("a feature table has no texts to cut or prepare, so leave out passages and the text options")
    if reference is not None and not calibrate:
        raise AuctorError("reference needs texts and calibration: a bare classifier has no use for it")

    with parallel.threads(threads), parallel.cluster(scheduler, workers):
        read = partial(read_feature_table, reading=inputs.reading) if feature_table else inputs.known
        partitions = [Held(read(corpus))] if feature_table else inputs.partitions(corpus)
        others = {} if test is None else {"test": read(test)}
        others |= {} if reference is None else {"reference": inputs.unlabelled(reference)}
        return parallel.lead(_evaluate, partitions, others, methods, design, inputs, feature_table)


def _evaluate(
    partitions: list[Partition],
    others: dict[str, Corpus],
    methods: dict[str, Attributor],
    design: Design,
    inputs: Inputs,
    feature_table: bool,
) -> Evaluation:
    corpora = {"corpus": read_whole(partitions)} | others
    documents = [*corpora["corpus"], *corpora.get("test", ())]
    is_test = np.ones(len(documents), np.bool_)
    is_test[: len(corpora["corpus"])] = given_sides(corpora["corpus"], design.split)
    with remembering():
        if feature_table:
            material = from_feature_table(documents, is_test, design.split)
        else:
            material = from_texts(documents, is_test, corpora.get("reference"), inputs.preparation, design)
        experiments, warnings = run_experiments(methods, material, design)

    settings = {**asdict(design), "authors": list(design.authors), "feature_table": feature_table, **inputs.settings}
    if not design.open_set:
        del settings["false_attribution_rate"]
    settings["methods"] = {name: attributor.parameters() for name, attributor in methods.items()}
    settings |= preparation_settings(material.preparer) if material.preparer else {}
    hashes = {role: fingerprint(part) for role, part in corpora.items()}
    warnings = [*(line for part in corpora.values() for line in part.warnings), *material.warnings, *warnings]
    provenance = Provenance(__version__, settings.pop("seed"), settings, hashes)
    return Evaluation(tuple(experiments), tuple(dict.fromkeys(warnings)), provenance)
