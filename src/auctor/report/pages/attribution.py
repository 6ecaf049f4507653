"""The report of `attribute`."""

from collections import Counter
from collections.abc import Iterator

from auctor.errors import AuctorError
from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.bars import bars
from auctor.report.pages import rolling, training
from auctor.report.pages.ablation import build_ablation_blocks
from auctor.report.pages.evidence import MOST_EXPLAINED, Explainer, key
from auctor.report.pages.reasons import tabulate_reason_counts, tabulate_reasons
from auctor.report.phrases import quoted, sentence, shortened, tally
from auctor.results.attribution import Answer, Attribution
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE
from auctor.results.decision_wording import (
    DECISION_LABELS,
    INCONCLUSIVE_MEANING,
    describe_policy,
    format_alternatives,
    format_answer_probability,
    get_label,
)
from auctor.wording import percent

_MAX_CANDIDATES, _MAX_BARS, _MAX_SUMMARY_AUTHORS = 8, 25, 3


def page(result: Attribution) -> Page:
    if not len(result):
        raise AuctorError("the answers went to an outlet, so the result has none to report")
    settings, rolled = result.provenance.settings, result.rolling
    policy = describe_policy(settings, result.training.authors)
    has_inconclusive = any(answer.decision == INCONCLUSIVE for answer in result) or any(
        text.inconclusive_segments for text in rolled
    )
    overall = _describe_answer(result[0], result) if len(result) == 1 else _summarize_answers(result)
    overall_note = f"Taken as a whole, {overall[:1].lower()}{overall[1:]}" if len(rolled) == 1 else None
    return Page(
        verb="attribute",
        question="Which of these wrote it, if any?",
        answer=rolling.answer(rolled) if rolled else overall,
        trust=[
            INCONCLUSIVE_MEANING if has_inconclusive else "",
            policy,
            training.track_record(result.training),
            rolling.TRUST if rolled else "",
            training.LIKE_TEXTS,
        ],
        sections=[
            Section("Along the text", rolling.blocks(rolled)),
            Section("Each text as a whole" if rolled else "Answers", _answers(result) if len(result) > 1 else ()),
            Section("Does it hold?", build_ablation_blocks(result)),
            Section("Evidence", [overall_note, *_evidence(result)]),
        ],
        method=[*training.method(str(settings["method"]), result.training), policy, rolling.METHOD if rolled else ""],
    )


def _describe_answer(answer: Answer, result: Attribution) -> str:
    text, probability = quoted(answer.id), f"(probability {percent(answer.probability)})"
    if answer.decision == INCONCLUSIVE:
        return f"The evidence on who wrote {text} is inconclusive: {answer.reasons[0].message}."
    if answer.decision == NONE_OF_THESE:
        verdict = f"Most likely none of the {result.training.authors:,} candidates wrote {text} {probability}."
    elif result.provenance.settings["closed"]:
        verdict = f"Of the candidates, the likeliest author of {text} is {shortened(get_label(answer))} {probability}."
    else:
        verdict = f"{text} is attributed to {shortened(get_label(answer))} {probability}."
    return f"{verdict} {sentence(answer.note)}" if answer.note else verdict


def _count_authors(result: Attribution) -> Counter[str]:
    return Counter(get_label(answer) for answer in result if answer.decision == ATTRIBUTED)


def _summarize_answers(result: Attribution) -> str:
    author_counts, decision_counts = _count_authors(result), Counter(answer.decision for answer in result)
    if len(author_counts) <= _MAX_SUMMARY_AUTHORS:
        parts = [(count, f"attributed to {shortened(author)}") for author, count in author_counts.most_common()]
    else:
        parts = [(author_counts.total(), f"attributed to one of {len(author_counts):,} authors")]
    parts.append((decision_counts[INCONCLUSIVE], DECISION_LABELS[INCONCLUSIVE]))
    parts.append((decision_counts[NONE_OF_THESE], "likely by none of the candidates"))
    return tally(len(result), parts)


