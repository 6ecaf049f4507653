"""Builds gensim from its source on PyPI and installs it beside this Python. It needs C and C++ compilers.

gensim 4.4.0 has no wheel for Python 3.14 or later, and the C files in its source are too old for them.
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "4.4.0"
# The source lacks what this module's C file is made from. It serves a search by spelling, which auctor does not use.
LEFT_OUT = {"setup.py": "similarities.fastss", "gensim/similarities/__init__.py": "LevenshteinSimilarityIndex"}


def pip(*arguments: str | Path) -> None:
    if subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments]).returncode:
        sys.exit("gensim could not be installed; pip has said why above")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip("download", "--no-deps", "--no-binary=gensim", "--dest", scratch, f"gensim=={RELEASE}")
        with tarfile.open(Path(scratch, f"gensim-{RELEASE}.tar.gz")) as archive:
            archive.extractall(scratch)
        source = Path(scratch, f"gensim-{RELEASE}")
        for stale in [*source.rglob("*.c"), *source.rglob("*.cpp")]:
            stale.unlink()  # so the build makes it again
        for name, mention in LEFT_OUT.items():
            lines = (source / name).read_text("utf-8").splitlines(keepends=True)
            (source / name).write_text("".join(line for line in lines if mention not in line), "utf-8")
        pip("install", source)


if __name__ == "__main__":
    main()
