"""A trained model, and the file that holds it."""

import os
from dataclasses import asdict, dataclass, field
from typing import Any

from auctor.attribution import Attributor
from auctor.checks.domain_shift import MetadataRange
from auctor.errors import AuctorError
from auctor.methods import ATTRIBUTORS, estimator_class, method_name
from auctor.results.attribution import Training
from auctor.results.provenance import Provenance
from auctor.saved import FileKind, NewerFileError

MODEL_FILE = FileKind("auctor-model", 2, ".auctor", "model", "auctor train KNOWN --out FILE")
_FORMAT_1_WARNING = (
    "the model was saved in format 1, so it decides less often and cannot detect another genre; train it again"
)


@dataclass(frozen=True, repr=False)
class Model:
    attributor: Attributor
    provenance: Provenance
    warnings: tuple[str, ...]
    """From reading the corpora and from training."""
    metadata_range: MetadataRange = field(default_factory=MetadataRange)

    @property
    def authors(self) -> list[str]:
        return [str(author) for author in self.attributor.classes_]

    @property
    def training(self) -> Training:
        return self.attributor.training_

    def __repr__(self) -> str:
        return f"<Model {method_name(self.attributor)}: {len(self.authors):,} authors, {self.training.texts:,} texts>"

    def to_dict(self) -> dict[str, Any]:
        """What `auctor train --format json` prints."""
        described = {"training": asdict(self.training), "provenance": asdict(self.provenance)}
        return {"authors": self.authors, "warnings": list(self.warnings)} | described

    def to_rows(self) -> list[dict[str, Any]]:
        return [{name: value for name, value in asdict(self.training).items() if not isinstance(value, dict | tuple)}]

    def save(self, path: str | os.PathLike[str]) -> None:
        if (method := method_name(self.attributor)) not in ATTRIBUTORS:
            raise AuctorError(f"only auctor's own methods can be saved, not {method}")
        contents = {
            "method": method,
            "provenance": self.provenance.to_state(),
            "warnings": self.warnings,
            "metadata_range": self.metadata_range.to_state(),
            "attributor": self.attributor.to_state(),
        }
        MODEL_FILE.save(path, contents)


def load_model(path: str | os.PathLike[str]) -> Model:
    return MODEL_FILE.load(path, _model_of)


def _model_of(contents: dict[str, Any]) -> Model:
    if (method := contents["method"]) not in ATTRIBUTORS:
        raise NewerFileError(f"method {method!r:.40}")
    attributor = estimator_class(method, ATTRIBUTORS).from_state(contents["attributor"])
    provenance, warnings = Provenance.from_state(contents["provenance"]), tuple(contents["warnings"])
    if contents["format_version"] == 1:
        return Model(attributor, provenance, (*warnings, _FORMAT_1_WARNING))
    return Model(attributor, provenance, warnings, MetadataRange.from_state(contents["metadata_range"]))
