"""Probabilities mean what they say."""

import numpy as np
import pytest

import auctor
from auctor.attribution import linear


@pytest.mark.parametrize("exact", [True, False], ids=["exact", "descent"])
@pytest.mark.parametrize("length", [8, 40, 150, 1200])
def test_stated_probability_is_not_overconfident(make_writers, monkeypatch, exact, length):
    monkeypatch.setattr(linear, "_suits_exact_solution", lambda lesson: exact)
    writers, truth = make_writers(difference=0.35), [*"ABCDEFGH" * 20, *map(str, range(40))]
    known = writers.rows("ABCDEFGH", works=6, texts=8)
    result = auctor.attribute(known, [writers.text(author, length, writers.coin(15)) for author in truth])
    stated = np.array([answer.ranking[0].probability for answer in result])
    is_right = np.array([answer.ranking[0].author == author for answer, author in zip(result, truth, strict=True)])
    # The rejector was fitted on real writers, and is cautious with generated ones. Real novels have a two-sided test.
    assert -0.25 < stated.mean() - is_right.mean() < 0.08


@pytest.mark.parametrize(("candidates", "min_true_count"), [("AB", 4), ("ABC", 14), ("ABCDEF", 17)])
def test_outsiders_get_none_of_these_without_any_reference(make_writers, candidates, min_true_count):
    """Fewer than four candidates give no outsider trials, so the cautious cross-corpus threshold applies."""
    writers = make_writers(difference=0.8)
    model = auctor.train(writers.rows(candidates, works=8))
    outsiders = auctor.attribute(model, [writers.text(number, 600, writers.coin(15)) for number in range(40)])
    insiders = auctor.attribute(model, [writers.text("A", 600, writers.coin(15)) for _ in range(20)])
    assert not any(answer.author for answer in outsiders)
    assert any(answer.decision == "none_of_these" for answer in outsiders)
    assert sum(answer.author == "A" for answer in insiders) >= min_true_count


@pytest.mark.parametrize("exact", [True, False], ids=["exact", "descent"])
def test_reference_texts_give_more_decisions_at_the_same_rate(make_writers, monkeypatch, exact):
    monkeypatch.setattr(linear, "_suits_exact_solution", lambda lesson: exact)
    writers = make_writers(difference=0.6)
    known, reference = writers.rows("AB", works=8), writers.rows("MNOPQRSTUVWX", works=2) + writers.rows("A", 1, 1)
    questioned = [writers.text(author, 150, writers.coin(15)) for author in [*"AB" * 30, *range(60)]]
    without, helped = (auctor.attribute(known, questioned, reference=texts) for texts in (None, reference))
    true_counts = [(result.to_frame().author[:60] == [*"AB" * 30]).sum() for result in (without, helped)]
    assert true_counts[1] > true_counts[0] + 10
    assert helped.to_frame().author[60:].notna().mean() <= 0.1
    assert {candidate.author for candidate in helped[0].ranking} == {"A", "B"}
    assert helped.training.reference_texts == 72
    assert any("by a candidate were left out (1)" in warning for warning in helped.warnings)


def test_shuffled_authors_give_no_confidence(writers):
    known = writers.rows("ABCDE", works=20, texts=1)
    for row, author in zip(known, np.random.default_rng(0).permutation([row["author"] for row in known]), strict=True):
        row["author"] = str(author)
    result = auctor.attribute(known, [writers.text(author) for author in "ABCDE" * 20])
    assert np.mean([answer.ranking[0].probability for answer in result]) < 0.35
    assert sum(answer.author is not None for answer in result) <= 5


def test_copies_under_other_titles_do_not_flatter_the_test(make_writers):
    known = make_writers(difference=0).rows("ABCD", works=10, texts=1)
    copies = [row | {"work": row["work"] + " again", "text": row["text"] + " the end"} for row in known]
    assert auctor.train(known + copies).training.held_out_accuracy < 0.5


