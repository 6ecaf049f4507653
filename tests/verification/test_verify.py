import csv
import io
import json

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

import auctor
from auctor.cli import run
from auctor.methods import VERIFIERS, make_estimator
from auctor.results.verification import wording

QUICK = {"lambdag": "lambdag:references=4,order=3", "impostors": "impostors:rounds=20,features=800"}
QUICK |= {"unmasking": "unmasking:rounds=4,chunks=10"}
OTHER_LETTERS = str.maketrans("AEIOU", "wxyjk")
FOREIGN = "Я пішов до лісу, а там було темно й тихо, і ніхто не знав, куди веде ця стара дорога між високими дубами. "
FOREIGN += "Потім настав ранок, люди вийшли з хат, заспівали пташки, над річкою знявся туман і все село ожило знову."


@pytest.fixture(scope="module")
def world(make_writers):
    writers = make_writers(difference=0.8)
    known = writers.rows("abcdefgh", works=3, texts=2)
    return writers, known, [writers.text(name, 150, writers.coin(15)) for name in "aaaaaabcduvwxyz"]


def sides(known, author="a"):
    return [row for row in known if row["author"] == author], [row for row in known if row["author"] != author]


@pytest.fixture(scope="module")
def fitted(world):
    return make_estimator("calibrated", VERIFIERS).fit(*sides(world[1]))


@pytest.mark.parametrize("name", VERIFIERS)
def test_every_method_keeps_the_contract(world, name):
    _, known, asked = world
    verifier = clone(make_estimator(QUICK.get(name, name), VERIFIERS)).fit(*sides(known))
    findings = verifier.examine(asked)
    assert roc_auc_score(np.arange(len(asked)) < 6, [one.score for one in findings]) > 0.7
    assert "same" not in [one.verdict for one in findings[6:]]
    assert [one.verdict for one in findings[:6]].count("different") <= 1
    assert verifier.examine(asked[7:8])[0][1:] == findings[7][1:]

    again = auctor.verify(known[::-1], asked, author="a", method=verifier, threads=1)
    assert list(again) == findings
    assert json.loads(json.dumps(again.to_dict(), allow_nan=False))["results"][0]["log10_lr"] == findings[0].log10_lr


def test_the_default_method_decides_clear_cases(world, fitted):
    findings = fitted.examine(world[2])
    assert [one.verdict for one in findings[:9]] == ["same"] * 6 + ["different"] * 3
    assert findings[0].evidence.favours == "a" and findings[6].evidence[:2] == ("b", "a")
    assert findings[0].error_rates.false_same < 0.02 < 0.7 < findings[0].error_rates.true_same
    np.testing.assert_array_equal(fitted.predict_log10_lr(world[2]), [one.log10_lr for one in findings])


def test_texts_that_cannot_be_judged_are_undecided_with_the_reason(world, fitted):
    own = world[2][0].split()
    texts = [" ".join(own[:5]), "?!", " ".join(own[:4] * 200), FOREIGN, world[1][-1]["text"]]
    findings = fitted.examine(texts)
    assert {(one.verdict, one.log10_lr, one.score) for one in findings} == {("undecided", None, None)}
    for finding, reason in zip(
        findings, ["too short"] * 2 + ["words", "another language", "reference text"], strict=True
    ):
        assert reason in finding.note
    assert "repeats the known text" in fitted.examine([world[1][0]["text"]])[0].note


def test_short_messages_can_be_pooled_and_repeats_add_nothing(world):
    writers, known, _ = world
    messages = [writers.text("a", 12) for _ in range(25)]
    pooled = auctor.verify(known, [*messages, *messages, FOREIGN], author="a", pool=True)
    assert [(one.verdict, one.words) for one in pooled] == [("same", 300)]
    assert pooled[0].note.startswith("26 left out")


@pytest.mark.parametrize("others", ["", "b", "bc"])
def test_too_few_other_writers_never_give_same(world, others):
    result = auctor.verify([row for row in world[1] if row["author"] in "a" + others], world[2], author="a")
    assert "same" not in {one.verdict for one in result}
    assert all((one.log10_lr is None) == (len(others) < 2) for one in result)
    assert "other writers" in result.warnings[0]


