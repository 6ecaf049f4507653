"""The section of an attribution report that shows whether each top candidate survives feature ablation."""

from collections.abc import Iterator, Sequence

from auctor.explanation.ablation import Ablation, run_ablation
from auctor.explanation.feature_subsets import FALLBACK_FUNCTION_WORD_COUNT
from auctor.report.blocks import MOST_ROWS, Block, Table
from auctor.report.phrases import listed, shortened
from auctor.results.attribution import Answer, Attribution
from auctor.results.decision import ATTRIBUTED

# In the order of the fields of `FeatureSubsets`.
_CONDITIONS = ("without content words", "without punctuation", "on function words alone")
_INTERPRETATION = (
    "A candidate who leads only with content words may share no more than a subject with the text, and one who leads "
    "only with punctuation no more than an editor. Each test uses less evidence than the answer does, so on short "
    "texts the true author often loses the lead too, above all on function words alone. The tests compare the "
    "candidates with each other: they do not show that any of them wrote the text."
)


def build_ablation_blocks(result: Attribution) -> Iterator[Block]:
    texts = result.texts
    if texts is None or (ablation := run_ablation(texts, min(len(result), MOST_ROWS))) is None:
        yield (
            "This could not be tested. It needs the questioned texts, and either a model of the linear method or the "
            "known texts to fit one on. A saved model holds no texts, and a cluster keeps them on its workers."
        )
        return
    answers = result.results[: len(ablation.top_candidates)]
    yield _summarize_ablation(answers, ablation, len(result))
    header = ["Text", "Top candidate", *map(str.capitalize, _CONDITIONS)]
    outcomes = ablation.top_candidates
    if ablation.surrogate_top_candidates is not None:
        yield (
            "This method cannot be restricted to some of its features, so the linear method was fitted on the same "
            "known texts and tested instead."
        )
        header.insert(2, "Linear, all features")
        outcomes = [(first, *rest) for first, rest in zip(ablation.surrogate_top_candidates, outcomes, strict=True)]
    rows = (_build_row(answer, authors) for answer, authors in zip(answers, outcomes, strict=True))
    yield Table("Whether the top candidate still leads on part of the evidence.", header, rows, len(result))
    yield _INTERPRETATION
    if not texts.preparer.pack.function_words:
        yield (
            f"This language has no list of function words, so the {FALLBACK_FUNCTION_WORD_COUNT} most widespread words "
            "of the known texts were used. Some of them may be content words."
        )


def _summarize_ablation(answers: Sequence[Answer], ablation: Ablation, text_count: int) -> str:
    counts = {
        condition: sum(answer.ranking[0].author == author for answer, author in zip(answers, authors, strict=True))
        for condition, authors in zip(_CONDITIONS, zip(*ablation.top_candidates, strict=True), strict=True)
    }
    if text_count > 1:
        scope = "the first" if len(answers) < text_count else "the"
        parts = listed(f"in {count:,} {condition}" for condition, count in counts.items())
        return f"Of {scope} {len(answers):,} texts, the top candidate still leads {parts}."
    name = shortened(answers[0].ranking[0].author)
    passed = listed(condition for condition, count in counts.items() if count)
    failed = " or ".join(condition for condition, count in counts.items() if not count)
    if not passed:
        return f"{name} does not lead {failed}."
    return f"{name} still leads {passed}, but not {failed}." if failed else f"{name} still leads {passed}."


def _build_row(answer: Answer, authors: Sequence[str | None]) -> list[str]:
    top_candidate = answer.ranking[0].author
    outcomes = {top_candidate: "yes", None: "no evidence"}
    label = top_candidate if answer.decision == ATTRIBUTED else f"{top_candidate} (not attributed)"
    return [answer.id, label, *(outcomes.get(author, f"no: {author} leads") for author in authors)]
