"""A fine-tuned encoder, as in "Authorship Attribution on Short Texts in the Slovenian Language"."""

from pathlib import Path

from auctor.attribution.neural.pretrained import PretrainedAttributor
from auctor.attribution.neural.schedule import Schedule
from auctor.text.preparation import Preparation


class TransformerAttributor(PretrainedAttributor):
    """`encoder` is a Hugging Face model's name or folder; None is the language's own. If `frozen`, it is not tuned.

    Texts are read `window` tokens at a time. `penalty` is the last layer's, for each of its inputs.
    """

    def __init__(
        self,
        *,
        encoder: str | Path | None = None,
        frozen: bool = False,
        epochs: int = 10,
        batch_size: int = 8,
        learning_rate: float = 2e-5,
        weight_decay: float = 0.01,
        dropout: float = 0.1,
        window: int = 128,
        penalty: float = 1.0,
        preparation: Preparation | None = None,
        seed: int = 0,
    ) -> None:
        self.encoder = encoder
        self.frozen = frozen
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.dropout = dropout
        self.window = window
        self.penalty = penalty
        self.preparation = preparation
        self.seed = seed

    def _schedule(self) -> Schedule:
        settings = self.epochs, self.batch_size, self.learning_rate, self.weight_decay
        return Schedule(*settings, rate="linear", largest_gradient=1.0, seed=self.seed)
