import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from auctor.errors import AuctorError
from auctor.features.indices import FAMILIES, ComplexityIndices, describe
from auctor.features.selection import KruskalWallisSelector
from auctor.text.words import words


def plain(language="en", **more):
    return ComplexityIndices(language=language, pipeline=None, wordnet=None, **more)


def measured(text, language="en", **more):
    indices = plain(language, **more)
    return dict(zip(indices.fit([]).get_feature_names_out(), indices.transform([text])[0], strict=True))


def test_the_table_has_the_papers_indices():
    names = {family: [name for one in FAMILIES[family] for name, _ in one.indices()] for family in FAMILIES}
    assert [len(set(found)) for found in names.values()] == [42, 154, 105, 255, 24, 140]
    table_13 = "M(Connector_link/Par) SD(NmdEnt_person/Sent) M(Pron_third/Par) M(Polysemy/Word) Max(Dep_advcl/Sent)"
    assert set(table_13.split()) <= set().union(*names.values())
    assert len({describe(name) for found in names.values() for name in found}) == 720
    assert describe("M(Dep_nsubj/Par)") == "subjects per paragraph"


def test_counts_worked_out_by_hand(core_install):
    found = measured("I came, I saw. We left!\n\nYou stay as long as you like.")
    assert [found[f"{aggregate}(Wd/Sent)"] for aggregate in ("M", "Max")] == [17 / 3, 8]
    assert found["SD(Wd/Par)"] == pytest.approx(0.5**0.5)
    assert (found["M(Sent/Par)"], found["M(Commas/Doc)"], found["M(Punct/Doc)"]) == (1.5, 1, 4)
    assert (found["Max(Pron_fst/Sent)"], found["M(Pron_snd/Par)"]) == (2, 1)
    assert (found["M(Connector_complex/Doc)"], found["M(Connector_simple/Doc)"]) == (1, 2)


def test_a_phrase_does_not_cross_sentences_or_count_twice(core_install):
    assert measured("Not even\n\nif it rains.")["M(Connector_complex/Doc)"] == 0
    assert measured("Take it or else.")["M(Connector_disj/Doc)"] == 1
    assert measured("Будь-хто знає.", "uk")["M(Pron_indef/Doc)"] == 1


@pytest.mark.parametrize(("word", "count"), [("банджо", 2), ("країна", 3), ("мій", 1), ("pădure", 3), ("boat", 1)])
def test_syllables(core_install, word, count):
    assert measured(word)["M(Syllab/Word)"] == count


def test_what_is_undefined_is_nan(core_install):
    assert np.isnan(list(measured(" \n").values())).all()
    assert np.isnan(measured("One sentence.")["SD(Wd/Sent)"])
    assert plain().fit_transform([]).shape == (0, 35 + 6 + 35 + 140)  # surface, word, pronouns, connectors


def test_the_core_install_says_what_is_missing(core_install):
    notes = ComplexityIndices(language="ro").fit([]).notes_
    assert [note.split()[1] for note in notes] == ["surface", "word", "morphology", "syntax", "cohesion"]
    assert all('pip install ".[papers]"' in note and "\n" not in note for note in notes)
    assert "did not run" in notes[3] and "python -m spacy download ro_core_news_md" in notes[3]
    assert "python -m wn download omw-ro:1.4 omw-en:1.4" in notes[1]
    assert "connectors.txt" in ComplexityIndices(language="eo").fit([]).notes_[-1]


def test_simplemma_gives_lemmas_without_a_pipeline(need):
    need("simplemma")
    assert measured("Copiii văd un copil.", "ro")["M(Repetitions/Doc)"] == 1


def test_an_encoder_gives_cohesion_without_a_pipeline(core_install):
    class Compass:
        def encode(self, sentences):
            return [{"North .": (1, 0), "East .": (0, 1), "Both .": (1, 1)}[sentence] for sentence in sentences]

    found = measured("North. East. Both.", families="cohesion", encoder=Compass())
    assert found["M(SentAdjCoh/Par)"] == pytest.approx(0.5**0.5 / 2)
    assert found["M(StartMidCoh/Par)"] == pytest.approx(0.5**0.5 / 3)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"families": "rhythm"}, "families must be any of surface"),
        ({"families": 3}, "families must be"),
        ({"families": "syntax"}, "syntax indices did not run.*spacy download"),
        ({"pipeline": "en_core_web_sm"}, r"needs spaCy.*\.\[papers\]"),
        ({"pipeline": 1}, "pipeline must be"),
        ({"wordnet": "oewn:2024"}, "python -m wn download oewn:2024"),
        ({"encoder": "bert"}, "encoder must be"),
    ],
)
def test_bad_parameters_get_one_line(core_install, parameters, message):
    with pytest.raises(AuctorError, match=message):
        ComplexityIndices(language="en", **parameters).fit([])


def test_it_works_in_a_scikit_learn_pipeline(core_install):
    texts = ["A, b, c. D, e.\nF, g.", "H, i. J, k, l.\nM, n.", "A b c. D e.\nF g.", "H i. J k l.\nM n."]
    steps = clone(make_pipeline(plain(families=["surface"]), KruskalWallisSelector(8), LogisticRegression()))
    assert steps.fit(texts, list("aabb")).predict(texts).tolist() == list("aabb")
    assert len(steps[:2].get_feature_names_out()) == 8


def test_a_saved_extractor_ignores_what_is_installed_later(english, prose):
    first = plain().fit([])
    second = ComplexityIndices(language="en").restore(json.loads(json.dumps(first.to_state())))
    np.testing.assert_array_equal(second.transform(prose), first.transform(prose))


def test_a_pipeline_folder_is_used_until_it_changes(need, tmp_path):
    need("spacy")
    import spacy

    nlp = spacy.blank("sl")
    for word, vector in {"Sever": (1, 0), "Vzhod": (1, 1)}.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    nlp.to_disk(tmp_path)
    indices = ComplexityIndices(language="sl", families="cohesion+syntax", pipeline=tmp_path, wordnet=None)
    row = indices.fit_transform(["Sever. Vzhod."])[0]
    assert row[indices.names_.index("M(SentAdjCoh/Doc)")] == pytest.approx(0.5**0.5)
    assert "syntax indices did not run" in indices.notes_[0]
    with pytest.raises(AuctorError, match="is for sl, not ro"):
        ComplexityIndices(language="ro", pipeline=tmp_path).fit([])
    spacy.blank("sl").to_disk(tmp_path)
    with pytest.raises(AuctorError, match="trained with the spaCy pipeline"):
        indices.transform(["Sever."])
    (tmp_path / "config.cfg").write_text("[nlp")
    with pytest.raises(AuctorError, match="does not load"):
        indices.fit([])
    with pytest.raises(AuctorError, match="there is no spaCy pipeline os here"):
        ComplexityIndices(language="sl", pipeline="os").fit([])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text() | st.text("aI as.,\n-'ї我"), max_size=4))
def test_any_text_is_measured_the_same_in_any_batch(texts):
    indices = plain("en", families="surface+discourse").fit([])
    for text, row in zip(texts, indices.transform(texts), strict=True):
        np.testing.assert_array_equal(indices.transform([text])[0], row)
        assert not np.isinf(row).any()
        assert np.nan_to_num(row[indices.names_.index("M(Wd/Doc)")]) >= len(words(text))
