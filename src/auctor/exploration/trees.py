"""Dendrograms, their consensus, and the network of nearest neighbours."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from auctor.algorithms.compiled import Array
from auctor.results.exploration import Branch, Edge

_NEIGHBOURS = 3


def dendrogram(distances: Array, linkage: str) -> Array:
    """SciPy's "ward" squares the distances, like R's ward.D2 and our "ward2". Our "ward" is R's ward.D."""
    condensed = squareform(distances, checks=False)
    if linkage != "ward":
        return hierarchy.linkage(condensed, linkage.removesuffix("2"))
    merges = hierarchy.linkage(np.sqrt(condensed), "ward")
    merges[:, 2] **= 2
    return merges


def leaves(merges: Array) -> tuple[int, ...]:
    return tuple(hierarchy.leaves_list(merges).tolist())


def majority_branches(trees: Sequence[Array]) -> tuple[Branch, ...]:
    """The groups that more than half of the dendrograms have. No two of those can overlap in part."""
    count, votes = len(trees[0]) + 1, Counter[int]()
    for merges in trees:
        groups = [1 << text for text in range(count)]  # a group is a set of bits
        for left, right in merges[:, :2].astype(int).tolist():
            groups.append(groups[left] | groups[right])
        votes.update(groups[count:])

    branches: list[Branch] = []
    largest_from = {1 << text: (text, 1 << text) for text in range(count)}  # by lowest bit: a node and its group
    for group in sorted(group for group, number in votes.items() if 2 * number > len(trees)):
        children, rest = [], group
        while rest:
            node, members = largest_from.pop(rest & -rest)
            children.append(node)
            rest ^= members
        largest_from[group & -group] = count + len(branches), group
        branches.append(Branch(tuple(children), votes[group] / len(trees)))
    return tuple(branches)


def nearest(distances: Array) -> Array:
    """For each text, the nearest few others in order."""
    others, texts = distances.copy(), np.arange(len(distances))
    np.fill_diagonal(others, np.inf)
    found = np.empty((len(texts), min(_NEIGHBOURS, len(texts) - 1)), np.int64)
    for rank in range(found.shape[1]):
        found[:, rank] = others.argmin(axis=1)
        others[texts, found[:, rank]] = np.inf
    return found


def network(neighbourhoods: Iterable[Array]) -> tuple[Edge, ...]:
    weights = Counter[tuple[int, int]]()
    for neighbours in neighbourhoods:
        for text, others in enumerate(neighbours.tolist()):
            for rank, other in enumerate(others):
                weights[min(text, other), max(text, other)] += _NEIGHBOURS - rank
    return tuple(Edge(*pair, weight) for pair, weight in sorted(weights.items()))
