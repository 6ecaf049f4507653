"""Word indices: size, inflection, meanings, names and repetition."""

import re
import unicodedata

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import SPANS, Measure
from auctor.features.indices.parse import Level, Parse, owners_of

_REPETITION_REACH = 7
# On decomposed letters. Each Cyrillic vowel is a syllable, but и or у with a breve (й, ў) is a consonant.
_NUCLEUS = re.compile("(?:[aeiouyæøœıαεηιουω][\u0300-\u036f]*)+|[аеєіоыэюя]|[иу](?!\u0306)")
_ENTITIES = {
    "person": "people",
    "norp": "nations, faiths or parties",
    "fac": "buildings and roads",
    "org": "organisations",
    "gpe": "countries and towns",
    "loc": "places",
    "product": "products",
    "event": "events",
    "work_of_art": "works of art",
    "law": "laws",
    "language": "languages",
    "date": "dates",
    "time": "times of day",
    "percent": "percentages",
    "money": "sums of money",
    "quantity": "quantities",
    "ordinal": "ordinal numbers",
    "cardinal": "numbers",
}
# What other pipelines call the same types.
_ENTITY_SYNONYMS = {
    "per": "person",
    "deriv_per": "person",
    "prs": "person",
    "persname": "person",
    "nat_rel_pol": "norp",
    "facility": "fac",
    "organization": "org",
    "orgname": "org",
    "placename": "gpe",
    "geogname": "loc",
    "datetime": "date",
    "period": "date",
    "numeric_value": "cardinal",
}


def _size(form: str) -> tuple[int, int]:
    """Characters, and syllables estimated as groups of vowels."""
    return len(form), len(_NUCLEUS.findall(unicodedata.normalize("NFD", form.lower())))


def _lemma_difference(parse: Parse, _: Level) -> Array:
    return np.abs(parse.forms.map(len) - parse.lemmas.map(len))


def _entities(parse: Parse, level: Level) -> Array:
    kinds = parse.entities.places_in(_ENTITIES, lambda label: _ENTITY_SYNONYMS.get(label.lower(), label.lower()))
    return parse.count(kinds, len(_ENTITIES), level)


def _repetitions(parse: Parse, level: Level) -> Array:
    """Pairs of words with the same lemma, at most seven tokens apart in one sentence."""
    keys = owners_of(parse.bounds("Sent")) * len(parse.lemmas.distinct) + parse.lemmas.ids
    pairs = np.zeros(len(keys))
    for gap in range(1, _REPETITION_REACH + 1):
        pairs[gap:] += keys[gap:] == keys[:-gap]
    return parse.total(pairs * ~parse.is_punctuation, level)


MEASURES = (
    Measure({"Chars": "characters", "Syllab": "syllables"}, ("Word",), lambda parse, _: parse.forms.map(_size)),
    Measure({"LemmaDiff": "letters of inflection"}, ("Word",), _lemma_difference, ("lemmas",)),
    Measure(
        {
            "Polysemy": "dictionary senses",
            "PathsHypTree": "ways of classifying the meaning",
            "AvgDepthHypTree": "specificity of meaning",
            "MaxDepthHypTree": "specificity of the narrowest sense",
        },
        ("Word",),
        lambda parse, _: parse.senses,
        ("lemmas", "tags", "senses"),
    ),
    Measure(
        {f"NmdEnt_{kind}": f"words naming {named}" for kind, named in _ENTITIES.items()},
        SPANS,
        _entities,
        ("entities",),
    ),
    Measure({"Repetitions": "closely repeated words"}, SPANS, _repetitions, ("lemmas",)),
)
