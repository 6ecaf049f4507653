import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

import auctor
from auctor.cli import run
from auctor.errors import AuctorError
from auctor.linking import gathering
from auctor.text.words import words

TRUE_GROUPS = (("userb", "userb-again", "userb-third"), ("usera", "usera-again"))


def link(rows, **options):
    return auctor.link(rows, language="en", **options)


def answers(result):
    return {name: value for name, value in result.to_dict().items() if name != "provenance"}


@pytest.fixture(scope="module")
def result(forum):
    return link(forum)


def test_second_and_third_accounts_are_linked_and_grouped(result):
    assert result.groups == TRUE_GROUPS
    assert (len(result), len(result.links), result.accounts, result.compared_pairs) == (20, 4, 23, 253)
    assert [pair.score for pair in result] == sorted((pair.score for pair in result), reverse=True)
    assert all(pair.linked == (pair.score >= result.threshold) == (pair.false_link_rate <= 0.05) for pair in result)
    assert sum(one.pairs for one in result.score_bins) >= 4
    json.dumps(result.to_dict(), allow_nan=False)


def test_top_never_hides_a_link_and_can_reach_every_pair(forum, result):
    assert link(forum, top=1).pairs == result.links
    everything = link(forum, top=1000)
    assert len({frozenset(pair.accounts) for pair in everything}) == len(everything) == 253
    assert everything.links == result.links


@pytest.mark.parametrize("size", [5, 9, 40])
def test_a_forum_of_strangers_has_no_links(make_writers, size):
    for seed in range(3):
        writers, rows = make_writers(seed), []
        for name in range(size):
            length = writers.random.choice([15, 80, 600])
            posts = int(writers.random.integers(400, 4000) // length + 1)
            rows += [{"author": str(name), "text": writers.text(name, length)} for _ in range(posts)]
        assert link(rows, top=1).links == ()


@pytest.mark.parametrize("seed", range(3))
def test_two_people_alone_on_a_subject_are_not_linked(make_forum, people, seed):
    writers, rows = make_forum(people, seed)
    subject = writers.coin(15)
    rows += [{"author": name, "text": writers.text(name, 80, subject)} for name in ("ann", "bob") for _ in range(20)]
    assert link(rows, top=1).links == ()


def test_two_people_alone_in_a_language_are_not_linked(make_forum, people):
    result = link(make_forum(people)[1] + make_forum(["hans", "greta"], seed=5)[1])
    assert result.links == ()
    assert "greta, hans" in result.warnings[0]


@pytest.mark.parametrize(
    "shape", ["[quote=x]{theirs}[/quote]{own}", "> {theirs}\n\n{own}", "{theirs} {own}", "{own} “{theirs}”"]
)
def test_quoting_one_another_makes_no_link(make_forum, people, shape):
    writers, rows = make_forum(people)
    for row in [row for row in rows if row["author"] == "usera"]:
        rows.append({"author": "fan", "text": shape.format(theirs=row["text"], own=writers.text("fan", 50))})
    result = link(rows, min_words=100, top=300)
    assert result.links == ()
    fan = {pair.words[pair.accounts.index("fan")] for pair in result if "fan" in pair.accounts}
    assert 500 < fan.pop() < 650


def test_mentions_and_signatures_change_nothing(forum, result):
    def dressed(row):
        ending = {"userc": "\nSent from my phone", "userd": "\n-- \nCarpe diem", "usere": "\nLP"}.get(row["author"], "")
        return row | {"text": f"@marko.k, u/ana_b jan77: {row['text']}{ending}"}

    other = link([dressed(row) for row in forum])
    assert other.pairs == result.pairs
    assert other.changes["signature lines"] == 36


def test_habits_are_counted_and_quoted(forum):
    rows = [
        row | {"text": row["text"].replace(" ", " definately !! ", 1)} if row["author"].startswith("usera") else row
        for row in forum
    ]
    pair = next(pair for pair in link(rows).links if "usera" in pair.accounts)
    assert "definately" in pair.habits[0].text or "!" in pair.habits[0].text
    assert pair.habits[0][1:3] == ((12, 12), 0)
    tokens = {}
    for row in rows:
        tokens.setdefault(row["author"], []).append(f" {' '.join(words(row['text'], punctuation=True))} ")
    for habit in pair.habits:
        phrase = f" {' '.join(words(habit.text, punctuation=True))} "
        uses = {name: sum(phrase in post for post in posts) for name, posts in tokens.items()}
        assert habit.posts == tuple(uses.pop(name) for name in pair.accounts)
        assert habit.other_accounts == sum(count > 1 for count in uses.values())
        for name, example in zip(pair.accounts, habit.examples, strict=True):
            assert habit.text in example
            assert any(example in row["text"] for row in rows if row["author"] == name)


def test_accounts_with_too_little_text_are_listed(forum, result):
    extra = {"shy": "Just three words", "mute": "[quote]Only a quotation.[/quote]", "dots": "... !!"}
    other = link(forum + [{"author": name, "text": text} for name, text in extra.items()])
    assert [(one.name, one.words) for one in other.too_little_text] == [("dots", 0), ("mute", 0), ("shy", 3)]
    assert other.pairs == result.pairs


@pytest.mark.parametrize("size", [2, 3, 4])
def test_too_few_accounts_are_never_linked(make_forum, size):
    result = link(make_forum(["a", "a-again", "b", "c"][:size])[1])
    assert (len(result), result.links, result.threshold) == (size * (size - 1) // 2, (), None)
    assert "it takes 5 accounts" in result.warnings[0]
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top must be"),
        ({"false_link_rate": 5}, "false_link_rate must be"),
        ({"min_words": 5000}, "needs two accounts with 5,000 words"),
        ({"against": "missing.watch"}, "missing.watch"),
    ],
)
def test_bad_settings_are_refused(forum, options, message):
    with pytest.raises(AuctorError, match=message):
        link(forum, **options)


