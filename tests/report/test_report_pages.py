"""What reports say, and that what users wrote stays text."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import auctor
from auctor.methods import ATTRIBUTORS, VERIFIERS
from auctor.report import POLICY
from auctor.report.citations import method_described, with_citations
from auctor.report.pages import page_of
from auctor.results.attention import Attention
from auctor.results.attribution import Feature

FIGURES = {
    "attribute": {"ranking-1", "ranking-2"},
    "measurements": {"ranking-1"},
    "rolling": {"rolling-1"},
    "train": set(),
    "calibrated": {"ratios", "tippett"},
    "profile": {"distances", "tippett"},
    "impostors": {"tippett"},
    "lambdag": {"tippett"},
    "unmasking": {"unmasking"},
    "alone": {"distances"},
    "pooled": {"tippett"},
    "link": {"groups", "scores"},
    "explore": {"dendrogram", "consensus", "pca", "loadings", "mds"},
    "evaluate": {"authors", "confusion", "roc", "reliability", "quantiles"},
    "check": {"authors"},
    "texts": set(),
    "diversity": {"diversity"},
    "corpus": {"corpus"},
    "profiles": {"profiles"},
}


@pytest.mark.parametrize("job", FIGURES)
def test_every_verb_has_a_whole_and_inert_report(job, hostile_result, read_report):
    result = hostile_result(job)
    report, names = read_report(result), [chart.name for chart in page_of(result).charts]
    assert len(set(names)) == len(names) == len(report.figures)
    assert all(any(name.startswith(wanted) for name in names) for wanted in FIGURES[job])
    assert report.opening.endswith(".")
    assert report.tree.xpath("//meta[@http-equiv='Content-Security-Policy']/@content") == [POLICY]
    assert not report.tree.xpath("//script | //link | //a | //iframe | //@*[starts-with(name(), 'on')]")
    assert all(source.startswith("data:image/svg+xml") for source in report.tree.xpath("//@src"))
    assert all(len(image.get("alt")) > 20 for image in report.tree.iter("img"))
    assert "\u202e" not in report.html + str(report.figures)
    assert '<script>alert("x")</script>' in report.text
    assert not re.search(r"\b(None|nan)\b", report.text)
    methods = report.of("//*[@id='methods']")[0]
    assert auctor.__version__ in methods
    assert all(one["sha256"][:12] in methods for one in result.provenance.inputs.values())


def test_names_stay_text_in_figures(hostile_result, read_report, hostile):
    ranking, *_ = read_report(hostile_result("attribute")).figures
    assert {hostile[0], hostile[1], "_evil⟨U+202E⟩txt.exe", hostile[3]} <= set(ranking)
    assert max(map(len, ranking)) <= 32
    dendrogram, *_ = read_report(hostile_result("explore")).figures
    assert "_evil⟨U+202E⟩txt.exe" in dendrogram, "the legend must keep a name that starts with an underscore"


def test_the_methods_paragraph_says_when_passages_were_tested(sample):
    method = page_of(auctor.evaluate(sample / "known", passages=150, folds=2)).method
    assert method[0] == "The texts were cut into passages of about 150 words."
    assert re.fullmatch(r"Of (\d+) passages by 4 authors, \1 were tested in 2 folds.", method[1])


@pytest.mark.parametrize(
    ("verdict", "ratio", "wording", "expected"),
    [
        ("same", 2.0, "strong support for the same author", "strong support that Ana wrote “t”.*about 100 times"),
        ("different", -1.5, "moderate support for another author", "someone other than Ana wrote “t”.*about 32 times"),
        ("undecided", 0.9, "weak support for the same author", "undecided whether Ana wrote “t”.*too weak"),
        ("undecided", 1.1, "moderate support for the same author", "undecided whether Ana wrote “t”.*too uncertain"),
        ("different", None, "outside the author's range", "“t” lies outside the range of Ana's"),
        ("undecided", None, "not judged", "undecided whether Ana wrote “t”: it is short"),
    ],
)
def test_the_opening_of_a_verification(hostile_result, verdict, ratio, wording, expected):
    result = hostile_result("calibrated")
    finding = result[0]._replace(id="t", verdict=verdict, log10_lr=ratio, wording=wording, note="it is short")
    assert re.search(expected, page_of(replace(result, author="Ana", results=(finding,))).answer)


def test_the_opening_of_a_linking(hostile_result, read_report):
    result = hostile_result("link")
    assert "may share a writer" in page_of(result).answer
    unlinked = replace(result, pairs=tuple(pair._replace(linked=False) for pair in result), groups=())
    report = read_report(unlinked)
    assert report.opening == "No pair among 42 accounts writes alike enough to be linked."
    assert "clears nobody" in report.text
    assert "too few" in read_report(replace(unlinked, threshold=None, score_bins=())).opening


def test_texts_too_short_to_roll_are_not_said_to_have_one_hand(sample, sample_model):
    opening = page_of(auctor.attribute(sample_model, sample / "questioned", rolling=True)).answer
    assert opening.startswith("All 4 questioned texts are too short")


def test_a_model_has_no_known_texts_to_quote(sample, sample_model, attribution, read_report):
    report = read_report(auctor.attribute(sample_model, sample / "questioned" / "a-lost-dog.txt"))
    assert "a trained model holds none" in report.text
    assert report.of("//mark[@class='passage']")
    assert not report.of("//cite")
    assert "the-flood.txt" in read_report(attribution).of("//cite")


def test_evidence_that_stands_at_no_place_is_listed(attribution, read_report):
    features = (Attention("attention", "keywords", 0.25, False, -0.5), Feature("keyword", "dog", 3, False, 0.2))
    answer = attribution[0]._replace(evidence=attribution[0].evidence._replace(features=features))
    report = read_report(replace(attribution, results=(answer,)))
    assert report.rows("networks") == [["keywords", "25%", "−0.50"]]
    assert report.rows("strongest first") == [["the stem “dog”", "3", "high", "0.20"]]


def test_tippett_curves_agree_with_the_error_rates(writers):
    known = writers.rows("abcdefgh", works=3, texts=2)
    result = auctor.verify(known, [writers.text("a")], author="a")
    (curves,), rates = result.tippetts, result[0].error_rates
    assert curves.words == rates.words
    assert rates.true_same > 0.3
    assert np.mean(np.array(curves.same) >= 1) == pytest.approx(rates.true_same, abs=0.03)
    assert np.mean(np.array(curves.different) <= -1) == pytest.approx(rates.true_different, abs=0.03)
    assert json.loads(json.dumps(result.to_dict()))["tippetts"][0]["same"] == list(curves.same)


def test_spreads_agree_with_the_shares_accepted(hostile_result):
    result = hostile_result("profile")
    assert len(result.spreads) == len(result.configurations) == 4
    for spread, row in zip(result.spreads, result.configurations, strict=True):
        assert np.mean(np.array(spread.genuine) <= 1) == pytest.approx(row.by_length.genuine)
        assert np.mean(np.array(spread.others) <= 1) == pytest.approx(row.by_length.others)


@pytest.mark.parametrize("method", [*ATTRIBUTORS, *VERIFIERS])
def test_every_method_can_be_cited(method):
    paragraph, works = with_citations([method_described(f"{method}:seed=1")])
    assert f"“{method}”" in paragraph
    assert "[" not in paragraph
    assert works or method in ("linear", "calibrated")


def test_pan_reports(tmp_path, writers, read_report):
    pairs = [
        {"id": f"<{number}>", "pair": [writers.text(number, 300), writers.text(number + 100 * (number % 2), 300)]}
        for number in range(12)
    ]
    truth = [{"id": one["id"], "same": number % 2 == 0} for number, one in enumerate(pairs)]
    for name, rows in (("pairs", pairs), ("truth", truth)):
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = auctor.pan(tmp_path, tmp_path / "out")
    report = read_report(result)
    assert f"{result.figures['overall']:.3f}" in report.opening
    assert [row[0] for row in report.rows("as written")] == [one["id"] for one in pairs]

    answers = ({"problem": "p1", "text": "u.txt", "author": "<UNK>"},)
    other = replace(result, layout="attribution (2018-19)", answers=answers, figures={}, problem_figures={"p1": 0.5})
    assert read_report(other).rows("as written") == [["p1", "u.txt", "<UNK>"]]


@pytest.mark.parametrize("count", [2, 3, 450])
def test_exploration_of_few_and_many_texts(count, writers, read_report):
    rows = [{"author": f"w{number % 50}", "text": writers.text(number % 50, 60)} for number in range(count)]
    result = auctor.explore(rows, words=60)
    dendrogram = read_report(result).figures[0]
    assert set(result.labels) <= set(dendrogram) if count < 400 else "others" in dendrogram


def test_only_results_have_reports():
    with pytest.raises(auctor.AuctorError, match="not a list"):
        page_of([])
