"""False and true links on forums made from attribution corpora, with no second accounts and with a few.

    python benchmarks/link_forums.py DATA [SET...]

A writer's two accounts never share a work. Half the forums have 30 posts of about 110 words an account, and the others
4 to 80. `against` watches two thirds of the first accounts and asks about the rest.
"""

import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

import auctor

SETS = ("sl-speeches", "en-news", "uk-essays", "ro-novels", "sl-novels", "uk-novels")
POST_WORDS = 110


def posts_of(text):
    words = text.split()
    pieces = max(1, round(len(words) / POST_WORDS))
    cuts = [len(words) * at // pieces for at in range(min(pieces, 4) + 1)]
    return [" ".join(words[start:end]) for start, end in pairwise(cuts)]


def writers_in(folder):
    """Each writer's works, as lists of posts."""
    works = defaultdict(lambda: defaultdict(list))
    for text in pd.read_parquet(folder / "known.parquet").itertuples():
        works[text.author][text.work] += posts_of(text.text)
    return {author: list(own.values()) for author, own in works.items()}


def forum(writers, random, people, second_share, is_even):
    """Posts by accounts called writer/0 and writer/1."""
    rows = []
    for writer in random.permutation(list(writers))[:people]:
        works = writers[writer]
        halves = np.array_split(random.permutation(len(works)), 2)
        for number, half in enumerate(halves[: 1 + (random.random() < second_share)]):
            posts = [(f"{writer}/{work}", post) for work in half for post in works[work]]
            size = 30 if is_even else int(np.exp(random.uniform(np.log(4), np.log(80))))
            chosen = np.sort(random.permutation(len(posts))[:size])
            rows += [{"author": f"{writer}/{number}", "work": posts[at][0], "text": posts[at][1]} for at in chosen]
    return rows


def forums(writers, seed):
    random = np.random.default_rng(seed)
    for size, people, rounds in (("5 to 12 writers", (5, 8, 12), 2), ("all writers", (None,), 2)):
        for second_share in (0, 0.2):
            for count in people * rounds:
                for is_even in (True, False):
                    yield size, second_share, forum(writers, random, count, second_share, is_even)


def tally(result, rows):
    names = {row["author"] for row in rows} - {account.name for account in result.too_little_text}
    true = sum(pair.accounts[0][:-1] == pair.accounts[1][:-1] for pair in result.links)
    false, wanted = len(result.links) - true, len(names) - len({name[:-1] for name in names})
    return {"forums": 1, "with a false link": int(false > 0), "false": false, "true": true, "to find": wanted}


def many_accounts(writers):
    """Each writer's works in turn, as accounts of ten posts or a few more."""
    rows = []
    for writer, works in writers.items():
        number, size = 0, 0
        for work, posts in enumerate(works):
            rows += [{"author": f"{writer}/{number}", "work": f"{writer}/{work}", "text": post} for post in posts]
            number, size = (number + 1, 0) if size + len(posts) >= 10 else (number, size + len(posts))
    result = auctor.link(rows, top=1)
    false = sum(len({name.rpartition("/")[0] for name in pair.accounts}) > 1 for pair in result.links)
    return f"{result.accounts:,} accounts of {len(writers)} writers: {len(result.links)} links, {false} false"


def main(data, *sets):
    records = []
    for name in sets or SETS:
        writers = writers_in(Path(data) / name)
        if len(writers) >= 50:
            print(f"{name} as {many_accounts(writers)}", flush=True)
        for size, second_share, rows in forums(writers, seed=1):
            kind = {"set": name, "size": size, "second accounts": second_share > 0}
            records.append(kind | tally(auctor.link(rows, top=1), rows))
            if size == "all writers":
                firsts = list(dict.fromkeys(row["author"] for row in rows if row["author"].endswith("0")))
                watched = set(firsts[len(firsts) // 3 :])
                asked, known = ([row for row in rows if (row["author"] in watched) == side] for side in (False, True))
                both = [row for row in rows if row["author"][:-1] + "0" in watched]
                records.append(kind | {"size": "against"} | tally(auctor.link(asked, against=known, top=1), both))
    table = pd.DataFrame(records)
    print(table.groupby(["size", "second accounts", "set"]).sum().to_string(), end="\n\n")
    print(table.drop(columns="set").groupby(["size", "second accounts"]).sum().to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
