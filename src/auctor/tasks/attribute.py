"""Which of these wrote it, if any?"""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import chain, islice
from typing import Any, NamedTuple, Unpack

from auctor import parallel, progress
from auctor.attribution import Attributor
from auctor.checks.domain_shift import MetadataRange
from auctor.corpus import Source
from auctor.corpus.partitions import Partition
from auctor.errors import AuctorError, require_whole
from auctor.methods import ATTRIBUTORS, DEFAULT_ATTRIBUTOR
from auctor.results.attribution import Answer, Attribution
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE, DecisionPolicy
from auctor.results.rolling import Rolling
from auctor.results.texts import Texts
from auctor.storage import MODEL_FILE, Model, load_model
from auctor.tasks.options import Inputs, Options
from auctor.tasks.recording import recorded
from auctor.tasks.tally import Tally
from auctor.tasks.train import learn
from auctor.text.preparation import Preparation
from auctor.text.words import batch_runs
from auctor.version import __version__


class Outlet(NamedTuple):
    """Takes the answers a batch at a time, in order, so that they are never all in memory."""

    render: Callable[[list[Answer]], Any]
    """Runs where the answers are made, which may be another machine."""
    write: Callable[[Any], None]


@recorded
def attribute(
    known: Source | Model,
    questioned: Source,
    *,
    closed: bool = False,
    false_attribution_rate: float = DEFAULT_FALSE_ATTRIBUTION_RATE,
    rolling: bool = False,
    method: str | Attributor = DEFAULT_ATTRIBUTOR,
    encoder: str | os.PathLike[str] | None = None,
    epochs: int | None = None,
    reference: Source | None = None,
    top: int = 10,
    seed: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    outlet: Outlet | None = None,
    **options: Unpack[Options],
) -> Attribution:
    """Decide for each questioned text which known author wrote it, if any, with a ranking and evidence.

    `known` is a corpus, a `Model` or a model file. A bare string is always a path: put a text itself in a list.
    `false_attribution_rate` is the fraction of outsiders' texts that may be attributed. `closed` states that the writer
    is a candidate, so that every text is attributed. `rolling` also follows who leads along each text. `top` is how
    many candidates each ranking lists. With an `outlet`, the answers go there and not into the result. The other
    arguments are those of `train`.
    """
    require_whole("top", top, 2)
    policy = DecisionPolicy(closed, false_attribution_rate)
    inputs, tally = Inputs.of(options), Tally()
    answers, rolled, changes = list[Answer](), list[Rolling](), Counter[str]()
    render, write = outlet or Outlet(list, answers.extend)
    with parallel.threads(threads), parallel.cluster(scheduler, workers):
        partitions = inputs.partitions(questioned, labelled=False)
        first, *second = islice(partitions, 2)
        asked, corpus = first.read(), None
        if isinstance(known, Model) or MODEL_FILE.is_meant(known):
            model = known if isinstance(known, Model) else load_model(str(known))
            given = {"method": method, "encoder": encoder, "epochs": epochs, "seed": seed, "reference": reference}
            _refuse_other_training(model, given | vars(inputs.preparation))
        else:
            attributor = inputs.estimator(method, ATTRIBUTORS, seed, encoder=encoder, epochs=epochs)
            model, corpus = learn(known, inputs, attributor, reference, asked)
        question = _Question(model.attributor, model.metadata_range, policy, top, rolling, render, is_whole=not second)
        for part in parallel.spread(_answer, chain([first], second, partitions), question):
            for rendered in part.rendered:
                write(rendered)
            rolled += part.rolled
            changes += part.changes
            tally.add(part.tally)
            progress.report("Attributing", tally.texts)

    provenance = replace(
        model.provenance,
        version=__version__,
        settings={**model.provenance.settings, **inputs.settings, **asdict(policy), "rolling": rolling, "top": top},
        inputs={**model.provenance.inputs, "questioned": tally.fingerprint},
    )
    scorer, warnings = model.attributor.scorer_.scorer, (*model.warnings, *tally.warnings)
    texts = Texts(corpus, asked, model.attributor.preparer_, getattr(scorer, "common_words", ()), model.attributor)
    return Attribution(
        tuple(answers), model.training, dict(sorted(changes.items())), warnings, provenance, texts, tuple(rolled)
    )


class _Question(NamedTuple):
    attributor: Attributor
    metadata_range: MetadataRange
    policy: DecisionPolicy
    top: int
    rolling: bool
    render: Callable[[list[Answer]], Any]
    is_whole: bool


class _Part(NamedTuple):
    rendered: list[Any]
    rolled: tuple[Rolling, ...]
    changes: Counter[str]
    tally: Tally


def _answer(partition: Partition, question: _Question) -> _Part:
    asked, rendered, rolled, changes = partition.read(), [], tuple[Rolling, ...](), Counter[str]()
    texts, ids = asked.texts, asked.ids
    is_shifted = question.metadata_range.flag(asked.documents)
    with nullcontext() if question.is_whole else progress.watch(lambda *_: None):  # a part's progress says little
        # In a stream, only one batch's answers are held at a time.
        for run in [slice(None)] if question.is_whole else batch_runs(texts):
            answers, changed = question.attributor.answer(
                texts[run], ids[run], policy=question.policy, top=question.top, is_shifted=is_shifted[run]
            )
            rendered.append(question.render(answers))
            changes += changed
    if question.rolling:
        from auctor.attribution.rolling import roll

        rolled = roll(question.attributor, texts, ids, policy=question.policy, is_shifted=is_shifted)
    return _Part(rendered, rolled, changes, Tally.of(asked))


def _refuse_other_training(model: Model, given: dict[str, object]) -> None:
    defaults = {"method": DEFAULT_ATTRIBUTOR, "seed": 0, **vars(Preparation())}
    trained = {"seed": model.provenance.seed, **model.provenance.settings}
    for name, value in given.items():
        as_saved = list(value) if isinstance(value, tuple) else value
        is_other = value != defaults.get(name) and as_saved != trained.get(name)
        if value is not None and (name == "reference" or is_other):
            raise AuctorError(f"{name} is settled when a model is trained: leave it out here, or train again with it")
