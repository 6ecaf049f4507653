"""What a method is shown in each fold."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import auctor
from auctor.evaluation.passages import cut_passages
from auctor.languages import load_pack
from auctor.text.passages import WordIndex


@pytest.fixture(scope="session")
def shown(spy):
    """The result, and for each fold the rows that were learnt and those that were tested."""

    def run(rows, also=(), **arguments):
        method, folds = spy()
        result = auctor.evaluate(rows, method=method, language="en", threads=1, **arguments)
        row_of = {row["text"]: row for row in (*rows, *also)}
        return result, [[[row_of[text] for text in side] for side in fold] for fold in folds]

    return run


def values(rows, column):
    return Counter(row[column] for row in rows)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 7)), min_size=12, max_size=40),
    st.sampled_from([{"folds": 2}, {"folds": 5}, {"folds": 30}, {"holdout": 0.25}, {"holdout": 0.9}]),
)
def test_no_thread_is_on_both_sides_and_no_text_is_tested_twice(shown, make_rows, posts, division):
    rows = make_rows([2, 2, len(posts)], texts=1, words=20)
    for row, (author, thread) in zip(rows[4:], posts, strict=True):
        row |= {"author": f"a{author}", "work": f"thread {thread}"}
    try:
        result, folds = shown(rows, **division)
    except auctor.AuctorError as refusal:
        assert "holdout" in division
        assert "nothing can be tested" in str(refusal)
        return
    for learnt, tested in folds:
        assert not values(learnt, "work") & values(tested, "work")
        assert values(tested, "author").keys() <= values(learnt, "author").keys()
    tested = [row for _, side in folds for row in side]
    assert sorted(values(tested, "id")) == sorted(one.id for one in result.methods[0].predictions)
    untested = values(rows, "author").keys() - values(tested, "author").keys()
    assert set(result.experiments[0].untested_authors) == untested


def test_folds_are_stratified_and_an_author_of_one_work_stays_a_candidate(shown, make_rows):
    result, folds = shown(make_rows([10, 5, 2, 1]))
    assert len(folds) == 5
    for learnt, tested in folds:
        assert len(values(learnt, "author")) == 4
        assert (values(tested, "author")["a0"], values(tested, "author")["a1"]) == (4, 2)
    assert result.experiments[0].untested_authors == ("a3",)
    assert result.experiments[0].tested_texts == 34
    assert "a3" in result.warnings[0]


@pytest.mark.parametrize(("share", "expected"), [(0.2, [4, 8, 1]), (0.25, [5, 10, 1])])
def test_a_holdout_takes_its_share_of_every_author(shown, make_rows, share, expected):
    _, [(_, tested)] = shown(make_rows([20, 40, 2], texts=1), holdout=share)
    assert list(values(tested, "author").values()) == expected


def test_the_order_of_rows_changes_no_fold_and_the_seed_does(shown, make_rows):
    def folds(rows, **more):
        return [set(values(tested, "id")) for _, tested in shown(rows, authors=2, balance=True, **more)[1]]

    rows = make_rows([9, 6, 4])
    assert folds(rows) == folds(rows[::-1]) != folds(rows, seed=1)


@pytest.mark.parametrize("seed", range(3))
def test_copies_are_never_on_both_sides(shown, make_rows, seed):
    rows = make_rows([4, 4, 4], texts=4, words=200)
    reprint = rows[0] | {"id": "reprint", "work": "reprint", "text": rows[0]["text"].upper()}
    rows[20]["text"] = rows[40]["text"] + " A few words more."
    _, folds = shown([*rows, reprint], folds=4, seed=seed)
    for learnt, tested in folds:
        assert not values(learnt, "work") & values(tested, "work")
        for first, second in ((rows[0], reprint), (rows[20], rows[40])):
            assert not (first in learnt and second in tested)
            assert not (second in learnt and first in tested)
    assert sum(len(tested) for _, tested in folds) == 49


def test_a_given_split_is_followed_without_its_leaks(shown, make_rows):
    rows = make_rows([3, 3, 1])
    is_test = [row["work"].endswith("-0") or row["id"] == "a0-1-0" for row in rows]
    sides = [[row for row, tested in zip(rows, is_test, strict=True) if tested == side] for side in (False, True)]
    marked = [row | {"Part": "Test" if tested else "train"} for row, tested in zip(rows, is_test, strict=True)]
    for result, [(learnt, tested)] in (shown(marked, split="part"), shown(sides[0], sides[1], test=sides[1])):
        assert list(values(learnt, "work")) == ["a0-2", "a1-1", "a1-2"]
        assert list(values(tested, "work")) == ["a0-0", "a0-1", "a1-0"]
        assert result.experiments[0].untested_authors == ("a2",)
        assert "were not learnt from (1)" in result.warnings[1]


def test_row_numbers_are_not_works_that_two_tables_share(shown, make_rows):
    rows = [{"author": row["author"], "text": row["text"]} for row in make_rows([3, 3])]
    _, [(learnt, tested)] = shown(rows[::2], rows, test=rows[1::2])
    assert (learnt, tested) == (rows[::2], rows[1::2])


def test_numbered_files_are_not_works_that_two_folders_share(spy, make_rows, tmp_path):
    for place, row in enumerate(make_rows([2, 2])):
        path = tmp_path / ("learn", "test")[place % 2] / row["author"] / f"{place % 4 // 2}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(row["text"])
    method, folds = spy()
    auctor.evaluate(tmp_path / "learn", test=tmp_path / "test", method=method, language="en")
    assert [(len(learnt), len(tested)) for learnt, tested in folds] == [(4, 4)]


def test_a_thread_named_after_its_first_post_stays_on_one_side(shown, make_rows):
    rows = make_rows([2, 2])
    first, reply = rows[:2]
    first["id"] = first["work"]
    _, [(learnt, _)] = shown(rows[1:], [first], test=[first])
    assert reply not in learnt
    assert len(learnt) == 6


def test_parts_are_held_out_only_when_nobody_has_two_works(spy, make_rows):
    method, folds = spy()
    result = auctor.evaluate(make_rows([1, 1, 1], texts=1, words=700), method=method, language="en")
    assert result.experiments[0].from_parts
    assert "flatters" in result.warnings[0]
    assert [(len(learnt), len(tested)) for learnt, tested in folds] == [(12, 3)] * 5


def test_the_most_active_authors_are_balanced_and_the_rest_drawn_evenly(shown, make_rows):
    rows = make_rows([12, 30, 20, 6, 6, 6, 2], texts=1, words=20)
    result, folds = shown(rows, authors="2,3", balance=True, out_of_class=True, holdout=0.25)
    assert [method.authors for method in result.methods] == [2, 3]
    two, three = (values(learnt + tested, "author") for learnt, tested in folds)
    assert (two["a1"], two["a2"], two["a6"]) == (20, 20, 2)
    assert sorted(two[name] for name in ("a0", "a3", "a4", "a5")) == [4, 4, 5, 5]
    assert sorted(three.values()) == [2, 3, 3, 4, 12, 12, 12]
    assert [(one.author, one.texts) for one in result.methods[0].per_author] == [
        ("a1", 5),
        ("a2", 5),
        ("(out of class)", 5),
    ]


def test_outsiders_of_an_open_set_are_never_learnt_even_from_the_reference(shown, make_rows):
    rows, others = make_rows([5, 5, 3, 1]), make_rows([1, 1, 1], seed=1)
    reference = [*(row | {"author": "stranger"} for row in (others[0], rows[0])), others[-1]]
    result, folds = shown(rows, others, authors=2, open_set=True, reference=reference)
    for learnt, _ in folds:
        assert values(learnt, "author").keys() == {"a0", "a1"}
        assert [row for row in learnt if row in others] == others[:1]
    assert result.methods[0].per_author[-1][:2] == ("(none of these)", 8)
    assert "left out (2)" in result.warnings[-1]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(1, 120), min_size=2, max_size=30), st.integers(1, 200))
def test_passages_keep_paragraphs_whole(lengths, size):
    text = "\n\n".join("— " + "word " * (length - 1) + "end." for length in lengths)
    [passages] = cut_passages(WordIndex.of([text]), np.array([size]), load_pack("en"))
    assert "\n\n".join(passages) == text
    counts = WordIndex.of(passages).lengths
    assert counts.min() >= min(size / 2, sum(lengths))
    assert counts.max() <= 1.5 * size + max(lengths)


def test_a_text_without_paragraphs_is_cut_between_sentences():
    sentence = "This one has five words."
    [passages] = cut_passages(WordIndex.of([" ".join([sentence] * 12)]), np.array([20]), load_pack("en"))
    assert passages == [" ".join([sentence] * 4)] * 3
