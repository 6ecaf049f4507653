"""Takes from an account's posts what is not its style. No other account has a say in it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from auctor.checks.guards import without_giveaways
from auctor.text.preparation import Preparer

_MAY_MENTION = re.compile(r"[@_/:0-9](?<![ 0-9][0-9])")
_MENTION = re.compile(
    r"""(?:\A\w{2,30}:(?=\s)                               # Marko: you are wrong
    | (?<![\w@/])(?:@|/?u/)\w++(?:[-.@]\w++)*+[:,]?        # @marko, u/marko
    | \b[A-Za-zÀ-ɏЀ-ԯ]{3,30}+(?:[0-9]|_[^\W_])\w*+[:,]?    # marko77, marko_k
    )[ ]?""",
    re.VERBOSE,
)
_BELOW_THE_LINE = re.compile(r"\n(?:--|_{3,80}) ?\r?\n(?s:.{0,500})\Z")
_BELOW_NORMALIZED_LINE = re.compile(_BELOW_THE_LINE.pattern.replace("--", "—"))
_FEWEST_SIGNED = 3


def own_writing(account: str, posts: Sequence[str], preparer: Preparer) -> tuple[list[str], Counter[str]]:
    """The posts, and how many of them each kind of change touched."""
    prepared = preparer.prepare(posts)
    texts, changes = prepared.texts, Counter(prepared.changes)
    if not preparer.settings.strip_markup:
        return texts, changes
    signature = _BELOW_NORMALIZED_LINE if preparer.normalizes_typography else _BELOW_THE_LINE
    for kind, change in (("signature lines", partial(_without_last_lines, signature)), ("mentions", _without_mentions)):
        texts, before = change(texts), texts
        changes[kind] += sum(map(str.__ne__, texts, before, strict=True))
    texts, removed = without_giveaways(texts, [account] * len(texts))
    return texts, changes + Counter(removed)


def _without_mentions(texts: Sequence[str]) -> list[str]:
    return [_MENTION.sub("", text) if _MAY_MENTION.search(text) else text for text in texts]


def _without_last_lines(signature: re.Pattern[str], texts: Sequence[str]) -> list[str]:
    """Without what stands below a line of "--", and without closing lines, however short, that several posts share."""
    texts = [signature.sub("", text) for text in texts]
    for _ in range(5):
        splits = [text.rstrip().rpartition("\n") for text in texts]
        uses = Counter(last.strip() for above, _, last in set(splits) if above)
        if max(uses.values(), default=0) < _FEWEST_SIGNED:
            break
        texts = [
            above if above and uses[last.strip()] >= _FEWEST_SIGNED else text
            for text, (above, _, last) in zip(texts, splits, strict=True)
        ]
    return texts
