"""Which accounts share a writer?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple, Self, Unpack

import numpy as np
from threadpoolctl import ThreadpoolController

from auctor import parallel
from auctor.checks.survey import places_by
from auctor.corpus import Source
from auctor.errors import AuctorError, require_number, require_whole
from auctor.linking.comparison import Comparison
from auctor.linking.gathering import Gathered, gather
from auctor.linking.pairs import FEWEST_ASKED, groups_of
from auctor.linking.scores import FEWEST_ACCOUNTS
from auctor.results.linking import FALSE_LINK_RATE, MIN_WORDS, TOP, Linking, Pair
from auctor.results.provenance import Provenance
from auctor.tasks.options import Inputs, Options, fingerprint, joint_fingerprint, preparation_settings
from auctor.tasks.recording import recorded
from auctor.tasks.watch import WATCH_FILE, WatchList, fit_preparer, load_watch_list
from auctor.text.preparation import Preparer
from auctor.version import __version__
from auctor.wording import first_few

MOST_PAIRS = 100_000

# Finding the libraries anew would take longer than comparing one account.
_one_blas_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")


@recorded
def link(
    posts: Source,
    *,
    against: Source | WatchList | None = None,
    top: int = TOP,
    false_link_rate: float = FALSE_LINK_RATE,
    min_words: int = MIN_WORDS,
    threads: int | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    **options: Unpack[Options],
) -> Linking:
    """Rank the pairs of accounts that are most likely to share a writer, and link those beyond chance.

    `posts` is a corpus whose authors are the accounts. With `against`, a corpus, a `WatchList` or its file, they are
    compared only with the accounts in that. The `top` pairs are listed, and every linked one. `false_link_rate` is
    the share of the links that may be false. An account needs `min_words` words of its own.
    """
    question = _Question.of(top, false_link_rate, min_words)
    inputs = Inputs.of(options)
    with parallel.threads(threads), parallel.cluster(scheduler, workers), _one_blas_thread():
        watch_list = None if against is None else _watch_list(against, options)
        gathered = _gathered(posts, inputs, watch_list)
        if watch_list is None:
            preparer = fit_preparer(inputs, gathered)
            comparison = Comparison.among(gathered, preparer, min_words, top)
        else:
            watch_list.refuse_other_preparation(inputs.preparation)
            preparer = watch_list.watched.preparer
            comparison = Comparison.against(gathered, watch_list.watched, min_words, top)
        return _result(comparison, question, gathered, inputs, preparer, watch_list)


class Newcomer(NamedTuple):
    account: str
    posts: Sequence[str]
    top: int = TOP
    false_link_rate: float = FALSE_LINK_RATE
    min_words: int = MIN_WORDS


def link_each(newcomers: Sequence[Newcomer], watch_list: WatchList) -> list[Linking]:
    """What `link` says of each account alone, but quicker, because they are counted together."""
    inputs, watched = Inputs.of({}), watch_list.watched
    questions = [_Question.of(one.top, one.false_link_rate, one.min_words) for one in newcomers]

    def answer(places: Sequence[int]) -> dict[int, Linking]:
        rows = ([{"author": newcomers[at].account, "text": post} for post in newcomers[at].posts] for at in places)
        gathered, question = [_gathered(own, inputs, watch_list) for own in rows], questions[places[0]]
        posts = {name: texts for one in gathered for name, texts in one.blocks[0].items()}
        if len(posts) < len(places):  # two have one name
            return {at: answer([at])[at] for at in places}
        comparisons = Comparison.each_against(posts, watched, question.min_words, question.top)
        return {
            at: _result(comparison, questions[at], own, inputs, watched.preparer, watch_list)
            for at, comparison, own in zip(places, comparisons, gathered, strict=True)
        }

    answers: dict[int, Linking] = {}
    with _one_blas_thread():
        for places in places_by((one.min_words, one.top) for one in questions).values():
            for run in batched(places, FEWEST_ASKED, strict=False):
                answers |= answer(run)
    return [answers[at] for at in range(len(newcomers))]


class _Question(NamedTuple):
    top: int
    false_link_rate: float
    min_words: int

    @classmethod
    def of(cls, top: int, false_link_rate: float, min_words: int) -> Self:
        require_whole("top", top, 1, MOST_PAIRS)
        require_number("false_link_rate", false_link_rate, 1e-9, 0.5)
        require_whole("min_words", min_words, 20)
        return cls(int(top), float(false_link_rate), int(min_words))


def _gathered(posts: Source, inputs: Inputs, watch_list: WatchList | None) -> Gathered:
    gathered = gather(inputs.partitions(posts), fingerprint, watch_list.watched.entries if watch_list else ())
    if not gathered.blocks:
        raise AuctorError(f"every account is on the watch list already: {first_few(gathered.skipped)}")
    return gathered


def _result(
    comparison: Comparison,
    question: _Question,
    gathered: Gathered,
    inputs: Inputs,
    preparer: Preparer,
    watch_list: WatchList | None,
) -> Linking:
    top, false_link_rate, min_words = question
    scores, chance, rates = comparison.ranking.scores, comparison.ranking.chance, comparison.ranking.false_link_rates()
    links = int(np.count_nonzero(rates <= false_link_rate))
    best = comparison.best(max(top, links))
    names = [(first.name, second.name) for first, second in best]
    habits = comparison.shared_habits(names)
    pairs = tuple(
        Pair(names[at], at < links, scores.item(at), rates.item(at), (first.words, second.words), habits[at])
        for at, (first, second) in enumerate(best)
    )
    roll, fingerprints = comparison.roll, {"posts": joint_fingerprint(gathered.fingerprints)}
    count, too_little, watched = len(roll.accounts), list(roll.too_little), None
    if watch_list is not None:
        too_little += [account for account in watch_list.accounts if account.words < min_words]
        watched, fingerprints["against"] = len(watch_list.watched.enough(min_words)), watch_list.fingerprint
    threshold = comparison.ranking.threshold(false_link_rate, links)
    return Linking(
        pairs=pairs,
        groups=groups_of(names[:links]),
        too_little_text=tuple(sorted(too_little)),
        accounts=count,
        watched=watched,
        compared_pairs=count * (count - 1) // 2 if watched is None else count * watched,
        false_link_rate=false_link_rate,
        threshold=threshold,
        score_bins=chance.bins(scores, threshold or 0) if chance else (),
        language=preparer.language,
        changes=dict(sorted(sum(roll.changes.values(), Counter[str]()).items())),
        warnings=(*gathered.warnings, *(watch_list.warnings if watch_list else ()), *_warnings(gathered, comparison)),
        provenance=Provenance(
            __version__, 0, question._asdict() | inputs.settings | preparation_settings(preparer), fingerprints
        ),
    )


def _watch_list(against: Source | WatchList, options: Options) -> WatchList:
    if isinstance(against, WatchList):
        return against
    if WATCH_FILE.is_meant(against):
        return load_watch_list(str(against))
    return WatchList.of(against, **options | {"metadata": None})


def _warnings(gathered: Gathered, comparison: Comparison) -> Iterator[str]:
    if gathered.skipped:
        yield f"left out, because they are on the watch list themselves: {first_few(gathered.skipped)}"
    if comparison.ranking.chance is None:
        yield (
            f"nothing is linked, and the scores mean little: it takes {FEWEST_ACCOUNTS} accounts to tell how alike "
            "different people are; add others from the same forum"
        )
    rolls = [comparison.roll, *([comparison.background.roll] if comparison.background else [])]
    if foreign := sorted({roll.accounts[at].name for roll in rolls for at in np.flatnonzero(roll.traits.is_foreign)}):
        yield (
            f"never linked, because they lack the commonest words here, as if in another language: {first_few(foreign)}"
            "; compare them with accounts of their own kind"
        )
