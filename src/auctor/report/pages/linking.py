"""The report of `link`."""

from collections.abc import Iterator

from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.groups import account_groups, score_tail
from auctor.report.phrases import MISSING, decimal, quoted, share, shortened
from auctor.results.linking import CAUTION, Linking, Pair
from auctor.wording import counted, first_few

_MOST_EXPLAINED, _MOST_DRAWN, _LARGEST_DRAWN, _MOST_NAMES = 10, 24, 12, 30


def page(result: Linking) -> Page:
    rate = (
        f"The threshold is set so that at most about {share(result.false_link_rate, 1).replace('.0%', '%')} of the "
        "links should be false, as estimated from these accounts themselves."
    )
    left_out = len(result.too_little_text)
    return Page(
        verb="link",
        question="Which accounts share a writer?",
        answer=_answer(result),
        trust=[
            CAUTION,
            rate * (result.threshold is not None),
            f"Left out for too little text: {counted(left_out, 'account')}." * bool(left_out),
        ],
        sections=[
            Section("Groups", _groups(result)),
            Section("Pairs", _pairs(result)),
            Section("Shared habits", _habits(result)),
            Section("Left out", [_left_out(result)]),
        ],
        method=[
            f"The accounts were compared in {counted(result.compared_pairs, 'pair')}, by the cosine of their n-gram "
            "profiles. A pair's score is its margin over each account's next nearest neighbours, or that of a cluster "
            "that holds both over its nearest outsiders, whichever is higher.",
            rate * (result.threshold is not None),
        ],
    )


def _answer(result: Linking) -> str:
    links, accounts = result.links, counted(result.accounts, "account")
    among = f"among {accounts}" if result.watched is None else f"between {accounts} and {result.watched:,} watched ones"
    if result.threshold is None:
        return f"Nothing can be linked {among}: they are too few to tell a likeness from chance."
    if not links:
        return f"No pair {among} writes alike enough to be linked."
    if len(links) == 1:
        return (
            f"{' and '.join(map(quoted, links[0].accounts))} may share a writer: they are the one linked pair {among}."
        )
    groups = f"; they form {counted(len(result.groups), 'group')}" * (len(result.groups) < len(links))
    return f"{len(links):,} pairs {among} may share a writer{groups}."


def _groups(result: Linking) -> Iterator[Block]:
    if drawn := [group for group in result.groups if len(group) <= _LARGEST_DRAWN][:_MOST_DRAWN]:
        some = f" The figure has {len(drawn)} of the {len(result.groups):,} groups." * (len(drawn) < len(result.groups))
        yield Chart(
            "groups",
            f"An arc is a link. Accounts in one group that have no arc between them are not themselves linked.{some}",
            f"Groups of linked accounts: {'; '.join(' with '.join(group) for group in drawn)}.",
            account_groups(drawn, [pair.accounts for pair in result.links]),
        )
    if len(drawn) < len(result.groups):
        rows = ((str(at), f"{len(one):,}", first_few(one, _MOST_NAMES)) for at, one in enumerate(result.groups, 1))
        yield Table("Accounts that links connect.", ("Group", "Size", "Accounts"), rows, len(result.groups))


def _pairs(result: Linking) -> Iterator[Block]:
    if result.threshold is not None and result.score_bins:
        yield Chart(
            "scores",
            "The highest scores, against those to expect if every account had a writer of its own.",
            f"Histogram of the highest scores. {len(result.links):,} pairs reach the threshold of "
            f"{decimal(result.threshold, 2)}.",
            score_tail(result.score_bins, result.threshold),
        )
    rows = (
        (
            *pair.accounts,
            "linked" if pair.linked else "not linked",
            decimal(pair.score, 2),
            MISSING if result.threshold is None else share(pair.false_link_rate, 1),
            " / ".join(f"{words:,}" for words in pair.words),
        )
        for pair in result
    )
    caption = "The most alike pairs. A pair's false-link rate is the lowest at which it would be linked."
    yield Table(caption, ("Account", "With", "Verdict", "Score", "False-link rate", "Words"), rows, len(result))


def _habits(result: Linking) -> Iterator[Block]:
    """Any two accounts share something, so the habits of pairs that are not linked would only mislead."""
    links = result.links
    if len(links) > _MOST_EXPLAINED:
        yield f"For the first {_MOST_EXPLAINED} links. The JSON and CSV formats have them for all."
    for pair in links[:_MOST_EXPLAINED]:
        title, habits = " and ".join(map(shortened, pair.accounts)), ", ".join(f"“{one.text}”" for one in pair.habits)
        yield Section(title, [_shared(pair)], habits)


def _shared(pair: Pair) -> Table:
    rows = (
        (f"“{text}”", f"{posts[0]:,} / {posts[1]:,}", f"{others:,}", *(example or MISSING for example in examples))
        for text, posts, others, examples in pair.habits
    )
    header = ("Habit", "Posts", "Other accounts", *(f"In {shortened(name, 30)}" for name in pair.accounts))
    return Table("What both do and few others do.", header, rows)


def _left_out(result: Linking) -> Table:
    rows = ((name, f"{posts:,}", f"{words:,}") for name, posts, words in result.too_little_text)
    caption = "Accounts with too little text to compare. Nothing is said of them either way."
    return Table(caption, ("Account", "Posts", "Words"), rows, len(result.too_little_text), 50)
