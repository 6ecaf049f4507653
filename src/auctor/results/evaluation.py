"""What `evaluate` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.errors import require_choice
from auctor.results.decision import Decision
from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd

ROWS = ("methods", "authors", "confusion", "lengths", "comparisons", "predictions")
_LEVEL = 0.05


class Interval(NamedTuple):
    """95%, from resampling whole works."""

    low: float
    high: float


class AuthorScore(NamedTuple):
    author: str
    texts: int
    precision: float
    recall: float
    f1: float
    auc: float | None


class Cell(NamedTuple):
    """A cell of the confusion matrix. Empty ones are not listed."""

    author: str
    predicted: str
    texts: int


class Trait(NamedTuple):
    name: str
    direction: str
    """Both authors have "more" or "less" of it than the others."""
    strength: float
    """The smaller of their two distances from the others, in standard deviations between texts."""


class ConfusedPair(NamedTuple):
    first: str
    second: str
    first_as_second: int
    second_as_first: int
    shared_traits: tuple[Trait, ...]


class LengthScore(NamedTuple):
    least_words: int
    most_words: int
    texts: int
    accuracy: float
    macro_f1: float


class Roc(NamedTuple):
    """Each author against the rest, averaged over the authors."""

    auc: float
    false_positive_rates: tuple[float, ...]
    true_positive_rates: tuple[float, ...]


class Bin(NamedTuple):
    texts: int
    stated: float
    right: float


class Reliability(NamedTuple):
    calibration_error: float
    wrong_when_sure: float | None
    """Among answers stated at 0.9 or more; None if there were none."""
    bins: tuple[Bin, ...]


class MemberScore(NamedTuple):
    name: str
    accuracy: float
    macro_f1: float
    weighted_f1: float


class OpenSetScore(NamedTuple):
    """The decisions of an open-set evaluation. A fraction is None if no text of its kind was tested."""

    true_attribution: float | None
    """The fraction of the candidates' texts attributed to their author."""
    wrong_attribution: float | None
    """The fraction of the candidates' texts attributed to another candidate."""
    false_attribution: float | None
    """The fraction of the outsiders' texts attributed to anyone."""
    inconclusive: float
    """The fraction of all tested texts that are inconclusive."""
    candidate_texts: int
    outsider_texts: int


class Prediction(NamedTuple):
    id: str
    work: str
    fold: int
    words: int | None
    author: str
    predicted: str
    """In an open-set evaluation, the outsiders' label for any text that is not attributed."""
    probability: float
    """Of `predicted`."""
    author_probability: float
    decision: Decision | None = None
    """None unless the evaluation is open-set."""


@dataclass(frozen=True)
class MethodScore:
    """The figures pool the predictions of all folds. Averages run over the authors who were tested."""

    name: str
    authors: int
    accuracy: float
    error: float
    precision: float
    recall: float
    macro_f1: float
    weighted_f1: float
    intervals: Mapping[str, Interval]
    seconds: float
    fold_accuracies: tuple[float, ...]
    members: tuple[MemberScore, ...]
    per_author: tuple[AuthorScore, ...]
    confusion: tuple[Cell, ...]
    confused_pairs: tuple[ConfusedPair, ...]
    by_length: tuple[LengthScore, ...]
    roc: Roc | None
    reliability: Reliability
    predictions: tuple[Prediction, ...]
    open_set: OpenSetScore | None = None

    def confusion_frame(self) -> pd.DataFrame:
        """True authors down the side, predicted ones along the top."""
        import pandas as pd

        names = sorted({name for cell in self.confusion for name in cell[:2]})
        counts = pd.DataFrame(self.confusion).set_index(["author", "predicted"])["texts"].unstack(fill_value=0)
        return counts.reindex(index=names, columns=names, fill_value=0)

    def summary(self) -> dict[str, Any]:
        row: dict[str, Any] = {"texts": len(self.predictions)}
        for figure, (low, high) in self.intervals.items():
            row |= {figure: getattr(self, figure), f"{figure}_low": low, f"{figure}_high": high}
        return row | {
            "auc": self.roc.auc if self.roc else None,
            "calibration_error": self.reliability.calibration_error,
            "wrong_when_sure": self.reliability.wrong_when_sure,
            "seconds": self.seconds,
            **(self.open_set._asdict() if self.open_set else {}),
        }


class Significance(NamedTuple):
    statistic: float | None
    """None where the outcomes leave it undefined."""
    p: float | None


class PairTest(NamedTuple):
    first: str
    second: str
    only_first_right: int
    only_second_right: int
    mcnemar_p: float
    mcnemar_adjusted_p: float
    by_work_p: float
    """Takes works, not texts, to be independent."""
    by_work_adjusted_p: float
    accuracy_difference: float
    tukey_low: float | None
    tukey_high: float | None
    tukey_p: float | None

    @property
    def leader(self) -> str | None:
        """The more accurate method, if the test by work can tell."""
        return (
            (self.first if self.accuracy_difference > 0 else self.second) if self.by_work_adjusted_p < _LEVEL else None
        )


class QuantilePlot(NamedTuple):
    normal: tuple[float, ...]
    observed: Mapping[str, tuple[float, ...]]
    """For each method, the same quantiles of its outcomes: 1 for right, -1 for wrong."""


class Comparison(NamedTuple):
    cochran_q: Significance
    anova: Significance
    pairs: tuple[PairTest, ...]
    quantile_plot: QuantilePlot


@dataclass(frozen=True)
class Experiment:
    """Every method on the same folds of one choice of authors."""

    authors: int
    texts: int
    works: int
    folds: int
    tested_texts: int
    tested_works: int
    outsider_label: str | None
    """What stands in place of an author for the writers who are not candidates."""
    untested_authors: tuple[str, ...]
    from_parts: bool
    """Nobody has two works, so parts of works were held out. That flatters every method."""
    majority_accuracy: float
    """What always naming the most tested author would score."""
    comparison: Comparison | None
    methods: tuple[MethodScore, ...]


@dataclass(frozen=True, repr=False)
class Evaluation:
    experiments: tuple[Experiment, ...]
    """One, or one for each number of authors in a sweep."""
    warnings: tuple[str, ...]
    provenance: Provenance

    @property
    def methods(self) -> tuple[MethodScore, ...]:
        return tuple(method for experiment in self.experiments for method in experiment.methods)

    def __repr__(self) -> str:
        shown = (f"{one.name} on {one.authors} authors: macro-F1 {one.macro_f1:.3f}" for one in self.methods)
        return f"<Evaluation {'; '.join(shown)}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "methods": _plain(self.methods),
            "experiments": [
                _plain({name: value for name, value in vars(experiment).items() if name != "methods"})
                for experiment in self.experiments
            ],
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
        }

    def to_rows(self, rows: str = "methods") -> list[dict[str, Any]]:
        """What `--format csv --rows ROWS` prints."""
        require_choice("rows", rows, ROWS)
        return [row for experiment in self.experiments for row in _rows(experiment, rows)]

    def to_frame(self, rows: str = "methods") -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows(rows))


def _rows(experiment: Experiment, rows: str) -> Iterator[dict[str, Any]]:
    if rows == "comparisons":
        for pair in experiment.comparison.pairs if experiment.comparison else ():
            yield {"authors": experiment.authors, **pair._asdict()}
        return
    for method in experiment.methods:
        head = {"method": method.name, "authors": method.authors}
        if rows == "methods":
            yield head | method.summary()
        else:
            part = {"authors": "per_author", "lengths": "by_length"}.get(rows, rows)
            yield from (head | record._asdict() for record in getattr(method, part))


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value]
