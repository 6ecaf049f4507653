"""Trees in Newick's notation. Every name is quoted, or its underscores would be read as spaces."""

from collections.abc import Sequence

from auctor.algorithms.compiled import Array
from auctor.results.exploration import Consensus


def _quoted(labels: Sequence[str]) -> dict[int, str]:
    return {node: "'" + label.replace("'", "''") + "'" for node, label in enumerate(labels)}


def of_dendrogram(labels: Sequence[str], merges: Array) -> str:
    """A branch has half the rise in height, so the path between two texts is as long as their join is high."""
    written, heights = _quoted(labels), [0.0] * len(labels) + merges[:, 2].tolist()
    for node, children in enumerate(merges[:, :2].astype(int).tolist(), len(labels)):
        branches = (f"{written.pop(child)}:{(heights[node] - heights[child]) / 2!r}" for child in children)
        written[node] = f"({','.join(branches)})"
    return f"{written.popitem()[1]};\n"


def of_consensus(labels: Sequence[str], consensus: Consensus) -> str:
    """Each group is labelled with its support."""
    written = _quoted(labels)
    for node, branch in enumerate(consensus.branches, len(labels)):
        written[node] = f"({','.join(map(written.pop, branch.children))}){branch.support:.3g}"
    return f"{written.popitem()[1]};\n"
