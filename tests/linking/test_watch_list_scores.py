"""Saved watch lists give the scores in the JSON file beside each, which the code that wrote its format computed."""

import json
from pathlib import Path

import pytest

import auctor

MIN_WORDS = 50
# Preparation changes each of these, and the typography differently in each format.
SUFFIX = "\n\n“Well--it’s done…” said @anna — [b]twice[/b], at https://example.org/a."


def read_posts(directory):
    paths = sorted(directory.rglob("*.txt"), key=Path.as_posix)
    return [{"author": f"{path.parent.name}/{path.stem}", "text": path.read_text("utf-8")} for path in paths]


def split_accounts(posts, part_count):
    for post in posts:
        words = post["text"].split(" ")
        for index in range(part_count):
            part = words[index * len(words) // part_count : (index + 1) * len(words) // part_count]
            yield {"author": f"{post['author']}/{index}", "text": " ".join(part)}


def summarize_links(posts, watch_list):
    result = auctor.link(posts, against=watch_list, min_words=MIN_WORDS, top=1000)
    return {
        "sha256": watch_list.fingerprint["sha256"],
        "scores": {pair.accounts[0]: pair.score for pair in result if pair.accounts[1] == "gardener"},
        "word_counts": {pair.accounts[0]: pair.words[0] for pair in result if pair.accounts[1] == "gardener"},
    }


def score_queries(path, sample, scenario):
    """The saved account, "gardener", is known/gardener/bread.txt. One query repeats part of it, which must be cut."""
    watch_list, known = auctor.load_watch_list(path), read_posts(sample / "known")
    [saved] = [post for post in known if post["author"] == "gardener/bread"]
    known.remove(saved)
    queries = read_posts(sample / "questioned")
    queries[0]["text"] += "\n\n" + saved["text"][:600]
    queries[1]["text"] += SUFFIX
    if scenario == "as_saved":  # a short list uses the queries as its background accounts
        return summarize_links(queries + known, watch_list)
    return summarize_links(queries, watch_list.add(list(split_accounts(known, 3))))


@pytest.mark.parametrize("scenario", ["as_saved", "extended"])
@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.watch")), ids=lambda path: path.stem)
def test_link_saved_watch_list_gives_recorded_scores(path, scenario, sample):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))[scenario]
    assert expected["scores"]
    assert score_queries(path, sample, scenario) == expected | {"scores": pytest.approx(expected["scores"], abs=2e-3)}
