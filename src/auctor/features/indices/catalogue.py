"""The table of all indices."""

from functools import cache

from auctor.features.indices import cohesion, discourse, morphology, surface, syntax, word

FAMILIES = {
    "surface": surface.MEASURES,
    "word": word.MEASURES,
    "morphology": morphology.MEASURES,
    "syntax": syntax.MEASURES,
    "cohesion": cohesion.MEASURES,
    "discourse": discourse.MEASURES,
}


def describe(name: str) -> str:
    """An index in plain words: M(Dep_nsubj/Par) is "subjects per paragraph". Any other name is returned as it is."""
    return _meanings().get(name, name)


@cache
def _meanings() -> dict[str, str]:
    return dict(index for measures in FAMILIES.values() for measure in measures for index in measure.indices())