def _answers(result: Attribution) -> Iterator[Block]:
    if len(result) > MOST_EXPLAINED and len({(answer.decision, answer.author) for answer in result}) > 1:
        yield _chart_answer_counts(result)
    header = ("Text", "Words", "Answer", "Probability", "Otherwise")
    yield Table("The answer for each text.", header, map(_format_row, result), len(result))
    if len(result) > MOST_EXPLAINED:
        yield tabulate_reason_counts(reason for answer in result for reason in answer.reasons)


def _format_row(answer: Answer) -> tuple[str, ...]:
    label = get_label(answer)
    if answer.decision != ATTRIBUTED:
        label = label.replace(" ", "\N{NO-BREAK SPACE}")
    return answer.id, f"{answer.words:,}", label, format_answer_probability(answer), format_alternatives(answer)


def _chart_answer_counts(result: Attribution) -> Chart:
    author_counts, decision_counts = _count_authors(result), Counter(answer.decision for answer in result)
    top_counts = author_counts.most_common(_MAX_BARS)
    unlisted_count = author_counts.total() - sum(count for _, count in top_counts)
    other_counts = [
        (f"{len(author_counts) - len(top_counts):,} more authors", unlisted_count),
        *((DECISION_LABELS[decision], decision_counts[decision]) for decision in (INCONCLUSIVE, NONE_OF_THESE)),
    ]
    rows = [(label, count, f"{count:,}") for label, count in top_counts + other_counts if count]
    return Chart(
        "answers",
        "How many texts got each answer.",
        f"Texts by answer: {'; '.join(f'{label} {formatted}' for label, _, formatted in rows)}.",
        bars(rows, "texts", muted=range(len(top_counts), len(rows))),
    )


def _evidence(result: Attribution) -> Iterator[Block]:
    shown, explainer = result.results[:MOST_EXPLAINED], Explainer(result)
    if len(result) > len(shown):
        yield f"For the first {len(shown)} texts. The JSON and CSV formats have the evidence for all."
    if result.texts is None or result.texts.known is None:
        yield (
            "There are no lines from the known texts, because they were not at hand: a trained model holds none, and "
            "a cluster keeps them on its workers."
        )
    for index, answer in enumerate(shown):
        blocks = [*_explain_decision(index, answer), *explainer.blocks(index, answer.evidence)]
        if len(result) == 1:
            yield from blocks
        else:
            yield Section(shortened(answer.id), blocks, _describe_answer(answer, result))
    yield key([answer.evidence for answer in shown])


def _explain_decision(index: int, answer: Answer) -> Iterator[Block]:
    if answer.decision == INCONCLUSIVE:
        yield tabulate_reasons(answer.reasons)
        if answer.note:
            yield sentence(answer.note)
    yield _chart_ranking(index, answer)
    if answer.decision != ATTRIBUTED:
        yield sentence(
            f"what follows only shows why {shortened(answer.evidence.favours)} is the nearest of the candidates, not "
            "that they wrote it"
        )


def _chart_ranking(index: int, answer: Answer) -> Chart:
    """The decision's bar comes first and is the only solid one, so an inconclusive answer has no solid bar."""
    outcomes: list[tuple[str, float]] = list(answer.ranking[:_MAX_CANDIDATES])
    if answer.unknown_probability:
        position = 0 if answer.decision == NONE_OF_THESE else len(outcomes)
        outcomes.insert(position, (DECISION_LABELS[NONE_OF_THESE], answer.unknown_probability))
    solid_count = 0 if answer.decision == INCONCLUSIVE else 1
    outcomes[solid_count:] = sorted(outcomes[solid_count:], key=lambda outcome: -outcome[1])
    if remainder := answer.unlisted_probability + sum(other.probability for other in answer.ranking[_MAX_CANDIDATES:]):
        outcomes.append(("all other candidates", remainder))
    rows = [(label, probability, percent(probability)) for label, probability in outcomes]
    legend = "The solid bar is the answer." if solid_count else "The ranking is not an attribution."
    return Chart(
        f"ranking-{index + 1}",
        f"The candidates for {quoted(answer.id)} ({answer.words:,} words), by probability. {legend}",
        f"Ranked candidates: {'; '.join(f'{label} {formatted}' for label, _, formatted in rows)}.",
        bars(rows, "probability", most=1, muted=range(solid_count, len(rows))),
    )
