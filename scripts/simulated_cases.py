"""Draws attribution cases with known answers from public corpora. See fit_rejector.py."""

import re
import tarfile
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd


class CorpusSpec(NamedTuple):
    path: str
    language: str
    group: str
    """Corpora that share authors have one group, and are left out together."""
    case_count: int
    large_case_count: int
    """Cases that use most of the corpus, with its texts as they are."""


CORPORA = {
    "en-mail": CorpusSpec("pools/en-mail.parquet", "en", "en-mail", 130, 10),
    "en-essays": CorpusSpec("pools/en-essays.parquet", "en", "en-essays", 140, 10),
    "en-chat": CorpusSpec("pools/en-chat.parquet", "en", "en-chat", 130, 8),
    "en-news": CorpusSpec("en-news/known.parquet", "en", "en-news", 130, 8),
    "ro-stories": CorpusSpec("pools/ro-stories.parquet", "ro", "ro-fiction", 110, 8),
    "ro-novels": CorpusSpec("ro-novels/known.parquet", "ro", "ro-fiction", 70, 8),
    "sl-novels": CorpusSpec("sl-novels/known.parquet", "sl", "sl-novels", 110, 6),
    "sl-speeches": CorpusSpec("sl-speeches/known.parquet", "sl", "sl-speeches", 130, 10),
    "uk-novels": CorpusSpec("uk-novels/known.parquet", "uk", "uk-fiction", 60, 6),
    "uk-whole-novels": CorpusSpec("uk-whole-novels.parquet", "uk", "uk-fiction", 70, 12),
    "uk-essays": CorpusSpec("uk-essays/known.parquet", "uk", "uk-essays", 60, 30),
    "ru-genres": CorpusSpec("pools/ru-genres.parquet", "ru", "ru-genres", 120, 8),
    "de-novels": CorpusSpec("pools/de-novels.parquet", "de", "de-novels", 120, 12),
    "la-prose": CorpusSpec("caesar.parquet", "la", "la-prose", 50, 0),
    "fan-fiction": CorpusSpec("pan19.tar.xz", "several", "fan-fiction", 160, 0),
}
CANDIDATE, OUTSIDER, SHIFTED = "candidate", "outsider", "shifted"
TEXTS_PER_KIND = {CANDIDATE: 32, OUTSIDER: 32, SHIFTED: 12}
LARGE_CASE_TEXTS = 250
MAX_CANDIDATES, MAX_KNOWN_WORDS = 64, 400_000
MAX_LARGE_CANDIDATES, MAX_LARGE_KNOWN_WORDS = 150, 2_500_000
MIN_WORK_WORDS = 400
COLUMNS = ["author", "work", "text"]
QUESTIONED_COLUMNS = ["kind", "corpus", "author", "text"]


class Work(NamedTuple):
    corpus: str
    author: str
    name: str
    texts: list[str]
    word_count: int


@dataclass(frozen=True)
class Case:
    corpus: str
    known: pd.DataFrame
    """Columns: author, work, text."""
    reference: pd.DataFrame | None
    questioned: pd.DataFrame
    """Columns: kind, corpus, author, text."""


@cache
def read_table(data_directory: Path, corpus: str) -> pd.DataFrame:
    """Read the author, work, text and condition of every text that no benchmark questions."""
    path = data_directory / CORPORA[corpus].path
    table = read_pan_candidates(path) if path.suffix == ".xz" else pd.read_parquet(path)
    for column, value in (("split", "train"), ("role", "reference")):
        if column in table:
            table = table[table[column] == value]
    return table if "condition" in table else table.assign(condition="known")


def read_pan_candidates(path: Path) -> pd.DataFrame:
    with tarfile.open(path) as archive:
        rows = [
            (match[1], match[1] + match[2], member.name, archive.extractfile(member).read().decode())
            for member in archive
            if (match := re.search(r"(problem\d+)(/candidate\d+)/known", member.name))
        ]
    return pd.DataFrame(rows, columns=["population", "author", "work", "text"]).sort_values("work")


