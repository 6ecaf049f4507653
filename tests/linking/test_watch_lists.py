import copy
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import auctor
from auctor import WatchList, archive, load_watch_list
from auctor.cli import run
from auctor.errors import AuctorError
from auctor.linking import profiles
from auctor.tasks.watch import watch


def only(rows, *names):
    return [row for row in rows if row["author"] in names]


@pytest.fixture(scope="module")
def watched(forum, people):
    return WatchList.of(only(forum, *people[:15]), language="en")


@pytest.fixture
def saved(watched, tmp_path):
    watched.save(path := tmp_path / "banned.watch")
    return path


def test_a_corpus_a_list_and_its_file_answer_alike(forum, people, watched, saved):
    new = only(forum, "usera-again", "userb-again", "userb-third", *people[15:])
    results = [auctor.link(new, against=one, language="en") for one in (only(forum, *people[:15]), watched, saved)]
    assert results[0].to_dict() == results[1].to_dict() == results[2].to_dict()
    links = {pair.accounts for pair in results[0].links}
    assert links == {("usera-again", "usera"), ("userb-again", "userb"), ("userb-third", "userb")}
    assert (results[0].accounts, results[0].watched, results[0].compared_pairs) == (8, 15, 120)
    assert all(pair.accounts[1] in people[:15] for pair in results[0])


def test_one_account_at_a_time_from_many_threads(forum, people, watched):
    def ask(name):
        return auctor.link(only(forum, name), against=watched, top=3)

    names = ["usera-again", *people[15:]]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(ask, names * 2))
    assert [one.pairs for one in results] == [ask(name).pairs for name in names] * 2
    assert [[pair.accounts[1] for pair in one.links] for one in results[:6]] == [["usera"], [], [], [], [], []]


def test_a_long_list_scores_an_account_alike_alone_and_in_a_batch(make_forum):
    names = [f"w{number}" for number in range(62)]
    _, rows = make_forum([*names, "w0-again"], posts=6)
    watched = copy.deepcopy(WatchList.of(only(rows, *names[:50]), language="en")).ready()
    alone = auctor.link(only(rows, "w0-again"), against=watched)
    batch = auctor.link(only(rows, "w0-again", *names[50:]), against=watched)
    assert alone[0].accounts == batch[0].accounts == ("w0-again", "w0")
    assert (alone[0].score, alone[0].habits) == (batch[0].score, batch[0].habits)


def test_a_list_of_one_borrows_the_forum(forum):
    result = auctor.link(forum, against=only(forum, "usera"), language="en")
    assert [pair.accounts for pair in result.links] == [("usera-again", "usera")]
    assert result.warnings == ("left out, because they are on the watch list themselves: usera",)
    alone = auctor.link(only(forum, "usera-again"), against=only(forum, "usera"), language="en")
    assert (len(alone), alone.links, alone.threshold) == (1, (), None)


def test_copying_a_watched_account_makes_no_link(forum, watched):
    copies = [row | {"author": "usert"} for row in only(forum, "usera")]
    assert auctor.link(copies + only(forum, "usert"), against=watched).links == ()
    result = auctor.link(copies, against=watched)
    assert (result.pairs, [one.name for one in result.too_little_text]) == ((), ["usert"])


def test_an_erased_account_leaves_no_trace(forum, people, watched, saved, tmp_path):
    quoting = [row | {"author": "fan", "text": row["text"] + " Zyxwv!"} for row in only(forum, "usera")]
    watched.add(quoting).save(other := tmp_path / "other.watch")
    assert b"fan" in other.read_bytes()
    assert b"yxwv" not in other.read_bytes()
    watch(other, erase=["fan"])
    assert other.read_bytes() == saved.read_bytes()
    WatchList.of(quoting + only(forum, *people[:15]), language="en").erase("fan").save(other)
    assert other.read_bytes() == saved.read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"banned.watch", "other.watch"}


def test_adding_counts_only_the_new_account(forum, saved, monkeypatch):
    seen, tokenize = [], profiles.tokenize
    monkeypatch.setattr(profiles, "tokenize", lambda texts: seen.extend(texts) or tokenize(texts))
    assert len(watch(saved, add=only(forum, "usert"), erase=["usera"])) == 15
    assert seen == [row["text"] for row in only(forum, "usert")]


def test_changes_at_the_same_time_are_all_kept(forum, people, saved):
    changes = [{"add": only(forum, name)} for name in people[15:]] + [{"erase": [name]} for name in people[:3]]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda change: watch(saved, **change), changes))
    assert [account.name for account in load_watch_list(saved).accounts] == people[3:]


