"""Exports in the shapes that forum tools write."""

import json

import pytest

from auctor.corpus import read_corpus

POSTS = [("ana", "Salt & <pepper>, please"), ("bor", "No")]


def listing(*things):
    return {"kind": "Listing", "data": {"after": None, "children": [{"kind": "t1", "data": one} for one in things]}}


def discord(author_key):
    embeds = [{"footer": {"text": "a footer"}}]
    return [{"content": text, "author": {"id": "7", author_key: name}, "embeds": embeds} for name, text in POSTS]


FIRST, SECOND = ({"author": name, "body": text} for name, text in POSTS)
EXPORTS = {
    "Discord exporter": ({"guild": {"name": "The server"}, "messages": discord("name")}, "content", "author"),
    "Discord API": (discord("username"), "content", "author"),
    "Data Explorer": (
        {"success": True, "errors": [], "columns": ["username", "raw"], "rows": POSTS},
        "raw",
        "username",
    ),
    "Discourse topic": (
        {
            "post_stream": {"posts": [{"username": name, "raw": text} for name, text in POSTS], "stream": [1, 2]},
            "suggested_topics": [{"title": "a b"}],
            "id": 5,
        },
        "raw",
        "username",
    ),
    "phpMyAdmin": (
        [
            {"type": "header", "version": "5"},
            {
                "type": "table",
                "data": [
                    {"poster_id": "ana", "post_text": "<r>Salt &amp; <E>&lt;pepper&gt;</E>, please</r>"},
                    {"poster_id": "bor", "post_text": "<t>No</t>"},
                ],
            },
        ],
        "post_text",
        "poster_id",
    ),
    "Reddit user": (listing(FIRST, SECOND), "body", "author"),
    "Reddit thread": (
        [listing({"author": "op", "selftext": "Hi"}), listing(FIRST | {"replies": listing(SECOND)}, {"count": 3})],
        "body",
        "author",
    ),
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_an_export_gives_its_posts_or_lists_their_columns(file, refusal, tool):
    value, text_column, author_column = EXPORTS[tool]
    path = file("a.json", json.dumps(value))
    corpus = read_corpus(path, text_column=text_column, author_column=author_column)
    assert (list(zip(corpus.authors, corpus.texts, strict=True)), corpus.warnings) == (POSTS, ())
    assert text_column in refusal(path).partition("(found")[2]


@pytest.mark.parametrize(
    ("value", "cause"),
    [({"count": 2, "posts": [FIRST], "comments": [SECOND]}, "both 'posts' and 'comments'"), ([FIRST, 7], "row 2")],
)
def test_no_part_of_an_export_is_dropped_silently(file, refusal, value, cause):
    assert cause in refusal(file("a.json", json.dumps(value)), text_column="body")


def test_closed_accounts_are_not_one_author(file):
    corpus = read_corpus(file("a.csv", "author,text\n[deleted],a\nDeleted User,b\nana,[removed]\nana,c"))
    assert (corpus.texts, len(corpus.warnings)) == (["c"], 3)


def test_the_columns_of_a_wide_table_are_listed(file, refusal):
    assert "post_text" in refusal(file("a.csv", ",".join(f"c{n}" for n in range(30)) + ",post_text\n1"))
