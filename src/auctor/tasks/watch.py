"""Accounts to watch for, such as banned ones, and the file that holds them."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self, Unpack

from auctor import parallel, progress
from auctor.corpus import Source
from auctor.errors import AuctorError
from auctor.languages.detection import sample_texts
from auctor.linking.gathering import Gathered, Posts, gather
from auctor.linking.watched import Entry, Watched, entries_of
from auctor.results.linking import MIN_WORDS, Account
from auctor.saved import FileKind
from auctor.tasks.options import Inputs, Options, fingerprint
from auctor.text.preparation import Preparation, Preparer
from auctor.wording import counted, first_few

WATCH_FILE = FileKind("auctor-watch-list", 2, ".watch", "watch list", "auctor watch FILE --add POSTS")


@dataclass(frozen=True, repr=False, eq=False)
class WatchList:
    """It holds counts and hashes of each account's posts, not the posts. `add` and `erase` return a new list."""

    watched: Watched
    warnings: tuple[str, ...] = ()
    """From reading the posts that were last added. They are not saved."""

    @classmethod
    def of(cls, posts: Source, *, threads: int | None = None, **options: Unpack[Options]) -> Self:
        """A list of the accounts in a corpus. How texts are prepared is settled here, for all that meet the list."""
        inputs = Inputs.of(options)
        with parallel.threads(threads):
            gathered = gather(inputs.partitions(posts), fingerprint)
            preparer = fit_preparer(inputs, gathered)
            return cls(Watched(preparer, _entries(gathered, preparer)), gathered.warnings)

    def add(self, posts: Source, *, threads: int | None = None, **options: Unpack[Options]) -> Self:
        inputs, preparer = Inputs.of(options), self.watched.preparer
        self.refuse_other_preparation(inputs.preparation)
        with parallel.threads(threads):
            gathered = gather(inputs.partitions(posts), fingerprint, self.watched.entries)
            if gathered.skipped:
                raise AuctorError(
                    f"already on the watch list: {first_few(gathered.skipped)}; to replace an account, erase it first"
                )
            entries = chain(self.watched.entries.values(), _entries(gathered, preparer))
            return type(self)(Watched(preparer, entries), gathered.warnings)

    def erase(self, *accounts: str) -> Self:
        """The list as if these accounts had never been added."""
        if missing := [name for name in accounts if not isinstance(name, str) or name not in self.watched.entries]:
            raise AuctorError(f"not on the watch list, so nothing was erased: {first_few(list(map(repr, missing)))}")
        erased = set(accounts)
        kept = (entry for name, entry in self.watched.entries.items() if name not in erased)
        return type(self)(Watched(self.watched.preparer, kept))

    def ready(self, min_words: int = MIN_WORDS) -> Self:
        """Work out now what the first comparison would have to."""
        for block in self.watched.background(min_words).blocks:
            block.holders(self.watched.phrases[:0])
        _ = self.fingerprint
        return self

    def refuse_other_preparation(self, given: Preparation) -> None:
        if given != Preparation():
            fitted = vars(given.fit([]).settings)
            for name, saved in vars(self.watched.preparer.settings).items():
                if getattr(given, name) != getattr(Preparation(), name) and fitted[name] != saved:
                    raise AuctorError(f"{name} is settled when a watch list is made: leave it out, or make a new list")

    @cached_property
    def accounts(self) -> tuple[Account, ...]:
        return tuple(sorted(profile.account for profile, _ in self.watched.entries.values()))

    @property
    def language(self) -> str:
        return self.watched.preparer.language

    @cached_property
    def fingerprint(self) -> dict[str, Any]:
        # Spelt out, so that the digest does not depend on the names in `Account`.
        rows = [f"Account(name={row.name!a}, posts={row.posts}, words={row.words})" for row in self.accounts]
        trailing_comma = "," if len(rows) == 1 else ""
        digest = hashlib.sha256(f"({', '.join(rows)}{trailing_comma})".encode())
        for profile, _ in self.watched.entries.values():
            digest.update(profile.columns.data)
            digest.update(profile.counts.data)
        return {"name": "watch list", "texts": sum(one.posts for one in self.accounts), "sha256": digest.hexdigest()}

    def __len__(self) -> int:
        return len(self.watched.entries)

    def __repr__(self) -> str:
        return f"<WatchList of {counted(len(self), 'account')}>"

    def to_dict(self) -> dict[str, Any]:
        """What `auctor watch --format json` prints."""
        return {"accounts": self.to_rows(), "language": self.language, "warnings": list(self.warnings)}

    def to_rows(self) -> list[dict[str, Any]]:
        return [account._asdict() for account in self.accounts]

    def save(self, path: str | os.PathLike[str]) -> None:
        WATCH_FILE.save(path, self.watched.to_state())


def watch(
    file: str | os.PathLike[str],
    *,
    add: Source | None = None,
    erase: Sequence[str] = (),
    threads: int | None = None,
    **options: Unpack[Options],
) -> WatchList:
    """Erase accounts from a saved list, then add some, making the file if need be. Callers take turns."""
    if add is None and not erase:
        return load_watch_list(file)
    path = Path(file).expanduser()
    with _turn_in(path.resolve().parent):
        if add is not None and not erase and not (path.exists() and path.stat().st_size):
            changed = WatchList.of(add, threads=threads, **options)
        else:
            changed = load_watch_list(path).erase(*[erase] if isinstance(erase, str) else erase)
            changed = changed if add is None else changed.add(add, threads=threads, **options)
        changed.save(path)
    return changed


@contextmanager
def _turn_in(folder: Path) -> Iterator[None]:
    """Of two changes at once, one would be lost. The lock is on the folder, because the file is replaced."""
    if not folder.is_dir():
        raise AuctorError(f"the watch list cannot be written: there is no folder {folder}")
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # not every file system has locks
                held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def fit_preparer(inputs: Inputs, gathered: Gathered) -> Preparer:
    return inputs.preparation.fit(next(parallel.spread(_sample, gathered.blocks[:1])))


def _sample(posts: Posts) -> list[str]:
    return sample_texts([text for texts in posts.values() for text in texts])


def _entries(gathered: Gathered, preparer: Preparer) -> Iterable[Entry]:
    blocks = parallel.spread(entries_of, gathered.blocks, preparer)
    return chain.from_iterable(progress.track(blocks, "Counting n-grams", len(gathered.blocks)))


def load_watch_list(path: str | os.PathLike[str]) -> WatchList:
    return WatchList(WATCH_FILE.load(path, Watched.from_state))