def test_mistakes_are_refused_and_change_nothing(forum, people, watched, saved, tmp_path, sample_model):
    before = saved.read_bytes()
    (notes := tmp_path / "notes.txt").write_text("mine")
    sample_model.save(model := tmp_path / "model.auctor")
    for mistake, message in [
        (lambda: watch(saved, erase=["usera", "nobody"]), "nothing was erased: 'nobody'"),
        (lambda: watch(saved, add=only(forum, "usera")), "already on the watch list: usera"),
        (lambda: watch(saved, add=only(forum, "usert"), typography=False), "typography is settled"),
        (lambda: watch(notes, add=forum), "it is not an auctor watch list"),
        (lambda: watch(tmp_path / "no" / "list.watch", add=forum), "there is no folder"),
        (lambda: watched.save(model), "left as it is"),
        (lambda: auctor.link(forum, against=model), "it is not an auctor watch list"),
        (lambda: auctor.link(forum, against=saved, language="sl"), "language is settled"),
        (lambda: auctor.link(only(forum, "usera"), against=saved), "on the watch list already"),
        (lambda: auctor.link(forum, against=watched.erase(*people[:15])), "no watched account"),
    ]:
        with pytest.raises(AuctorError, match=message):
            mistake()
    assert (saved.read_bytes(), notes.read_text()) == (before, "mine")


def test_a_damaged_file_is_refused(saved):
    sound, tree = saved.read_bytes(), archive.read(saved)
    middle = len(sound) // 2
    for data in (sound[:middle], sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :]):
        saved.write_bytes(data)
        with pytest.raises(AuctorError, match="damaged"):
            load_watch_list(saved)
    for change, message in [
        ({"columns": -tree["columns"]}, "damaged"),
        ({"counts": tree["counts"][1:]}, "damaged"),
        ({"habits": tree["habits"].astype(np.float64)}, "damaged"),
        ({"accounts": [[1, 2, 3]] * 15}, "damaged"),
        ({"format_version": 3}, "newer auctor"),
    ]:
        archive.write(saved, tree | change)
        with pytest.raises(AuctorError, match=message):
            load_watch_list(saved)


@pytest.mark.parametrize(("name", "version"), [("first.watch", 1), ("second.watch", 2)])
def test_load_watch_list_matches_original_texts(name, version, sample):
    """Its hashes must mean today what they meant when it was saved."""
    path = Path(__file__).with_name(name)
    assert archive.read(path)["format_version"] == version
    frozen, text = load_watch_list(path), (sample / "known" / "gardener" / "bread.txt").read_text("utf-8")
    if version == 2:
        text += " “Well--it’s done…”"
    posts = [{"author": "gardener", "text": text}]
    for rebuilt in (frozen.erase("gardener").add(posts), WatchList.of(posts, language="en", typography=version == 2)):
        assert rebuilt.fingerprint == frozen.fingerprint
        assert np.array_equal(rebuilt.watched.phrases, frozen.watched.phrases)


def test_format_1_list_accepts_default_options(forum, people, tmp_path):
    path = tmp_path / "old.watch"
    path.write_bytes(Path(__file__).with_name("first.watch").read_bytes())
    original_preparer = load_watch_list(path).watched.preparer
    watch(path, add=only(forum, *people))
    assert archive.read(path)["format_version"] == 2
    assert load_watch_list(path).watched.preparer == original_preparer
    result = auctor.link(only(forum, "usera-again"), against=path)
    assert result.provenance.settings["typography"] is False
    assert set(result.to_dict()["pairs"][0]["accounts"]) == {"usera", "usera-again"}


def test_the_command(forum, people, tmp_path, capsys):
    def printed(*arguments):
        assert run(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    for name, rows in (("banned", only(forum, *people)), ("new", only(forum, "usera-again"))):
        pd.DataFrame(rows).to_csv(tmp_path / f"{name}.csv", index=False)
    file = tmp_path / "list"
    assert "holds 20 accounts" in printed("watch", file, "--add", tmp_path / "banned.csv", "--language", "en")
    assert "Linked 1 of 20 pairs" in " ".join(printed("link", tmp_path / "new.csv", "--against", file).split())
    printed("watch", file, "--erase", "usera", "--erase", "userb")
    assert [one["name"] for one in json.loads(printed("watch", file, "--format", "json"))["accounts"]] == people[2:]
    assert "Linked 0 of 18 pairs" in " ".join(printed("link", tmp_path / "new.csv", "--against", file).split())


def test_a_model_and_a_watch_list_never_replace_each_other(saved, sample_model, tmp_path):
    before = saved.read_bytes()
    with pytest.raises(AuctorError, match="is not a model, so it is left"):
        sample_model.save(saved)
    assert saved.read_bytes() == before
    sample_model.save(model := tmp_path / "model.watch")
    with pytest.raises(AuctorError, match="is not a watch list, so it is left"):
        auctor.load_watch_list(saved).save(model)
