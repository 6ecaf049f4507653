import io
import json
from collections import Counter

import pandas as pd
import pytest

import auctor
from auctor.cli import run
from auctor.corpus import reading
from auctor.corpus.options import Options
from auctor.corpus.partitions import parquet_partitions, read_whole
from auctor.tasks.attribute import Outlet


@pytest.fixture(scope="module")
def model(forum):
    auctor.train(forum[0], path := forum[0].parent / "forum.auctor")
    return str(path)


def test_what_is_printed_in_parts_is_the_whole_result(model, forum, capsys):
    result = auctor.attribute(model, auctor.read_corpus(forum[1], need_authors=False))
    printed = {}
    for name in ("json", "csv", "table"):
        assert run(["attribute", model, str(forum[1]), "--format", name]) == 0
        printed[name] = capsys.readouterr().out
    assert json.loads(printed["json"])["results"] == result.to_dict()["results"]
    assert pd.read_csv(io.StringIO(printed["csv"])).probability.tolist() == pytest.approx(result.to_frame().probability)
    firsts = [line.split()[0] for line in printed["table"].split("\n\n")[0].splitlines()]
    assert [first for first in firsts if first != "text"] == [answer.id for answer in result]


def test_streamed_table_counts_decisions_of_all_batches(model, forum, capsys):
    counts = Counter(answer.decision for answer in auctor.attribute(model, forum[1], false_attribution_rate=0.2))
    assert run(["attribute", model, str(forum[1]), "--false-attribution-rate=0.2"]) == 0
    output = capsys.readouterr().out
    assert f"Answers: {counts['attributed']:,} attributed, {counts['inconclusive']:,} inconclusive, " in output
    assert "rate is set to 20%" in output


def test_answers_leave_before_the_last_texts_are_read(model, forum, read_here):
    lags = []
    outlet = Outlet(len, lambda size: lags.append(len(read_here) - 150 * len(lags) - size))
    result = auctor.attribute(model, forum[0], outlet=outlet, threads=2)
    assert (len(result), result.provenance.inputs["questioned"]["texts"], len(lags)) == (0, 1200, 8)
    assert max(lags) <= 5 * 150


def test_half_an_emoji_is_printed_as_json(model, forum, tmp_path, capsys):
    text = pd.read_parquet(forum[1]).text[0].replace(" ", " \ud83d ", 30)
    (tmp_path / "cut.jsonl").write_text(json.dumps({"text": text}))
    assert run(["attribute", model, str(tmp_path / "cut.jsonl"), "--format=json"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0]["evidence"]["passages"]


def test_a_stream_tells_repeated_ids_apart_within_its_memory():
    rows = [{"id": "x" if number % 5 == 0 else number, "text": "a text"} for number in range(100)]
    ids = [name for part in reading.read_in_turn(rows, None, Options(False), 10) for name in part.ids]
    assert all(len(set(ids[start : start + 10])) == 10 for start in range(90))


@pytest.mark.parametrize("which", [0, 1])
def test_parquet_partitions_add_up_to_the_corpus(forum, which):
    found = parquet_partitions(forum[which], Options(need_authors=not which))
    assert len(found) > 2
    assert read_whole(found) == auctor.read_corpus(forum[which], need_authors=not which)
