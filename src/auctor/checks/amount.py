"""How much text there is, and where there is too little."""

from collections.abc import Iterator

from auctor.checks.survey import Survey, some
from auctor.results.check import Finding, Holding

_KIND = "too little text"
_FEW_KNOWN_WORDS, _FEW_QUESTIONED_WORDS = 500, 50


def holdings(survey: Survey) -> tuple[Holding, ...]:
    return tuple(
        Holding(author, len(places), survey.work_count(places), int(survey.lengths[places].sum()))
        for author, places in survey.by_author.items()
    )


def find(survey: Survey) -> Iterator[Finding]:
    held = holdings(survey)
    for author, _, _, words in held:
        if words < _FEW_KNOWN_WORDS:
            remedy = f"add texts; an author with fewer than {_FEW_KNOWN_WORDS} words is easily missed"
            yield survey.finding(_KIND, f"{author} has a word count of {words}", remedy, survey.by_author[author])
    if lone := [holding.author for holding in held if holding.works == 1]:
        yield survey.finding(
            _KIND,
            f"only one work, whose subject cannot be told from the style, by {some(lone)}",
            "add another work by each; until then they stay candidates, but cannot be tested on a held-out work",
            (place for author in lone for place in survey.by_author[author]),
        )
    if wordless := [place for place in range(survey.known_count) if not survey.lengths[place]]:
        yield survey.finding(_KIND, "no words are left after preparation", "remove these texts", wordless)
    if short := [place for place in survey.questioned if survey.lengths[place] < _FEW_QUESTIONED_WORDS]:
        remedy = "expect unsure answers, or join texts that are known to share a writer"
        yield survey.finding(_KIND, f"fewer than {_FEW_QUESTIONED_WORDS} words", remedy, short)
