import os
from importlib.util import find_spec

import pytest


@pytest.fixture
def tagging_pipeline():
    if not find_spec("en_core_web_sm"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("spaCy's en_core_web_sm is not installed")
    return pytest.importorskip("spacy").load("en_core_web_sm")
