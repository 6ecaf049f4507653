import inspect
import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor.cli import run
from auctor.cli.dendrogram import draw
from auctor.cli.explore import explore as command
from auctor.exploration.samples import distinct


def explore(texts, **options):
    return auctor.explore(texts, language="en", **options)


def test_the_sample_groups_by_author(sample, capsys):
    assert run(["explore", str(sample / "known"), "--zeta", "Archivist", "engineer"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "same author for 20 of the 20" in shown and "archivist prefers: been 1.00" in shown
    assert run(["explore", str(sample / "questioned"), "--format", "json", "--words", "50"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads(json.dumps(auctor.explore(sample / "questioned", words=50).to_dict()))
    assert np.shape(printed["distances"]) == (4, 4) and printed["colour"] is None


@pytest.mark.parametrize("has_authors", [True, False])
def test_many_texts_are_summarised(writers, tmp_path, capsys, has_authors):
    rows = writers.rows("abc", works=70, texts=1, words=40)
    lines = (json.dumps(row if has_authors else {"text": row["text"]}) for row in rows)
    (path := tmp_path / "many.jsonl").write_text("\n".join(lines))
    assert run(["explore", str(path), "--language", "en"]) == 0
    shown = capsys.readouterr().out
    assert "210 texts" in shown and len(shown.splitlines()) < 50


def test_python_and_the_command_line_share_defaults():
    defaults = command.make_context("explore", ["corpus"]).params
    for name, parameter in inspect.signature(auctor.explore).parameters.items():
        assert name in ("corpus", "options") or defaults[name] == parameter.default


def test_a_drawn_tree():
    assert draw([[0, 2, 1, 2], [1, 3, 2, 3]], [1, 0, 2], 4) == ["┌────", "└─┬──", "  └──"]


def test_frequencies_are_shares_of_all_words_whatever_is_left_out():
    texts = ["He saw the cat, 12.", "the the dog saw", "the he she saw"]
    assert explore(texts).features == ("the", "saw", "he", "cat", "dog", "she")
    assert explore(texts, culling=60).features == ("the", "saw", "he")
    result = explore(texts, culling=60, drop_pronouns=True)
    assert result.features == ("the", "saw") and result.frequencies.tolist() == [[25, 25], [50, 25], [25, 25]]


def test_consecutive_samples_drop_remainders_and_short_texts():
    result = explore(["a a b b b c c", "a c", "c c a"], sample=3)
    assert result.texts == ("1_1", "1_2", "3_1") and result.features == ("a", "b", "c")
    np.testing.assert_allclose(result.frequencies * 0.03, [[2, 1, 0], [0, 2, 1], [1, 0, 2]])
    assert result.warnings[0].endswith("fewer than 3 words: 2")


def test_a_random_sample_depends_on_its_text_and_the_seed_alone(writers):
    rows = [{"id": name, "text": writers.text(name, 900)} for name in "abc"]

    def bag(rows, seed):
        result = explore(rows, sample=100, sampling="random", seed=seed).to_dict()
        own = result["frequencies"][result["texts"].index("a")]
        return {word: count for word, count in zip(result["features"], own, strict=True) if count}

    assert bag(rows, 0) == bag(rows[1::-1], 0) != bag(rows, 1)
    assert sum(bag(rows, 0).values()) == 100


def test_joining_keeps_what_the_parts_agree_on(writers):
    rows = [row | {"place": at, "shelf": row["work"]} for at, row in enumerate(writers.rows("abc", works=2))]
    result = explore(rows, join="work", colour="Shelf")
    assert result.labels == ("a_a0", "a_a1", "b_b0", "b_b1", "c_c0", "c_c1") and "place" not in result.columns
    assert result.groups == ("a0", "a1", "b0", "b1", "c0", "c1")
    assert explore(rows, join="author").texts == ("a", "b", "c")


def test_parts_of_one_work_do_not_vouch_for_each_other(make_writers):
    agreement = explore(make_writers(difference=0).rows("abcdef", works=2, texts=3, words=400)).agreement
    assert agreement.tested == 36 and agreement.matched < 18


def test_order_threads_and_pickling_change_nothing(writers):
    rows = writers.rows("abc", works=2, texts=1, words=30_000)
    result, turned = explore(rows, threads=2), explore(rows[::-1], threads=1)
    assert result.features == turned.features
    np.testing.assert_allclose(result.distances, turned.distances[::-1, ::-1], atol=1e-12)
    assert pickle.loads(pickle.dumps(result)).to_dict() == explore(rows, threads=1).to_dict()


def test_an_author_without_words_stops_only_a_zeta_that_was_asked_for():
    rows = [{"author": author, "text": text} for author, text in (("A", "a b"), ("A", "a c"), ("B", "?!"))]
    assert explore(rows).zeta is None
    with pytest.raises(auctor.AuctorError, match="hold no words"):
        explore(rows, zeta=("A", "B"))


@given(st.lists(st.sampled_from(["a", "a#2", "a#3", "a#2#2", "b"])))
def test_names_become_distinct(names):
    found = distinct(names)
    assert len(set(found)) == len(names) and all(found[names.index(name)] == name for name in names)


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["a b"], {}, "only one text"),
        (["a b", "?!"], {}, "only one text .*too short"),
        (["a b", "c d"], {"sample": 9}, "no text .*fewer than 9 words"),
        (["a b", "c d"], {"culling": 100}, "lower the culling"),
        (["a b", "c d"], {"distance": "delta"}, "distance must be one of cosine"),
        (["a b", "c d"], {"words": 0}, "words must be a whole number"),
        (["a b", "c d"], {"colour": "year"}, "colour must be one of the columns author, work"),
        (["a b", "c d"], {"zeta": ("A", "B")}, "these texts have none"),
        (["a b", "c d"], {"zeta": "AB"}, "two different names"),
        (["a b", "c d"], {"sampling": "random"}, "needs a size"),
        (["a b", "c d"], {"drop_pronouns": True, "language": "de"}, "no pronouns are listed for 'de'"),
        (["a b"] * 5001, {}, "more than 5,000 texts.*--join"),
        (["a b " * 5000] * 2, {"sample": 2}, "more than 5,000 texts.*larger samples"),
    ],
)
def test_bad_input_names_its_cause(texts, options, cause):
    with pytest.raises(auctor.AuctorError, match=cause):
        auctor.explore(texts, **{"language": "en"} | options)
