"""The whole method, trained on the spot."""

import pickle
import sys

import numpy as np
import pytest

import auctor
from auctor import parallel
from auctor.attribution.neural import fusion
from auctor.attribution.neural.fusion import FusionAttributor
from auctor.features import word_vectors
from auctor.results.decision import DecisionPolicy

pytest.importorskip("torch")
pytest.importorskip("gensim")

TINY = "cnn-fusion:epochs=1,vector_size=8,most_keywords=16,pipeline=none"
BRANCHES = ["statistics", "keywords", "vectors"]


@pytest.fixture(scope="module", autouse=True)
def brief_vectors():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(word_vectors, "_WORDS_TO_READ", 100_000)
        yield


@pytest.fixture(scope="module")
def case(make_writers):
    writers = make_writers(difference=1.3)
    known = [{"author": author, "text": writers.text(author, 200)} for author in "ABCD" for _ in range(12)]
    return known, [writers.text(author, 200) for author in "ABCD" * 8], [writers.text(one, 200) for one in "STUVWXYZ"]


@pytest.fixture(scope="module")
def model(case):
    return auctor.train(case[0], method="cnn-fusion:epochs=6,vector_size=24,most_keywords=120,pipeline=none")


@pytest.fixture
def few(writers):
    return writers.rows("AB", works=2, texts=2, words=200)


def test_it_learns_and_is_less_sure_of_outsiders(model, case):
    _, questioned, outsiders = case
    assert model.attributor.score(questioned, list("ABCD" * 8)) >= 0.9
    none = [model.attributor.predict_open_proba(texts)[:, -1].mean() for texts in (questioned, outsiders)]
    assert none[0] + 0.2 < none[1]
    precision = model.attributor.training_precision()
    assert min(precision["keywords"].mean(), precision["vectors"].mean()) > 0.8 > precision["statistics"].mean()


def test_it_says_what_it_lacked(model):
    assert any("without part-of-speech rates" in line for line in model.warnings)


def test_the_evidence_has_the_attention_and_words_of_the_text(model, case):
    texts = case[1][:4]
    attention, answers = model.attributor.attention(texts), auctor.attribute(model, [{"text": one} for one in texts])
    assert list(attention) == BRANCHES
    np.testing.assert_allclose(sum(attention.values()), 1)
    assert attention["statistics"].mean() < 1 / 3
    for place, answer in enumerate(answers):
        branches, others = answer.to_dict()["evidence"]["features"][:3], answer.evidence.features[3:]
        assert [(one["kind"], one["text"]) for one in branches] == [("attention", name) for name in BRANCHES]
        assert [one["uses"] for one in branches] == [round(attention[name][place], 3) for name in BRANCHES]
        assert sum(one["weight"] for one in branches) > 0
        assert others and all(one.text in texts[place] for one in others if one.kind == "keyword")


def test_the_branches_parts_add_up_to_the_lead(model, case):
    scorer, contrast = model.attributor.scorer_.scorer, np.array([2, 0, -0.5, 0])
    measured, bias = scorer.measurer.measure(case[1] * 2), scorer.system.fusion.bias.numpy()
    parts = scorer.system.credit(measured, np.tile(contrast, (64, 1)))[1]
    np.testing.assert_allclose(parts.sum(axis=1), (scorer.score(measured) - bias + bias.mean()) @ contrast)


def test_any_length_is_answered_the_same_alone_or_in_a_batch(model, case):
    texts = ["", "?!", "unheard", " ".join(case[1][::4] * 2), case[1][1]]
    together = model.attributor.predict_open_proba(texts)
    np.testing.assert_allclose([model.attributor.predict_open_proba([one])[0] for one in texts], together, atol=1e-9)
    assert model.attributor.answer(texts, list("abcde"), policy=DecisionPolicy(closed=True), top=2)[0][3].author == "A"
    np.testing.assert_allclose(sum(model.attributor.attention(texts).values()), 1)
    assert model.attributor.attention([])["vectors"].shape == (0,)


def test_a_saved_or_pickled_model_answers_alike(model, case, tmp_path):
    model.save(tmp_path / "m.auctor")
    expected = model.attributor.predict_open_proba(case[1])
    for copy in (auctor.load_model(tmp_path / "m.auctor").attributor, pickle.loads(pickle.dumps(model.attributor))):
        np.testing.assert_array_equal(copy.predict_open_proba(case[1]), expected)


