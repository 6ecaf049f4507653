"""Routes by which the page asks a question, follows it, and fetches the answer."""

from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response

from auctor.report import POLICY
from auctor.web.options import TextOptions
from auctor.web.questions import QUESTIONS, pose
from auctor.web.sample import sample_collection
from auctor.web.workspaces import Own

router = APIRouter(prefix="/api/jobs", tags=["Questions in the app"])

_MEDIA_TYPES = {".html": "text/html", ".csv": "text/csv", ".json": "application/json"}
# No scripts, whatever a report holds. Having the app's origin lets the page measure its height.
_REPORT_POLICY = f"sandbox allow-same-origin allow-downloads allow-modals; frame-ancestors 'self'; {POLICY}"

Sample = Annotated[bool, Query(description="Ask about the sample corpus instead of your texts.")]


def _add_question(verb: str, kind: type[TextOptions], summary: str) -> None:
    def start(options: kind, request: Request, workspace: Own, sample: Sample = False) -> dict[str, Any]:  # type: ignore[valid-type]
        chosen: TextOptions = options
        revision, threads = workspace.revision, request.app.state.threads
        question = pose(verb, chosen, sample_collection() if sample else workspace.collection)
        asked = {"verb": verb, "options": chosen.model_dump(exclude_defaults=True), "sample": sample}
        return workspace.jobs.start(asked | {"revision": revision}, lambda: question.ask(threads)).to_dict()

    description = f"Starts `auctor {verb}` on your texts."
    router.post(f"/{verb}", status_code=202, name=verb, summary=summary, description=description)(start)


for _verb, _question in QUESTIONS.items():
    _add_question(_verb, *_question)


@router.get("/{number}", summary="Follow a job")
async def follow(number: int, workspace: Own) -> dict[str, Any]:
    """Its `state` is waiting, running, cancelling, done, failed or cancelled."""
    return workspace.jobs.get(number).to_dict()


@router.post("/{number}/cancel", summary="Cancel a job")
async def cancel(number: int, workspace: Own) -> dict[str, Any]:
    job = workspace.jobs.get(number)
    job.is_cancelled = True
    return job.to_dict()


@router.get("/{number}/{name}", summary="Fetch one of a finished job's files", response_class=Response)
def fetch(number: int, name: str, workspace: Own) -> Response:
    outcome = workspace.jobs.get(number).outcome
    if outcome is None or name not in outcome.file_names:
        raise HTTPException(404, "the job has no such file")
    headers = {
        "Content-Disposition": "inline" if name == "report.html" else f'attachment; filename="{name}"',
        "Content-Security-Policy": _REPORT_POLICY,
    }
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix, "application/octet-stream")
    return Response(outcome.file(name, workspace.folder), headers=headers, media_type=media_type)
