"""Morphology indices: parts of speech, and pronouns by person."""

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import SPANS, Measure
from auctor.features.indices.parse import Level, Parse
from auctor.features.indices.phrases import count_entries

_TAGS = {"noun": "nouns", "verb": "verbs", "adj": "adjectives", "adv": "adverbs", "pron": "pronouns"}
# The paper's suffix, the language pack's list, and the wording.
_PRONOUNS = (
    ("fst", "first", "first-person"),
    ("snd", "second", "second-person"),
    ("third", "third", "third-person"),
    ("int", "interrogative", "interrogative"),
    ("indef", "indefinite", "indefinite"),
)


def _tagged(parse: Parse, level: Level) -> Array:
    return parse.count(parse.tags.places_in(_TAGS), len(_TAGS), level)


def _distinct_tagged(parse: Parse, level: Level) -> Array:
    kinds = parse.tags.places_in(_TAGS)
    first = parse.uses(parse.forms.ids * (len(_TAGS) + 1) + kinds + 1, level)[0]
    return parse.count(kinds[first], len(_TAGS), level, first)


def _pronouns(parse: Parse, level: Level) -> Array:
    return count_entries(parse, tuple(parse.pack.pronouns.get(kind, ()) for _, kind, _ in _PRONOUNS), level)


MEASURES = (
    Measure({f"POS_{tag}": words for tag, words in _TAGS.items()}, SPANS, _tagged, ("tags",)),
    Measure(
        {f"UnqPOS_{tag}": f"different {words}" for tag, words in _TAGS.items()}, SPANS, _distinct_tagged, ("tags",)
    ),
    Measure({f"Pron_{suffix}": f"{words} pronouns" for suffix, _, words in _PRONOUNS}, SPANS, _pronouns, ("pronouns",)),
)
