"""Installs what the tests need into .venv, then runs every check. Arguments go on to pytest."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PIPELINE = "en_core_web_sm"
REQUIREMENTS = ("--editable", ".[papers,neural,cluster,test]")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def succeeds(*command: str | Path) -> bool:
    print("+", *command, flush=True)
    return subprocess.run(command, cwd=ROOT).returncode == 0


def ask_python(code: str) -> str:
    return subprocess.check_output([TOOLS / "python", "-c", code], text=True).strip()


def has_module(name: str) -> bool:
    return ask_python(f"import importlib.util; print(importlib.util.find_spec('{name}'))") != "None"


def install_from_debian(package: str, is_there: bool) -> bool:
    if is_there:
        return True
    return (
        shutil.which("apt-get") is not None
        and os.geteuid() == 0
        and succeeds("apt-get", "update", "-qq")
        and succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", package)
    )


def install_pipeline() -> bool:
    if has_module(PIPELINE):
        return True
    if not shutil.which("micromamba"):
        return succeeds(TOOLS / "python", "-m", "spacy", "download", PIPELINE)
    packages = Path(ask_python("import sysconfig; print(sysconfig.get_path('purelib'))"))
    with tempfile.TemporaryDirectory() as scratch:
        prefix, package = Path(scratch, "pipeline"), f"spacy-model-{PIPELINE}"
        if not succeeds("micromamba", "create", "-qy", "-p", prefix, "--no-deps", "-c", "conda-forge", package):
            return False
        for folder in next(prefix.rglob(f"{PIPELINE}-*-info")).parent.glob(f"{PIPELINE}*"):
            shutil.copytree(folder, packages / folder.name, dirs_exist_ok=True)
    return True


def install_requirements() -> bool:
    """With uv, because pip takes minutes over PyTorch."""
    return succeeds(TOOLS / "python", "-m", "pip", "install", "--quiet", "uv") and succeeds(
        TOOLS / "uv", "pip", "install", "--quiet", "--system-certs", "--python", TOOLS / "python", *REQUIREMENTS
    )


def install_gensim() -> bool:
    return has_module("gensim") or succeeds(TOOLS / "python", "scripts/install_gensim.py")


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile every library
    if not TOOLS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    with ThreadPoolExecutor(1) as debian, ThreadPoolExecutor(1) as compiler:
        weka = debian.submit(install_from_debian, "weka", Path("/usr/share/java/weka.jar").exists())
        chromium = debian.submit(install_from_debian, "chromium", shutil.which("chromium") is not None)
        if not install_requirements():
            return 1
        gensim, has_pipeline = compiler.submit(install_gensim), install_pipeline()
        outcomes = [succeeds(TOOLS / tool, *arguments) for tool, *arguments in LINTERS]
    if not gensim.result():
        return 1
    installed = {"Weka": weka.result(), "Chromium": chromium.result(), "spaCy's English pipeline": has_pipeline}
    for name, is_there in installed.items():
        if not is_there:
            print(f"Could not install {name}: the tests that need it will skip, or fail if CI is set.", flush=True)
    outcomes.append(succeeds(TOOLS / "pytest", "--numprocesses=2", "--dist=loadfile", *sys.argv[1:]))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
