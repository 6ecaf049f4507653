import importlib.util
import os
import sys

import pytest


@pytest.fixture(scope="session")
def need():
    def require(*modules):
        for module in modules:
            if importlib.util.find_spec(module) is None:
                (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{module} is not installed")

    return require


@pytest.fixture(scope="session")
def english(need):
    need("spacy", "en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture
def core_install(monkeypatch):
    """As if the `papers` extra were not installed."""
    for module in ("spacy", "wn", "simplemma", "xgboost"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture(scope="session")
def prose(sample):
    return [path.read_text("utf-8") for path in sorted(sample.glob("known/*/bread.txt"))]
