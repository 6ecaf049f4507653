"""What `pan` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd

TITLES = {
    "auc": "AUC",
    "c_at_1": "c@1",
    "f_05_u": "F0.5u",
    "f_05_u_2020": "F0.5u (2020)",
    "f1": "F1",
    "brier": "Brier",
    "auc_times_c_at_1": "AUC x c@1 (2014-15)",
    "overall_2020": "overall (2020)",
    "overall": "overall (2021 on)",
    "macro_f1": "mean macro-F1",
}
"""Of the figures."""


@dataclass(frozen=True, repr=False)
class PanRun:
    layout: str
    """The shared tasks whose layout the folder has."""
    problems: int
    answers: tuple[Mapping[str, Any], ...]
    """For verification, a problem and its value; for attribution, a problem, a text and its author."""
    figures: Mapping[str, float | None]
    """Empty without a truth file."""
    problem_figures: Mapping[str, float | None]
    """The macro-F1 of each attribution problem that has a truth file."""
    files: tuple[str, ...]
    warnings: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        figures = "".join(f", {name} {value:.3f}" for name, value in self.figures.items() if value is not None)
        return f"<PanRun {self.layout}: {self.problems:,} problems{figures}>"

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints."""
        return [dict(answer) for answer in self.answers]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows())
