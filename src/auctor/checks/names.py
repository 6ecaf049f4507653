"""One name spelt two ways, and an author's name in their own texts."""

from collections.abc import Iterator

from auctor.checks.bylines import full_names, signed_names
from auctor.checks.labels import spelt_two_ways
from auctor.checks.survey import Survey
from auctor.results.check import Finding


def find_variants(survey: Survey) -> Iterator[Finding]:
    for group in spelt_two_ways(survey.by_author):
        yield survey.finding(
            "one name spelt two ways",
            f"{' and '.join(f'“{label}”' for label in group)} may be one person",
            "if so, give them one spelling; as two authors they split the evidence and count as each other's errors",
            (place for label in group for place in survey.by_author[label]),
        )


def find_own_names(survey: Survey) -> Iterator[Finding]:
    found: dict[str, tuple[str, set[int]]] = {}
    for find in (full_names, signed_names):
        for byline in find(survey.texts, survey.authors):
            found.setdefault(byline.author, (byline.name, set()))[1].update(byline.spans)
    for author, (name, places) in sorted(found.items(), key=lambda item: (-len(item[1][1]), item[0])):
        yield survey.finding(
            "author's name in their own texts",
            f"“{name}” is in {len(places):,} of {len(survey.by_author[author]):,} by {author}",
            "delete bylines, title pages and signatures, or a method may read the name instead of the style",
            places,
        )
