from importlib.resources import files

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import auctor
from auctor import archive
from auctor.attribution.classic import ClassicAttributor, NaiveBayesAttributor
from auctor.results.decision import DecisionPolicy

KNOWN, QUESTIONED = (
    auctor.read_corpus(files("auctor") / "sample" / part, need_authors=False) for part in ("known", "questioned")
)


@pytest.fixture(scope="module", params=["naive-bayes", "smo", "j48", "lmt"])
def saved(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "model.auctor"
    return auctor.train(KNOWN, path, method=request.param), path


def test_a_saved_model_gives_the_same_answers_alone_or_in_a_batch(saved):
    model, path = saved
    expected = auctor.attribute(model, QUESTIONED).results
    assert tuple(auctor.attribute(path, QUESTIONED.select([at]))[0] for at in range(len(QUESTIONED))) == expected
    assert [answer.ranking[0].author for answer in expected[:2]] == ["gardener", "engineer"]
    for answer in expected:
        assert sum(chance for _, chance in answer.ranking) + answer.unknown_probability == pytest.approx(1)
        assert answer.evidence.features


def test_texts_without_words_get_no_name(saved):
    answers, _ = saved[0].attributor.answer(["", "?!"], ["a", "b"], policy=DecisionPolicy(), top=2)
    assert [answer.author for answer in answers] == [None, None]


def test_every_array_is_checked_on_loading(saved, tmp_path):
    contents = archive.read(saved[1])
    for part in (contents["attributor"]["scorer"][name] for name in ("classifier", "habits")):
        for name, array in part.items():
            for damaged in (array[:-1], array.astype(np.float16), np.full(array.shape, np.nan)):
                part[name] = damaged
                archive.write(tmp_path / "damaged.auctor", contents)
                with pytest.raises(auctor.AuctorError, match="damaged"):
                    auctor.load_model(tmp_path / "damaged.auctor")
            part[name] = array


class Plain(ClassicAttributor):
    """A classifier with neither scores nor credit of its own."""

    def make_classifier(self):
        return LogisticRegression(max_iter=1000)


@pytest.mark.parametrize(
    "method", ["naive-bayes:features=3", "smo:features=3", "j48:features=3", "lmt:features=3", Plain(features=3)]
)
def test_the_evidence_names_the_planted_habit(method):
    random = np.random.default_rng(0)

    def text(habit):
        return " ".join("".join(random.choice(list("abcdefghijklmnop" + habit), 5)) for _ in range(80))

    known = {"plain": [text("") for _ in range(12)], "zealous": [text("z") for _ in range(12)]}
    answers = auctor.attribute(known, [text("zz"), text("")], method=method, closed=True, language="en")
    found = [
        (answer.author, answer.evidence.features[0].text, answer.evidence.features[0].seldom) for answer in answers
    ]
    assert found == [("zealous", "letter z", False), ("plain", "letter z", True)]
    assert str(answers[1].evidence.features[0]) == "letter z: 0 (low)"


def test_reference_writers_are_not_learnt_as_candidates():
    is_outsider = np.array(KNOWN.authors) == "columnist"
    known, reference = (KNOWN.select(np.flatnonzero(side)) for side in (~is_outsider, is_outsider))
    attributor = NaiveBayesAttributor().fit(known.texts, known.authors, known.works, reference)
    assert attributor.scorer_.scorer.classifier.classes_.tolist() == [0, 1, 2]
    assert attributor.predict(QUESTIONED.texts[:3]).tolist() == ["gardener", "engineer", "archivist"]
