"""Answers are right, repeatable and explained."""

import random

import numpy as np
import pandas as pd
import pytest

import auctor
from auctor.attribution import linear
from auctor.text.words import words


@pytest.fixture(params=[True, False], ids=["exact", "descent"])
def solver(request, monkeypatch):
    monkeypatch.setattr(linear, "_suits_exact_solution", lambda lesson: request.param)


def test_the_sample_corpus_gets_its_documented_answers(sample, sample_model):
    result = auctor.attribute(sample_model, sample / "questioned")
    assert [answer.author for answer in result] == ["gardener", "engineer", "archivist", None]
    closed = auctor.attribute(sample_model, sample / "questioned", closed=True)
    assert all(answer.author and answer.unknown_probability == 0 for answer in closed)


def test_probabilities_add_up_and_fall_down_the_ranking(writers):
    result = auctor.attribute(writers.rows("ABCDEFG"), [writers.text("A"), writers.text("Z")], top=5)
    for answer in result:
        listed = [candidate.probability for candidate in answer.ranking]
        assert len(listed) == 5
        assert listed == sorted(listed, reverse=True)
        assert sum(listed) + answer.unlisted_probability + answer.unknown_probability == pytest.approx(1)


def test_an_answer_is_the_same_alone_saved_reordered_and_on_any_threads(writers, tmp_path, solver):
    known = writers.rows("ABCDE")
    asked = {f"q{size}": writers.text("B", size) for size in (1, 5, 150, 4000, 120_000)}
    expected = auctor.attribute(known, asked, threads=1).results
    assert auctor.attribute(known, asked, threads=4).results == expected
    assert auctor.attribute(random.Random(0).sample(known, len(known)), asked).results == expected
    auctor.train(known, tmp_path / "model")
    for answer in expected:
        assert auctor.attribute(tmp_path / "model", {answer.id: asked[answer.id]}).results == (answer,)


def test_it_learns_the_author_and_not_the_book(make_writers, solver):
    writers = make_writers(difference=0.7)
    known, saga = writers.rows("ABCD", works=3, texts=8), writers.coin(15)
    known += [{"author": "A", "work": "saga", "text": writers.text("A", 150, saga)} for _ in range(15)]
    result = auctor.attribute(known, [writers.text("B", 150, saga) for _ in range(20)], closed=True)
    assert sum(answer.author == "B" for answer in result) >= 18


def test_whole_novels_are_cut_into_passages_that_keep_their_work(writers):
    result = auctor.attribute(writers.rows("ABCD", works=2, texts=1, words=12_000), [writers.text("C", 30_000)])
    assert (result[0].author, result.training.works, result.training.held_out_passages) == ("C", 8, 160)


def test_an_author_with_little_text_is_not_drowned(make_writers, solver):
    writers = make_writers(difference=0.8)
    known = writers.rows("A", works=40, texts=8) + writers.rows("BCD", works=4, texts=1)
    result = auctor.attribute(known, [writers.text(author, 300) for author in "ABCD" * 5], closed=True)
    assert np.mean([answer.author == author for answer, author in zip(result, "ABCD" * 5, strict=True)]) >= 0.9


def test_a_thousand_authors_of_tweets(make_writers):
    writers, names = make_writers(difference=2), [f"user{number}" for number in range(1000)]
    known = [{"author": name, "text": writers.text(name, 25)} for name in names for _ in range(5)]
    result = auctor.attribute(known, [writers.text(name, 25) for name in names[:200]], closed=True)
    assert np.mean([answer.author == name for answer, name in zip(result, names, strict=False)]) > 0.6


def test_evidence_finds_a_planted_habit_and_where_it_stands(make_writers):
    writers = make_writers(difference=0.3)
    known = writers.rows("AB", works=12, texts=1)
    for row in known[:12]:
        row["text"] = row["text"].replace(" ", " whilst ", 4)
    filler = writers.text("A", 70)
    marked, plain = auctor.attribute(known, [f"{filler} whilst it whilst {filler}", writers.text("B")], closed=True)
    assert (marked.evidence.favours, marked.evidence.over) == ("A", "B")
    assert any(feature[:4] == ("words", "whilst", 2, False) for feature in marked.evidence.features)
    assert "whilst" in marked.evidence.passages[0].text
    assert plain.evidence.favours == "B"
    assert "no “whilst”" in map(str, plain.evidence.features)


def test_evidence_quotes_and_counts_the_text_truly(sample, sample_model):
    asked = auctor.read_corpus(sample / "questioned", need_authors=False)
    for answer, text in zip(auctor.attribute(sample_model, asked), asked.texts, strict=True):
        squeezed, tokens = " ".join(text.split()), words(text.lower(), punctuation=True)
        assert len(answer.evidence.passages) == 2
        assert all(passage.text in squeezed for passage in answer.evidence.passages)
        for kind, ngram, uses, *_ in answer.evidence.features:
            items, sought = (squeezed, ngram) if kind == "characters" else (tokens, ngram.split())
            if kind != "masked":
                assert uses == sum(items[at : at + len(sought)] == sought for at in range(len(items)))


def test_a_result_records_how_to_repeat_it(sample):
    result = auctor.attribute(sample / "known", sample / "questioned", seed=7, method="linear:words=1", typography=True)
    made = result.provenance
    assert (made.version, made.seed) == (auctor.__version__, 7)
    assert made.settings.items() >= {"method": "linear", "words": 1, "typography": True, "language": "en"}.items()
    assert made.inputs["known"]["sha256"] == auctor.read_corpus(sample / "known").sha256
    assert made.inputs["questioned"]["texts"] == len(result.to_frame()) == 4


def test_real_novels_beat_a_tuned_svm(real_data):
    folder = real_data / "uk-novels"
    result = auctor.attribute(folder / "known.parquet", folder / "questioned.parquet").to_frame()
    truth = pd.read_csv(folder / "truth.csv", index_col="id").author.loc[result.id].to_numpy()
    is_right = result.top_candidate == truth
    assert is_right[pd.notna(truth)].mean() > 0.78  # the SVM has macro-F1 0.74
    assert abs(result.top_probability.mean() - is_right.mean()) < 0.1
    assert result.author[pd.isna(truth)].notna().mean() <= 0.1
    assert is_right[result.top_probability >= 0.9].mean() >= 0.9
