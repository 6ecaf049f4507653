import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from auctor.features.duplicates import find_duplicates
from auctor.stats.splits import contiguous_parts, deal_works
from auctor.text.passages import WordIndex
from auctor.text.words import words


@given(st.lists(st.text("aб😀 .\n", max_size=60), max_size=5), st.integers(1, 8))
def test_passages_add_up_to_their_text_and_split_no_word(texts, size):
    index = WordIndex.of(texts)
    spans = index.cut(size)
    passages = np.array(index.read(spans), dtype=object)
    assert ["".join(passages[spans.owners == at]) for at in range(len(texts))] == texts
    assert [len(words(passage)) for passage in passages] == spans.lengths.tolist()
    assert spans.lengths.max(initial=0) <= 1.5 * size


def test_copies_edits_and_excerpts_are_one_family(writers):
    original, other = writers.text("A", 600), writers.text("A", 600)
    edited = " ".join("zzz" if at % 40 == 0 else word for at, word in enumerate(original.split()))
    texts = [original, original.upper().replace(" ", "\n"), edited, original[500:1500], other, "", ""]
    families = find_duplicates(WordIndex.of(texts)).families
    assert len(set(families[:4])) == 1
    assert len(set(families[3:])) == 4


def test_a_formula_in_every_text_does_not_join_them(writers):
    formula = writers.text("A", 100)
    texts = [formula, *(f"{writers.text('A', 60)} {formula}" for _ in range(30))]
    assert len(set(find_duplicates(WordIndex.of(texts)).families)) == 31


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 20)), min_size=1), st.integers(2, 6))
def test_a_work_is_dealt_to_one_fold_and_folds_get_equal_numbers(pairs, fold_count):
    authors, works = np.array(pairs).T
    dealt = set(zip(works, deal_works(authors, works, fold_count, 0), strict=True))
    assert len(dealt) == len(set(works))
    assert np.ptp(np.bincount([fold for _, fold in dealt], minlength=fold_count)) <= 1


def test_parts_are_unbroken_runs_of_one_author():
    assert contiguous_parts(np.array([0, 1, 0, 0, 0, 1]), 2).tolist() == [0, 2, 0, 1, 1, 3]
