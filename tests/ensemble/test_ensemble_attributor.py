import sys

import numpy as np
import pytest

import auctor
from auctor.attribution.ensemble import EnsembleAttributor
from auctor.corpus import read_corpus
from auctor.errors import AuctorError
from auctor.storage import load_model


@pytest.fixture(scope="module")
def known(sample):
    return read_corpus(sample / "known")


@pytest.fixture(scope="module")
def trained(sample, english, need, tmp_path_factory):
    need("xgboost")
    path = tmp_path_factory.mktemp("ensemble") / "model.auctor"
    return auctor.train(sample / "known", path, method=f"ensemble:pipeline={english},wordnet=none,k=60"), path


def test_it_learns_and_every_member_answers(trained, known):
    attributor = trained[0].attributor
    assert attributor.training_.held_out_accuracy > 0.7
    members = attributor.member_predictions([*known.texts[::4], " ".join(known.texts[:5])])
    assert len(members) == 7
    assert members["random-forest"].tolist() == [*known.authors[::4], known.authors[0]]
    assert attributor.member_predictions([])["svm"].shape == (0,)


def test_a_saved_model_answers_the_same_without_xgboost(trained, sample, monkeypatch):
    model, path = trained
    expected = auctor.attribute(model, sample / "questioned")
    monkeypatch.setitem(sys.modules, "xgboost", None)
    found = auctor.attribute(path, sample / "questioned")
    assert found.results == expected.results
    assert any("leave out wordnet=none" in line for line in found.warnings)
    assert all("/" in feature.text and feature.weight > 0 for feature in found[0].evidence.features)
    assert found[0].evidence.features


def test_a_missing_pipeline_is_named_and_nothing_is_answered(trained, core_install):
    with pytest.raises(AuctorError, match=r"trained with the spaCy pipeline en_core_web_sm.*spacy download") as fault:
        load_model(trained[1]).attributor.predict(["Some words."])
    assert "\n" not in str(fault.value)


def test_the_core_install_runs_and_says_what_it_lacks(known, core_install):
    attributor = EnsembleAttributor(k=20).fit(known.texts[:10], known.authors[:10])
    assert "xgboost" not in attributor.member_predictions(known.texts[:1])
    for missing in ("syntax indices did not run", "without its XGBoost member"):
        assert any(missing in line and ".[papers]" in line for line in attributor.training_.warnings)
    np.testing.assert_allclose(attributor.predict_open_proba([known.texts[0], "", "!"]).sum(axis=1), 1)


@pytest.mark.parametrize("setting", ["k=0", "k=x", "settings=long", "search=-1", "search=true", "families=x"])
def test_a_bad_setting_is_refused_before_any_parsing(known, setting, monkeypatch):
    monkeypatch.delattr("auctor.features.indices.toolkit.Toolkit.parse")
    with pytest.raises(AuctorError, match=f"^{setting.partition('=')[0]} must be"):
        auctor.train(known, method=f"ensemble:{setting}")


def test_too_many_authors_are_refused():
    with pytest.raises(AuctorError, match="at most 200 authors"):
        EnsembleAttributor().fit([f"Text {number} is here." for number in range(201)], range(201))


def test_the_winners_of_a_search_are_reported(known):
    attributor = EnsembleAttributor(k=5, search=1, families="surface", pipeline=None, wordnet=None)
    notes = attributor.fit(known.texts[:10], known.authors[:10]).training_.notes
    assert any(note.startswith("the search chose for svm: {'C'") for note in notes)
