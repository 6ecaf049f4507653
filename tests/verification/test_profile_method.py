from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata

import auctor
from auctor.verification.habits import TIES, CharacterNgrams, WordList, cng_dissimilarity, rank_distance, ranks
from auctor.verification.word_lists import NAMED

texts = st.text("abAB c.", min_size=8, max_size=60).map(lambda text: "x" + " ".join(text.split()) + "yz")


def trigrams(text):
    return Counter(text.lower()[at : at + 3] for at in range(len(text) - 2))


@given(st.lists(st.lists(st.integers(0, 4), min_size=6, max_size=6), min_size=1, max_size=4), st.sampled_from(TIES))
def test_ranks_equal_scipys(rows, ties):
    np.testing.assert_array_equal(ranks(np.array(rows, float), ties), rankdata(-np.array(rows), ties, axis=1))


@given(st.lists(texts, min_size=1, max_size=3), st.lists(texts, min_size=1, max_size=3), st.integers(2, 12))
def test_both_distances_follow_their_definitions(known, questioned, size):
    whole = sum(map(trigrams, known), Counter())
    names = sorted(whole, key=lambda name: (-whole[name], name))[:size]
    habits = CharacterNgrams(known, 3, size)
    profile, usage = habits.count(known).profile, habits.count(questioned)
    assert habits.names == names
    for text, by_rank, by_cng in zip(
        questioned, rank_distance(profile, usage), cng_dissimilarity(profile, usage), strict=True
    ):
        own = trigrams(text)
        assert (
            by_rank == np.abs(np.subtract(*(rankdata([-side[name] for name in names]) for side in (whole, own)))).sum()
        )
        rates = [
            (uses / own.total(), whole[name] * (name in names) / whole.total()) for name, uses in own.most_common(size)
        ]
        assert by_cng == pytest.approx(sum((2 * (q - p) / (q + p)) ** 2 for q, p in rates))


def test_a_word_list_counts_whole_words_in_any_case():
    listed = WordList(["și", "în", "as well as", "și"])
    usage = listed.count(["Și în casă și înainte", ""])
    assert dict(zip(listed.names, usage.counts[0], strict=True)) == {"și": 2, "în": 1}
    assert usage.totals.tolist() == [5, 0]


def test_the_papers_list_has_its_117_distinct_words():
    assert len(NAMED["eminescu"].split()) == len(WordList(NAMED["eminescu"].split()).names) == 117


@pytest.fixture(scope="module")
def study(make_writers):
    writers = make_writers(difference=0.9)
    known = [
        {"author": "e", "text": writers.text("e", 600), "kind": "PUB" if n % 4 else "MAN", "volume": 9 + n % 3}
        for n in range(80)
    ]
    asked = [*(writers.text("e", 600) for _ in range(20)), *(writers.text("e", 40) for _ in range(20))]
    return known, [*asked, *(writers.text("x", 600) for _ in range(10))], writers.rows("yz", 2, 5, 600)


def test_one_run_gives_the_papers_tables(study):
    known, asked, _ = study
    result = auctor.verify(known, asked, method="profile:subset=kind:MAN,period=volume")
    rows = result.configurations
    assert [(row.profile_from, row.threshold_from) for row in rows] == [("the rest", "MAN")] * 4 + [
        ("80% + MAN", "20%")
    ] * 4
    assert [one.name for one in rows[0].periods] == ["9", "10", "11", "early (9)", "late (10 to 11)"]
    assert np.mean([one.accepted for one in rows[0].periods]) > 0.8
    assert np.mean(rows[0].fold_acceptance) > 0.8

    habits = CharacterNgrams([row["text"] for row in known], 3, 300)
    published, manuscripts = (
        habits.count([row["text"] for row in known if row["kind"] == kind]) for kind in ("PUB", "MAN")
    )
    distances = rank_distance(published.profile, manuscripts)
    assert rows[0].threshold == pytest.approx(distances.mean() + 2 * distances.std(ddof=1))
    assert rows[0].threshold_interval[0] < rows[0].threshold < rows[0].threshold_interval[1]

    verdicts = [finding.verdict for finding in result]
    assert verdicts[40:] == ["different"] * 10
    assert verdicts[:40].count("undecided") >= 37
    assert "characters rank" in result[45].evidence.always_rejected_by
    moves = [abs(one.profile_rank - one.text_rank) for one in result[45].evidence.shifts["words"]]
    assert moves == sorted(moves, reverse=True)


def test_one_threshold_for_all_lengths_rejects_short_genuine_texts(study):
    known, asked, _ = study
    row = auctor.verify(known, asked[20:40], method="profile").configurations[0]
    assert row.fixed.questioned < 0.2 and row.by_length.questioned > 0.8
    assert {one.verdict for one in auctor.verify(known, asked[20:25], method="profile:by_length=false")} == {
        "different"
    }


def test_other_writers_show_how_little_acceptance_means(study):
    known, asked, others = study
    strict, lax = (auctor.verify(known, asked[:1], method=f"profile:k={k}", reference=others) for k in (2, 10))
    assert strict.configurations[0].fixed.others == 0
    assert max(row.fixed.others for row in lax.configurations) > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("subset=MAN", "column:value"),
        ("subset=genre:MAN", "no column 'genre'; they have kind, volume"),
        ("subset=kind:LET", "its values: MAN, PUB"),
        ("period=year", "no column 'year'"),
        ("function_words=nowhere", "eminescu or a file"),
        ("ties=first", "average, min, max"),
        ("held_out=1", "from 0.01 to 0.9"),
    ],
)
def test_bad_settings_are_named(study, settings, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.verify(study[0], study[1][:1], method=f"profile:{settings}")
