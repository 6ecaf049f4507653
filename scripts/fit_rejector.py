"""Refits the rejector on simulated cases, and reports its results with each corpus left out.

    python scripts/fit_rejector.py DATA_DIRECTORY [--cache DIRECTORY] [--out FILE]

DATA_DIRECTORY holds the corpora that `simulated_cases.CORPORA` names; docs/calibration.md credits them. It needs the
neural extra. With --cache, the scored cases are kept; empty it after any change to the features or the methods.
"""

import argparse
import json
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from simulated_cases import CANDIDATE, CORPORA, OUTSIDER, SHIFTED, draw_case
from threadpoolctl import threadpool_limits

import auctor
from auctor import parallel
from auctor.attribution.answering import ScoredBatch
from auctor.attribution.case_model import CaseModel
from auctor.attribution.known import gather_known
from auctor.attribution.lesson import plan_lesson
from auctor.calibration.decision import decide
from auctor.calibration.features import OutsiderTrials, RejectorInputs
from auctor.calibration.null_distribution import NullDistribution
from auctor.calibration.open_set import CaseRejector
from auctor.calibration.rejector import MAX_STANDARD_SCORE, PARAMETERS_PATH, Rejector, RejectorParameters
from auctor.methods import ATTRIBUTORS, make_estimator
from auctor.results.decision import ATTRIBUTED, DEFAULT_FALSE_ATTRIBUTION_RATE, NONE_OF_THESE, DecisionPolicy
from auctor.text.preparation import Preparation

# Some cases use a weaker method, so that the rejector serves any.
METHODS = ("delta", "linear", "linear", "linear", "smo", "linear", "linear", "linear", "delta", *["linear"] * 7)
KINDS = (CANDIDATE, OUTSIDER, SHIFTED)
HIDDEN_UNITS, EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY, DROPOUT, INPUT_NOISE = 64, 8, 1024, 0.012, 0.1, 0.05, 0.1
MAX_RANKS = 32
PRIOR_EXCEEDANCE_GRID = (0.25, 0.5, 1, 2, 4)
GROUPS = {name: spec.group for name, spec in CORPORA.items()}


class ScoredCase(NamedTuple):
    corpus: str
    inputs: RejectorInputs
    trials: OutsiderTrials | None
    texts: pd.DataFrame
    """For each questioned text: kind, source group, method, whether a rule flags it, and its author's index or -1."""


def score_case(data_directory: Path, cache_directory: Path | None, job: tuple[str, int]) -> ScoredCase:
    """Fit a method to one simulated case, and extract the rejector's inputs for its questioned texts."""
    corpus, index = job
    path = cache_directory and cache_directory / f"{corpus}-{index}.pickle"
    if path and path.exists():
        return ScoredCase(*pickle.loads(path.read_bytes()))
    case = draw_case(data_directory, corpus, index)
    method = METHODS[index % len(METHODS)] if index < CORPORA[corpus].case_count else "linear"
    reference = None if case.reference is None else auctor.read_corpus(case.reference)
    with parallel.threads(1), threadpool_limits(1), warnings.catch_warnings(action="ignore", category=UserWarning):
        authors, works, texts = (case.known[column].tolist() for column in ("author", "work", "text"))
        known = gather_known(texts, authors, works, reference, Preparation())
        lesson = plan_lesson(known, seed=0)
        scorer, held_out = make_estimator(method, ATTRIBUTORS)._learn(lesson)
        model = CaseModel.fit(known, lesson, held_out, seed=0)
        prepared = known.preparer.prepare(case.questioned.text).texts
        batch = ScoredBatch.from_texts(prepared, scorer, model.familiarity, lesson.passage_words)
        inputs = model.extractor.transform(batch.index, batch.scored.means, batch.effective_words)
    table = pd.DataFrame(
        {
            "kind": case.questioned.kind,
            "source_group": case.questioned.corpus.map(GROUPS),
            "method": method,
            "is_flagged": model.wording.flag(batch.index) | batch.is_strange,
            "author": pd.Index(known.classes).get_indexer(case.questioned.author),
        }
    )
    scored = ScoredCase(corpus, inputs, model.outsider_trials, table)
    if path:
        path.write_bytes(pickle.dumps(tuple(scored)))
    return scored


