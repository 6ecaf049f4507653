import os
import queue
import shutil
import socket
import threading
import time

import pytest
import uvicorn
from fastapi.testclient import TestClient

from auctor.web import create_app

QUIET_CHROMIUM = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Where the app keeps its uploads."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.delenv("AUCTOR_TOKEN", raising=False)
    return folder


class Visitor(TestClient):
    """One browser's requests, without the browser or a socket."""

    def __init__(self, app, **options):
        super().__init__(app, base_url="http://127.0.0.1:8000", **options)

    def overview(self):
        return self.post("/api/workspace").raise_for_status().json()

    def send_files(self, files, **query):
        parts = [("files", (name, data.encode() if isinstance(data, str) else data)) for name, data in files.items()]
        return self.post("/api/uploads", params=query, files=parts)

    def add(self, files, **query):
        return self.send_files(files, **query).raise_for_status().json()["uploads"][-1]

    def texts(self, **selection):
        return self.post("/api/texts/search", json=selection).raise_for_status().json()["texts"]

    def correct(self, selection, **correction):
        return self.patch("/api/texts", json={"selection": selection, **correction}).raise_for_status().json()

    def start(self, verb, sample=False, **options):
        answer = self.post(f"/api/jobs/{verb}", params={"sample": sample}, json=options)
        assert answer.status_code == 202, answer.text
        return answer.json()

    def wait(self, job, states=("done", "failed", "cancelled")):
        deadline = time.monotonic() + 300
        while (job := self.get(f"/api/jobs/{job['number']}").json())["state"] not in states:
            assert time.monotonic() < deadline, job
            time.sleep(0.03)
        return job

    def ask(self, verb, **options):
        job = self.wait(self.start(verb, **options))
        assert job["state"] == "done", job["error"]
        return job

    def file(self, job, name):
        return self.get(f"/api/jobs/{job['number']}/{name}").raise_for_status()


@pytest.fixture
def visit():
    return Visitor


@pytest.fixture
def visitor():
    with Visitor(create_app(max_upload=1, threads=1)) as visitor:
        visitor.overview()
        yield visitor


@pytest.fixture
def host_app():
    """Serves an app on a free port of loopback, and gives its address."""
    stops = []

    def host(app):
        listener = socket.create_server(("127.0.0.1", 0))
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        stops.append((server, thread))
        return f"http://127.0.0.1:{listener.getsockname()[1]}/"

    yield host
    for server, thread in stops:
        server.should_exit = True
        thread.join()


@pytest.fixture
def held_verb(monkeypatch):
    """Makes `evaluate` report progress until it is cancelled, or is handed an error to raise."""
    import auctor
    from auctor import progress

    faults = queue.Queue()

    def evaluate(*_, **__):
        while faults.empty():
            progress.report("Testing folds", 2, 5)
            time.sleep(0.01)
        raise faults.get()

    monkeypatch.setattr(auctor, "evaluate", evaluate)
    return faults


@pytest.fixture(scope="module")
def chromium():
    if (path := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)  # the first question may have to compile the kernels
    with sync_playwright() as playwright:
        yield (browser := playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM))
        browser.close()


@pytest.fixture
def open_page(chromium, host_app):
    """Opens a new app. Afterwards, its page must have asked no other server, and have met no error in a script."""
    contexts, faults = [], []

    def open_it(width=1200, **options):
        address = host_app(create_app(threads=1, **options))
        contexts.append(context := chromium.new_context(viewport={"width": width, "height": 800}))
        own = (address, "data:", f"blob:{address}")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert not faults
