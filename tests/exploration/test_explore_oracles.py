"""Distances, trees and maps against stylo's matrices, SciPy, scikit-learn and plain definitions."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import cosine, pdist, squareform
from scipy.stats import zscore
from sklearn.decomposition import PCA
from sklearn.manifold import ClassicalMDS

import auctor
from auctor.exploration import trees
from auctor.features.frequent import Census, Kind, WordList
from auctor.results.exploration import DISTANCES
from auctor.stats.distances import Scale, among, between, points, terms

DEFINITIONS = {
    "burrows": lambda a, b: np.abs(a - b).mean(),
    "argamon": lambda a, b: np.sqrt(((a - b) ** 2).sum()) / len(a),
    "eder": lambda a, b: sum(abs(a[i - 1] - b[i - 1]) * (len(a) - i + 2) / len(a) for i in range(1, len(a) + 1)),
    "cosine": cosine,
    "minmax": lambda a, b: 1 - np.minimum(a, b).sum() / np.maximum(a, b).sum(),
}


@pytest.fixture(scope="module")
def rows(make_writers):
    return make_writers(difference=0.2).rows("abcd", works=3, texts=1, words=400)


@pytest.mark.parametrize("distance", DISTANCES)
def test_distances_equal_stylos(real_data, distance):
    result = auctor.explore(real_data / "oracles/table_with_frequencies.txt", distance=distance)
    expected = pd.read_csv(real_data / f"oracles/stylo-{distance}.csv", index_col=0)
    assert list(result.texts) == list(expected.index)
    np.testing.assert_allclose(result.distances, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("distance", DISTANCES)
def test_distances_follow_their_definitions(distance):
    table = np.random.default_rng(0).random((7, 9))
    expected = squareform(pdist(table if distance == "minmax" else zscore(table, ddof=1), DEFINITIONS[distance]))
    placed = points(table, Scale.of(table), distance)
    np.testing.assert_allclose(among(placed, distance), expected, atol=1e-12)
    np.testing.assert_allclose(between(placed[:2], placed, distance), expected[:2], atol=1e-12)
    np.testing.assert_allclose(terms(placed[:-1], placed[1:], distance).sum(axis=1), expected.diagonal(1), atol=1e-12)


@pytest.mark.parametrize("distance", DISTANCES)
def test_copies_are_at_no_distance_even_if_nothing_varies(distance):
    result = auctor.explore(["one two two"] * 3, distance=distance, language="en")
    assert not result.distances.any() and not result.pca.scores.any() and not result.mds.scores.any()
    assert any("probably copies" in warning for warning in result.warnings)


@given(
    st.lists(st.text("abÉé  ,1\n", max_size=30), min_size=1, max_size=4),
    st.sampled_from(["words", "characters"]),
    st.integers(1, 3),
)
def test_counts_equal_a_plain_count(texts, unit, ngram):
    def ngrams(text):
        text = " ".join(text.lower().split())
        if unit == "characters":
            return [text[at : at + ngram] for at in range(len(text) - ngram + 1)]
        words = [word for word in re.findall(r"(?:\w|(?<=1),(?=1))+", text) if word[0] != "1"]
        return [" ".join(words[at : at + ngram]) for at in range(len(words) - ngram + 1)]

    expected = [Counter(ngrams(text)) for text in texts]
    totals, census = sum(expected, Counter()), Census.of(texts, Kind(unit, ngram))
    names, counts = census.commonest(5)
    assert names == sorted(totals, key=lambda name: (-totals[name], name))[:5]
    assert counts.tolist() == [[own[name] for name in names] for own in expected]
    assert census.sizes.tolist() == [own.total() for own in expected]
    again, sizes = WordList(names, Kind(unit, ngram)).count(texts)
    assert again.tolist() == counts.tolist() and sizes.tolist() == census.sizes.tolist()


def test_counts_merge_across_batches():
    texts = ["b a c " * 90_000, "c d a " * 90_000, "a c"]
    names, counts = Census.of(texts, Kind("words", 2)).commonest(2)
    assert names == ["a c", "b a"]
    assert counts.tolist() == [[90_000, 90_000], [89_999, 0], [1, 0]]


def test_ward_is_the_lance_williams_update_on_unsquared_distances(rows):
    result = auctor.explore(rows)
    gaps = {frozenset(pair): result.distances[pair] for pair in combinations(range(len(rows)), 2)}
    sizes = dict.fromkeys(range(len(rows)), 1)
    for node, merge in enumerate(result.linkage, len(rows)):
        pair = min((frozenset(pair) for pair in combinations(sizes, 2)), key=gaps.get)
        assert set(merge[:2]) == pair and merge[2] == pytest.approx(gaps[pair])
        joined = {child: sizes.pop(child) for child in pair}
        for other, size in sizes.items():
            total = sum((own + size) * gaps[frozenset((child, other))] for child, own in joined.items())
            gaps[frozenset((node, other))] = (total - size * gaps[pair]) / (sum(joined.values()) + size)
        sizes[node] = sum(joined.values())


@pytest.mark.parametrize(("ours", "scipys"), [("ward2", "ward"), ("average", "average"), ("complete", "complete")])
def test_other_linkages_are_scipys(rows, ours, scipys):
    result = auctor.explore(rows, linkage=ours)
    np.testing.assert_allclose(result.linkage, hierarchy.linkage(squareform(result.distances), scipys))


@pytest.mark.parametrize("words", [5, 100])
def test_maps_equal_scikit_learns(rows, words):
    result = auctor.explore(rows, words=words, distance="burrows")
    pca = PCA(2, svd_solver="full")
    scores = pca.fit_transform(zscore(result.frequencies, ddof=1))
    np.testing.assert_allclose(result.pca.scores, scores, atol=1e-9)
    np.testing.assert_allclose(result.pca.loadings, pca.components_.T, atol=1e-9)
    np.testing.assert_allclose(result.pca.variance, pca.explained_variance_ratio_)
    mds = ClassicalMDS(2, metric="precomputed").fit_transform(result.distances)
    np.testing.assert_allclose(result.mds.scores, mds, atol=1e-9)


@given(st.integers(0, 1000), st.integers(3, 9), st.integers(3, 6))
def test_the_consensus_has_just_the_majoritys_groups(seed, count, tree_count):
    random = np.random.default_rng(seed)
    places = random.random((count, 2))
    forest = [hierarchy.linkage(places + random.random((count, 2)) / 3, "average") for _ in range(tree_count)]
    votes = Counter(frozenset(node.pre_order()) for one in forest for node in hierarchy.to_tree(one, True)[1][count:])
    members, branches = [[text] for text in range(count)], trees.majority_branches(forest)
    for branch in branches:
        members.append([text for child in branch.children for text in members[child]])
    assert sorted(members[-1]) == list(range(count))
    assert {frozenset(group): one.support for group, one in zip(members[count:], branches, strict=True)} == {
        group: number / tree_count for group, number in votes.items() if number > tree_count / 2
    }


def test_edges_add_up_the_neighbours_at_each_size(rows):
    result, expected = auctor.explore(rows), Counter()
    for size in result.consensus.sizes:
        for text, others in enumerate(np.argsort(auctor.explore(rows, words=size).distances)[:, 1:4]):
            expected.update({frozenset((text, other)): 3 - rank for rank, other in enumerate(others)})
    assert {frozenset(edge[:2]): edge.weight for edge in result.edges} == expected


def test_zeta_is_the_difference_in_shares_of_slices(writers):
    texts = {author: writers.text(author, 25_000) for author in "ab"}
    zeta = auctor.explore([{"author": author, "text": text} for author, text in texts.items()], language="en").zeta
    slices = [[text.rstrip(".").split()[at : at + 3000] for at in range(0, 24_000, 3000)] for text in texts.values()]
    uses = Counter(word for side in slices for piece in side for word in piece)
    holders = [Counter(word for piece in side for word in set(piece)) for side in slices]
    expected = {word: (holders[0][word] - holders[1][word]) / 8 for word in uses if uses[word] > 2}
    assert (zeta.first, zeta.slice_words, zeta.slices) == ("a", 3000, (8, 8))
    assert {one.word: one.zeta for one in zeta.preferred} == {word: z for word, z in expected.items() if z > 0.1} != {}
    assert {one.word: one.zeta for one in zeta.avoided} == {word: z for word, z in expected.items() if z < -0.1}
