"""The three decisions in the report of `attribute`."""

from dataclasses import replace
from html import unescape

import pytest
from matplotlib.figure import Figure

import auctor
from auctor.report.notebook import framed
from auctor.report.pages import page_of
from auctor.report.phrases import sentence
from auctor.results.decision import ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE, Reason
from auctor.results.decision_wording import INCONCLUSIVE_MEANING
from tests.decision_records import REASONS, build_answer, build_rolling

DECISIONS = (ATTRIBUTED, INCONCLUSIVE, NONE_OF_THESE)
REASON_ROWS = [[sentence(reason.message), sentence(reason.remedy)] for reason in REASONS]


@pytest.fixture
def build_result(attribution):
    return lambda *answers, rolling=(): replace(attribution, results=answers, rolling=rolling, texts=None)


def draw_first_chart(result):
    axes = Figure().subplots()
    page_of(result).charts[0].drawing.draw(axes)
    return axes


@pytest.mark.parametrize(
    ("decision", "note", "expected"),
    [
        (ATTRIBUTED, None, "“a.txt” is attributed to Ana (probability 40%)."),
        (ATTRIBUTED, "it is short", "“a.txt” is attributed to Ana (probability 40%). It is short."),
        (INCONCLUSIVE, "it is short", f"The evidence on who wrote “a.txt” is inconclusive: {REASONS[0].message}."),
        (NONE_OF_THESE, None, "Most likely none of the 4 candidates wrote “a.txt” (probability 85%)."),
    ],
)
def test_headline_follows_decision(build_result, decision, note, expected):
    assert page_of(build_result(build_answer(decision, note=note))).answer == expected


def test_inconclusive_report_has_reasons_and_ranking(build_result, read_report):
    result = build_result(build_answer(INCONCLUSIVE))
    report = read_report(result)
    assert report.rows("Why the evidence") == REASON_ROWS
    assert {"Ana", "90%", "Bo", "none of these"} <= set(report.figures[0])
    assert INCONCLUSIVE_MEANING in report.text
    assert "not that they wrote it" in report.text
    assert report.opening in unescape(framed(result))


@pytest.mark.parametrize(("decision", "expected"), [(ATTRIBUTED, [0.4]), (INCONCLUSIVE, []), (NONE_OF_THESE, [0.85])])
def test_ranking_chart_fills_only_decision_bar(build_result, decision, expected):
    bars = draw_first_chart(build_result(build_answer(decision))).patches
    assert [bar.get_width() for bar in bars if not bar.get_hatch()] == expected


def test_answer_table_follows_decisions(build_result, read_report):
    rows = read_report(build_result(*map(build_answer, DECISIONS))).rows("answer for each")
    assert [row[2:4] for row in rows] == [["Ana", "40%"], ["inconclusive", "–"], ["none\xa0of\xa0these", "85%"]]
    assert rows[1][4] == "Ana 90%, Bo 6%, none of these 4%"


def test_report_of_many_answers_counts_decisions(build_result, read_report):
    report = read_report(build_result(*[build_answer(decision) for decision in (*DECISIONS, ATTRIBUTED)] * 5000))
    assert report.opening == (
        "Of the 20,000 questioned texts, 10,000 are attributed to Ana, 5,000 are inconclusive and 5,000 are likely by "
        "none of the candidates."
    )
    assert {"Ana", "inconclusive", "none of these"} <= set(report.figures[0])
    assert report.rows("several reasons") == [["5,000", *row] for row in REASON_ROWS]
    assert len(report.html) < 500_000
    assert "And 19,800 more" in report.text


def test_reason_markup_is_escaped(build_result, read_report, hostile):
    report = read_report(build_result(build_answer(INCONCLUSIVE, reasons=(Reason("x", hostile[0], hostile[0]),))))
    assert hostile[0] in report.opening
    assert not report.tree.xpath("//script")


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"false_attribution_rate": 0.01}, "rate is set to 1%"), ({"closed": True}, "no false-attribution rate applies")],
)
def test_trust_and_methods_state_policy(sample, sample_model, options, expected):
    page = page_of(auctor.attribute(sample_model, sample / "questioned", **options))
    assert expected in " ".join(page.trust)
    assert expected in " ".join(page.method)
    assert "rejector" in " ".join(page.method)


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ((ATTRIBUTED,), "it is most likely by Ana (probability 40%)."),
        ((INCONCLUSIVE,), "the evidence on who wrote it is inconclusive."),
        ((ATTRIBUTED, NONE_OF_THESE), "seems to change near word 1,000, from Ana to a writer outside the candidates."),
        (
            (INCONCLUSIVE, ATTRIBUTED),
            "may or may not change: of its 2 stretches, 1 is likely by Ana and 1 is inconclusive.",
        ),
        ((INCONCLUSIVE, INCONCLUSIVE), "may or may not change: of its 2 stretches, 2 are inconclusive."),
        (DECISIONS, "seems to change: of its 3 stretches, 2 are likely by Ana and a writer outside the candidates and"),
    ],
)
def test_rolling_headline_follows_decisions(build_result, decisions, expected):
    assert expected in page_of(build_result(build_answer(ATTRIBUTED), rolling=(build_rolling(*decisions),))).answer


def test_rolling_summary_separates_possible_changes(build_result):
    rolling = build_rolling(ATTRIBUTED, NONE_OF_THESE), build_rolling(ATTRIBUTED, INCONCLUSIVE)
    assert page_of(build_result(*[build_answer(ATTRIBUTED)] * 2, rolling=rolling)).answer == (
        "Of the 2 questioned texts, 1 is likely in more than one hand and 1 is inconclusive as to a change of hand."
    )


def test_rolling_report_gives_inconclusive_segment_no_hand(build_result, read_report):
    result = build_result(build_answer(ATTRIBUTED), rolling=(build_rolling(*DECISIONS),))
    report, axes = read_report(result), draw_first_chart(result)
    assert [row[1] for row in report.rows("stretches in one")] == ["Ana", "inconclusive", "none of these"]
    assert report.rows("Why the evidence") == REASON_ROWS
    assert [(span.get_x(), span.get_width()) for span in axes.patches if span.get_hatch()] == [(1000, 1000)]
    extents = [path.get_extents() for collection in axes.collections for path in collection.get_paths()]
    assert sorted(extent.x0 for extent in extents if extent.width == 1000) == [0, 2000]
