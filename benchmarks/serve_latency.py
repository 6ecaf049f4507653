"""How fast `auctor serve` answers over HTTP, for one client and for fifty at once. Linux only.

Usage: python benchmarks/serve_latency.py DATA_FOLDER [SCRATCH_FOLDER]. The model learns sl-speeches, and comments are
the first 260 characters of its questioned texts. The watch list holds 200 accounts of sl-accounts, and the rest ask.
SCRATCH_FOLDER keeps the model and the list for another run.
"""

import asyncio
import json
import random
import re
import statistics
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from measuring import cpu_seconds, serving

import auctor

SECONDS = 4


def request(path: str, body: object) -> bytes:
    data = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(data)}"
    return f"{head}\r\n\r\n".encode() + data


async def load(port: int, requests: list[bytes], clients: int, pause: float) -> list[float]:
    """Milliseconds for each answer. Bare sockets, because an HTTP library would cost more than the server does."""
    times, pending, chance, end = [], cycle(requests), random.Random(0), time.perf_counter() + SECONDS

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.perf_counter() < end:
            if pause:
                await asyncio.sleep(chance.uniform(0, 2 * pause))
            start = time.perf_counter()
            writer.write(next(pending))
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
            assert head.startswith(b"HTTP/1.1 200"), body
            times.append(1000 * (time.perf_counter() - start))
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return times


def main(data: Path, scratch: Path) -> None:
    model, watch_list = scratch / "speeches.auctor", scratch / "accounts.watch"
    posts = auctor.read_corpus(data / "sl-accounts" / "posts.parquet")
    newcomers = sorted(set(map(str, posts.authors)))[200:]
    if not model.exists():
        auctor.train(data / "sl-speeches" / "known.parquet", model)
    if not watch_list.exists():
        auctor.WatchList.of([post for post in posts if post.author not in newcomers]).save(watch_list)
    texts = auctor.read_corpus(data / "sl-speeches" / "questioned.parquet", need_authors=False).texts
    comments = [request("/api/attribute", {"text": text[:260]}) for text in texts]
    own_posts = {name: [post.text for post in posts if post.author == name] for name in newcomers}
    accounts = [request("/api/link", {"account": name, "posts": own, "top": 5}) for name, own in own_posts.items()]

    with serving("--model", model, "--watch-list", watch_list) as (server, port):
        for name, requests, clients, pause in (
            ("comments, 1 client", comments, 1, 0),
            ("comments, 50 clients, 10 a second each", comments, 50, 0.1),
            ("comments, 50 clients, no pause", comments, 50, 0),
            ("accounts, 1 client", accounts, 1, 0),
            ("accounts, 50 clients, 1 a second each", accounts, 50, 1),
            ("accounts, 50 clients, no pause", accounts, 50, 0),
        ):
            used, start = cpu_seconds(server), time.perf_counter()
            times = asyncio.run(load(port, requests, clients, pause))
            each = 1000 * (cpu_seconds(server) - used) / len(times)
            slow = statistics.quantiles(times, n=20)[-1]
            print(
                f"{name}: median {statistics.median(times):.1f} ms, 95% {slow:.1f} ms, "
                f"{len(times) / (time.perf_counter() - start):,.0f} a second, {each:.2f} ms of processor time each"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else folder))
