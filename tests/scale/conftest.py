import pandas as pd
import pytest

from auctor.attribution.large import training
from auctor.corpus import partitions, reading
from auctor.corpus.tables import parquet

AUTHORS = ["ana", "bor", "cvetka", "dan", "eva"]
# With these, a thousand short texts are too many to learn at once.
SMALL_LIMITS = {"MOST_AT_ONCE": 100_000, "SAMPLE_SIZE": 400_000, "PIECE_SIZE": 60_000}


@pytest.fixture
def set_limits():
    def put(limits=SMALL_LIMITS):  # nested, so that it can be sent to workers
        from auctor.attribution.large import training

        vars(training).update(limits)

    usual = {name: getattr(training, name) for name in SMALL_LIMITS}
    yield put
    put(usual)


@pytest.fixture
def read_here(monkeypatch):
    """The rows of Parquet that this process reads from now on."""
    rows, read = [], parquet.read
    monkeypatch.setattr(parquet, "read", lambda *given: (rows.append(row) or row for row in read(*given)))
    return rows


@pytest.fixture(autouse=True)
def small_partitions(monkeypatch):
    monkeypatch.setattr(reading, "PARTITION_TEXTS", 150)
    monkeypatch.setattr(partitions, "PARTITION_TEXTS", 170)


@pytest.fixture(scope="module")
def forum(make_writers, tmp_path_factory):
    """Known posts as a folder of Parquet files, one author after another, and questioned ones in one file."""
    writers, folder = make_writers(), tmp_path_factory.mktemp("forum")
    known = pd.DataFrame(writers.rows(AUTHORS, works=24, texts=10, words=40))
    (folder / "known").mkdir()
    for start in range(0, len(known), 500):
        known[start : start + 500].to_parquet(folder / "known" / f"part-{start}.parquet", row_group_size=120)
    asked = pd.DataFrame(writers.rows([*AUTHORS, "stranger"], works=20, texts=4, words=40))
    asked[["text"]].to_parquet(folder / "questioned.parquet", row_group_size=100)
    return folder / "known", folder / "questioned.parquet", asked.author.to_numpy()
