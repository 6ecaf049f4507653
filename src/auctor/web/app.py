"""Puts the pages, the routes and the guards together."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from auctor import parallel
from auctor.corpus.limits import MEGABYTE
from auctor.errors import AuctorError, require_whole
from auctor.version import __version__
from auctor.web import answering, job_routes, text_routes
from auctor.web.guards import Guard, check_access
from auctor.web.options import NOT_BLANK
from auctor.web.workspaces import Workspaces
from auctor.wording import first_few

DEFAULT_MAX_UPLOAD = 200

_STATIC = Path(__file__).parent / "static"
_NO_TELEMETRY = dict.fromkeys(("tracing", "metrics", "logs", "operation_spans", "auto_configure"), False)


def create_app(
    *,
    model: answering.ModelSource = None,
    watch_list: answering.WatchListSource = None,
    token: str | None = None,
    allow_host: str | Sequence[str] = (),
    max_upload: int = DEFAULT_MAX_UPLOAD,
    threads: int | None = None,
) -> FastAPI:
    """The ASGI app, with `model` and `watch_list` loaded and warmed up.

    Without a `token` it answers only to loopback names. With one it also answers to any address and to the names in
    `allow_host`. `max_upload` is the megabytes that each browser may hold. Run it in one process.
    """
    names = [allow_host] if isinstance(allow_host, str) else allow_host
    check_access(token, names)
    require_whole("max_upload", max_upload, 1)
    workspaces = Workspaces(max_upload * MEGABYTE)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            workspaces.close()

    # The stock documentation pages load scripts from elsewhere, and telemetry would carry texts there.
    app = FastAPI(
        title="auctor",
        version=__version__,
        summary="Tells who wrote a text, says how sure it is, and shows why.",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry=_NO_TELEMETRY,  # type: ignore[arg-type]
        exception_handlers={AuctorError: _refuse, RequestValidationError: _refuse_malformed},
        responses={422: {"description": "Bad input. `detail` is one line that gives the cause."}},
    )
    app.state.workspaces, app.state.threads = workspaces, threads
    with parallel.threads(threads):
        answering.add_routes(app, model, watch_list)
    app.include_router(text_routes.router)
    app.include_router(job_routes.router)

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, token, names, workspaces.limit, lambda request: workspaces.find(request) is not None)
    return app


async def _refuse(_: Request, fault: AuctorError) -> JSONResponse:
    return JSONResponse({"detail": str(fault)}, 422)


async def _refuse_malformed(_: Request, fault: RequestValidationError) -> JSONResponse:
    """One line, which does not echo the texts."""
    lines = []
    for error in fault.errors():
        place, *fields = error["loc"]
        named = ".".join(field for field in fields if isinstance(field, str))
        hint = " (send a JSON object, as Content-Type: application/json)" * (place == "body" and not named)
        is_blank = error.get("ctx", {}).get("pattern") == NOT_BLANK
        lines.append(f"{named or place}: {'it is blank' if is_blank else error['msg']}{hint}")
    return JSONResponse({"detail": first_few(lines, 3, "; ").encode(errors="replace").decode()}, 422)