def test_blocks_and_threads_change_nothing(forum, result, monkeypatch):
    monkeypatch.setattr(gathering, "_SMALLEST_BLOCK", 50_000)
    one, many = (link(forum, threads=threads) for threads in (1, 3))
    assert answers(one) == answers(many)
    assert [(pair.accounts, pair.habits) for pair in one] == [(pair.accounts, pair.habits) for pair in result]
    assert [pair.score for pair in one] == pytest.approx([pair.score for pair in result])


def test_accounts_beyond_the_sample_are_linked_too(make_forum, monkeypatch):
    monkeypatch.setattr(gathering, "_SMALLEST_BLOCK", 50_000)
    monkeypatch.setattr("auctor.linking.comparison.SAMPLE", 30)
    names, twins = [f"w{number}" for number in range(60)], [(f"w{number}", f"w{number}-again") for number in range(6)]
    result = link(make_forum(names + [second for _, second in twins])[1], top=6)
    assert sorted(pair.accounts for pair in result) == twins
    assert len(result.links) >= 5


def test_a_cluster_gives_the_same_answers(forum, scheduler, tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "_SMALLEST_BLOCK", 150_000)
    (folder := tmp_path / "posts").mkdir()
    for number, rows in enumerate(np.array_split(np.arange(len(forum)), 3)):
        pd.DataFrame(forum).iloc[rows].to_parquet(folder / f"part-{number}.parquet")
    here, there = auctor.link(folder, language="en"), auctor.link(folder, language="en", scheduler=scheduler)
    assert there.provenance.inputs["posts"]["partitions"] == 3
    assert there.groups == TRUE_GROUPS
    assert answers(there) == answers(here)
    watched = [row for row in forum if row["author"] in ("usera", "userc")]
    here, there = link(folder, against=watched), link(folder, against=watched, scheduler=scheduler)
    assert there.groups == TRUE_GROUPS[1:]
    assert answers(there) == answers(here)


def test_the_command_prints_each_format(forum, tmp_path, capsys):
    hostile = [row | {"author": row["author"].replace("usera-again", "=cmd\x1b[2J")} for row in forum]
    pd.DataFrame(hostile).to_parquet(path := tmp_path / "posts.parquet")

    def printed(*options):
        assert run(["link", str(path), "--language", "en", *options]) == 0
        return capsys.readouterr().out

    table = printed()
    assert "A group of 3: userb, userb-again, userb-third." in table
    assert "not proof" in " ".join(table.split())
    assert "\x1b" not in table
    assert json.loads(printed("--format", "json"))["pairs"] == link(hostile).to_dict()["pairs"]
    rows = list(csv.DictReader(io.StringIO(printed("--format", "csv", "--top", "4"))))
    assert [row["linked"] for row in rows] == ["True"] * 4
    assert any(row["first"].startswith("'=") for row in rows)


def test_real_accounts(real_data):
    person = pd.read_csv(real_data / "sl-accounts" / "truth.csv", index_col=0).iloc[:, 0]
    result = auctor.link(real_data / "sl-accounts" / "posts.parquet", top=71)
    right = np.array([person[pair.accounts[0]] == person[pair.accounts[1]] for pair in result])
    assert right.mean() > 0.8
    assert len(result.links) >= 18
    assert right[: len(result.links)].mean() >= 0.9


@pytest.mark.parametrize("size", [3, 5, 10])
def test_every_account_of_a_writer_with_many_is_linked(make_forum, people, size):
    farm = tuple(f"puppet-{number}" for number in range(size))
    _, rows = make_forum([*people, *farm])
    result = link(rows, top=1)
    assert (result.groups, len(result.links)) == ((farm,), size * (size - 1) // 2)
    assert all(pair.score >= result.threshold for pair in result.links)
    for new in (farm[:1], (*farm[:2], *people[:5])):  # one alone, and several, which a short list borrows
        asked, watched = ([row for row in rows if (row["author"] in new) == side] for side in (True, False))
        links = {pair.accounts for pair in link(asked, against=watched).links}
        assert links == {(one, other) for one in farm for other in farm if one in new and other not in new}


def test_two_writers_with_many_accounts_on_one_subject_stay_apart(make_forum, people):
    writers, rows = make_forum(people)
    subject, farms = writers.coin(15), [tuple(f"{name}-{number}" for number in range(4)) for name in ("ann", "bob")]
    rows += [{"author": one, "text": writers.text(one[:3], 80, subject)} for one in sum(farms, ()) for _ in range(20)]
    assert link(rows, top=1).groups == tuple(farms)


@pytest.mark.parametrize("size", [3, 5, 10])
@pytest.mark.parametrize("bond", ["subject", "quotations"])
def test_a_circle_of_different_people_is_not_linked(make_forum, people, bond, size):
    writers, rows = make_forum(people)
    subject = writers.coin(15) if bond == "subject" else None
    posts = [[writers.text(member, 80, subject) for _ in range(15)] for member in range(size)]
    for member, own in enumerate(posts):
        for number, post in enumerate(own):
            quoted = posts[(member + 1 + number % (size - 1)) % size][number][:200] * (bond == "quotations")
            rows.append({"author": f"member{member}", "text": f"{quoted} {post}"})
    assert link(rows, top=1).links == ()
    asked, watched = ([row for row in rows if (row["author"] == "member0") == side] for side in (True, False))
    assert link(asked, against=watched).links == ()
