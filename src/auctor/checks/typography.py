"""Ways of printing that set one author's texts apart."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from auctor.checks.survey import Survey, some
from auctor.results.check import Finding

_KIND = "typography"
# Each is a choice among marks that mean the same.
_CHOICES = {
    "quotation marks": ('"', "«", "„", "“"),
    "dashes": (" - ", "--", "–", "—", "―"),
    "ellipses": ("...", "…", ". . ."),
}
_FEWEST_USES = 20
_OWN_SHARE, _OTHERS_SHARE = 0.75, 0.2
_FEW_ACCENTS = 0.1


def find(survey: Survey) -> Iterator[Finding]:
    texts = {author: [survey.texts[place] for place in places] for author, places in survey.by_author.items()}
    for message, mark, authors in habits(texts):
        remedy = "omit --no-typography for printed or edited texts; in posts and letters it is the writer's habit"
        places = (place for author in authors for place in survey.by_author[author] if mark in survey.texts[place])
        yield survey.finding(_KIND, message, remedy, places)
    accented = "".join(letter for letter in survey.preparer.pack.alphabet if not letter.isascii())
    for author in _unaccented(texts, accented):
        remedy = "find an edition with them, or remove them from all texts with a --spelling map"
        message = f"the texts by {author} lack the letters {accented}"
        yield survey.finding(_KIND, message, remedy, survey.by_author[author])


def habits(texts: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str, list[str]]]:
    """From the texts by author: a message, the mark and its users, for each mark that a few prefer and others shun."""
    for name, marks in _CHOICES.items():
        for mark, authors in _preferences(texts, marks):
            yield (
                f"{name} are mostly {mark.strip()} in the texts by {some(authors)}, and seldom in others",
                mark,
                authors,
            )


def _preferences(texts: Mapping[str, Sequence[str]], marks: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    uses = np.array([[sum(text.count(mark) for text in own) for mark in marks] for own in texts.values()])
    if "„" in marks:  # “ closes „ as often as it opens a quotation of its own
        uses[:, -1] = np.maximum(0, uses[:, -1] - uses[:, -2])
    enough = uses.sum(axis=1) >= _FEWEST_USES
    if enough.sum() < 2:
        return
    shares = uses[enough] / uses[enough].sum(axis=1, keepdims=True)
    others = (shares.sum(axis=0) - shares) / (len(shares) - 1)
    authors = np.array(list(texts), object)[enough]
    for mark, stands_out in zip(marks, ((shares >= _OWN_SHARE) & (others <= _OTHERS_SHARE)).T, strict=True):
        if stands_out.any():
            yield mark, authors[stands_out].tolist()


def _unaccented(texts: Mapping[str, Sequence[str]], accented: str) -> list[str]:
    if not 0 < len(accented) < 20:  # an alphabet with more is not Latin
        return []
    sizes = np.array([max(1, sum(map(len, own))) for own in texts.values()])
    rates = np.array([sum(text.count(letter) for text in own for letter in accented) for own in texts.values()]) / sizes
    usual = np.quantile(rates, 0.75)
    lacking = (rates < _FEW_ACCENTS * usual) & (usual * sizes >= _FEWEST_USES)
    return [author for author, lacks in zip(texts, lacking, strict=True) if lacks]