def fit_network(cases: list[ScoredCase], left_out_group: str | None) -> Rejector:
    """Minimise the cross-entropy of each text's kind and, for a candidate's text, of its author."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    torch.manual_seed(0)
    parts = []
    for case in cases:
        if GROUPS[case.corpus] != left_out_group:
            scores, texts = case.inputs.scores, case.texts
            ranked = np.pad(-np.sort(-scores)[:, :MAX_RANKS], ((0, 0), (0, MAX_RANKS)), constant_values=-1e4)
            target_scores = scores[np.arange(len(scores)), texts.author]
            # The true author replaces the last rank kept, if it is ranked lower.
            ranked[:, MAX_RANKS - 1] = np.minimum(ranked[:, MAX_RANKS - 1], target_scores)
            mask = (texts.source_group != left_out_group).to_numpy() & (case.inputs.words > 0)
            columns = (
                case.inputs.features,
                ranked[:, :MAX_RANKS],
                target_scores,
                pd.Index(KINDS).get_indexer(texts.kind),
            )
            parts.append([column[mask].astype(np.float32) for column in columns])
    features, ranked, target_scores, kinds = (
        torch.tensor(np.concatenate(column)) for column in zip(*parts, strict=True)
    )
    means, deviations, kinds = features.mean(0), features.std(0) + 1e-3, kinds.long()
    standardised = ((features - means) / deviations).clamp(-MAX_STANDARD_SCORE, MAX_STANDARD_SCORE)

    hidden, output = nn.Linear(features.shape[1], HIDDEN_UNITS), nn.Linear(HIDDEN_UNITS, len(KINDS))
    network, batch_count = nn.Sequential(hidden, nn.SiLU(), nn.Dropout(DROPOUT), output), len(kinds) // BATCH_SIZE
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=EPOCHS * batch_count)
    noise = INPUT_NOISE * torch.randn(8 * BATCH_SIZE, features.shape[1])
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(kinds))[: batch_count * BATCH_SIZE].view(batch_count, BATCH_SIZE):
            outputs = network(standardised[batch] + noise[torch.randint(len(noise), (BATCH_SIZE,))])
            slopes = (features[batch, 0] + outputs[:, 0]).exp()
            author_losses = (ranked[batch] * slopes[:, None]).logsumexp(1) - target_scores[batch] * slopes
            kind_loss = nn.functional.cross_entropy(nn.functional.pad(outputs[:, 1:], (1, 0)), kinds[batch])
            optimizer.zero_grad()
            (kind_loss + (author_losses * (kinds[batch] == 0)).mean()).backward()
            optimizer.step()
            schedule.step()

    log_priors = torch.bincount(kinds).log()  # subtracted, so that the outputs are likelihood ratios
    arrays = means, deviations, hidden.weight.T, hidden.bias, output.weight.T, output.bias - log_priors + log_priors[0]
    return Rejector(*(np.ascontiguousarray(array.detach().numpy()) for array in arrays))


def fit_thresholds(cases: list[ScoredCase], networks: dict[str, Rejector]) -> tuple[NullDistribution, float, float]:
    """Fit the other `RejectorParameters`, scoring each case with the network of `networks` that left its group out."""
    outsiders, gaps = [], []
    for case in cases:
        network, mask = networks[GROUPS[case.corpus]], (case.texts.kind == OUTSIDER).to_numpy()
        statistics, words = network.predict(case.inputs).statistic[mask], case.inputs.words[mask]
        outsiders.append((statistics, words))
        if case.trials is not None:
            trial_words, fractions = case.trials.inputs.words, case.trials.left_out_fractions
            is_matched, is_trial_matched = ((sizes >= 100) & (sizes <= 700) for sizes in (words, trial_words))
            if is_matched.any() and (is_trial_matched := is_trial_matched & (fractions > 0)).any():
                trial_statistics = network.predict(case.trials.inputs).statistic[is_trial_matched]
                gaps.append((fractions.max(), trial_statistics.mean() - statistics[is_matched].mean()))
    null_distribution = NullDistribution.fit(*map(np.concatenate, zip(*outsiders, strict=True)))
    fractions, differences = np.array(gaps).T
    leave_out_bias = float(fractions @ differences / (fractions @ fractions))

    def compute_pinball_loss(prior_exceedances: float) -> float:
        rate, total = DEFAULT_FALSE_ATTRIBUTION_RATE, 0.0
        for case, (statistics, words) in zip(cases, outsiders, strict=True):
            network = networks[GROUPS[case.corpus]]
            parameters = RejectorParameters(network, null_distribution, leave_out_bias, prior_exceedances)
            errors = statistics - CaseRejector.fit(parameters, case.trials).null_distribution.compute_thresholds(
                rate, words
            )
            total += np.maximum((1 - rate) * errors, -rate * errors).sum()
        return total

    return null_distribution, leave_out_bias, min(PRIOR_EXCEEDANCE_GRID, key=compute_pinball_loss)


def decide_case(case: ScoredCase, parameters: RejectorParameters, rate: float) -> pd.DataFrame:
    """Return each text's outcome, in columns that are NaN for the kinds of text that they do not concern."""
    rejector, texts = CaseRejector.fit(parameters, case.trials), case.texts
    assessment = rejector.assess(case.inputs, closed=False).mark_shifted(texts.is_flagged.to_numpy())
    decisions = decide(assessment, rejector.null_distribution, DecisionPolicy(false_attribution_rate=rate)).decisions
    is_top, is_attributed = texts.author == case.inputs.scores.argmax(axis=1), decisions == ATTRIBUTED
    outcomes = {
        "true attribution": (CANDIDATE, is_attributed & is_top),
        "wrong candidate": (CANDIDATE, is_attributed & ~is_top),
        "wrongly none": (CANDIDATE, decisions == NONE_OF_THESE),
        "false attribution": (OUTSIDER, is_attributed),
        "rightly none": (OUTSIDER, decisions == NONE_OF_THESE),
        "false, shifted": (SHIFTED, is_attributed & ~is_top),
        "none, shifted": (SHIFTED, decisions == NONE_OF_THESE),
    }
    table = pd.DataFrame({name: np.where(texts.kind == kind, mask, np.nan) for name, (kind, mask) in outcomes.items()})
    shifts = np.where(texts.source_group == GROUPS[case.corpus], f"within {case.corpus}", "from another corpus")
    return table.assign(
        corpus=case.corpus,
        method=texts.method,
        words=case.inputs.words,
        candidates=case.inputs.scores.shape[1],
        shift=pd.Series(shifts).where(texts.kind == SHIFTED),
    )


