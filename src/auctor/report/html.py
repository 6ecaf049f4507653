"""Pours a page into the template."""

from base64 import b64encode
from itertools import count
from typing import Any

import jinja2
from markupsafe import Markup

from auctor.report.blocks import Chart
from auctor.report.drawing import picture
from auctor.report.pages import page_of
from auctor.report.phrases import visible
from auctor.report.places import POLICY
from auctor.report.record import record_of


def _as_text(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _address(chart: Chart) -> str:
    """As an image, a figure can neither run a script nor restyle the page."""
    return f"data:image/svg+xml;base64,{b64encode(picture(chart, 'svg')).decode()}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"address": _address, "kind": lambda block: type(block).__name__}


def render(result: Any, command: str | None) -> str:
    page = page_of(result)
    return _TEMPLATES.get_template("report.html").render(
        page=page,
        record=record_of(result, page, command),
        warnings=result.warnings,
        version=result.provenance.version,
        language=result.provenance.settings.get("language") or "und",
        policy=POLICY,
        figures=count(1),
    )
