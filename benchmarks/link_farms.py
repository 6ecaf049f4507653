"""How `auctor link` does where a tenth of the writers have 2, 3, 5 or 10 accounts, and where none has more than one.

    python benchmarks/link_farms.py DATA [SET...]

Accounts have up to 10, 20 or 30 posts of about 110 words. A writer's accounts share no sitting, article or story, but a
novelist's may be stretches of one novel. `against` asks about one account of each such writer and about a quarter of
the other writers, and watches the rest. An account is found if it is linked to another of its writer's.
"""

import json
import sys
import tarfile
from collections import defaultdict
from itertools import batched, product
from pathlib import Path

import numpy as np
import pandas as pd
from link_forums import posts_of, writers_in

import auctor
from auctor.linking.pairs import groups_of

SETS = ("sl-speeches", "en-news", "sl-novels", "uk-novels", "pan19")


def fan_fiction(path):
    """For each language of PAN 2019, the candidates of all its problems, with their known and questioned stories."""
    with tarfile.open(path) as archive:
        files = {
            one.name.removeprefix("./"): archive.extractfile(one).read().decode() for one in archive if one.isfile()
        }
    languages = defaultdict(lambda: defaultdict(list))
    for problem in json.loads(files["collection-info.json"]):
        folder = problem["problem-name"]
        truth = json.loads(files[f"{folder}/ground-truth.json"])["ground_truth"]
        authors = {name: name.split("/")[1] for name in files if name.startswith(f"{folder}/candidate")}
        authors |= {f"{folder}/unknown/{one['unknown-text']}": one["true-author"] for one in truth}
        for name, author in authors.items():
            if author != "<UNK>":
                languages[problem["language"]][tuple(posts_of(files[name]))].append(f"{folder}-{author}")
    return list(map(by_writer, languages.values()))


def by_writer(stories):
    """A writer may be a candidate in several problems, under several names. Those with a passage in common are one."""
    names = defaultdict(list)
    for story, authors in stories.items():
        for post in story:
            names[post] += authors
    groups = groups_of((same[0], name) for same in names.values() for name in same)
    person, writers = {name: group[0] for group in groups for name in group}, defaultdict(list)
    for story, authors in stories.items():
        writers[person[authors[0]]].append(story)
    return writers


def crowds(data, name):
    if name == "pan19":
        return fan_fiction(data / "pan19.tar.xz")
    writers = writers_in(data / name)
    if name.endswith("novels"):
        writers = {
            one: [run for work in works for run in batched(work, 5, strict=False)] for one, works in writers.items()
        }
    return [writers] * 3


def forum(writers, random, accounts, size):
    """Posts by accounts called writer/0, writer/1 and so on."""
    rows, wanted = [], max(1, len(writers) // 10)
    for writer in random.permutation(list(writers)):
        works = writers[writer]
        shares = np.array_split(random.permutation(len(works)), accounts)
        owned = [[(work, post) for work in share for post in works[work]] for share in shares]
        if wanted and min(map(len, owned)) >= size // 2:
            wanted -= 1
        else:
            owned = [[post for posts in owned for post in posts]]
        for number, posts in enumerate(owned):
            rows += [
                {"author": f"{writer}/{number}", "work": f"{writer}/{at}", "text": text} for at, text in posts[:size]
            ]
    return pd.DataFrame(rows)


def writer_of(account):
    return account.rpartition("/")[0]


def tally(result, asked, known):
    short = {account.name for account in result.too_little_text}
    pairs = product(set(asked.author) - short, set(known.author) - short)
    wanted = {(one, other) for one, other in pairs if one != other and writer_of(one) == writer_of(other)}
    is_right = np.array([pair.accounts in wanted for pair in result])
    precision = (is_right.cumsum() / np.arange(1, len(result) + 1))[is_right].sum() * (1 + (asked is known))
    to_find, right = {one for one, _ in wanted}, [pair.accounts for pair in result.links if pair.accounts in wanted]
    return {
        "forums": 1,
        "to find": len(to_find),
        "found": len(to_find & {name for pair in right for name in pair}),
        "links": len(result.links),
        "false": len(result.links) - len(right),
        "average precision": precision / len(wanted) if wanted else np.nan,
    }


def records(data, name):
    random = np.random.default_rng(2)
    for writers, accounts, size in product(crowds(data, name), (1, 2, 3, 5, 10), (10, 20, 30)):
        posts, kind = forum(writers, random, accounts, size), {"set": name, "accounts": accounts}
        yield kind | {"design": "among"} | tally(auctor.link(posts, top=1000), posts, posts)
        names = set(posts.author)
        new = [f"{one}/0" for number, one in enumerate(writers) if f"{one}/1" in names or number % 4 == 0]
        asked, known = posts[posts.author.isin(new)], posts[~posts.author.isin(new)]
        yield kind | {"design": "against"} | tally(auctor.link(asked, against=known, top=1000), asked, known)


def main(data, *sets):
    table = pd.DataFrame(record for name in sets or SETS for record in records(Path(data), name))
    ways = dict.fromkeys(table.columns[3:], "sum") | {"average precision": "mean"}
    print(table.groupby(["design", "set", "accounts"]).agg(ways).round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
