"""What `verify` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.results.attribution import Evidence
from auctor.results.provenance import Provenance
from auctor.results.texts import Texts

if TYPE_CHECKING:
    import pandas as pd

UNNAMED = "the author"
"""What the evidence calls an author whose texts give no name."""
OWN_RANGE = "own range"
"""Where this decides alone, a text's score is 1 less its distance."""

_STRENGTHS = ("weak", "moderate", "strong", "very strong", "extremely strong")


def wording(log10_lr: float) -> str:
    """The usual forensic scale, with its steps at 1, 2, 3 and 4."""
    if abs(log10_lr) < 0.05:
        return "no support either way"
    strength = _STRENGTHS[min(int(abs(log10_lr)), len(_STRENGTHS) - 1)]
    return f"{strength} support for {'the same' if log10_lr > 0 else 'another'} author"


class ErrorRates(NamedTuple):
    """The verdicts that held-out known texts of about this length got. The rest were undecided."""

    words: int
    same_author_works: int
    writer_pairs: int
    true_same: float
    false_same: float
    true_different: float
    false_different: float


class Tippett(NamedTuple):
    """The log10 ratios that held-out known texts of about this length got, as evenly spaced quantiles."""

    words: int
    same: tuple[float, ...]
    different: tuple[float, ...]


class Spread(NamedTuple):
    """The distances of held-out texts from the author, each over its threshold, so that above 1 is outside.

    Of many texts, evenly spaced quantiles stand for all.
    """

    name: str
    """That of a `Configuration`, or `OWN_RANGE`."""
    genuine: tuple[float, ...]
    others: tuple[float, ...]


class MarkedText(NamedTuple):
    """LambdaG's evidence: the prepared text, and each token's place and part in `lambda_g`."""

    lambda_g: float
    text: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    weights: tuple[float, ...]


class Curve(NamedTuple):
    """Unmasking's evidence: how well the two sides were told apart in each round, and the first words removed."""

    accuracies: tuple[float, ...]
    commoner_in_known: tuple[str, ...]
    commoner_in_questioned: tuple[str, ...]


class RankShift(NamedTuple):
    feature: str
    profile_rank: float
    text_rank: float


class Comparison(NamedTuple):
    configuration: str
    distance: float
    threshold_for_length: float
    accepted: bool


class ProfileFit(NamedTuple):
    """The profile method's evidence."""

    comparisons: tuple[Comparison, ...]
    always_rejected_by: tuple[str, ...]
    """The measures that reject the text however the profile and threshold are drawn."""
    shifts: Mapping[str, tuple[RankShift, ...]]
    """For each kind of feature, those that moved most in rank."""


Reasons = Evidence | MarkedText | Curve | ProfileFit | None


class Acceptance(NamedTuple):
    """The shares of texts accepted. None where there are no such texts."""

    genuine: float | None
    questioned: float | None
    others: float | None


class Period(NamedTuple):
    """The texts of one period, against a profile and threshold from the other periods."""

    name: str
    texts: int
    mean_distance: float
    accepted: float


class Configuration(NamedTuple):
    """One row of the profile method's table, with its checks of stability."""

    name: str
    measure: str
    profile_from: str
    threshold_from: str
    threshold: float
    fixed: Acceptance
    """With that one threshold for every length."""
    by_length: Acceptance
    threshold_interval: tuple[float, float]
    fold_acceptance: tuple[float, ...]
    periods: tuple[Period, ...]


class Finding(NamedTuple):
    id: str
    verdict: str
    """same, different or undecided."""
    log10_lr: float | None
    interval: tuple[float, float] | None
    wording: str
    score: float | None
    """The method's own score. Higher always means the same author."""
    words: int
    error_rates: ErrorRates | None
    note: str | None
    evidence: Reasons

    def to_row(self) -> dict[str, Any]:
        low, high = self.interval or (None, None)
        row = {"id": self.id, "verdict": self.verdict, "log10_lr": self.log10_lr, "low": low, "high": high}
        row |= {"wording": self.wording, "score": self.score, "words": self.words}
        row |= {name: getattr(self.error_rates, name, None) for name in ("false_same", "false_different")}
        return row | {"note": self.note}


@dataclass(frozen=True)
class Basis:
    """What a verifier learnt from."""

    texts: int
    works: int
    words: int
    reference_writers: int
    reference_words: int
    language: str
    changes: Mapping[str, int]
    """For each thing that preparation folded or removed, the number of texts it touched."""


@dataclass(frozen=True, repr=False)
class Verification:
    author: str | None
    results: tuple[Finding, ...]
    basis: Basis
    configurations: tuple[Configuration, ...]
    """Only the profile method has any."""
    changes: Mapping[str, int]
    """As in `Basis`, for the questioned texts."""
    warnings: tuple[str, ...]
    provenance: Provenance
    tippetts: tuple[Tippett, ...] = ()
    """One for each length in the findings' error rates."""
    spreads: tuple[Spread, ...] = ()
    texts: Texts | None = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.results)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.results)

    def __getitem__(self, place: int) -> Finding:
        return self.results[place]

    def __repr__(self) -> str:
        shown = [f"{one.id}: {one.verdict} ({one.wording})" for one in self.results[:5]]
        return f"<Verification {'; '.join(shown)}{f'; and {len(self) - 5:,} more' * (len(self) > 5)}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "author": self.author,
            "results": _as_json(self.results),
            "basis": asdict(self.basis),
            "configurations": _as_json(self.configurations),
            "tippetts": _as_json(self.tippetts),
            "spreads": _as_json(self.spreads),
            "changes": dict(self.changes),
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints."""
        return [finding.to_row() for finding in self.results]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows())


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        if names := getattr(value, "_fields", None):
            return dict(zip(names, map(_as_json, value), strict=True))
        return list(map(_as_json, value))
    return {name: _as_json(item) for name, item in value.items()} if type(value) is dict else value
