"""The transformer and the hybrid, over an encoder built on the spot."""

import json
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

import auctor
from auctor import AuctorError, archive, parallel, progress
from auctor.attribution.lesson import Lesson
from auctor.attribution.neural import checkpoints, course, encoder_scorer
from auctor.attribution.neural.head import Head
from auctor.attribution.neural.one_split import set_aside
from auctor.attribution.scorer import Comparisons
from auctor.features.encoders import fetching
from tests.tiny import tiny, tiny_encoder

NAMES = list("ABCD")
FAST = "batch_size=16,learning_rate=0.003,epochs=4"


@pytest.fixture(scope="module")
def texts(make_writers):
    writers = make_writers(difference=1.2)
    known, questioned = (writers.rows(NAMES, works, 3, 30) for works in (10, 5))
    outsiders = writers.rows([f"x{number}" for number in range(60)], 1, 1, 30)
    return known, questioned, outsiders


@pytest.fixture(scope="module")
def hybrid(texts):
    return auctor.train(texts[0], method=f"{tiny('hybrid')},{FAST}", language="und")


def accuracy(model, rows):
    return model.attributor.score([row["text"] for row in rows], [row["author"] for row in rows])


def test_fine_tuning_learns_what_a_frozen_encoder_cannot_and_is_not_too_sure(texts):
    known, questioned, outsiders = texts
    tuned, frozen = (auctor.train(known, method=f"{tiny('transformer')},{own}") for own in (FAST, "frozen=true"))
    assert 0.5 < accuracy(frozen, questioned) < accuracy(tuned, questioned) - 0.05
    assert accuracy(tuned, questioned) > 0.85
    assert tuned.training.notes[-1].startswith("held-out macro-F1 by epoch")
    rows = questioned + outsiders[:15]
    stated = tuned.attributor.predict_open_proba([row["text"] for row in rows])[:, :-1]
    is_right = tuned.attributor.classes_[stated.argmax(axis=1)] == [row["author"] for row in rows]
    assert -0.2 < stated.max(axis=1).mean() - is_right.mean() < 0.03


@pytest.mark.parametrize("name", ["transformer", "hybrid"])
def test_the_default_settings_learn_and_reference_texts_teach_none_of_these(texts, name):
    known, questioned, outsiders = texts
    method = f"{name}:encoder={tiny_encoder()}" + ",families=surface,pipeline=none" * (name == "hybrid")
    model = auctor.train(known, method=method, reference=outsiders[:40], language="und")
    assert accuracy(model, questioned) > 0.5
    inside, outside = (
        model.attributor.predict_open_proba([row["text"] for row in rows])[:, -1]
        for rows in (questioned, outsiders[40:])
    )
    assert outside.mean() > inside.mean() + 0.05


def test_only_texts_that_the_encoder_did_not_learn_calibrate_it(texts, monkeypatch):
    seen = {}
    tune, split = course.Course.tune, course.by_one_split
    monkeypatch.setattr(course.Course, "tune", lambda self, *masks: seen.update(learnt=masks[0]) or tune(self, *masks))
    monkeypatch.setattr(course, "by_one_split", lambda *given: seen.setdefault("found", (given[0], split(*given)))[1])
    auctor.train(texts[0], method=tiny("transformer"), reference=texts[2], language="und")
    lesson, held_out = seen["found"]
    is_tested = ~np.isnan(np.hstack((held_out.without_work, held_out.without_writer))).all(axis=1)
    assert set(lesson.writers[is_tested]) > set(range(4))
    assert not set(lesson.works[is_tested]) & set(lesson.works[lesson.passages][seen["learnt"]])


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 12)), min_size=1, max_size=80), st.integers(0, 3))
def test_whole_works_are_set_aside_and_everyone_keeps_enough(pairs, seed):
    writers, works = np.array([(0, 20), (1, 21), (2, 22), *pairs]).T
    lesson = Lesson.__new__(Lesson)
    vars(lesson).update(writers=writers, works=works, passage_count=len(works), author_count=3)
    is_aside, classes = set_aside(lesson, seed), np.minimum(writers, 3)
    assert (np.bincount(classes, ~is_aside) >= 0.4 * np.bincount(classes) - 1e-9).all()
    assert not set(works[is_aside & (writers < 3)]) & set(works[~is_aside & (writers < 3)])
    assert not set(writers[is_aside & (writers >= 3)]) & set(writers[~is_aside])


