"""The texts behind a result, from which a report can quote."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auctor.attribution import Attributor
    from auctor.corpus import Corpus
    from auctor.text.preparation import Preparer


@dataclass(frozen=True, repr=False)
class Texts:
    known: Corpus | None
    """None where a saved model stood in for them, or they were too many to hold."""
    questioned: Corpus | None
    """The first of them, in the order of the results."""
    preparer: Preparer
    """Gives the texts as the method saw them."""
    common_words: Collection[str] = ()
    """Those that escape masking."""
    attributor: Attributor | None = None
    """The fitted attributor, for a report's feature ablation."""
