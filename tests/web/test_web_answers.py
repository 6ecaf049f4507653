import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
from functools import partial

import httpx
import pytest

import auctor
from auctor.linking.comparison import Comparison
from auctor.results.attribution import Answer
from auctor.results.linking import Linking
from auctor.web import create_app
from auctor.web.batching import Batcher
from auctor.web.schemas import schema_of


def post_together(app, route, bodies):
    async def post_all():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
            return await asyncio.gather(*(client.post(route, json=body) for body in bodies))

    return asyncio.run(post_all())


def test_fifty_clients_each_get_the_answer_that_they_would_get_alone(sample, sample_model, monkeypatch):
    texts = auctor.read_corpus(sample / "questioned", need_authors=False).texts
    comments = [
        {"id": f"c{n}", "text": texts[n % 4][n * 20 :][:400], "closed": n % 2 == 0, "top": 2 + n % 3} for n in range(49)
    ]
    comments.append({"id": "long", "text": texts[0] * 20, "closed": False, "top": 10})
    for comment in comments[1::4]:
        comment["false_attribution_rate"] = 0.5
    expected = []
    for comment in comments:
        options = dict(comment)
        document = {name: options.pop(name) for name in ("id", "text")}
        expected.append(auctor.attribute(sample_model, [document], **options))
    app, answer, calls = create_app(model=sample_model), sample_model.attributor.answer, []
    monkeypatch.setattr(sample_model.attributor, "answer", lambda *a, **k: calls.append(a) or answer(*a, **k))

    assert [one.json() for one in post_together(app, "/api/attribute", comments)] == [
        one[0].to_dict() for one in expected
    ]
    assert len(calls) < 25
    schema_of(Answer).model_validate_json(json.dumps(expected[-1][0].to_dict()), strict=True)


def test_attribute_route_short_text_is_inconclusive(visit, sample_model):
    answer = visit(create_app(model=sample_model)).post("/api/attribute", json={"text": "Well, I told you so."})
    assert (answer.json()["decision"], answer.json()["author"]) == ("inconclusive", None)
    assert schema_of(Answer).model_validate_json(answer.text, strict=True).reasons[0].remedy


def test_openapi_describes_decisions_and_rate(visitor):
    schemas = visitor.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Answer"]["properties"]["decision"]["enum"] == ["attributed", "inconclusive", "none_of_these"]
    assert schemas["Reason"]["required"] == ["code", "message", "remedy"]
    for name in ("Comment", "AttributeOptions", "EvaluateOptions"):
        rate = schemas[name]["properties"]["false_attribution_rate"]
        assert (rate["default"], rate["minimum"], rate["maximum"]) == (0.05, 0.001, 0.5)


def test_an_item_that_fails_or_leaves_takes_no_other_with_it():
    async def ask_all():
        batcher = Batcher(lambda numbers: [12 // number for number in numbers])
        tasks = [asyncio.create_task(batcher.ask(number)) for number in (1, 0, 2, 3)]
        await asyncio.sleep(0)
        tasks[2].cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    first, failed, left, last = asyncio.run(ask_all())
    assert (first, type(failed), type(left), last) == (12, ZeroDivisionError, asyncio.CancelledError, 4)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "text: Field required"),
        ('{"text": " "}', "text: it is blank"),
        ('{"text": ["a"]}', "text: "),
        ('{"text": "a \\ud800"}', "body: "),
        ('{"text": "a", "top": 1}', "top: "),
        ('{"text": "a", "false_attribution_rate": 5}', "false_attribution_rate: "),
        ('{"text": "a", "false_attribution_rate": 0}', "false_attribution_rate: "),
        ('{"text": "a", "false_attribution_rate": "5%"}', "false_attribution_rate: "),
        ('{"text": "a", "false_attribution_rate": NaN}', "false_attribution_rate: "),
        ('{"text": "a", "model": "other.auctor"}', "model: "),
        ('{"text": "a', "body: "),
    ],
)
def test_a_bad_comment_gets_one_line(visit, sample_model, body, cause):
    answer = visit(create_app(model=sample_model)).post(
        "/api/attribute", content=body, headers={"Content-Type": "application/json"}
    )
    assert (answer.status_code, answer.json()["detail"][: len(cause)]) == (422, cause)


