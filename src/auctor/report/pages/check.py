"""The report of `check`."""

from collections import defaultdict
from collections.abc import Iterator

from auctor.report.blocks import Block, Bullets, Chart, Page, Section, Table
from auctor.report.charts.bars import bars
from auctor.report.phrases import listed, sentence
from auctor.results.check import Check, Finding
from auctor.wording import counted, first_few

_MOST_FINDINGS, _MOST_FILES, _MOST_BARS = 25, 8, 40


def page(result: Check) -> Page:
    texts, words = sum(one.texts for one in result.authors), sum(one.words for one in result.authors)
    corpus = f"{counted(texts, 'text')} by {counted(len(result.authors), 'author')}"
    by_kind: dict[str, list[Finding]] = defaultdict(list)
    for finding in result.findings:
        by_kind[finding.kind].append(finding)
    found = f"The check of {corpus} found {counted(len(result.findings), 'thing')} to look at: {listed(by_kind)}."
    asked = f", and compared with {counted(result.questioned_texts, 'questioned text')}" * bool(result.questioned_texts)
    return Page(
        verb="check",
        question="Is my corpus fit for this?",
        answer=found if by_kind else f"The check found nothing amiss in {corpus}.",
        trust=[
            "It looks for what would make a result worthless, not for everything: it cannot tell whether the authors "
            "are rightly named, or whether each writes on a subject of their own. To see how well they can be told "
            "apart, use evaluate."
        ],
        sections=[
            Section("Findings", (Section(kind.capitalize(), _findings(alike)) for kind, alike in by_kind.items())),
            Section("Authors", _authors(result)),
        ],
        method=[
            f"The corpus of {counted(words, 'word')} in {corpus} was checked for copies, variants of names, authors' "
            f"own names, boilerplate, mixed languages, differences of typography and too little text{asked}."
        ],
    )


def _findings(findings: list[Finding]) -> Iterator[Block]:
    items = [
        f"{one.message}: {first_few([*(f'{name} (questioned)' for name in one.questioned), *one.files], _MOST_FILES)}"
        for one in findings[:_MOST_FINDINGS]
    ]
    hidden = len(findings) - _MOST_FINDINGS
    yield Bullets(items + [f"and {hidden:,} more like these, which the JSON and CSV formats list"] * (hidden > 0))
    yield from (sentence(f"Remedy: {remedy}") for remedy in dict.fromkeys(one.remedy for one in findings))


def _authors(result: Check) -> Iterator[Block]:
    ranked = sorted(result.authors, key=lambda holding: -holding.words)
    half, is_cut = _MOST_BARS // 2, len(ranked) > _MOST_BARS
    rows = [(one.author, one.words, f"{one.words:,}") for one in (ranked[:half] + ranked[-half:] if is_cut else ranked)]
    yield Chart(
        "authors",
        f"Known words by author{f': the {half} with most, and the {half} with fewest (hatched)' * is_cut}.",
        f"Words by author, from {rows[0][0]} with {rows[0][2]} to {rows[-1][0]} with {rows[-1][2]}.",
        bars(rows, "words", muted=range(half, _MOST_BARS * is_cut)),
    )
    listing = ((author, *(f"{count:,}" for count in counts)) for author, *counts in result.authors)
    yield Table("What the corpus has of each author.", ("Author", "Texts", "Works", "Words"), listing, len(ranked))
