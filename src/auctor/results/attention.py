"""The attention that a branch of `cnn-fusion` got, as evidence."""

from auctor.results.attribution import Feature


class Attention(Feature):
    """`text` is the branch, `uses` its share of the attention, and `weight` its whole part in the log odds."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"attention on {self.text}: {self.uses:.0%}"
