"""The three decisions, through `auctor.attribute`."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import auctor
from auctor import AuctorError, archive

MODELS = Path(__file__).parents[1] / "interfaces" / "models"
CHANT = (
    "You are not with me, are you? But you are with me, so you are not! Hey, who is at the door now, is it you? " * 9
)


def get_codes(answer):
    return [reason.code for reason in answer.reasons]


def compute_attributed_fraction(result):
    return np.mean([answer.decision == "attributed" for answer in result])


@pytest.fixture(scope="module")
def hard_case(make_writers):
    writers = make_writers(difference=0.35)
    model = auctor.train(writers.rows("ABCDEFGH", works=6))
    texts = {author: writers.text(author, 300, writers.coin(15)) for author in map(str, range(200))}
    texts |= {f"A{index}": writers.text("A", 10 + 10 * index, writers.coin(15)) for index in range(60)}
    return model, texts


def test_attribute_sets_author_and_reasons_by_decision(hard_case):
    result = auctor.attribute(*hard_case)
    assert {answer.decision for answer in result} == {"attributed", "inconclusive", "none_of_these"}
    for answer in result:
        assert answer.author == (answer.ranking[0].author if answer.decision == "attributed" else None)
        assert bool(answer.reasons) == (answer.decision == "inconclusive")
        assert all(reason.message and reason.remedy for reason in answer.reasons)


def test_attribute_rate_changes_only_the_decisions_and_monotonically(hard_case):
    results = [auctor.attribute(*hard_case, false_attribution_rate=rate) for rate in (0.001, 0.05, 0.3)]
    strict, default, lenient = ({answer.id for answer in result if answer.author} for result in results)
    assert strict < default < lenient
    assert [answer.ranking for answer in results[0]] == [answer.ranking for answer in results[2]]


def test_predict_open_agrees_with_attribute(hard_case):
    model, texts = hard_case
    prediction = model.attributor.predict_open(texts.values(), 0.02)
    result = auctor.attribute(model, texts, false_attribution_rate=0.02)
    assert prediction.decisions.tolist() == [answer.decision for answer in result]
    assert prediction.probabilities[:, -1].tolist() == [answer.unknown_probability for answer in result]


@pytest.mark.parametrize("method", ["linear", "delta", "naive-bayes"])
@pytest.mark.parametrize("candidates", ["AB", "ABCDEFGHIJ"])
def test_attribute_keeps_outsiders_near_the_rate(make_writers, method, candidates):
    writers = make_writers(difference=0.5)
    outsiders = [writers.text(number, 300, writers.coin(15)) for number in range(150)]
    result = auctor.attribute(writers.rows(candidates, works=6), outsiders, method=method)
    assert compute_attributed_fraction(result) <= 0.1


@pytest.mark.parametrize("rate", [0, 1, 5, -0.1, float("nan"), "5%", None])
def test_attribute_refuses_a_rate_out_of_range(sample_model, rate):
    with pytest.raises(AuctorError, match="false_attribution_rate must be a number from"):
        auctor.attribute(sample_model, ["A text."], false_attribution_rate=rate)


def test_attribute_closed_always_names(sample_model):
    result = auctor.attribute(sample_model, ["?!", "Yes, rather.", CHANT], closed=True)
    assert all(answer.decision == "attributed" and answer.author and not answer.reasons for answer in result)


def test_attribute_short_text_is_inconclusive(sample, sample_model):
    opening = " ".join((sample / "questioned" / "the-footbridge.txt").read_text("utf-8").split()[:20])
    (answer,) = auctor.attribute(sample_model, [opening], false_attribution_rate=0.5)
    assert "too_short" in get_codes(answer)


def test_attribute_little_known_text_is_inconclusive(sample):
    known = {path.parent.name: path.read_text("utf-8")[:150] for path in sample.glob("known/*/bread.txt")}
    assert all(
        "too_little_known_text" in get_codes(answer) for answer in auctor.attribute(known, sample / "questioned")
    )


def test_attribute_twin_candidates_are_close(make_writers):
    writers = make_writers(difference=0.8)
    known = writers.rows("ABC", works=12)
    known += [row | {"author": "twin", "work": f"twin {row['work']}"} for row in writers.rows("A", works=12)]
    result = auctor.attribute(known, [writers.text("A", 400) for _ in range(30)])
    assert compute_attributed_fraction(result) < 0.3
    assert np.mean(["close_candidates" in get_codes(answer) for answer in result]) > 0.5


@pytest.mark.parametrize("text", [CHANT, "Ми довго йшли берегом і мовчали, бо ніхто не хотів першим сказати. " * 40])
def test_attribute_text_that_check_flags_is_unlike_in_kind(sample, sample_model, text):
    assert auctor.check(sample / "known", [text]).findings
    (answer,) = auctor.attribute(sample_model, [text], false_attribution_rate=0.5)
    assert get_codes(answer)[0] == "unlike_known_texts"
    assert answer.ranking[0].probability < 0.65


@pytest.mark.parametrize("rolling", [False, True])
@pytest.mark.parametrize("column", [{"genre": "Verse"}, {"year": 1990}])
def test_attribute_metadata_mismatch_reaches_a_saved_models_answer(sample, tmp_path, column, rolling):
    known = auctor.read_corpus(sample / "known").to_frame()[["author", "text"]].assign(genre="prose", year=1900)
    auctor.train(known, tmp_path / "model.auctor")
    text = (sample / "questioned" / "the-footbridge.txt").read_text("utf-8")
    rows = [{"id": "same", "text": text, "genre": "Prose", "year": 1910}, {"id": "other", "text": text, **column}]
    result = auctor.attribute(tmp_path / "model.auctor", rows, rolling=rolling)
    same, other = [rolled.segments[0] for rolled in result.rolling] if rolling else result
    assert (same.author, get_codes(other)[0]) == ("archivist", "unlike_known_texts")
    assert other.probability < same.probability


@pytest.mark.parametrize("path", sorted(MODELS.glob("linear-format-*.auctor")), ids=lambda path: path.stem)
def test_model_saved_again_keeps_its_answers(path, sample, tmp_path):
    auctor.load_model(path).save(tmp_path / "again.auctor")
    answers = auctor.attribute(path, sample / "questioned").results
    assert auctor.attribute(tmp_path / "again.auctor", sample / "questioned").results == answers


def test_format_1_model_decides_from_its_stored_probabilities(sample):
    path = MODELS / "linear-format-1.auctor"
    stored = json.loads(path.with_suffix(".json").read_text("utf-8"))
    result = auctor.attribute(path, sample / "questioned")
    assert all(answer.author is None for answer in result if max(stored[answer.id].values()) < 0.8)
    assert any("format 1" in warning for warning in result.warnings)
    assert compute_attributed_fraction(auctor.attribute(path, sample / "questioned", false_attribution_rate=0.3)) > 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda profiles: profiles["key_counts"].__setitem__(0, 10**8),
        lambda profiles: profiles["key_counts"].__setitem__(0, -1),
        lambda profiles: profiles["vectorizer"]["rate_slots"][0].__setitem__(0, 1 << 16),
        lambda profiles: profiles["vectorizer"]["rate_slots"].pop(),
        lambda profiles: profiles.update(counts=profiles["counts"][:, :5]),
        lambda profiles: profiles["words"].fill(0),
    ],
)
def test_load_model_refuses_damaged_profiles(sample_model, tmp_path, damage):
    sample_model.save(path := tmp_path / "model.auctor")
    contents = archive.read(path)
    damage(contents["attributor"]["calibration"]["extractor"]["similarity"]["profiles"])
    archive.write(path, contents)
    with pytest.raises(AuctorError, match="damaged"):
        auctor.load_model(path)


def test_attribute_real_mail_is_not_given_to_essayists(real_data):
    essays, mail = (pd.read_parquet(real_data / "pools" / f"en-{name}.parquet") for name in ("essays", "mail"))
    known = essays[(essays.condition == "known") & essays.author.isin(essays.author.unique()[:10])]
    texts = mail.text[mail.text.str.count(" ") > 100].head(200).tolist()
    result = auctor.attribute(known[["author", "work", "text"]], texts)
    assert compute_attributed_fraction(result) <= 0.03
    assert max(answer.ranking[0].probability for answer in result) < 0.9