def test_one_short_known_text_is_enough_for_a_range(world):
    writers = world[0]
    known = writers.text("a", 400)
    unlike = " ".join(
        word if at % 4 == 0 else word.upper().translate(OTHER_LETTERS) for at, word in enumerate(known.split())
    )
    result = auctor.verify([known], [*world[2][:6], unlike])
    assert [one.wording.split()[0] for one in result] == ["compatible"] * 6 + ["outside"]
    assert [one.verdict for one in result] == ["undecided"] * 6 + ["different"]


def test_a_text_of_another_kind_is_not_called_same_for_being_nearest(world, fitted):
    table = " ".join(f"{word} §{at * 7919 % 1000}±¶" for at, word in enumerate(world[0].text("a", 400).split()))
    finding = fitted.examine([table])[0]
    assert (finding.verdict, finding.log10_lr) == ("undecided", None)
    assert "outside the author's range" in finding.note


def test_one_short_known_text_is_not_held_to_the_standard_of_long_ones(world):
    writers, known, _ = world
    asked = [writers.text("a", 150, writers.coin(15)) for _ in range(20)]
    result = auctor.verify([writers.text("a", 150)], asked, reference=sides(known)[1])
    assert sum(one.verdict == "different" for one in result) <= 1
    assert np.median([one.log10_lr for one in result]) > 0


def test_a_reference_is_rid_of_the_author_and_of_other_languages(world):
    own, others = sides(world[1])
    spoilt = [*others, own[0] | {"text": world[2][0]}, own[1] | {"author": "alias"}, {"author": "uk", "text": FOREIGN}]
    result, clean = (auctor.verify(own, world[2], reference=reference) for reference in (spoilt, others))
    assert [line[-3:] for line in result.warnings] == ["(2)", "(1)"]
    assert result.results == clean.results


def test_texts_given_twice_count_once(world, fitted):
    assert list(auctor.verify(world[1] * 2, world[2], author="a")) == fitted.examine(world[2])


def test_lambdag_marks_every_token_and_the_marks_add_up(world):
    finding = auctor.verify(world[1], world[2][:1], author="a", method=QUICK["lambdag"])[0]
    marked = finding.evidence
    assert [marked.text[a:b] for a, b in zip(marked.starts, marked.ends, strict=True)] == [
        *world[2][0][:-1].split(),
        ".",
    ]
    assert sum(marked.weights) == pytest.approx(marked.lambda_g, abs=0.05)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"author": "q"}, "no author 'q'; the known ones are: a; b; c"),
        ({}, "choose an author with --author; the known ones are: a; b"),
        ({"author": "a", "method": "lambdag:order=0"}, "order must be"),
        ({"author": "a", "method": "unmasking:rounds=40"}, "would remove all"),
        ({"author": "a", "method": "linear"}, "calibrated, profile"),
        ({"known": ["Far too short."]}, "needs at least 100"),
        ({"known": [FOREIGN * 4], "method": "impostors"}, "--reference"),
    ],
)
def test_bad_input_is_named(world, arguments, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.verify(**{"known": world[1], "questioned": world[2]} | arguments)


@pytest.mark.parametrize(
    ("ratio", "start"),
    [(0, "no support"), (0.9, "weak support for the same"), (-1, "moderate support for another"), (2.5, "strong")],
)
def test_wording(ratio, start):
    assert wording(ratio).startswith(start)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("calibrated", "what puts"), ("profile", "Stability"), ("lambdag", "LambdaG"), ("unmasking", "accuracy")],
)
def test_the_command_prints_each_methods_evidence(sample, capsys, name, shown):
    job = ["verify", str(sample / "known/engineer"), str(sample / "questioned"), "--reference", str(sample / "known")]
    assert run([*job, "--method", QUICK.get(name, name)]) == 0
    assert shown in capsys.readouterr().out


def test_the_command_prints_csv(sample, capsys):
    assert (
        run(["verify", str(sample / "known"), str(sample / "questioned"), "--author", "gardener", "--format", "csv"])
        == 0
    )
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert max(rows, key=lambda row: float(row["log10_lr"]))["id"] == "a-lost-dog.txt"