@cache
def read_works(data_directory: Path, corpus: str) -> tuple[list[dict[str, list[Work]]], list[Work]]:
    """Return each population's works by author, and the works in another genre or in disguise.

    An author's consecutive works are merged until they have MIN_WORK_WORDS.
    """
    table = read_table(data_directory, corpus)
    table = table if "population" in table else table.assign(population="")
    populations, shifted = defaultdict(lambda: defaultdict(list)), []
    for (population, author, condition), rows in table.groupby(["population", "author", "condition"]):
        texts, word_count = [], 0
        for name, work_texts in rows.groupby("work", sort=False).text:
            texts += work_texts.tolist()
            word_count += sum(len(text.split()) for text in work_texts)
            if word_count >= MIN_WORK_WORDS:
                work = Work(corpus, author, f"{author}/{name}", texts, word_count)
                (populations[population][author] if condition == "known" else shifted).append(work)
                texts, word_count = [], 0
    return [dict(works) for works in populations.values()], shifted


def draw_log_uniform(low: float, high: float, rng: np.random.Generator) -> int:
    return int(np.exp(rng.uniform(np.log(low), np.log(high + 1))))


def draw_excerpt(work: Work, word_count: int, rng: np.random.Generator) -> list[str]:
    """Return `word_count` consecutive words of `work`, divided as its texts are."""
    start = rng.integers(max(work.word_count - word_count, 0) + 1)
    parts, offset = [], 0
    for text in work.texts:
        size = len(text.split())
        if offset + size > start and offset < start + word_count:
            words = re.findall(r"\S+\s*", text)
            parts.append("".join(words[max(start - offset, 0) : start + word_count - offset]))
        offset += size
    return parts


