"""Debian's Weka is the oracle. It is run from its command line."""

import os
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/weka_side_by_side.py"))
LEAST_AGREEMENT = {"naive-bayes": 1.0, "smo": 0.97, "j48": 0.97, "lmt": 0.93}


@pytest.fixture(autouse=True)
def weka():
    if not (BENCHMARK["WEKA"].exists() and shutil.which("java")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs Weka: apt-get install weka")


def agreement(name, learnt, labels, asked):
    ours, theirs = BENCHMARK["CLASSIFIERS"][name]
    expected, _ = BENCHMARK["run_weka"](theirs, learnt, labels, asked)
    assert len(set(expected)) > 1
    return np.mean(ours().fit(learnt, labels).predict(asked) == expected)


@pytest.mark.parametrize("name", LEAST_AGREEMENT)
def test_agrees_on_a_hard_real_table(name):
    """Ten pixels of a digit leave many errors, so two merely similar classifiers would often disagree."""
    learnt, labels, asked = BENCHMARK["load_table"]("digits")
    assert agreement(name, learnt[:300, 26:36], labels[:300], asked[:, 26:36]) >= LEAST_AGREEMENT[name]


@pytest.mark.parametrize("name", ["j48", "lmt"])
def test_agrees_where_the_tree_must_branch_and_be_pruned(name):
    random = np.random.default_rng(0)
    table = random.random((1400, 4))
    labels = (3 * table[:, 0]).astype(int) + (table[:, 1] > 0.4) + (random.random(1400) < 0.15)
    assert agreement(name, table[:400], labels[:400] % 2, table[400:]) >= LEAST_AGREEMENT[name]


@pytest.mark.parametrize(("name", "table"), [("j48", "rost"), ("j48", "uk-essays:all")])
def test_agrees_on_authorship_tables(real_data, name, table):
    assert agreement(name, *BENCHMARK["load_table"](table, real_data)) >= LEAST_AGREEMENT[name]
