"""Time, memory and false links of `auctor link` on generated forums, and the latency of a loaded watch list.

    python benchmarks/link_scale.py ACCOUNTS... [-- OPTIONS OF THE COMMAND]
    python benchmarks/link_scale.py --watch ACCOUNTS

Accounts have 8 to 32 posts of about 260 characters, in a made-up language. Writers differ in their taste for the 2,000
commonest words, and each account is on one of 300 subjects. One account in a hundred is a second one.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import measuring
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

WORDS, TASTES, SUBJECTS, POST_WORDS = 40_000, 2_000, 300, 42


def accounts(count):
    random = np.random.default_rng(0)
    syllables = [first + second for first in "bdgklmnprstvz" for second in ["a", "e", "i", "o", "u", "an", "el"]]
    coined = ["".join(random.choice(syllables, 1 + (rank > 60) + (rank > 600) + rank % 2)) for rank in range(WORDS)]
    words, rates = np.array(coined, object), 1 / np.arange(3, WORDS + 3)
    subjects = random.integers(500, WORDS, (SUBJECTS, 40))
    for number in range(count):
        writer = number - (number % 100 == 1)
        taste = rates.copy()
        taste[:TASTES] *= np.exp(np.random.default_rng([1, writer]).normal(size=TASTES))
        shape, sums = (random.integers(8, 33), POST_WORDS), taste.cumsum()
        chosen = sums.searchsorted(random.random(shape) * sums[-1])
        chosen = np.where(random.random(shape) < 0.06, random.choice(random.choice(subjects), shape), chosen)
        yield [{"author": f"{writer}/{number}", "text": " ".join(post) + "."} for post in words[chosen]]


def measure(count, options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "posts.parquet"
        with pq.ParquetWriter(path, pa.schema({"author": pa.string(), "text": pa.string()})) as file:
            rows = []
            for number, posts in enumerate(accounts(count), 1):
                rows += posts
                if number % 500 == 0 or number == count:
                    file.write_table(pa.Table.from_pylist(rows))
                    rows = []
        output = Path(folder) / "links.json"
        cost = measuring.auctor("link", path, "--language", "en", "--format", "json", *options, output=output)
        result = json.loads(output.read_bytes())
    links = [pair["accounts"] for pair in result["pairs"] if pair["linked"]]
    true = sum(first.split("/")[0] == second.split("/")[0] for first, second in links)
    print(f"{count:,} accounts: {cost}; {true} of {(count + 98) // 100} found, {len(links) - true} false", flush=True)


def latency(count):
    import auctor

    made = list(accounts(count + 200))
    start = time.process_time()
    watched = auctor.WatchList.of([post for posts in made[:count] for post in posts], language="en")
    middle = time.process_time()
    watched.ready()
    print(f"{count:,} watched: made in {middle - start:.1f} s of CPU, ready in {time.process_time() - middle:.1f} more")
    wall, cpu, linked = [], [], 0
    for posts in made[count:]:
        started = time.perf_counter(), time.process_time()
        linked += len(auctor.link(posts, against=watched, top=5).links)
        wall.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])
    print(f"one account: median {1000 * np.median(wall):.1f} ms, {1000 * np.median(cpu):.1f} ms of CPU")
    print(f"{linked} false links for {len(wall)} strangers")


if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments[0] == "--watch":
        latency(int(arguments[1]))
    else:
        end = arguments.index("--") if "--" in arguments else len(arguments)
        for size in arguments[:end]:
            measure(int(size), arguments[end + 1 :])
