"""Planted cases: authors who differ in one kind of feature only."""

import re
from dataclasses import replace

import numpy as np
import pytest

import auctor
from auctor.explanation.ablation import compute_ablated_scores, run_ablation
from auctor.report.blocks import Table
from auctor.report.pages.ablation import build_ablation_blocks

AUTHORS = ["ana", "bor", "cene"]
FUNCTION_WORDS = ["the", "of", "and", "to", "in", "that", "with", "but", "for", "upon", "which", "as"]
# Many contain a function word, which must not pass through a character n-gram.
CONTENT_WORDS = ["theory", "offer", "sand", "tomato", "inn", "thatch", "wither", "butter", "forest", "coupon"]
CONTENT_WORDS += ["sandwich", "ash"]
MARKS = ["", "", "", "", "", "", ",", ",", ";", ";", ":", "!"]
POOLS = {"function words": FUNCTION_WORDS, "subject": CONTENT_WORDS, "punctuation": MARKS}


def generate_text(rng, author_index, difference):
    """Each author prefers a third of the pool that `difference` names, and draws uniformly from the others."""
    weights = np.where(np.arange(12) // 4 == author_index, 8, 1) / 40
    function_words, content_words, marks = (
        rng.choice(pool, 200, p=weights if name == difference else None) for name, pool in POOLS.items()
    )
    words = np.where(rng.random(200) < 0.5, function_words, content_words)
    return " ".join(word + mark for word, mark in zip(words, marks, strict=True))


def generate_case(difference):
    rng = np.random.default_rng(0)
    known, questioned = (
        [
            {"author": name, "text": generate_text(rng, index, difference)}
            for index, name in enumerate(AUTHORS)
            for _ in range(count)
        ]
        for count in (12, 20)
    )
    return known, questioned


@pytest.fixture(scope="module")
def subject_case():
    known, questioned = generate_case("subject")
    return known, questioned, auctor.train(known, language="en")


def get_table(result):
    return next(block for block in build_ablation_blocks(result) if isinstance(block, Table))


@pytest.mark.parametrize(
    ("difference", "expected_survival"),
    [("subject", [False, True, False]), ("punctuation", [True, False, False]), ("function words", [True, True, True])],
)
def test_run_ablation_with_planted_difference(difference, expected_survival):
    known, questioned = generate_case(difference)
    result = auctor.attribute(known, questioned, language="en")
    true_authors = np.array([row["author"] for row in questioned])
    assert np.mean([answer.ranking[0].author for answer in result] == true_authors) > 0.95
    accuracies = (np.array(run_ablation(result.texts, 60).top_candidates) == true_authors[:, None]).mean(axis=0)
    for accuracy, survives in zip(accuracies, expected_survival, strict=True):
        assert accuracy > 0.95 if survives else accuracy < 0.55  # chance is 1/3


def test_compute_ablated_scores_ignores_ablated_tokens(subject_case):
    _, questioned, model = subject_case
    text = questioned[0]["text"]
    other_subject = " ".join(
        re.sub(r"\w+", lambda word: word[0] if word[0] in FUNCTION_WORDS else "thatch", token) for token in text.split()
    )
    other_marks = re.sub(r"[,;:!]", "", text).replace(" of ", "; of, ")
    original, *changed = compute_ablated_scores(model.attributor, [text, other_subject, other_marks])
    unchanged = np.isclose(changed, original, atol=1e-5).all(axis=2)
    assert unchanged.tolist() == [[True, False, True], [False, True, True]]


def test_build_ablation_blocks_names_other_leader(subject_case):
    _, questioned, model = subject_case
    table = get_table(auctor.attribute(model, questioned))
    assert table.header[2:] == ["Without content words", "Without punctuation", "On function words alone"]
    assert len(table.rows) == len(questioned)
    assert {row[2] for row in table.rows if row[1] == "ana"} == {"yes", "no: bor leads", "no: cene leads"}


def test_build_ablation_blocks_with_saved_linear_model(subject_case, tmp_path):
    known, questioned, model = subject_case
    model.save(path := tmp_path / "model.auctor")
    expected = get_table(auctor.attribute(known, questioned, language="en")).rows
    assert get_table(auctor.attribute(path, questioned)).rows == expected


def test_build_ablation_blocks_with_one_text_without_function_words(subject_case):
    result = auctor.attribute(subject_case[2], ["theory offer sand tomato"])
    assert get_table(result).rows[0][1:] == ["ana (not attributed)", "no evidence", "yes", "no evidence"]
    assert next(build_ablation_blocks(result)) == (
        "ana still leads without punctuation, but not without content words or on function words alone."
    )


def test_build_ablation_blocks_fits_surrogate_for_other_method(subject_case):
    known, questioned, _ = subject_case
    result = auctor.attribute(known, questioned, method="delta", language="en")
    assert "the linear method was fitted" in list(build_ablation_blocks(result))[1]
    assert get_table(result).header[2] == "Linear, all features"

    for texts in (replace(result.texts, known=None), None):
        (message,) = build_ablation_blocks(replace(result, texts=texts))
        assert message.startswith("This could not be tested.")


def test_build_ablation_blocks_without_function_word_list(subject_case):
    known, questioned, _ = subject_case
    *_, table, _, note = build_ablation_blocks(auctor.attribute(known, questioned, language="qqq"))
    assert "no list of function words" in note
    assert {row[4] for row in table.rows} == {"yes"}
