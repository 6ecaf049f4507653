"""The three ways to ask auctor for a job. Each gives the job's cost, or None if it does not offer that job."""

import os
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import measuring
from everything_inputs import Inputs
from measuring import Cost

import auctor
from auctor.tasks.recording import option_words
from auctor.web.questions import QUESTIONS


class Request(NamedTuple):
    verb: str
    paths: list[Path]
    options: dict[str, Any]
    """With the names that they have in Python, and `report` for where one is to be written."""


def python(request: Request, threads: int) -> Cost | None:
    verb, paths, options = request
    if verb == "sample":
        return None
    task = getattr(import_module(f"auctor.tasks.{verb}"), {"features": "extract_features"}.get(verb, verb))
    options = options | {"threads": threads}
    report = options.pop("report", None)

    def work() -> None:
        result = task(*paths, **options)
        if report:
            auctor.write_report(result, report)

    return measuring.during(work, os.getpid())


def command_line(request: Request, threads: int) -> Cost:
    verb, paths, options = request
    options = options | ({} if verb == "sample" else {"threads": threads})
    written = {name: str(value) if isinstance(value, Path) else value for name, value in options.items()}
    return measuring.auctor(verb, *paths, *(word for item in written.items() for word in option_words(*item)))


class Http(ExitStack):
    """One server, started when it is first needed."""

    def __init__(self, inputs: Inputs, threads: int) -> None:
        super().__init__()
        self._inputs, self._threads = inputs, threads

    @cached_property
    def _server(self) -> tuple[int, httpx.Client]:
        files = ("--model", self._inputs.model(), "--watch-list", self._inputs.watch_list())
        process, port = self.enter_context(measuring.serving(*files, "--threads", self._threads))
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=None, trust_env=False)
        return process, self.enter_context(client)

    def __call__(self, request: Request) -> Cost | None:
        verb, paths, options = request
        if paths[0].suffix == ".auctor" and not options:
            bodies = [{"text": text} for text in auctor.read_corpus(paths[1], need_authors=False).texts]
            work = partial(self._post_each, "/attribute", bodies)
        elif "against" in options:
            posts = defaultdict(list)
            for post in auctor.read_corpus(paths[0]):
                posts[post.author].append(post.text)
            work = partial(self._post_each, "/link", [{"account": name, "posts": own} for name, own in posts.items()])
        elif verb in QUESTIONS and "report" not in options and ":" not in str(options.get("method")):
            self._ask("POST", "/workspace")
            self._ask("DELETE", "/workspace")
            work = partial(self._in_the_app, request)
        else:
            return None
        return measuring.during(work, self._server[0])

    def _ask(self, method: str, path: str, **details: Any) -> httpx.Response:
        response = self._server[1].request(method, path, **details)
        if response.is_error:
            raise RuntimeError(f"{method} {path} failed: {response.text}")
        return response

    def _post_each(self, path: str, bodies: list[dict[str, Any]]) -> None:
        for body in bodies:
            self._ask("POST", path, json=body)

    def _in_the_app(self, request: Request) -> None:
        """Uploads the texts, asks, waits for the report and fetches the JSON."""
        for role, path in zip(("known", "questioned"), request.paths, strict=False):
            files = sorted(path.rglob("*.txt")) if path.is_dir() else [path]
            parts = [("files", (str(file.relative_to(path.parent)), file.read_bytes())) for file in files]
            self._ask("POST", "/uploads", params={"role": role}, files=parts)
        options = {name: value for name, value in request.options.items() if name != "out"}
        job = self._ask("POST", f"/jobs/{request.verb}", json=options).json()
        while job["state"] in ("waiting", "running"):
            time.sleep(0.01 + job["seconds"] / 30)
            job = self._ask("GET", f"/jobs/{job['number']}").json()
        if job["state"] != "done":
            raise RuntimeError(f"{request.verb} failed in the app: {job['error']}")
        self._ask("GET", f"/jobs/{job['number']}/results.json")
