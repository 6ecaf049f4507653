"""Routes by which the page adds, lists and corrects texts."""

import re
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from auctor.errors import AuctorError
from auctor.web import sample
from auctor.web.guards import UPLOADS_PATH
from auctor.web.texts import Correction, Role, Selection, Text
from auctor.web.uploads import Reading
from auctor.web.workspaces import Own, Workspace

router = APIRouter(tags=["Texts in the app"])

_MOST_FILES, _PAGE, _OPENING = 100_000, 25, 160
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}, "description": "Named by relative path."}
_FORM = {"multipart/form-data": {"schema": {"type": "object", "properties": {"files": _FILES}, "required": ["files"]}}}


class Destination(Reading):
    role: Role = "known"


@router.post("/api/workspace", summary="Open your workspace")
def open_workspace(request: Request, response: Response) -> dict[str, Any]:
    """Lists your uploads and jobs. The first call sets the cookie that the app's other routes need."""
    return _overview(request.app.state.workspaces.open(request, response))


@router.get("/api/workspace", summary="List your uploads and jobs")
def describe_workspace(workspace: Own) -> dict[str, Any]:
    return _overview(workspace)


@router.delete("/api/workspace", summary="Delete your uploads and answers")
def start_afresh(request: Request, response: Response, _: Own) -> dict[str, Any]:
    request.app.state.workspaces.discard(request)
    return open_workspace(request, response)


@router.post(UPLOADS_PATH, summary="Add files", openapi_extra={"requestBody": {"required": True, "content": _FORM}})
async def add_files(request: Request, workspace: Own, destination: Annotated[Destination, Query()]) -> dict[str, Any]:
    """Texts, tables or zips. An upload that cannot be read is kept, and its `error` says why."""
    async with request.form(max_files=_MOST_FILES, max_fields=0) as form:
        files = [(_path_of(one), one.file) for one in form.getlist("files") if isinstance(one, UploadFile)]
        if not files:
            raise AuctorError("no files came; send them as multipart/form-data, in parts called files")
        reading = Reading(**destination.model_dump(exclude={"role"}))
        await run_in_threadpool(workspace.add, files, destination.role, reading)
    return await run_in_threadpool(_overview, workspace)


@router.post("/api/uploads/sample", summary="Add the sample corpus")
def add_sample(workspace: Own) -> dict[str, Any]:
    for role in sample.ROLES:
        workspace.add(sample.sample_files(role), role, Reading())
    return _overview(workspace)


@router.put("/api/uploads/{number}", summary="Read an upload in another way")
def read_again(number: int, reading: Reading, workspace: Own) -> dict[str, Any]:
    """This undoes the corrections to its texts."""
    workspace.read_again(number, reading)
    return _overview(workspace)


@router.delete("/api/uploads/{number}", summary="Delete an upload")
def remove(number: int, workspace: Own) -> dict[str, Any]:
    workspace.remove(number)
    return _overview(workspace)


@router.post("/api/texts/search", summary="List texts")
def list_texts(selection: Selection, workspace: Own, start: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
    found = list(filter(selection.test(), workspace.collection.texts))
    start = min(start, max(len(found) - 1, 0) // _PAGE * _PAGE)
    texts = [_described(text) for text in found[start : start + _PAGE]]
    return {"total": len(found), "start": start, "page": _PAGE, "texts": texts}


@router.patch("/api/texts", summary="Correct the author or role of texts")
def correct(correction: Correction, workspace: Own) -> dict[str, Any]:
    workspace.correct(correction)
    return _overview(workspace)


def _path_of(file: UploadFile) -> str:
    """Browsers escape these three characters in a file's name, and no others."""
    return re.sub("%22|%0A|%0D", lambda escape: unquote(escape[0]), file.filename or "")


def _overview(workspace: Workspace) -> dict[str, Any]:
    state = {"is_busy": workspace.is_busy, "revision": workspace.revision, "limit": workspace.limit}
    return state | workspace.collection.overview | {"jobs": [job.to_dict() for job in workspace.jobs.all]}


def _described(text: Text) -> dict[str, Any]:
    document = text.document
    opening = " ".join(document.text[: 4 * _OPENING].split())[:_OPENING].encode(errors="replace").decode()
    return {"key": text.key, "id": document.id, "author": document.author, "role": text.role, "opening": opening}
