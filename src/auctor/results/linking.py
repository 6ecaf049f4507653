"""What `link` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from auctor.results.provenance import Provenance

if TYPE_CHECKING:
    import pandas as pd

TOP, FALSE_LINK_RATE, MIN_WORDS = 20, 0.05, 300
"""The defaults of `link`."""
CAUTION = (
    "A link says that two accounts write more alike than different people do here. It is a lead for a person to "
    "review, not proof of who is behind them; and the lack of a link clears nobody."
)
_COLUMNS = ("first", "second", "linked", "score", "false_link_rate", "first_words", "second_words", "habits", "example")


class Habit(NamedTuple):
    """A word, phrase or way of punctuating that both accounts of a pair use and few others do."""

    text: str
    posts: tuple[int, int]
    """How many posts of each account have it."""
    other_accounts: int
    """How many other accounts make a habit of it."""
    examples: tuple[str | None, str | None]
    """From a post of each account. None for an account of a watch list, which holds no text."""

    def __str__(self) -> str:
        return f"“{self.text}” ({self.posts[0]} and {self.posts[1]} posts; other accounts: {self.other_accounts:,})"


class Pair(NamedTuple):
    accounts: tuple[str, str]
    """Against a watch list, the new account and then the watched one."""
    linked: bool
    score: float
    """Higher is more alike. Scores compare only within one result."""
    false_link_rate: float
    """The lowest rate of false links at which this pair would be linked."""
    words: tuple[int, int]
    habits: tuple[Habit, ...]

    def to_dict(self) -> dict[str, Any]:
        habits = [_listed(habit._asdict()) for habit in self.habits]
        return _listed(self._asdict()) | {"habits": habits}

    def to_row(self) -> dict[str, Any]:
        habits = "; ".join(map(str, self.habits))
        example = self.habits[0].examples[0] if self.habits else None
        cells = (*self.accounts, self.linked, self.score, self.false_link_rate, *self.words, habits, example)
        return dict(zip(_COLUMNS, cells, strict=True))


class Account(NamedTuple):
    name: str
    posts: int
    words: int
    """Without quotations, copies, mentions and signatures."""


class ScoreBin(NamedTuple):
    """A bar of a histogram of the highest scores."""

    low: float
    high: float
    pairs: int
    """How many pairs score from `low` up to `high`."""
    expected: float
    """How many would if every account had a writer of its own."""


@dataclass(frozen=True, repr=False)
class Linking:
    pairs: tuple[Pair, ...]
    """Best first: the `top` best, and every linked pair beyond them."""
    groups: tuple[tuple[str, ...], ...]
    """Accounts that links connect, largest group first."""
    too_little_text: tuple[Account, ...]
    """Left out of the comparison."""
    accounts: int
    """How many were compared, not counting watched ones."""
    watched: int | None
    """How many accounts they were compared with. None if with one another."""
    compared_pairs: int
    false_link_rate: float
    """As asked for: the share of the linked pairs that may be false."""
    threshold: float | None
    """The score from which pairs are linked. None if there are too few accounts to estimate it."""
    score_bins: tuple[ScoreBin, ...]
    """Rising, of equal width. Empty if `threshold` is None."""
    language: str
    changes: Mapping[str, int]
    """For each thing that was folded or removed, the number of posts it touched."""
    warnings: tuple[str, ...]
    provenance: Provenance

    def __len__(self) -> int:
        return len(self.pairs)

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.pairs)

    def __getitem__(self, place: int) -> Pair:
        return self.pairs[place]

    def __repr__(self) -> str:
        return f"<Linking of {self.accounts:,} accounts: {len(self.links):,} of {self.compared_pairs:,} pairs linked>"

    @property
    def links(self) -> tuple[Pair, ...]:
        return tuple(pair for pair in self.pairs if pair.linked)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return vars(self) | {
            "pairs": [pair.to_dict() for pair in self.pairs],
            "groups": [list(group) for group in self.groups],
            "too_little_text": [account._asdict() for account in self.too_little_text],
            "score_bins": [one._asdict() for one in self.score_bins],
            "changes": dict(self.changes),
            "warnings": list(self.warnings),
            "provenance": asdict(self.provenance),
            "caution": CAUTION,
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints."""
        return [pair.to_row() for pair in self.pairs]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.to_rows(), columns=list(_COLUMNS))


def _listed(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}
