"""What a user's install has is enough, although the tests run beside every extra."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = [one for name, listed in PROJECT["optional-dependencies"].items() if name != "test" for one in listed]
EXTRAS.append("gensim")  # from scripts/install_gensim.py
# Each of these comes with a declared library, as part of its interface.
BROUGHT_ALONG = {"anyio", "cloudpickle", "dask", "llvmlite", "markupsafe", "pydantic", "pydantic_core", "starlette"}


def modules_of(requirements):
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    wanted = set(map(name, requirements))
    return {module for module, homes in packages_distributions().items() if wanted & set(map(name, homes))}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_library_is_declared():
    imported = {module for path in ROOT.glob("src/**/*.py") for module in imported_by(path)}
    declared = modules_of([*PROJECT["dependencies"], *EXTRAS]) | BROUGHT_ALONG
    assert imported - sys.stdlib_module_names - declared == {"auctor"}


def test_the_main_job_a_report_and_the_app_need_no_extra(sample, tmp_path):
    script = f"""
import sys
sys.modules.update(dict.fromkeys({sorted(modules_of(EXTRAS))}))
from auctor.cli import run
from auctor.web import create_app
create_app()
sys.exit(run(["attribute", *sys.argv[1:]]))
"""
    arguments = [sample / "known", sample / "questioned", "--report", tmp_path / "report.html"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert "gardener" in (tmp_path / "report.html").read_text("utf-8")


def test_kernels_compile_where_no_cache_can_be_written():
    script = """
import auctor.progress
from auctor.text.words import words
with auctor.progress.watch(lambda stage, *_: print(stage)):
    print(words("No cache here."))
"""
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | nowhere, text=True)
    assert "NUMBA_CACHE_DIR" in printed and printed.endswith("['No', 'cache', 'here']\n")
