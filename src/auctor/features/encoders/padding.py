"""Groups sequences so that padding them to one length wastes little."""

import numpy as np

from auctor.algorithms.compiled import Array

# The most tokens in one pass, which bounds its memory, and the padding that costs as much as a further pass.
_CPU, _GPU = (2048, 64), (8192, 2048)


def runs_of_like_length(lengths: Array, *, on_gpu: bool) -> list[Array]:
    """Places in `lengths`, longest first, so that a lack of memory shows at once."""
    most_tokens, most_padding = _GPU if on_gpu else _CPU
    order = np.argsort(-lengths, kind="stable")
    starts: list[int] = []
    width = count = padding = 0
    for place, length in enumerate(lengths[order].tolist()):
        count, padding = count + 1, padding + width - length
        if not starts or count * width > most_tokens or padding > most_padding:
            starts.append(place)
            width, count, padding = length, 1, 0
    return np.split(order, starts[1:]) if starts else []
