"""Why one writer leads another for a text. Attribution and verification share it."""

from collections.abc import Iterator

from auctor.explanation.exhibits import Exhibitor
from auctor.report.blocks import Block, Concordance, Quotation, Table
from auctor.report.phrases import decimal, number, share, shortened
from auctor.results.attribution import Attribution, Evidence, Feature
from auctor.results.exhibits import Exhibit, Piece, Trace
from auctor.results.verification import Verification
from auctor.wording import counted

MOST_EXPLAINED = 15
_ATTENTION = "attention"
_KINDS = {"characters": "characters", "words": "words", "masked": "pattern"}


class Explainer:
    def __init__(self, result: Attribution | Verification) -> None:
        self._exhibitor = result.texts and Exhibitor(result.texts, result.provenance.settings["method"])

    def blocks(self, place: int, evidence: Evidence) -> Iterator[Block]:
        exhibit = self._exhibitor.exhibit(place, evidence) if self._exhibitor else None
        favoured, rival = shortened(evidence.favours, 40), shortened(evidence.over, 40)
        caption = f"What puts {favoured} above {rival}, strongest first."
        if exhibit and exhibit.excerpt:
            yield _quotation(exhibit, favoured)
        elif evidence.passages:
            excerpt = tuple((Piece("… "), Piece(one.text, ("passage",)), Piece(" …")) for one in evidence.passages)
            yield Quotation([Piece(f"The passages that speak most for {favoured}.")], excerpt)
        places = 2 if any(one.weight >= 0.1 for one in evidence.features) else 4
        traces = exhibit.traces if exhibit else ()
        if traces:
            yield _rates(caption, traces, (favoured, rival), places)
            yield _concordance(traces, favoured, rival)
        traced = {trace.feature for trace in traces}
        rows = (
            (_shown(one), number(one.uses), "low" if one.seldom else "high", decimal(one.weight, places))
            for one in evidence.features
            if one not in traced and one.kind != _ATTENTION
        )
        yield Table("Other evidence." if traces else caption, ("Feature", "In this text", "Which is", "Weight"), rows)
        branches = (one for one in evidence.features if one.kind == _ATTENTION)
        shares = ((one.text, share(one.uses), decimal(one.weight, places)) for one in branches)
        yield Table("The part that each of the networks played.", ("Network", "Attention", "Weight"), shares)


def key(evidence: list[Evidence]) -> str:
    """How to read the features that these texts have."""
    kinds = {feature.kind for one in evidence for feature in one.features}
    parts = [
        "A feature's weight is its part in the lead of one writer over the other. Only the strongest are listed: the "
        "answer rests on many more." * bool(kinds),
        "In runs of characters, ␣ is a space." * ("characters" in kinds),
        "In patterns, “…ed” is any rarer word with that ending, and <Name> any capitalised one." * ("masked" in kinds),
    ]
    return " ".join(filter(None, parts))


def _shown(feature: Feature) -> str:
    if feature.kind not in _KINDS:
        return f"the stem “{feature.text}”" if feature.kind == "keyword" else feature.text
    return f"[{feature.text.replace(' ', '␣')}]" if feature.kind == "characters" else f"“{feature.text}”"


def _quotation(exhibit: Exhibit, favoured: str) -> Quotation:
    marks = {mark for paragraph in exhibit.excerpt for piece in paragraph for mark in piece.marks}
    caption = [Piece("The text as prepared." if exhibit.is_whole else "From the text as prepared.")]
    if "passage" in marks:
        caption += [Piece(" "), Piece("Highlighted", ("passage",)), Piece(f" passages speak most for {favoured}.")]
    if "feature" in marks:
        caption += [Piece(" Telling features are "), Piece("bold", ("feature",)), Piece(".")]
    return Quotation(caption, exhibit.excerpt)


def _rates(caption: str, traces: tuple[Trace, ...], writers: tuple[str, str], places: int) -> Table:
    known = [(name, usage) for name, usage in zip(writers, (traces[0].favoured, traces[0].rival), strict=True) if usage]
    sizes = " and ".join(f"{counted(usage.words, 'known word')} by {name}" for name, usage in known)
    rows = (
        (
            _shown(feature),
            _KINDS[feature.kind],
            ("rare" if here.uses else "absent") if feature.seldom else "used",
            *(decimal(usage.rate, 1) for usage in (here, favoured, rival) if usage),
            decimal(feature.weight, places),
        )
        for feature, here, favoured, rival in traces
    )
    caption += f" Rates are uses in 1,000 words{f', counted in {sizes}' * bool(sizes)}."
    header = ("Feature", "Kind", "Here it is", "Rate here", *(f"Rate in {name}" for name, _ in known), "Weight")
    return Table(caption, header, rows)


def _concordance(traces: tuple[Trace, ...], favoured: str, rival: str) -> Concordance:
    """What the text lacks is shown in the writer who has it."""
    sides = ((one, rival, one.rival) if one.feature.seldom else (one, favoured, one.favoured) for one in traces)
    groups = [
        (
            f"{_shown(one.feature)} in {name}",
            [line._replace(source=line.source.removeprefix(f"{name}/")) for line in usage.lines],
        )
        for one, name, usage in sides
        if usage and usage.lines
    ]
    return Concordance("The same features in the known texts.", groups)
