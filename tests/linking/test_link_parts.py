from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.stats import false_discovery_control

from auctor.linking import neighbours
from auctor.linking.chance import Chance
from auctor.linking.cleaning import own_writing
from auctor.linking.copies import Writing
from auctor.linking.merging import merges
from auctor.linking.pairs import groups_of
from auctor.linking.profiles import SLOTS, profiles_of
from auctor.linking.space import Vectors
from auctor.text.preparation import Preparation
from auctor.text.typography import normalize_typography

PREPARER = Preparation(language="en").fit([])


def vectors(values):
    return Vectors(values, np.sqrt((values.astype(float) ** 2).sum(axis=1).clip(1)))


@given(st.lists(st.integers(0, 12), min_size=1, max_size=5).filter(lambda sizes: sum(sizes) > 3), st.integers(0, 99))
def test_blocks_find_what_the_whole_matrix_does(sizes, seed):
    values = np.random.default_rng(seed).integers(-1, 2, (sum(sizes), 4)).astype(np.int8)  # many ties
    blocks, whole = [vectors(part) for part in np.split(values, np.cumsum(sizes)[:-1])], vectors(values)
    cosines = values.astype(float) @ values.T / np.outer(whole.lengths, whole.lengths)
    np.fill_diagonal(cosines, np.nan)
    for found in (neighbours.among(blocks, sizes, 3), neighbours.against(whole, np.arange(len(values)), blocks, 3)):
        assert np.array_equal(found.others, np.argsort(-cosines, kind="stable")[:, :3])
        assert np.array_equal(found.cosines, -np.sort(-cosines)[:, :3])
        assert np.allclose(
            found.sums.T, [np.nansum(cosines * 0 + 1, 1), np.nansum(cosines, 1), np.nansum(cosines**2, 1)]
        )


def test_rates_are_benjamini_and_hochbergs():
    chance, scores = Chance(0.5, 30), np.sort(np.random.default_rng(0).exponential(1.5, 40))[::-1]
    expected = false_discovery_control(np.minimum(chance.expected(scores) / 40, 1))
    assert np.allclose(chance.false_link_rates(scores, np.arange(1, 41)), expected)


def test_character_counts_are_those_of_plain_python():
    first, second = "one two one too", "toe ten net not"
    (profile,) = profiles_of({"a": [first, second]})
    for text, half in ((first, slice(profile.split)), (second, slice(profile.split, None))):
        ngrams = {text[at : at + n] for n in range(1, 5) for at in range(len(text) - n + 1)}
        assert Counter(profile.counts[half][profile.columns[half] < SLOTS].tolist()) == {1: len(ngrams)}


@given(st.lists(st.lists(st.text("aB ,\n@-é中7", max_size=40), max_size=4), min_size=1, max_size=4))
def test_a_profile_owes_nothing_to_other_accounts(accounts):
    def counted(posts):
        return [
            (one.account, sorted(zip(one.columns.tolist(), one.counts.tolist(), strict=True)), one.habits.tolist())
            for one in profiles_of(Writing.of(posts, PREPARER).without()[0])
        ]

    posts = {str(number): texts for number, texts in enumerate(accounts)}
    assert counted(posts) == [counted({name: texts})[0] for name, texts in posts.items()]


def test_names_inside_a_sentence_are_not_counted():
    one, other = (next(profiles_of({"a": [f"I told {name} so."]})) for name in ("Marko", "Elizabeth"))
    assert sorted(one.columns) == sorted(other.columns)


@pytest.mark.parametrize(
    ("post", "left"),
    [
        ("@ana: no, ask u/bob or jan_k", "no, ask or "),
        ("Marko: at 10:30 and/or in 2020", "at 10:30 and/or in 2020"),
        ("Write to me@example.org, 3rd floor", "Write to me@example.org, 3rd floor"),
        ("So - it goes -- on\n-- \nJan", "So - it goes -- on"),
    ],
)
def test_cleaning(post, left):
    assert own_writing("x", [post], PREPARER)[0] == [normalize_typography(left)]
    assert own_writing("x", [post], Preparation("en", typography=False).fit([]))[0] == [left]


def test_a_post_that_is_sent_again_counts_once(writers):
    post = writers.text("a", 200)
    left = Writing.of({"a": [post] * 5}, PREPARER).without()[0]["a"]
    assert left[0] == post
    assert len(" ".join(left[1:])) < len(post) / 2


def test_groups_follow_chains():
    assert groups_of([("a", "b"), ("x", "y"), ("c", "d"), ("d", "a"), ("b", "c")]) == (tuple("abcd"), tuple("xy"))


@given(st.integers(2, 14), st.integers(0, 999))
def test_merging_is_scipys_average_linkage(count, seed):
    random, (first, second) = np.random.default_rng(seed), np.triu_indices(count, 1)
    cosines = random.random(len(first))
    clusters, found = [{number} for number in range(count)], set()
    for kept, gone in merges(first, second, cosines, np.full(count, 0.45), count):
        clusters[kept] |= clusters[gone]
        found.add(frozenset(clusters[kept]))
    nodes = to_tree(linkage(1 - cosines, "average"), rd=True)[1][count:]
    assert found == {frozenset(node.pre_order()) for node in nodes if node.dist < 0.55}
