"""Syntax indices: the depth of each parse tree, and the relations of Universal Dependencies."""

import numpy as np

from auctor.algorithms.compiled import Array
from auctor.features.indices.measure import SPANS, Measure
from auctor.features.indices.parse import Level, Parse

_RELATIONS = {
    "acl": "clauses that describe a noun",
    "advcl": "adverbial clauses",
    "advmod": "adverbial modifiers",
    "amod": "adjectives that describe a noun",
    "appos": "appositions",
    "aux": "auxiliary verbs",
    "case": "prepositions and other case markers",
    "cc": "coordinating conjunctions",
    "ccomp": "complement clauses",
    "clf": "classifiers",
    "compound": "compounds",
    "conj": "coordinated words and phrases",
    "cop": "linking verbs",
    "csubj": "clauses as subject",
    "dep": "words of unclear role",
    "det": "determiners",
    "discourse": "interjections and fillers",
    "dislocated": "dislocated phrases",
    "expl": "dummy and reflexive pronouns",
    "fixed": "fixed expressions",
    "flat": "names of several words",
    "goeswith": "wrongly split words",
    "iobj": "indirect objects",
    "list": "list items",
    "mark": "subordinating words",
    "nmod": "nouns that describe a noun",
    "nsubj": "subjects",
    "nummod": "numerals before a noun",
    "obj": "direct objects",
    "obl": "oblique phrases",
    "orphan": "elliptical phrases",
    "parataxis": "clauses set side by side",
    "reparandum": "self-corrections",
    "root": "main clauses",
    "vocative": "forms of address",
    "xcomp": "complements without a subject of their own",
}
# spaCy's English pipelines use the ClearNLP labels. These are their nearest relations.
_SYNONYMS = {
    "acomp": "cop",
    "agent": "case",
    "attr": "cop",
    "auxpass": "aux",
    "csubjpass": "csubj",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl",
    "nsubjpass": "nsubj",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod",
    "preconj": "cc",
    "predet": "det",
    "prep": "case",
    "prt": "compound",
    "quantmod": "advmod",
    "relcl": "acl",
}


def _standard(label: str) -> str:
    """A subtype such as nsubj:pass counts as its type."""
    relation = label.lower().partition(":")[0]
    return _SYNONYMS.get(relation, relation)


def _relations(parse: Parse, level: Level) -> Array:
    return parse.count(parse.relations.places_in(_RELATIONS, _standard), len(_RELATIONS), level)


def _depth(parse: Parse, level: Level) -> Array:
    """Tokens on the longest path from the root to a leaf."""
    ancestors = parse.heads
    steps = (ancestors != np.arange(len(ancestors))).astype(np.int64)
    for _ in range(int(np.diff(parse.bounds(level)).max()).bit_length()):
        steps, ancestors = steps + steps[ancestors], ancestors[ancestors]
    return np.maximum.reduceat(steps, parse.starts[level]) + 1


MEASURES = (
    Measure({"ParseDepth": "levels of nesting"}, ("Sent",), _depth, ("relations",)),
    Measure({f"Dep_{label}": words for label, words in _RELATIONS.items()}, SPANS, _relations, ("relations",)),
)
