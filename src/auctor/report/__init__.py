"""Shows any verb's result as one HTML file, or as figures. It reads results and decides nothing."""

import os
from pathlib import Path
from typing import Any

from auctor.paths import replacing
from auctor.report.places import FIGURE_FORMATS, POLICY, figure_folder, figure_path, report_path

__all__ = ["FIGURE_FORMATS", "POLICY", "render_report", "save_figures", "write_report"]


def render_report(result: Any, command: str | None = None) -> str:
    """The report as HTML. `command` replaces the command that repeats the run; "" leaves it out."""
    from auctor.report.html import render

    return render(result, command)


def write_report(result: Any, path: str | os.PathLike[str]) -> Path:
    """Write one self-contained HTML file. An earlier report is replaced, but no other file is."""

    target = report_path(path)
    with replacing(target) as file:
        file.write(render_report(result).encode())
    return target


def save_figures(result: Any, folder: str | os.PathLike[str], format: str = "svg") -> list[Path]:
    """Save each figure of the report as svg, png or pdf. Earlier figures are replaced, but no other file is."""
    from auctor.report.drawing import picture
    from auctor.report.pages import page_of

    target, page = figure_folder(folder, format), page_of(result)
    charts = {figure_path(target / f"{page.verb}-{chart.name}.{format}"): chart for chart in page.charts}
    target.mkdir(parents=True, exist_ok=True)
    for path, chart in charts.items():
        with replacing(path) as file:
            file.write(picture(chart, format))
    return list(charts)