def print_report(cases: list[ScoredCase], parameters: dict[str, RejectorParameters]) -> None:
    tables = {
        rate: pd.concat([decide_case(case, parameters[GROUPS[case.corpus]], rate) for case in cases])
        for rate in (0.01, DEFAULT_FALSE_ATTRIBUTION_RATE, 0.1)
    }
    table = tables[DEFAULT_FALSE_ATTRIBUTION_RATE]
    outcomes = table.columns[:-5]
    print(f"{len(cases):,} cases, {len(table):,} questioned texts; each corpus left out of the network's fit\n")
    print(pd.DataFrame({rate: rows[outcomes].mean() for rate, rows in tables.items()}).T.round(3).to_string(), "\n")
    lengths = pd.cut(table.words, [0, 25, 100, 300, 1000, 3000, np.inf], right=False)
    for key in ("corpus", "method", "shift", lengths, pd.cut(table.candidates, [1, 3, 10, 30, np.inf])):
        print(table.groupby(key)[outcomes].mean().round(3).to_string(na_rep=""), "\n")


def save_parameters(parameters: RejectorParameters, path: Path) -> None:
    def serialize(array: np.ndarray) -> list:
        return array.astype(np.float64).round(4).tolist()

    state = {
        "leave_out_bias": round(parameters.leave_out_bias, 3),
        "prior_exceedances": parameters.prior_exceedances,
        "null_distribution": serialize(parameters.null_distribution.quantiles),
        "rejector": {name: serialize(array) for name, array in parameters.rejector.to_state().items()},
    }
    path.write_text(json.dumps(state, separators=(",", ":")).replace("],", "],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("--cache", type=Path, metavar="DIRECTORY")
    parser.add_argument("--out", type=Path, default=PARAMETERS_PATH, metavar="FILE")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    jobs = [(name, index) for name, spec in CORPORA.items() for index in range(spec.case_count + spec.large_case_count)]
    groups = [*dict.fromkeys(GROUPS.values()), None]
    with ProcessPoolExecutor() as pool:
        cases = list(pool.map(partial(score_case, options.data_directory, options.cache), jobs, chunksize=2))
        networks = dict(zip(groups, pool.map(partial(fit_network, cases), groups), strict=True))
    thresholds = fit_thresholds(cases, networks)
    parameters = {group: RejectorParameters(network, *thresholds) for group, network in networks.items()}
    save_parameters(parameters[None], options.out)
    if options.cache:
        for group in groups[:-1]:
            save_parameters(parameters[group], options.cache / f"without-{group}.json")
    print_report(cases, parameters)


if __name__ == "__main__":
    main()
