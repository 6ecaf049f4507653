import asyncio
import socket

import httpx
import pytest

import auctor
from auctor.web import create_app
from auctor.web.questions import QUESTIONS

TOKEN = "correct-horse-battery-staple"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_names_are_answered(visitor, host):
    assert visitor.get("/openapi.json", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", "a@localhost", "192.0.2.1", ""]
)
def test_other_host_names_get_nothing(visitor, host):
    assert {visitor.get(path, headers={"Host": host}).status_code for path in ("/", "/openapi.json")} == {421}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_pages_are_refused_but_may_link_to_the_app(visitor, headers):
    answer = visitor.post("/api/uploads/sample", headers=headers)
    assert answer.status_code == 403
    assert "access-control-allow-origin" not in answer.headers
    assert visitor.overview()["uploads"] == []
    assert visitor.get("/", headers=headers).status_code == 200


def test_the_page_may_load_only_its_own_files(visitor):
    headers = visitor.get("/").headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")
    assert {visitor.get(path).status_code for path in ("/docs", "/redoc", "/static/%2e%2e/app.py")} == {404}


def test_a_token_guards_every_route_of_the_api(visit):
    app = create_app(token=TOKEN)
    with visit(app) as visitor:
        routes = [(method, path) for path, methods in app.openapi()["paths"].items() for method in methods]
        for method, path in [*routes, ("get", "/openapi.json")]:
            assert visitor.request(method, path.format(number=1, name="report.html")).status_code == 401
        for wrong in (f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}", f"Basic {TOKEN}", "Bearer ü".encode()):
            assert visitor.post("/api/workspace", headers={"Authorization": wrong}).status_code == 401
        assert visitor.post("/api/workspace", params={"token": TOKEN}).status_code == 401
        cookie = visitor.post("/api/workspace", headers=BEARER).headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=strict" in cookie and TOKEN not in cookie
        assert visitor.post("/api/uploads/sample").status_code == 200
        visitor.delete("/api/workspace").raise_for_status()
        assert visitor.overview()["uploads"] == []


def test_with_a_token_addresses_and_allowed_names_are_answered(visit):
    visitor = visit(create_app(token=TOKEN, allow_host="Forum.example"))
    for host, status in {"192.0.2.1:8000": 200, "forum.example": 200, "other.example": 421}.items():
        assert visitor.get("/openapi.json", headers={"Host": host, **BEARER}).status_code == status


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *[({"host": host}, "needs a token") for host in ("0.0.0.0", "::", "", "192.0.2.1", "forum.example")],
        ({"allow_host": ["forum.example"]}, "needs a token"),
        ({"host": "0.0.0.0", "token": ""}, "needs a token"),
        ({"host": "0.0.0.0", "token": "short"}, "16 or more"),
        ({"port": 70_000}, "port must be"),
        ({"max_upload": 0}, "max_upload must be"),
        ({"model": "absent.auctor"}, "absent.auctor"),
    ],
)
def test_bad_settings_are_refused_before_anything_listens(monkeypatch, options, cause):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    with pytest.raises(auctor.AuctorError, match=cause):
        auctor.serve(**options)


def test_with_a_token_another_address_is_accepted(monkeypatch):
    def refuse(address, **_):
        raise OSError(99, f"Not listening on {address[0]}")

    monkeypatch.setattr(socket, "create_server", refuse)
    monkeypatch.setenv("AUCTOR_TOKEN", TOKEN)
    with pytest.raises(auctor.AuctorError, match=r"not listening on 0\.0\.0\.0"):
        auctor.serve(host="0.0.0.0")


@pytest.mark.parametrize(("path", "limit"), [("/api/uploads", 1), ("/api/attribute", 4)])
def test_a_body_of_no_declared_length_is_cut_off_at_the_limit(visitor, scratch, path, limit):
    sent = []

    async def endless():
        yield b'--edge\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
        while True:
            sent.append(2**16)
            yield b"a" * 2**16

    async def post():
        transport = httpx.ASGITransport(visitor.app)
        async with httpx.AsyncClient(transport=transport, cookies=dict(visitor.cookies)) as client:
            headers = {"Content-Type": "multipart/form-data; boundary=edge"}
            return await client.post(f"http://127.0.0.1:8000{path}", content=endless(), headers=headers)

    assert asyncio.run(asyncio.wait_for(post(), 60)).status_code == 413
    assert sum(sent) == limit * 2**20
    assert not list(scratch.rglob("*.txt"))


@pytest.mark.parametrize("verb", QUESTIONS)
def test_no_option_names_a_path_or_a_download(visitor, sample, verb):
    path = str(sample / "known")
    names = "known questioned corpus posts reference metadata spelling encoder language against test export out"
    attempts = [{name: path} for name in (*names.split(), "scheduler", "workers")]
    for method in ("transformer", "hybrid", "cnn-fusion", f"ensemble:pipeline={path}", "linear:penalty=2"):
        attempts += [{"method": method}, {"method": [method]}]
    for options in [*attempts, {"vary": [f"pipeline={path}"]}, {"language": ".."}, {"language": "en\n"}]:
        assert visitor.post(f"/api/jobs/{verb}?sample=true", json=options).status_code == 422, options
    assert visitor.send_files({"a.txt": "A text."}, metadata=path).status_code == 422
