"""Small files under the names that the manual's examples use, made from the sample corpus."""

import csv
import gzip
import json
import shutil

import docx
import numpy as np
import pandas as pd

import auctor
from auctor.text.words import words
from tests.tiny import tiny_encoder

_NAMES = {"archivist": "Ana", "columnist": "Bor", "engineer": "marko77", "gardener": "Dan"}
_COPIES = {"novels": ("known", "stories", "papers"), "questioned": ("uncertain", "others", "neighbours")}


def make_stand_ins(folder, sample):
    known, questioned = (auctor.read_corpus(sample / name, need_authors=False) for name in ("known", "questioned"))
    rows = [{"author": _NAMES[one.author], "work": one.id.split("/")[1][:-4], "text": one.text} for one in known]
    table = pd.DataFrame(rows)

    _write_folders(folder, table, sample)
    _write_tables(folder, table, questioned.texts)
    _write_problems(folder, table)

    letter = docx.Document()
    letter.add_paragraph(questioned.texts[0])
    letter.save(folder / "letter.docx")
    _write(folder / "letter.txt", questioned.texts[0])
    _write(folder / "spliced.txt", "\n\n".join(table.text[:10]))
    shutil.copytree(tiny_encoder(), folder / "my-encoder")
    vocabulary, draw = sorted(set(words(" ".join(table.text).lower()))), np.random.default_rng(0)
    with gzip.open(folder / "cc.en.300.vec.gz", "wt", encoding="utf-8") as vectors:
        csv.writer(vectors, delimiter=" ").writerows([word, *draw.normal(size=8).round(2)] for word in vocabulary)


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def _write_folders(folder, table, sample):
    for author, work, text in table.itertuples(index=False):
        _write(folder / "novels" / author / f"{work}.txt", text)
        _write(folder / "corpus" / f"{author}_{work}.txt", text)
    years = {"file": table.author + "/" + table.work, "year": 1900 + table.index % 2}
    pd.DataFrame(years).to_csv(folder / "novels" / "metadata.csv", index=False)
    shutil.copytree(sample / "questioned", folder / "questioned")
    for original, copies in _COPIES.items():
        for copy in copies:
            shutil.copytree(folder / original, folder / copy)
    shutil.copytree(folder / "novels" / "Bor", folder / "bor")
    shutil.copytree(folder / "novels" / "Ana", folder / "letters")
    auctor.explore(folder / "corpus", export=folder / "exported")
    shutil.copy(folder / "exported" / "table_with_frequencies.txt", folder)


def _write_tables(folder, table, questioned):
    is_banned = table.author.isin(["Ana", "marko77"])
    export = table.rename(columns={"author": "Poster", "work": "Topic", "text": "Post Body"})
    counts = {word: table.text.str.count(rf"\b{word}\b") for word in ("the", "and", "of", "a", "which")}
    tables = {
        "posts.csv": table,
        "banned.csv": table[is_banned],
        "new.csv": table[~is_banned],
        "export.csv": export.assign(post_id=table.index + 1000),
        "messages.csv": pd.DataFrame({"text": questioned}),
        "eminescu.csv": table.assign(author="Eminescu", kind=["MAN", "PUB"] * 10, volume=table.index % 3),
        "rost.csv": pd.DataFrame({"author": table.author, "split": (["train"] * 4 + ["test"]) * 4, **counts}),
    }
    for name, rows in tables.items():
        rows.to_csv(folder / name, index=False)
    for name in ("known", "essays", "comments"):
        table.to_parquet(folder / f"{name}.parquet")


def _write_problems(folder, table):
    """A PAN collection of each kind."""
    for part, texts in (("train", table.iloc[::2]), ("test", table.iloc[1::2])):
        root, truth = folder / "pan14" / "en_essays" / part, ""
        for number, (one, other) in enumerate(zip(texts[:-1].itertuples(), texts[1:].itertuples(), strict=True)):
            _write(root / f"{part}{number}" / "known01.txt", one.text)
            _write(root / f"{part}{number}" / "unknown.txt", other.text)
            truth += f"{part}{number} {'NY'[one.author == other.author]}\n"
        _write(root / "truth.txt", truth)

    problem = folder / "pan19" / "problem1"
    candidates = [{"author-name": name} for name in _NAMES.values()]
    shutil.copytree(folder / "novels", problem, ignore=shutil.ignore_patterns("metadata.csv"))
    shutil.copytree(folder / "questioned", problem / "unknown")
    _write(problem / "problem-info.json", json.dumps({"unknown-folder": "unknown", "candidate-authors": candidates}))
    _write(problem.parent / "collection-info.json", json.dumps([{"problem-name": problem.name, "language": "en"}]))