def test_the_head_is_ridge_regression_on_the_most_telling_indices():
    random, labels = np.random.default_rng(0), np.arange(60) % 3
    table = random.random((60, 9))
    table[:, [5, 8]] += labels[:, None]
    head = Head.learn(table, labels, np.ones(60), width=4, classes=3, k=2, penalty=0.5)
    used = table[:, [0, 1, 2, 3, 5, 8]]
    used = (used - used.mean(axis=0)) / used.std(axis=0)
    expected = Ridge(0.5 * 6).fit(used, np.eye(3)[labels]).predict(used) - 1 / 3
    np.testing.assert_allclose(head.scores(table), expected, atol=1e-9)


def test_the_evidence_adds_up_to_the_lead(hybrid, texts, monkeypatch):
    monkeypatch.setattr(encoder_scorer, "_STRETCHES_SHOWN", 99)
    monkeypatch.setattr(encoder_scorer, "_INDICES_SHOWN", 99)
    scorer, passages = hybrid.attributor.scorer_.scorer, [" ".join(row["text"] for row in texts[1][:5]), "", "de la"]
    measured = scorer.measure(passages, np.ones(3))
    np.testing.assert_allclose(measured.table[:, :24], scorer.encoder.vectors(passages), atol=1e-5)
    for_and_against = []
    for pair in ([0, 2], [2, 0]):
        comparisons = Comparisons(np.array([0, 2, 3]), np.array([pair, pair]), np.full((2, 2), 10.0))
        (features, stretches), _ = scorer.explain(measured, comparisons)
        assert all(stretch.text in passages[0] for stretch in stretches)
        for_and_against.append(sum(reason.weight for reason in (*features, *stretches)))
    lead = 10 * scorer.score(measured)[:2].sum(axis=0) @ [1, 0, -1, 0]
    assert np.subtract(*for_and_against) == pytest.approx(lead, abs=0.005)


def test_a_saved_model_needs_nothing_else_and_any_number_of_threads_agree(hybrid, texts, tmp_path, monkeypatch):
    hybrid.save(tmp_path / "saved")
    monkeypatch.setattr(fetching, "fetch_encoder", None)
    questioned = [row["text"] for row in texts[1][:9]]
    with parallel.threads(1):
        expected = hybrid.attributor.predict_open_proba(questioned)
    for attributor in (auctor.load_model(tmp_path / "saved").attributor, pickle.loads(pickle.dumps(hybrid.attributor))):
        with parallel.threads(3):
            np.testing.assert_array_equal(attributor.predict_open_proba(questioned), expected)


def config(**changes):
    return lambda encoder: encoder.update(config=json.dumps(json.loads(encoder["config"]) | changes))


@pytest.mark.parametrize(
    "change",
    [
        config(model_type="timm_backbone"),
        config(num_hidden_layers=10**9),
        config(vocab_size=2_000_000, hidden_size=1_000_000),
        config(num_attention_heads=0),
        config(hidden_act=["gelu"]),
        config(layer_norm_eps=float("nan")),
        lambda encoder: encoder.update(config="[]"),
        lambda encoder: encoder.update(window=500),
        lambda encoder: encoder.update(window=2),
        lambda encoder: encoder.update(weights=encoder["weights"][:-1]),
        lambda encoder: encoder.update(tokenizer=encoder["tokenizer"][:-1]),
    ],
)
def test_a_damaged_encoder_is_refused(hybrid, tmp_path, change):
    with pytest.raises(AuctorError, match="damaged"):
        auctor.load_model(altered(hybrid, tmp_path / "odd", change))


