import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.attribution.large import chains
from auctor.attribution.large.posts import Posts, deal, sampling_rates


def marks(model, forum):
    answers, truth = auctor.attribute(model, forum[1]).to_frame(), forum[2]
    is_right = answers.top_candidate == truth
    return is_right[truth != "stranger"].mean(), (answers.top_probability - is_right).mean()


@pytest.mark.parametrize("longest_chain", [100, 8])
def test_one_pass_is_nearly_as_accurate_as_learning_at_once_and_is_calibrated(
    forum, set_limits, monkeypatch, longest_chain
):
    at_once = auctor.train(forum[0])
    set_limits()
    monkeypatch.setattr(chains, "_LONGEST_CHAIN", longest_chain)
    large = auctor.train(forum[0])
    (accuracy, bias), (best, at_once_bias) = marks(large, forum), marks(at_once, forum)
    assert accuracy > max(best - 0.05, 0.6)
    assert bias < 0.1
    assert abs(bias - at_once_bias) < 0.1
    assert large.provenance.inputs["known"]["partitions"] == 8
    for name in ("authors", "texts", "works", "words", "language"):
        assert getattr(large.training, name) == getattr(at_once.training, name)


def test_neither_the_order_of_rows_nor_the_threads_change_the_model(forum, set_limits):
    set_limits()
    rows, texts = pd.read_parquet(forum[0]), pd.read_parquet(forum[1]).text[:50]
    one, other = auctor.train(rows, threads=1), auctor.train(rows.sample(frac=1, random_state=0), threads=3)
    assert np.array_equal(one.attributor.predict_open_proba(texts), other.attributor.predict_open_proba(texts))


def test_held_out_works_are_withheld_from_the_whole_stream(writers, set_limits):
    """Here only the subject tells authors apart, so any leak of a work would show as accuracy."""
    set_limits()
    rows = writers.rows(["same"], works=120, texts=12, words=40)
    rows = [row | {"author": f"a{int(row['work'][4:]) % 4}"} for row in rows]
    assert auctor.train(rows).training.held_out_accuracy < 0.45


def test_a_signature_is_not_learnt_even_from_an_author_with_few_texts(forum, writers, set_limits):
    set_limits()
    signature = " Sent from my trusty old typewriter"
    rare = [row | {"text": row["text"] + signature} for row in writers.rows(["rare"], works=4, texts=3, words=40)]
    known = pd.concat([pd.read_parquet(forum[0]), pd.DataFrame(rare)])
    forged = [text + signature for text in pd.read_parquet(forum[1]).text[:40]]
    fooled = [
        (auctor.train(known, strip_markup=on).attributor.predict(forged) == "rare").mean() for on in (True, False)
    ]
    assert fooled[0] < 0.1 and fooled[1] > 0.3


def test_books_and_reference_texts_are_learnt_and_the_model_is_saved(writers, set_limits, tmp_path):
    set_limits()
    books, others = writers.rows("abc", works=3, texts=1, words=9000), writers.rows("wxyz", works=2, texts=3)
    model = auctor.train(books, tmp_path / "books.auctor", reference=others)
    assert (model.training.texts, model.training.words, model.training.reference_texts) == (9, 81_000, 24)
    answers = auctor.attribute(tmp_path / "books.auctor", [writers.text(author, 1500) for author in "abcw"])
    assert [answer.author for answer in answers] == ["a", "b", "c", None]


@given(st.lists(st.integers(0, 30), min_size=1, max_size=20), st.integers(1, 100))
def test_dealing_loses_nothing_and_ignores_the_partitions(sizes, count):
    names = [[f"{part} {row}" for row in range(size)] for part, size in enumerate(sizes)]
    parts = [Posts.of(texts, ["a"] * len(texts), texts) for texts in names]
    pieces, whole = deal(parts, count), Posts.joined(parts)
    assert len(pieces) == count
    for place, piece in enumerate(pieces):
        assert sorted(piece.texts) == sorted(whole.texts[(whole.draws * count).astype(int) == place])


@given(st.dictionaries(st.text(max_size=3), st.integers(1, 10**6), min_size=1), st.integers(1000, 10**6))
def test_a_sample_has_the_size_asked_for_and_shares_it_evenly(sizes, total):
    rates = sampling_rates(sizes, total)
    drawn = {author: rates[author] * size for author, size in sizes.items()}
    assert sum(drawn.values()) == pytest.approx(min(total, sum(sizes.values())))
    assert all(rates[author] == 1 or drawn[author] == pytest.approx(max(drawn.values())) for author in sizes)
