"""Each verb gives the same result for two editions of the same texts."""

import json

import numpy as np
import pytest

import auctor
from tests.editions import EDITIONS

AUTHORS = [f"author{letter}" for letter in "abcdefghijklmnopqrst"]
TEMPLATES = ("{} {} {}.", "“{} {},” {}.", "{}—{} {}!", "{}… {} {}?", "{}’{} {},")
# These describe the input files, or the time taken.
IGNORED_KEYS = {"provenance", "changes", "seconds"}


@pytest.fixture(scope="module")
def rows(make_writers):
    rng, rows = np.random.default_rng(0), make_writers().rows(AUTHORS, works=4, texts=1, words=180)
    for row in rows:
        triples = np.reshape(row["text"].rstrip(".").split(), (-1, 3))
        row["text"] = " ".join(rng.choice(TEMPLATES).format(*triple) for triple in triples)
    return rows


def typeset_rows(rows, first_edition_index):
    """Each author gets another edition, as in a corpus of printed books."""
    editions = list(EDITIONS.values())
    return [
        row | {"text": editions[(index // 4 + first_edition_index) % len(editions)].typeset(row["text"])}
        for index, row in enumerate(rows)
    ]


def remove_ignored_keys(value):
    if isinstance(value, dict):
        return {key: remove_ignored_keys(item) for key, item in value.items() if key not in IGNORED_KEYS}
    return list(map(remove_ignored_keys, value)) if isinstance(value, list | tuple) else value


def run_watch(rows, directory, **options):
    auctor.WatchList.of(rows[4:], **options).save(directory / "list.watch")
    return auctor.link(rows[:4], against=directory / "list.watch")


def run_pan(rows, directory, **options):
    pairs = ({"id": str(index), "pair": [rows[index]["text"], rows[index + 2]["text"]]} for index in range(40))
    (directory / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)), "utf-8")
    return auctor.pan(directory, out=directory / "answers", **options)


VERBS = {
    "attribute": lambda rows, _, **options: auctor.attribute(rows[1:12], [rows[0], rows[20]], **options),
    "verify": lambda rows, _, **options: auctor.verify(rows[1:24], [rows[0], rows[30]], author="authora", **options),
    "link": lambda rows, _, **options: auctor.link(rows, **options),
    "watch": run_watch,
    "explore": lambda rows, _, **options: auctor.explore(rows[:12], **options),
    "evaluate": lambda rows, _, **options: auctor.evaluate(rows[:12], folds=2, **options),
    "features": lambda rows, _, **options: auctor.extract_features(rows[:12], **options),
    "pan": run_pan,
    "check": lambda rows, _, **options: auctor.check(rows[:12], **options),
}


def run_in_two_editions(verb, rows, directory, **options):
    results = (VERBS[verb](typeset_rows(rows, index), directory, language="en", **options) for index in (0, 3))
    return [remove_ignored_keys(result.to_dict()) for result in results]


@pytest.mark.parametrize("verb", VERBS)
def test_verb_ignores_edition_by_default(verb, rows, tmp_path):
    first, second = run_in_two_editions(verb, rows, tmp_path)
    assert first == second


@pytest.mark.parametrize("verb", ["attribute", "verify", "link", "watch", "features", "pan", "check"])
def test_verb_depends_on_edition_without_typography(verb, rows, tmp_path):
    first, second = run_in_two_editions(verb, rows, tmp_path, typography=False)
    assert first != second
