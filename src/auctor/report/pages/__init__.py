"""What each verb's report says. A module here has `page(result)`."""

from importlib import import_module
from typing import Any

from auctor.errors import AuctorError
from auctor.report.blocks import Page

# By name, so that one report imports no other verb's code, and a notebook none until it shows a result.
PAGES = {
    ("auctor.results.attribution", "Attribution"): "attribution",
    ("auctor.storage", "Model"): "training",
    ("auctor.results.verification", "Verification"): "verification",
    ("auctor.results.linking", "Linking"): "linking",
    ("auctor.results.exploration", "Exploration"): "exploration",
    ("auctor.results.evaluation", "Evaluation"): "evaluation",
    ("auctor.results.check", "Check"): "check",
    ("auctor.results.features", "FeatureTable"): "features",
    ("auctor.results.pan", "PanRun"): "pan",
}


def page_of(result: Any) -> Page:
    kind = type(result)
    if (name := PAGES.get((kind.__module__, kind.__name__))) is None:
        raise AuctorError(f"a report needs what a verb such as attribute or verify returned, not a {kind.__name__}")
    return import_module(f"{__name__}.{name}").page(result)