def test_without_a_model_or_watch_list_the_remedy_is_named(visitor):
    assert "--model" in visitor.post("/api/attribute", json={"text": "a"}).json()["detail"]
    assert "--watch-list" in visitor.post("/api/link", json={"account": "a", "posts": ["b"]}).json()["detail"]


def test_a_watch_list_answers_as_in_python_and_forgets_an_erased_account(visit, writers, tmp_path):
    auctor.WatchList.of(writers.rows([f"w{n}" for n in range(12)], works=2)).save(path := tmp_path / "watched.auctor")
    posts = [writers.text("w3") for _ in range(6)]
    ask = partial(
        visit(create_app(watch_list=path)).post, "/api/link", json={"account": "new", "posts": posts, "top": 3}
    )
    answer = ask()
    expected = auctor.link([{"author": "new", "text": post} for post in posts], against=path, top=3).to_dict()
    assert answer.json()["pairs"] == json.loads(json.dumps(expected["pairs"]))
    assert answer.json()["pairs"][0]["accounts"] == ["new", "w3"]
    schema_of(Linking).model_validate_json(answer.text, strict=True)

    auctor.load_watch_list(path).erase("w3").save(path)
    assert '"w3"' not in ask().raise_for_status().text
    path.unlink()
    assert [(one.status_code, str(tmp_path) in one.text) for one in (ask(), ask())] == [(503, False)] * 2


def test_accounts_that_arrive_together_each_get_the_answer_that_they_would_get_alone(writers, monkeypatch):
    watched = auctor.WatchList.of(
        [{"author": f"w{n}", "text": writers.text(f"w{min(n, 36)}")} for n in range(40) for _ in range(6)]
    )
    bodies = [{"account": f"n{n}", "posts": [writers.text(f"w{2 * n}") for _ in range(4)]} for n in range(24)]
    bodies[1]["posts"] += bodies[0]["posts"]  # in one corpus, both would lose these
    bodies[2]["posts"] += ["@ana yes", *bodies[2]["posts"]]
    bodies[3]["posts"] = ["Too short."]
    bodies[4]["posts"] = ["Σε άλλη γλώσσα " * 200]
    bodies[12]["account"] = "n13"
    for body, options in zip(bodies[5:], [{"top": 35}, {"min_words": 700}, {"false_link_rate": 1e-9}], strict=False):
        body |= options
    app, each_against, calls = create_app(watch_list=watched), Comparison.each_against, []
    monkeypatch.setattr(Comparison, "each_against", lambda *given: calls.append(given) or each_against(*given))

    def alone(account, posts, **options):
        result = auctor.link([{"author": account, "text": post} for post in posts], against=watched, **options)
        return json.loads(json.dumps(result.to_dict()))

    expected = [alone(**body) for body in bodies]
    assert expected[18]["groups"] == [["n18", "w36", "w37", "w38", "w39"]]
    assert [one.json() for one in post_together(app, "/api/link", bodies)] == expected
    assert max(len(posts) for posts, *_ in calls) > 5
    refused, answered = post_together(app, "/api/link", [bodies[1] | {"account": "w1"}, bodies[0]])
    assert (refused.status_code, answered.json()) == (422, expected[0])


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(auctor.AuctorError, match="another --host"):
        auctor.serve(port=taken.getsockname()[1])


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_the_command_deletes_uploads_when_it_stops_and_logs_no_secret(scratch, name):
    token, number = "correct-horse-battery-staple", getattr(signal, name)
    server = subprocess.Popen(
        [sys.executable, "-m", "auctor", "serve", "--port", "0"],
        env=os.environ | {"TMPDIR": str(scratch), "AUCTOR_TOKEN": token},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # the tests themselves may run under nohup
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+/", first_line := server.stdout.readline())[0]
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            client.post("api/workspace", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
            client.post("api/uploads/sample").raise_for_status()
            client.post("api/jobs/evaluate", json={}).raise_for_status()
        assert len(list(scratch.rglob("*.txt"))) == 24
        server.send_signal(number)
        output = first_line + "".join(server.communicate(timeout=60))
    finally:
        server.kill()
    assert (server.returncode, list(scratch.iterdir())) == (0, [])
    assert token not in output and "Traceback" not in output