@pytest.mark.parametrize("damage", [[10**9, 8, "relu", "max", 2], [5, 9, "relu", "max", 2], [5, 8, "exec", "max", 2]])
def test_damaged_layers_are_refused(model, damage):
    state = model.attributor.to_state()
    state["scorer"]["system"]["layers"][0][0] = damage
    with pytest.raises((ValueError, RuntimeError)):
        FusionAttributor.from_state(state)


def test_a_seed_fixes_the_result_on_any_number_of_threads(few):
    def chances(seed, threads):
        with parallel.threads(threads):
            found = auctor.train(few, method=TINY, seed=seed).attributor
            return found.scorer_.score_texts([row["text"] for row in few]).scored.means.tolist()

    assert chances(1, threads=1) == chances(1, threads=2) != chances(2, threads=1)


def test_the_ablation_shares_the_branches_in_evaluate(few, monkeypatch):
    from auctor.attribution.neural.fusion import teacher

    trained, train = [], teacher.train
    monkeypatch.setattr(teacher, "train", lambda network, *a, **k: (trained.append(network), train(network, *a, **k)))
    auctor.evaluate(few, method=TINY, vary="fusion=attention,concatenation", folds=2, threads=1)
    kinds = [getattr(network, "attends", "branch") for network in trained]
    assert kinds.count(True) == kinds.count(False) > 0
    assert "branch" not in kinds[kinds.index(False) :]


def test_the_ablation_has_no_attention(few):
    model = auctor.train(few, method=f"{TINY},fusion=concatenation")
    assert all(one.kind != "attention" for one in auctor.attribute(model, few[:1])[0].evidence.features)
    with pytest.raises(auctor.AuctorError, match="no attention"):
        model.attributor.attention(["a text"])


def test_searched_layers_are_reported_and_saved(few, tmp_path):
    pytest.importorskip("optuna")
    model = auctor.train(few, tmp_path / "m.auctor", method=f"{TINY},search=3")
    loaded = auctor.load_model(tmp_path / "m.auctor").attributor
    found = [cnn.layers for cnn in loaded.scorer_.scorer.system.branches]
    assert found != list(fusion.PAPER_LAYERS.values())
    assert all(str(layers[0]) in note for layers, note in zip(found, model.training.notes, strict=True))


def test_vectors_from_a_file_are_kept_in_the_model(few, writers, tmp_path):
    path = tmp_path / "words.vec"
    path.write_text("".join(f"{word} {len(word)} {ord(word[0])}\n" for word in writers.common))
    auctor.train(few, tmp_path / "m.auctor", method=FusionAttributor(epochs=1, pipeline=None, vectors=path))
    path.write_text("autre 1 2\nlangue 3 4\n")
    vectors = auctor.load_model(tmp_path / "m.auctor").attributor.scorer_.scorer.measurer.vectors
    assert vectors.means([[word := str(writers.common[0])]]).tolist() == [[len(word), ord(word[0])]]
    with pytest.raises(auctor.AuctorError, match="only 0% of the known words"):
        auctor.train(few, method=f"{TINY},vectors={path}")


@pytest.mark.parametrize("texts", [["one", "two"], ["the of the", "and a and"], ["我们今天去学校。", "他喜欢喝茶！"]])
def test_texts_with_no_keywords_or_vectors_still_train(texts):
    model = auctor.train([{"author": str(at), "text": text} for at, text in enumerate(texts)], method=TINY)
    assert auctor.attribute(model, [{"text": texts[0]}])[0].probability < 0.9


@pytest.mark.parametrize("setting", ["fusion=vote", "epochs=0", "keywords=1.5", "vectors=3", "search=all"])
def test_a_bad_setting_is_named(few, setting):
    with pytest.raises(auctor.AuctorError, match=f"^{setting.partition('=')[0]} must be"):
        auctor.train(few, method=f"{TINY},{setting}")


def test_too_much_input_and_a_missing_extra_get_a_remedy(few, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(auctor.AuctorError, match=r"needs gensim.*python scripts/install_gensim\.py"):
        auctor.train(few, method=TINY)
    monkeypatch.setattr(fusion, "MOST_PASSAGES", 3)
    with pytest.raises(auctor.AuctorError, match="use linear"):
        auctor.train(few, method=TINY)
