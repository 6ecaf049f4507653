"""What `attribute` returns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from auctor.results.decision import INCONCLUSIVE, NONE_OF_THESE, Decision, Reason
from auctor.results.decision_wording import get_label
from auctor.results.provenance import Provenance
from auctor.results.reasons import build_reason_columns, serialize_reasons
from auctor.results.rolling import Rolling
from auctor.results.texts import Texts

if TYPE_CHECKING:
    import pandas as pd

_MAX_REPR_ANSWERS = 5


def records[Record: tuple[Any, ...]](
    kind: type[Record], columns: Sequence[Sequence[Any]], counts: Iterable[int]
) -> list[tuple[Record, ...]]:
    """Runs of so many named tuples each, made from columns several times as fast as their constructor would."""
    made = map(tuple.__new__, repeat(kind), zip(*columns, strict=True))
    return [tuple(islice(made, count)) for count in counts]


class Candidate(NamedTuple):
    author: str
    probability: float


class Feature(NamedTuple):
    kind: str
    text: str
    uses: int
    seldom: bool
    """The evidence is that the text uses it less than is usual."""
    weight: float
    """Its part in the natural log of the odds between the two authors."""

    def __str__(self) -> str:
        shown = f"[{self.text.replace(' ', '␣')}]" if self.kind == "characters" else f"“{self.text}”"
        return f"no {shown}" if not self.uses else f"{'only ' * self.seldom}{shown} ×{self.uses}"


class Passage(NamedTuple):
    text: str
    weight: float


class Evidence(NamedTuple):
    favours: str
    over: str
    features: tuple[Feature, ...]
    passages: tuple[Passage, ...]


class Answer(NamedTuple):
    id: str
    author: str | None
    """None unless `decision` is "attributed"."""
    unknown_probability: float
    ranking: tuple[Candidate, ...]
    unlisted_probability: float
    """Of the candidates beyond the ranking. With the other probabilities it adds up to 1."""
    words: int
    evidence: Evidence
    note: str | None
    decision: Decision
    reasons: tuple[Reason, ...]
    """Why the decision is "inconclusive", most important first; empty for the other decisions."""

    @property
    def probability(self) -> float:
        """Of "none of these" if that is the decision, and otherwise of the top candidate."""
        return self.unknown_probability if self.decision == NONE_OF_THESE else self.ranking[0].probability

    def to_dict(self) -> dict[str, Any]:
        favours, over, features, passages = self.evidence
        evidence = {
            "favours": favours,
            "over": over,
            "features": [
                {"kind": kind, "text": text, "uses": uses, "seldom": seldom, "weight": weight}
                for kind, text, uses, seldom, weight in features
            ],
            "passages": [{"text": text, "weight": weight} for text, weight in passages],
        }
        ranking = [{"author": author, "probability": probability} for author, probability in self.ranking]
        reasons = serialize_reasons(self.reasons)
        return dict(zip(self._fields, self, strict=True), ranking=ranking, evidence=evidence, reasons=reasons)

    def to_row(self) -> dict[str, Any]:
        best, *others = self.ranking
        return {
            "id": self.id,
            "author": self.author,
            "probability": self.probability,
            "unknown_probability": self.unknown_probability,
            "top_candidate": best.author,
            "top_probability": best.probability,
            "runner_up": others[0].author,
            "runner_up_probability": others[0].probability,
            "words": self.words,
            "features": "; ".join(map(str, self.evidence.features)),
            "passage": self.evidence.passages[0].text if self.evidence.passages else None,
            "note": self.note,
            "decision": self.decision,
            **build_reason_columns(self.reasons),
        }


@dataclass(frozen=True)
class Training:
    """What a model learnt from, and how it fared on known passages whose work was held out."""

    authors: int
    texts: int
    works: int
    words: int
    reference_texts: int
    language: str
    held_out_passages: int
    held_out_accuracy: float | None
    changes: Mapping[str, int]
    """For each thing that preparation folded or removed, the number of texts it touched."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...] = ()
    """What the method says of its training, such as its F1 after each epoch."""

    def to_state(self) -> dict[str, Any]:
        return {
            "authors": self.authors,
            "texts": self.texts,
            "works": self.works,
            "words": self.words,
            "reference_texts": self.reference_texts,
            "language": self.language,
            "held_out_passages": self.held_out_passages,
            "held_out_accuracy": self.held_out_accuracy,
            "changes": dict(self.changes),
            "warnings": self.warnings,
            "notes": self.notes,
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        return cls(
            authors=state["authors"],
            texts=state["texts"],
            works=state["works"],
            words=state["words"],
            reference_texts=state["reference_texts"],
            language=state["language"],
            held_out_passages=state["held_out_passages"],
            held_out_accuracy=state["held_out_accuracy"],
            changes=state["changes"],
            warnings=tuple(state["warnings"]),
            notes=tuple(state.get("notes", ())),  # early format 1 files have no such key
        )


@dataclass(frozen=True, repr=False)
class Attribution:
    results: tuple[Answer, ...]
    training: Training
    changes: Mapping[str, int]
    """As in `Training`, for the questioned texts."""
    warnings: tuple[str, ...]
    provenance: Provenance
    texts: Texts | None = field(default=None, compare=False)
    rolling: tuple[Rolling, ...] = ()
    """For each text, if that was asked for."""

    def __len__(self) -> int:
        return len(self.results)

    def __iter__(self) -> Iterator[Answer]:
        return iter(self.results)

    def __getitem__(self, place: int) -> Answer:
        return self.results[place]

    def __repr__(self) -> str:
        parts = []
        for answer in self.results[:_MAX_REPR_ANSWERS]:
            probability = "" if answer.decision == INCONCLUSIVE else f" ({answer.probability:.2f})"
            parts.append(f"{answer.id}: {get_label(answer)}{probability}")
        if len(self) > _MAX_REPR_ANSWERS:
            parts.append(f"and {len(self) - _MAX_REPR_ANSWERS:,} more")
        return f"<Attribution {'; '.join(parts)}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "results": [answer.to_dict() for answer in self.results],
            "training": asdict(self.training),
            "changes": dict(self.changes),
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        } | ({"rolling": [one.to_dict() for one in self.rolling]} if self.rolling else {})

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints: a row for each text, or with `rolling` for each stretch in one hand."""
        return [row for one in self.rolling for row in one.to_rows()] or [answer.to_row() for answer in self.results]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows())
