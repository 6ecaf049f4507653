"""Makes IPython show a result as its report."""

import sys
from html import escape
from typing import Any

from auctor.report import render_report
from auctor.report.pages import PAGES


def attach() -> None:
    if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
        for module, name in PAGES:
            shell.display_formatter.formatters["text/html"].for_type_by_name(module, name, framed)


def framed(result: Any) -> str:
    """A frame keeps the report's style and the notebook's apart. Its corner drags."""
    return (
        '<div style="height:36rem;resize:vertical;overflow:hidden;border:1px solid #d0d7de">'
        f'<iframe title="auctor report" sandbox style="width:100%;height:100%;border:0" '
        f'srcdoc="{escape(render_report(result))}"></iframe></div>'
    )
