"""Cuts the inputs of everything.py, of any size, from a corpus of long works. They are for timing only."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import auctor
from auctor.text.passages import WordIndex

PASSAGE_WORDS, POST_WORDS, ACCOUNT_POSTS = 200, 45, 15
_CODE_PAGES = {"uk": "cp1251", "en": "cp1252"}


@dataclass(frozen=True)
class Inputs:
    """Each public method gives the path of an input of the size that it is given."""

    corpus: Path
    folder: Path

    def known(self, count: int) -> Path:
        return self._table(f"known-{count}", self._draw(count, PASSAGE_WORDS))

    def questioned(self, count: int) -> Path:
        """A quarter as many as `known`."""
        return self._table(f"questioned-{count}", self._draw(count // 4, PASSAGE_WORDS, held_out=True))

    def comments(self, count: int) -> Path:
        return self._table(f"comments-{count}", self._draw(count, POST_WORDS, held_out=True))

    def forum(self, count: int) -> Path:
        return self._table(f"forum-{count}", self._draw(count, POST_WORDS))

    def long_text(self, words: int) -> Path:
        passages = _passages(self.corpus, PASSAGE_WORDS, held_out=True)[: words // PASSAGE_WORDS]
        return self._table(f"long-{words}", [{"text": "".join(one["text"] for one in passages)}])

    def accounts(self, count: int, held_out: bool = False) -> Path:
        name, posts = "new" if held_out else "account", self._draw(count * ACCOUNT_POSTS, POST_WORDS, held_out)
        rows = [{"author": f"{name}{at // ACCOUNT_POSTS}", "text": one["text"]} for at, one in enumerate(posts)]
        return self._table(f"{name}-{count}", rows)

    def newcomers(self, count: int) -> Path:
        return self.accounts(count, held_out=True)

    def legacy_files(self, count: int) -> Path:
        rows, root = self._draw(count, PASSAGE_WORDS), self.folder / f"files-{count}"
        if not root.exists():
            encoding = _CODE_PAGES.get(auctor.check(rows[:: count // 20]).language, "cp1250")
            for at, row in enumerate(rows):
                _write(root / row["author"] / f"{at}.txt", row["text"], encoding)
        return root

    def pan_pairs(self, count: int) -> Path:
        texts, root = [one["text"] for one in self._draw(2 * count, PASSAGE_WORDS)], self.folder / f"pairs-{count}"
        lines = (json.dumps({"id": str(at), "pair": [texts[at], texts[at * 7 % count + count]]}) for at in range(count))
        _write(root / "pairs.jsonl", "\n".join(lines))
        return root

    def pan_problems(self, count: int) -> Path:
        """Each has 30 known and 10 questioned texts."""
        root, rows = self.folder / f"problems-{count}", self._draw(40 * count, PASSAGE_WORDS)
        _write(root / "collection-info.json", json.dumps([{"problem-name": f"p{at}"} for at in range(count)]))
        for problem in range(count):
            own = rows[problem::count]
            for at, row in enumerate(own):
                _write(root / f"p{problem}" / (row["author"] if at % 4 else "unknown") / f"{at}.txt", row["text"])
            authors = sorted({row["author"] for at, row in enumerate(own) if at % 4})
            info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": name} for name in authors]}
            _write(root / f"p{problem}" / "problem-info.json", json.dumps(info))
        return root

    def model(self, _: int = 0) -> Path:
        """Of 5,000 comments, whatever the size."""
        if not (path := self.folder / "forum.auctor").exists():
            auctor.train(self.forum(5000), path)
        return path

    def watch_list(self, _: int = 0) -> Path:
        """Of 200 accounts, whatever the size."""
        if not (path := self.folder / "banned.watch").exists():
            auctor.WatchList.of(self.accounts(200)).save(path)
        return path

    def _draw(self, count: int, words: int, held_out: bool = False) -> list[dict[str, str]]:
        """The opening passages of every work, in the corpus's order. Short works give way to long ones."""
        passages = _passages(self.corpus, words, held_out)
        if count > len(passages):
            raise RuntimeError(f"{self.corpus} is too small for {count:,} passages of {words} words")
        first = sorted(range(len(passages)), key=lambda at: passages[at]["place"])[:count]
        return [{key: passages[at][key] for key in ("author", "work", "text")} for at in sorted(first)]

    def _table(self, name: str, rows: list[dict[str, str]]) -> Path:
        if not (path := self.folder / f"{name}.parquet").exists():
            pq.write_table(pa.Table.from_pylist(rows), path)
        return path


@cache
def _passages(corpus: Path, words: int, held_out: bool) -> list[dict]:
    """Those of each author's last work, or of all the others."""
    documents = auctor.read_corpus(corpus)
    names = {author: f"writer{at}" for at, author in enumerate(dict.fromkeys(documents.authors))}
    last = {one.author: one.work for one in documents}
    chosen = [one for one in documents if (one.work == last[one.author]) == held_out]
    index = WordIndex.of([one.text for one in chosen])
    spans = index.cut(words)
    places = (spans.starts - index.bounds[spans.owners]).tolist()
    return [
        {"author": names[chosen[owner].author], "work": str(chosen[owner].work), "text": text, "place": place}
        for owner, text, place in zip(spans.owners.tolist(), index.read(spans), places, strict=True)
    ]


def _write(path: Path, text: str, encoding: str = "utf-8") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding, "ignore")