@pytest.mark.parametrize(
    "text",
    [
        "It was rather late, however.",
        "?!",
        "[quote]Nothing here is the writer's own.[/quote]",
        "which upon " * 200,
        "Ми довго йшли берегом і мовчали, бо ніхто не хотів першим сказати про дорогу додому. " * 30,
        "Le vieux pont traversait la rivière, et personne ne savait plus qui l'avait construit ni pourquoi. " * 30,
    ],
)
def test_a_text_with_little_to_go_on_says_so(sample_model, text):
    (answer,) = auctor.attribute(sample_model, [text])
    assert answer.ranking[0].probability < 0.7
    assert answer.note


def test_one_short_work_each_warns_and_names_no_outsider(sample):
    known = {path.parent.name: path.read_text("utf-8") for path in sample.glob("known/*/*") if "a" in path.name}
    result = auctor.attribute(known, sample / "questioned")
    assert result[3].author is None
    assert any("flatters" in warning for warning in result.warnings)


@pytest.mark.parametrize("known", [{"A": "yes", "B": "no"}, {"A": ["same words"] * 3, "B": ["same words"] * 3}])
def test_nothing_to_learn_gives_the_prior_and_names_nobody(known):
    (answer,) = auctor.attribute(known, ["yes, the same words"])
    assert answer.author is None
    assert [answer.unknown_probability, *(one.probability for one in answer.ranking)] == pytest.approx([1 / 3] * 3)


def test_an_author_with_one_work_stays_a_candidate(make_writers):
    writers = make_writers(difference=0.8)
    result = auctor.attribute(writers.rows("ABCD") + writers.rows("E", works=1, texts=12), [writers.text("E", 300)])
    assert result[0].author == "E"
    assert any(warning.endswith(": E") for warning in result.warnings)


def test_a_name_or_signature_in_the_known_texts_is_not_learnt(make_writers):
    writers, names = make_writers(difference=0), ["First Writer", "Second Scribe", "Third Hand"]
    known = writers.rows(names, works=12, texts=1)
    for row in known:
        row["text"] = (
            f"{row['text'][:300]} {row['author']} {row['text'][300:]} -- sent from desk {names.index(row['author'])}"
        )
    training = auctor.train(known).training
    assert training.changes.items() >= {"signatures and headers": 36, "authors' own names": 36}.items()
    assert training.held_out_accuracy < 0.6 < auctor.train(known, strip_markup=False).training.held_out_accuracy


def test_a_questioned_text_that_is_also_known_is_pointed_out(sample):
    result = auctor.attribute(sample / "known", next(sample.glob("known/*/*")))
    assert any("also known" in warning for warning in result.warnings)


def test_evaluate_is_not_flattered_by_signatures_either(make_writers):
    known = make_writers(difference=0).rows("ABC", works=12, texts=1, words=40)
    for row in known:
        row["text"] += f" sent from the desk of {row['author'] * 5}"
    guarded, bare = (auctor.evaluate(known, folds=3, strip_markup=flag).to_dict() for flag in (True, False))
    assert guarded["methods"][0]["accuracy"] < 0.6 < bare["methods"][0]["accuracy"]


@pytest.mark.parametrize("authors", ["AB", "ABC"])
def test_leaving_out_one_of_two_works_does_not_count_against_its_author(make_writers, authors):
    accuracies = []
    for seed in range(5):
        known = make_writers(seed, difference=0.3).rows(authors, works=2, texts=3)
        accuracies.append(auctor.train(known).training.held_out_accuracy)
    assert np.mean(accuracies) > 1 / len(authors) + 0.15


def test_a_tiny_corpus_does_not_take_its_own_language_for_a_strange_one(sample):
    known = {path.parent.name: path.read_text("utf-8")[:250] for path in sample.glob("known/*/bread.txt")}
    assert not any(answer.note for answer in auctor.attribute(known, sample / "questioned"))
