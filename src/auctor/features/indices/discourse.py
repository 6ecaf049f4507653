"""Discourse indices: twenty kinds of connector, from the language pack's lists."""

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import SPANS, Measure
from auctor.features.indices.parse import Level, Parse
from auctor.features.indices.phrases import count_entries

# The paper's suffix, the language pack's list, and the wording.
_CONNECTORS = (
    ("coord", "coordinating", "coordinating connectors"),
    ("logic", "logical", "logical connectors"),
    ("semi", "semi_coordinators", "semi-coordinators (nor, so)"),
    ("quasi", "quasi_coordinators", "quasi-coordinators (as well as)"),
    ("conj", "conjunctions", "joining connectors (and)"),
    ("disj", "disjunctions", "connectors of choice (or)"),
    ("simple", "simple_subordinators", "one-word subordinators"),
    ("complex", "complex_subordinators", "subordinators of several words"),
    ("coordconj", "coordinating_conjuncts", "coordinating adverbs (however)"),
    ("addition", "addition", "connectors of addition"),
    ("contrast", "contrast", "connectors of contrast"),
    ("link", "sentence_linking", "connectors that link sentences"),
    ("order", "order", "connectors of order"),
    ("reference", "reference", "connectors of reference (as for)"),
    ("reasonandpurpose", "reason_and_purpose", "connectors of reason and purpose"),
    ("cond", "conditions", "connectors of condition"),
    ("concc", "concessions", "connectors of concession"),
    ("opposit", "oppositions", "connectors of opposition"),
    ("temporal", "temporal", "connectors of time"),
    ("conjuncts", "conjuncts", "linking adverbs (accordingly)"),
)


def _connectors(parse: Parse, level: Level) -> Array:
    return count_entries(parse, tuple(parse.pack.connectors.get(kind, ()) for _, kind, _ in _CONNECTORS), level)


MEASURES = (
    Measure({f"Connector_{suffix}": words for suffix, _, words in _CONNECTORS}, SPANS, _connectors, ("connectors",)),
)
