"""Surface indices: lengths, punctuation and entropy. A punctuation mark is a token like any other."""

from collections import Counter
from itertools import pairwise
from math import log

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import SPANS, Measure
from auctor.features.indices.parse import Level, Parse, owners_of


def _counts(parse: Parse, level: Level) -> Array:
    is_first = np.zeros(len(parse.forms.ids), np.bool_)
    is_first[parse.uses(parse.forms.ids, level)[0]] = True
    marks = np.ones_like(is_first), is_first, parse.is_punctuation, parse.forms.map(",".__eq__)
    return parse.total(np.column_stack(marks), level)


def _sentences(parse: Parse, level: Level) -> Array:
    return np.diff(parse.children("Sent", level))


def _lemma_entropy(parse: Parse, level: Level) -> Array:
    """-Σ p ln p, where p is a lemma's share of the unit's tokens."""
    sizes = np.diff(bounds := parse.bounds(level))
    return parse.total(np.log(sizes[owners_of(bounds)] / parse.uses(parse.lemmas.ids, level)[1]), level) / sizes


def _bigram_entropy(form: str) -> float:
    """-Σ p ln p, where p is the share of a pair of neighbouring characters."""
    pairs = len(form) - 1
    return sum(count / pairs * log(pairs / count) for count in Counter(pairwise(form)).values())


MEASURES = (
    Measure(
        {"Wd": "tokens", "UnqWd": "different tokens", "Punct": "punctuation marks", "Commas": "commas"}, SPANS, _counts
    ),
    Measure({"Sent": "sentences"}, ("Par", "Doc"), _sentences),
    Measure({"WdEntr": "vocabulary variety"}, SPANS, _lemma_entropy, ("lemmas",)),
    Measure({"NgramEntr_2": "letter-pair variety"}, ("Word",), lambda parse, _: parse.forms.map(_bigram_entropy)),
)