def test_settings_that_could_fetch_code_or_fill_memory_are_ignored(hybrid, tmp_path):
    change = config(attn_implementation="some/kernel", auto_map={"AutoModel": "own.Model"}, num_labels=10**12)
    loaded = auctor.load_model(altered(hybrid, tmp_path / "odd", change))
    assert auctor.attribute(loaded, ["de la"]) == auctor.attribute(hybrid, ["de la"])


def altered(model, path, change):
    model.save(path)
    contents = archive.read(path)
    change(contents["attributor"]["scorer"]["encoder"])
    archive.write(path, contents)
    return path


def test_interrupted_training_resumes_to_the_same_model(hybrid, texts, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(checkpoints, "SECONDS_WORTH_SAVING", 0)

    def stop(stage, done, total):
        if stage.startswith(last_stage):
            raise KeyboardInterrupt

    for last_stage in ("Fine-tuning: epoch 3", "Testing on held-out works"):  # noqa: B007
        with pytest.raises(KeyboardInterrupt), progress.watch(stop):
            auctor.train(texts[0], method=hybrid.attributor, language="und")
    resumed = auctor.train(texts[0], method=hybrid.attributor, language="und")
    assert "training was resumed after epoch 4" in resumed.training.notes
    assert not list(checkpoints.folder().iterdir())
    assert list(auctor.attribute(resumed, ["de la"])) == list(auctor.attribute(hybrid, ["de la"]))


@pytest.mark.parametrize(("settings", "count"), [("frozen=true", 9), ("epochs=1", 18)])
def test_the_grid_search_chooses_what_the_model_uses(texts, settings, count):
    model = auctor.train(texts[0], method=f"{tiny('hybrid')},k=4,search=2,{settings}", language="und")
    head = model.attributor.scorer_.scorer.head
    k = np.count_nonzero(head.scale[head.width :])
    assert model.training.notes[1].startswith(f"of {count} settings in 2 folds, the best was k={k},")


def test_a_shuffled_corpus_of_lone_works_is_learnt_alike(texts):
    rows = [row | {"work": row["author"]} for row in texts[0][:60:6]]
    first, second = (
        auctor.train(order, method=tiny("transformer"), language="und") for order in (rows, rows[5:] + rows[:5])
    )
    assert first.training == second.training
    assert first.training.held_out_passages


@pytest.mark.parametrize(("language", "name"), [("ro", "RoBERT"), ("sl", "sloberta"), ("de", "multilingual")])
def test_the_default_encoder_follows_the_language(texts, monkeypatch, language, name):
    def refuse(asked, window):
        raise AuctorError(asked)

    monkeypatch.setattr(fetching, "fetch_encoder", refuse)
    with pytest.raises(AuctorError, match=name):
        auctor.train(texts[0], method="transformer", language=language)


@pytest.mark.parametrize("setting", ["epochs=0", "window=2", "frozen=yes", "encoder=3", "k=0", "search=1", "dropout=1"])
def test_a_bad_setting_is_named(texts, setting):
    with pytest.raises(AuctorError, match=f"^{setting.split('=')[0]}.* must be"):
        auctor.train(texts[0], method=f"hybrid:{setting}", language="und")


def test_a_missing_extra_is_named(hybrid, texts, tmp_path, monkeypatch):
    hybrid.save(tmp_path / "saved")
    for module in (fetching, encoder_scorer, sys.modules["auctor.attribution.neural.encoder_state"]):
        monkeypatch.delitem(sys.modules, module.__name__)
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(AuctorError, match="neural extra"):
        auctor.train(texts[0], method="transformer", language="und")
    with pytest.raises(AuctorError, match="neural extra"):
        auctor.load_model(tmp_path / "saved")
