"""Every method on the same folds, and whether they differ."""

from collections.abc import Iterator, Mapping

import numpy as np

from auctor import progress
from auctor.attribution import Attributor
from auctor.errors import AuctorError
from auctor.evaluation.cast import choose_cast
from auctor.evaluation.design import Design
from auctor.evaluation.folds import Folds, make_folds
from auctor.evaluation.samples import Material
from auctor.evaluation.scoring import Marker
from auctor.evaluation.traits import Traits
from auctor.evaluation.trials import Trial
from auctor.results.evaluation import Experiment
from auctor.stats.significance import compare_methods
from auctor.wording import first_few

_FEW_WORKS = 10


def run_experiments(
    methods: Mapping[str, Attributor], material: Material, design: Design
) -> tuple[list[Experiment], list[str]]:
    """With warnings. Every division is made first, so that one which cannot work stops the run before the slow part."""
    casts = [choose_cast(material.samples, count, design) for count in design.authors or (None,)]
    divisions = [(Trial(cast, design, material), make_folds(cast, design)) for cast in casts]
    runs = [_run(methods, trial, folds) for trial, folds in divisions]
    return [experiment for experiment, _ in runs], [line for _, warnings in runs for line in warnings]


def _run(methods: Mapping[str, Attributor], trial: Trial, folds: Folds) -> tuple[Experiment, list[str]]:
    cast, seed = trial.cast, trial.design.seed
    marker = Marker(cast, folds, Traits.of(cast, trial.material.columns), seed)
    scores, outcomes, method_warnings = [], {}, []
    for name, method in methods.items():
        try:
            answers, seconds = trial.run(name, method, folds.folds)
        except AuctorError as fault:
            raise AuctorError(f"{name}: {fault}") from fault
        scores.append(marker.score(name, answers, seconds))
        outcomes[name] = answers.predicted == marker.truth
        method_warnings += [f"{name}: {line}" for line in answers.warnings]

    progress.report("Comparing")
    tested = np.bincount(marker.truth, minlength=len(cast.names))
    experiment = Experiment(
        authors=cast.author_count,
        texts=len(cast.samples),
        works=len(np.unique(cast.samples.works)),
        folds=len(folds.folds),
        tested_texts=len(marker.truth),
        tested_works=len(np.unique(marker.works)),
        outsider_label=cast.names[-1] if len(cast.names) > cast.author_count else None,
        untested_authors=tuple(name for name, count in zip(cast.names, tested, strict=True) if not count),
        from_parts=folds.from_parts,
        majority_accuracy=float(tested.max() / tested.sum()),
        comparison=compare_methods(outcomes, marker.works, seed) if len(methods) > 1 else None,
        methods=tuple(scores),
    )
    return experiment, [*_warnings(experiment, folds, trial.design.is_given), *method_warnings]


def _warnings(experiment: Experiment, folds: Folds, is_given: bool) -> Iterator[str]:
    if experiment.from_parts:
        yield (
            "no author has two different works, so parts of the same work were held out; that flatters every method, "
            "which may have learnt subjects instead of styles"
        )
    if untested := experiment.untested_authors:
        names = first_few(untested, 10)
        yield f"not tested, for want of {'texts' if is_given else 'a work'} on each side of the split: {names}"
    if folds.withheld:
        yield f"texts that share a work with a tested text, or copy it, were not learnt from ({folds.withheld:,})"
    if experiment.tested_works < _FEW_WORKS:
        yield f"few works were tested ({experiment.tested_works}), so even the intervals are rough"
