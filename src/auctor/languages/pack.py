"""What is known about one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from auctor.errors import AuctorError

UNDETERMINED = "und"
PRONOUN_KINDS = ("first", "second", "third", "interrogative", "indefinite")
CONNECTOR_KINDS = (
    "coordinating",
    "logical",
    "semi_coordinators",
    "quasi_coordinators",
    "conjunctions",
    "disjunctions",
    "simple_subordinators",
    "complex_subordinators",
    "coordinating_conjuncts",
    "addition",
    "contrast",
    "sentence_linking",
    "order",
    "reference",
    "reason_and_purpose",
    "conditions",
    "concessions",
    "oppositions",
    "temporal",
    "conjuncts",
)


@dataclass(frozen=True)
class LanguagePack:
    """Word lists are in lower case and folded. An entry may be several tokens (as well as, будь-хто)."""

    code: str
    name: str = ""
    source: str = ""
    alphabet: str = ""
    function_words: tuple[str, ...] = ()
    prepositions: tuple[str, ...] = ()
    conjunctions: tuple[str, ...] = ()
    pronouns: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    connectors: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    abbreviations: tuple[str, ...] = ()
    """Without the last point. A sentence does not end after one."""
    letter_variants: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Other ways of encoding a letter, and the standard one."""
    stressed_letters: str = ""
    """Accented letters whose accent marks stress and is not spelling."""
    typed_apostrophes: str = ""
    """Marks that stand for an apostrophe between a letter and one of `letters_after_apostrophe`."""
    letters_after_apostrophe: str = ""
    quotation_marks: tuple[str, ...] = ()
    """Each is an opening mark followed by its closing mark."""
    dialogue_dashes: str = ""
    reply_verbs: tuple[str, ...] = ()
    """The verbs of "X wrote:" above a quoted reply."""
    currencies: tuple[str, ...] = ()
    """Names of money that follow an amount."""
    encoder: str = ""
    """The language's own pretrained encoder, by its name on the Hugging Face Hub."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "name": self.name,
            "source": self.source,
            "alphabet": self.alphabet,
            "function_words": self.function_words,
            "prepositions": self.prepositions,
            "conjunctions": self.conjunctions,
            "pronouns": dict(self.pronouns),
            "connectors": dict(self.connectors),
            "abbreviations": self.abbreviations,
            "letter_variants": dict(self.letter_variants),
            "stressed_letters": self.stressed_letters,
            "typed_apostrophes": self.typed_apostrophes,
            "letters_after_apostrophe": self.letters_after_apostrophe,
            "quotation_marks": self.quotation_marks,
            "dialogue_dashes": self.dialogue_dashes,
            "reply_verbs": self.reply_verbs,
            "currencies": self.currencies,
            "encoder": self.encoder,
        }

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`, checking every value: packs come from users' folders and from model files."""
        empty = cls(UNDETERMINED).to_dict()
        _require_keys("a language pack", values, tuple(empty))
        state = empty | {key: _like(empty[key], key, value) for key, value in values.items()}
        pack = cls(
            code=state["code"],
            name=state["name"],
            source=state["source"],
            alphabet=state["alphabet"],
            function_words=state["function_words"],
            prepositions=state["prepositions"],
            conjunctions=state["conjunctions"],
            pronouns=state["pronouns"],
            connectors=state["connectors"],
            abbreviations=state["abbreviations"],
            letter_variants=state["letter_variants"],
            stressed_letters=state["stressed_letters"],
            typed_apostrophes=state["typed_apostrophes"],
            letters_after_apostrophe=state["letters_after_apostrophe"],
            quotation_marks=state["quotation_marks"],
            dialogue_dashes=state["dialogue_dashes"],
            reply_verbs=state["reply_verbs"],
            currencies=state["currencies"],
            encoder=state["encoder"],
        )
        _require_keys("pronouns", pack.pronouns, PRONOUN_KINDS)
        _require_keys("connectors", pack.connectors, CONNECTOR_KINDS)
        if any(len(pair) != 2 for pair in pack.quotation_marks):
            raise AuctorError(f"quotation_marks must be pairs such as '«»', not {list(pack.quotation_marks)}")
        if any(len(variant) != 1 or len(letter) != 1 for variant, letter in pack.letter_variants.items()):
            raise AuctorError(f"letter_variants must map one letter to one letter, not {pack.letter_variants}")
        return pack


def _require_keys(name: str, table: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    for key in table:
        if key not in allowed:
            raise AuctorError(f"{name} may have the keys {', '.join(allowed)}, not {key!r}")


def _like(example: object, key: str, value: object) -> Any:
    """`value` in the form of `example`: a string, a tuple of strings, or a table."""
    if isinstance(example, str) and isinstance(value, str):
        return value
    if isinstance(example, tuple) and isinstance(value, list | tuple):
        return tuple(_like("", f"each entry of {key}", entry) for entry in value)
    if isinstance(example, dict) and isinstance(value, Mapping):
        entry_example = "" if key == "letter_variants" else ()
        return {name: _like(entry_example, f"{key}.{name}", entry) for name, entry in value.items()}
    wanted = "a string" if isinstance(example, str) else "a list" if isinstance(example, tuple) else "a table"
    raise AuctorError(f"{key} must be {wanted}, not {value!r:.60}")
