"""The report of `verify`."""

from collections import Counter
from collections.abc import Iterator

from auctor.report.blocks import MOST_ROWS, Block, Chart, Page, Section, Table
from auctor.report.charts.bars import intervals
from auctor.report.charts.curves import tippett
from auctor.report.charts.strips import histogram
from auctor.report.citations import method_described
from auctor.report.pages import verification_evidence as methods
from auctor.report.pages.evidence import MOST_EXPLAINED, Explainer, key
from auctor.report.phrases import MISSING, quoted, rounded, sentence, share, shortened, signed, tally
from auctor.results.attribution import Evidence
from auctor.results.verification import UNNAMED, ErrorRates, Finding, Verification
from auctor.wording import counted

_MOST_DRAWN, _MOST_TIPPETTS = 30, 3
_ORDER = ("same", "undecided", "different")
_RATIO = "log₁₀ likelihood ratio"


def page(result: Verification) -> Page:
    author, basis = shortened(result.author or UNNAMED), result.basis
    others = f", beside {counted(basis.reference_writers, 'other writer')}" * bool(basis.reference_writers)
    scale = (
        "Scores became likelihood ratios by logistic regression on trial cases made from held-out known texts of "
        "similar length, with 95% intervals from resampling the writers. A verdict needed a ratio of 10 or more either "
        "way, and an interval on one side of 1."
        if result.tippetts
        else "No likelihood ratio was given, so a text could only be found outside the range of the author's own "
        "held-out texts, or left undecided."
    )
    is_range_alone = methods.is_range_alone(result)
    return Page(
        verb="verify",
        question="Did this one write it?",
        answer=_verdict(result, result[0]) if len(result) == 1 else _summary(result, author),
        trust=list(_trust(result, author)),
        sections=[
            Section("Verdicts", _verdicts(result)),
            Section("Against texts whose author is known", [*_trials(result), *methods.spreads(result)]),
            Section("Evidence", _evidence(result)),
            Section("The profile's thresholds", methods.profile_tables(result)),
        ],
        method=[
            f"The author was learnt from {counted(basis.words, 'word')} in {counted(basis.works, 'work')}{others}.",
            "With no other writers to compare with, each text was scored by a character language model of the author."
            if is_range_alone
            else method_described(str(result.provenance.settings["method"])),
            scale if any(finding.score is not None for finding in result) else "No text could be judged.",
        ],
    )


def _verdict(result: Verification, finding: Finding) -> str:
    author, text = shortened(result.author or UNNAMED), quoted(finding.id)
    if result.provenance.settings["pool"]:
        text = "the pooled text"
    if finding.log10_lr is None:
        if finding.verdict == "different":
            return sentence(f"{text} lies outside the range of {author}'s known texts, which suggests another writer")
        cause = finding.note if finding.wording == "not judged" else f"it is {finding.wording}"
        return f"It is undecided whether {author} wrote {text}: {cause}."
    strength = finding.wording.partition(" support")[0]
    if finding.verdict == "undecided":
        fault = "weak" if abs(finding.log10_lr) < 1 else "uncertain"
        return f"It is undecided whether {author} wrote {text}: the evidence is too {fault} to tell."
    times = f"about {rounded(10 ** abs(finding.log10_lr))} times"
    claim = f"{author} wrote" if finding.verdict == "same" else f"someone other than {author} wrote"
    return f"There is {strength} support that {claim} {text}: the evidence is {times} likelier if so than if not."


def _summary(result: Verification, author: str) -> str:
    said = Counter(finding.verdict for finding in result)
    parts = (
        (said["same"], f"judged to be by {author}"),
        (said["different"], "judged to be by another" if said["same"] else f"judged not to be by {author}"),
        (said["undecided"], "undecided"),
    )
    if len(said) == 1 and said["undecided"]:
        return f"It is undecided whether {author} wrote any of the {len(result):,} questioned texts."
    return tally(len(result), parts)


def _commonest_rates(result: Verification) -> list[ErrorRates]:
    return [rates for rates, _ in Counter(one.error_rates for one in result if one.error_rates).most_common()]


def _track_record(rates: ErrorRates) -> str:
    if not any((rates.true_same, rates.false_same, rates.true_different, rates.false_different)):
        return "the method never reached a verdict: the texts are too short for it, or the writers too few or too alike"
    return (
        f"a suspect's own texts were recognised {share(rates.true_same)} of the time and wrongly rejected "
        f"{share(rates.false_different, 1)}; other writers' were rejected {share(rates.true_different)} of the time "
        f"and wrongly accepted {share(rates.false_same, 1)}. The rest were undecided"
    )


def _trust(result: Verification, author: str) -> Iterator[str]:
    if rates := next(iter(_commonest_rates(result)), None):
        yield (
            f"In trials on held-out known texts of about {rounded(rates.words)} words "
            f"({counted(rates.same_author_works, 'work')}, {counted(rates.writer_pairs, 'pair')} of writers), "
            f"{_track_record(rates)}."
        )
        yield (
            f"A likelihood ratio is not the probability that {author} wrote a text: it is what to multiply your prior "
            f"odds by. It holds only against writers like the {result.basis.reference_writers:,} compared here, and "
            "not for a disguised or imitated style."
        )
    else:
        yield (
            f"There is no likelihood ratio here, so nothing in this report shows that {author} wrote a text. A text "
            "within an author's range may well be someone else's, and one outside it may be the author's "
            "in another genre."
        )