def draw_known_rows(works: list[Work], word_count: int, is_joined: bool, rng: np.random.Generator) -> list[tuple]:
    rows = []
    for index, work in enumerate(sorted(works, key=lambda work: work.word_count)):
        size = min(work.word_count, word_count // (len(works) - index))
        parts, word_count = draw_excerpt(work, size, rng), word_count - size
        rows += [(work.author, work.name, text) for text in (["\n".join(parts)] if is_joined else parts)]
    return rows


def draw_questioned_rows(works: list[Work], kind: str, rng: np.random.Generator) -> list[tuple]:
    """Draw texts evenly by author: most of 100 to 2,000 words, and some from 5 up to whole works."""
    by_author, rows = defaultdict(list), []
    for work in works:
        by_author[work.author].append(work)
    authors = rng.permutation(list(by_author))
    for index in range(min(TEXTS_PER_KIND[kind], sum(work.word_count for work in works) // 150)):
        author_works = by_author[authors[index % len(authors)]]
        work = author_works[rng.integers(len(author_works))]
        low, high = ((5, 100), (100, 2000), (2000, 30_000))[rng.choice(3, p=(0.22, 0.7, 0.08))]
        text = "\n".join(draw_excerpt(work, draw_log_uniform(low, high, rng), rng))
        rows.append((kind, work.corpus, work.author, text))
    return rows


def draw_case(data_directory: Path, corpus: str, index: int) -> Case:
    """Draw case number `index` of `corpus`. No work is both known and questioned."""
    rng = np.random.default_rng([zlib.crc32(corpus.encode()), index])
    if index >= CORPORA[corpus].case_count:
        return draw_large_case(data_directory, corpus, rng)
    populations, shifted_works = read_works(data_directory, corpus)
    works = populations[rng.integers(len(populations))]
    eligible = [author for author in works if len(works[author]) >= 2]
    max_count = min(len(eligible), len(works) - 3, MAX_CANDIDATES if rng.random() < 0.3 else 12)
    candidates = rng.permutation(eligible)[: draw_log_uniform(2, max_count, rng)].tolist()
    max_words = 100_000 if rng.random() < 0.3 else 20_000
    author_words = draw_log_uniform(*((100, 600) if rng.random() < 0.06 else (600, max_words)), rng)
    author_words = min(author_words, MAX_KNOWN_WORDS // len(candidates))
    max_works = draw_log_uniform(1, 4, rng) if rng.random() < 0.25 else author_words // draw_log_uniform(200, 900, rng)
    is_joined, imbalance = rng.random() < 0.6, rng.choice((0, 0, 0.7))

    known_rows, test_works = [], []
    for author in candidates:
        shuffled = [works[author][position] for position in rng.permutation(len(works[author]))]
        test_count = max(1, len(shuffled) // 4)
        test_works += shuffled[:test_count]
        word_count = max(50, int(author_words * np.exp(imbalance * rng.normal())))
        known_rows += draw_known_rows(shuffled[test_count:][: max(1, max_works)], word_count, is_joined, rng)

    outsiders = rng.permutation([author for author in works if author not in candidates]).tolist()
    reference_count = draw_log_uniform(2, len(outsiders) // 2, rng) if len(outsiders) >= 6 else 0
    reference_authors = outsiders[: reference_count if rng.random() < 0.15 else 0]
    reference_rows = [
        row
        for author in reference_authors
        for row in draw_known_rows(works[author][:4], min(author_words, 3000), is_joined, rng)
    ]
    outsider_works = [work for author in outsiders[len(reference_authors) :] for work in works[author]]

    rows = draw_questioned_rows(test_works, CANDIDATE, rng) + draw_questioned_rows(outsider_works, OUTSIDER, rng)
    rows += draw_questioned_rows([work for work in shifted_works if work.author in candidates], SHIFTED, rng)
    rows += draw_questioned_rows([work for work in shifted_works if work.author not in candidates], SHIFTED, rng)
    rows += draw_questioned_rows(draw_other_genre(data_directory, corpus, rng), SHIFTED, rng)
    return Case(
        corpus,
        pd.DataFrame(known_rows, columns=COLUMNS),
        pd.DataFrame(reference_rows, columns=COLUMNS) if reference_rows else None,
        pd.DataFrame(rows, columns=QUESTIONED_COLUMNS),
    )


def draw_large_case(data_directory: Path, corpus: str, rng: np.random.Generator) -> Case:
    """Draw half to four fifths of the authors as candidates, and question a fifth of each one's works."""
    table = read_table(data_directory, corpus)
    table = table.loc[table.condition == "known", COLUMNS].assign(words=lambda rows: rows.text.str.count(r"\S+"))
    work_counts = table.groupby("author").work.nunique()
    candidate_count = min(int(rng.uniform(0.5, 0.8) * len(work_counts)), MAX_LARGE_CANDIDATES)
    candidates = rng.permutation(work_counts.index[work_counts >= 2])[:candidate_count]
    known_parts, test_parts = [], []
    for _, rows in table[table.author.isin(candidates)].groupby("author"):
        works = rng.permutation(rows.work.unique())
        is_test = rows.work.isin(works[: max(1, len(works) // 5)])
        test_parts.append(rows[is_test])
        known_parts.append(rows[~is_test])
    known = pd.concat(known_parts)
    known = known[rng.random(len(known)) < MAX_LARGE_KNOWN_WORDS / known.words.sum()]
    test = pd.concat(test_parts).loc[lambda rows: rows.author.isin(known.author)]

    questioned = []
    for kind, rows in ((CANDIDATE, test), (OUTSIDER, table[~table.author.isin(candidates)])):
        rows = rows[rows.words >= 5].sample(frac=1, random_state=rng)
        rows = rows.iloc[np.argsort(rows.groupby("author").cumcount(), kind="stable")[:LARGE_CASE_TEXTS]]
        questioned += [(kind, corpus, *row) for row in zip(rows.author, rows.text, strict=True)]
    shifted_works = read_works(data_directory, corpus)[1]
    for works in (shifted_works, *(draw_other_genre(data_directory, corpus, rng) for _ in range(3))):
        questioned += draw_questioned_rows(works, SHIFTED, rng)
    return Case(corpus, known[COLUMNS], None, pd.DataFrame(questioned, columns=QUESTIONED_COLUMNS))


def draw_other_genre(data_directory: Path, corpus: str, rng: np.random.Generator) -> list[Work]:
    """Return the works of another corpus in the same language, if there is one without shared authors."""
    spec = CORPORA[corpus]
    names = [name for name, other in CORPORA.items() if other.language == spec.language and other.group != spec.group]
    if not names:
        return []
    (works,), _ = read_works(data_directory, names[rng.integers(len(names))])
    return [work for author_works in works.values() for work in author_works]