def _verdicts(result: Verification) -> Iterator[Block]:
    rated = [(at, one, one.log10_lr) for at, one in enumerate(result, 1) if one.log10_lr is not None]
    reach = 0.3 + max([1.2, *(abs(end) for _, one, _ in rated for end in one.interval or ())])
    direction = f"{_RATIO} (← another writer · the author →)"
    if len(rated) > _MOST_DRAWN:
        ratios = [ratio for *_, ratio in rated]
        described = f"Histogram of {len(ratios):,} log ratios, from {signed(min(ratios))} to {signed(max(ratios))}."
        yield Chart(
            "ratios", "The texts by their ratio.", described, histogram(ratios, direction, "texts", (-reach, reach))
        )
    elif len(rated) > 1:
        rows = [(f"{at}. {one.id}", ratio, *(one.interval or (ratio, ratio))) for at, one, ratio in rated]
        caption = "Each text's ratio with its 95% interval. In the shaded band there is no verdict."
        described = f"Log ratios: {'; '.join(f'{name} {signed(ratio)}' for name, ratio, *_ in rows)}."
        yield Chart("ratios", caption, described, intervals(rows, direction, (-reach, reach), neutral=(-1, 1)))
    header = ("No.", "Text", "Words", "Verdict", *("log₁₀ LR", "95% interval") * bool(rated), "Meaning")
    caption = (
        "A log₁₀ likelihood ratio (LR) of +1 is 10 times for the author, +2 is 100 times, and −1 is 10 times against."
    )
    caption, numbered = caption if rated else "The verdict on each text.", list(enumerate(result, 1))
    if len(result) > MOST_ROWS:
        numbered.sort(key=lambda one: (_ORDER.index(one[1].verdict), -(one[1].log10_lr or 0)))
        caption += " Those most like the author come first."
    yield Table(caption, header, (_row(at, finding, bool(rated)) for at, finding in numbered), len(result))


def _row(number: int, finding: Finding, has_ratios: bool) -> tuple[str, ...]:
    ratio = signed(finding.log10_lr), " to ".join(map(signed, finding.interval or ())) or MISSING
    meaning = "; ".join(filter(None, (finding.wording, finding.note)))
    return str(number), finding.id, f"{finding.words:,}", finding.verdict, *ratio * has_ratios, meaning


def _trials(result: Verification) -> Iterator[Block]:
    curves, commonest = {one.words: one for one in result.tippetts}, _commonest_rates(result)
    for rates in sorted(commonest[:_MOST_TIPPETTS]):
        alike = {str(at): one.log10_lr or 0 for at, one in enumerate(result, 1) if one.error_rates == rates}
        marks = {"questioned": alike["1"]} if len(result) == 1 else alike if len(alike) <= MOST_EXPLAINED else {}
        yield Chart(
            f"tippett-{rates.words}",
            f"Tippett plot for texts of about {rounded(rates.words)} words: the ratios that held-out known texts got. "
            "The further apart the curves, the better the method tells writers apart."
            + " Upright lines are the questioned texts, by number."
            * (bool(marks) and len(result) > 1),
            f"Tippett plot. {share(rates.true_same)} of same-author trials were called the same, and "
            f"{share(rates.true_different)} of other-author trials were called different.",
            tippett(curves[rates.words].same, curves[rates.words].different, marks),
        )
    header = (
        "Words",
        "Own: same",
        "Own: different",
        "Others': same",
        "Others': different",
        "Works",
        "Pairs of writers",
    )
    rows = (
        (
            f"{one.words:,}",
            *(share(rate, 1) for rate in (one.true_same, one.false_different, one.false_same, one.true_different)),
            *(f"{count:,}" for count in (one.same_author_works, one.writer_pairs)),
        )
        for one in sorted(commonest)
    )
    caption = (
        "Verdicts on a suspect's own held-out texts and on other writers', by length; the rest were undecided. The "
        "known writers took turns as the suspect."
    )
    yield Table(caption, header, rows)


def _evidence(result: Verification) -> Iterator[Block]:
    shown = [(place, one) for place, one in enumerate(result.results[:MOST_EXPLAINED]) if one.evidence]
    explainer = Explainer(result)
    if shown and len(result) > MOST_EXPLAINED:
        yield f"For the first {MOST_EXPLAINED} texts. The JSON format has the evidence for all."
    yield from methods.unmasking_curves(result)
    for place, finding in shown:
        blocks = [sentence(finding.note or "") * bool(finding.note), *methods.reasons(place, finding, explainer)]
        if len(result) == 1:
            yield from blocks
        else:
            yield Section(f"{place + 1}. {shortened(finding.id)}", blocks, _verdict(result, finding))
    yield key([one.evidence for _, one in shown if isinstance(one.evidence, Evidence)])
