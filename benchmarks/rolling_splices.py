"""How well `attribute --rolling` finds stretches spliced into novels, and how often it finds what is not there.

Usage: python benchmarks/rolling_splices.py NOVELS [METHOD] [ROUNDS]. NOVELS is a table of whole novels with author,
work and text, of which the authors with two or more are used. In round r, each author's r-th novel is questioned, and
15,000 words from the middle of each of the others are known. A second model lacks every third author, whose novels are
then outsiders'.
"""

import statistics
import sys
from collections import Counter, defaultdict
from itertools import product

import numpy as np

import auctor
from auctor import parallel
from auctor.attribution.rolling import roll
from auctor.results.decision import ATTRIBUTED, DecisionPolicy
from auctor.results.decision_wording import DECISION_LABELS
from auctor.text.words import words

KNOWN_WORDS, HOST_WORDS, LENGTHS, NEAR = 15_000, 3000, (1000, 2000, 5000), 500
POLICY = DecisionPolicy()
OUTCOMES = ("its writer", "another", "inconclusive", "none of these")


def middle(text, count):
    tokens = text.split()
    return " ".join(tokens[max(0, (len(tokens) - count) // 2) :][:count])


def spliced(host, guest, length, random):
    """The text, and the words at which the guest begins and ends, and the guest alone."""
    host, guest = host.split(), guest.split()
    start, cut = random.integers(max(1, len(guest) - length)), random.integers(max(1, len(host) - 2 * HOST_WORDS))
    runs = host[cut : cut + HOST_WORDS], guest[start : start + length], host[cut + HOST_WORDS :][:HOST_WORDS]
    parts = [" ".join(run) for run in runs]
    return " ".join(parts), np.cumsum([len(words(part)) for part in parts[:2]]), parts[1]


def trials(novels, method, turn, changed, outcomes):
    by_author, random = defaultdict(list), np.random.default_rng(turn)
    for novel in novels:
        by_author[novel.author].append(novel)
    asked = {author: own.pop(turn % len(own)).text for author, own in by_author.items() if len(own) > 1}
    for outsiders in ([], list(asked)[::3]):
        candidates = [author for author in asked if author not in outsiders]
        known = [
            {"author": author, "work": novel.work, "text": middle(novel.text, KNOWN_WORDS)}
            for author in candidates
            for novel in by_author[author]
        ]
        attributor, kind = auctor.train(known, method=method).attributor, "outsider" if outsiders else "candidate"
        guests = outsiders or candidates
        changed[kind] += roll(attributor, [asked[name] for name in guests], guests, policy=POLICY)
        for length, host in product(LENGTHS, candidates):
            for guest in random.choice([name for name in guests if name != host], 3, replace=False).tolist():
                text, truth, part = spliced(asked[host], asked[guest], length, random)
                found, alone = roll(attributor, [text, part], [host, guest], policy=POLICY)
                outcomes[kind, length].append((found, alone, truth, None if outsiders else guest))


def classify_segment(segment, author):
    """One of OUTCOMES. `author` is the true writer, or None for an outsider."""
    if segment.decision == ATTRIBUTED:
        return "its writer" if segment.author == author else "another"
    return DECISION_LABELS[segment.decision]


def count_outcome_words(rolling, author):
    word_counts = Counter()
    for segment in rolling.segments:
        word_counts[classify_segment(segment, author)] += segment.end - segment.start
    return word_counts


def format_outcomes(counts):
    return ", ".join(f"{outcome} {counts[outcome] / counts.total():.1%}" for outcome in OUTCOMES)


def main(novels, method="linear", rounds="3"):
    corpus, changed, outcomes = auctor.read_corpus(novels), defaultdict(list), defaultdict(list)
    with parallel.threads(1):
        for turn in range(int(rounds)):
            trials(corpus, method, turn, changed, outcomes)
    for kind, unspliced in changed.items():
        divided_count = sum(bool(rolling.changes) for rolling in unspliced)
        conclusive_count = sum(any(change.is_conclusive for change in rolling.changes) for rolling in unspliced)
        word_counts = sum((count_outcome_words(rolling, rolling.id) for rolling in unspliced), Counter())
        print(
            f"unspliced novels by {kind}s: {divided_count} of {len(unspliced)} have a false change, {conclusive_count} "
            f"a conclusive one; words: {format_outcomes(word_counts)}"
        )
    for (kind, length), cases in outcomes.items():
        errors, spliced_counts, alone_counts, stray = [], Counter(), Counter(), 0
        for found, alone, truth, guest in cases:
            gaps = np.abs(np.subtract.outer([change.word for change in found.changes], truth))
            errors += [gap for gap in gaps.min(axis=0, initial=found.words) if gap <= NEAR]
            stray += np.count_nonzero(gaps.min(axis=1) > NEAR)
            middle_segment = next(segment for segment in found.segments if segment.end > truth.mean())
            spliced_counts[classify_segment(middle_segment, guest)] += 1
            longest_segment = max(alone.segments, key=lambda segment: segment.end - segment.start)
            alone_counts[classify_segment(longest_segment, guest)] += 1
        print(
            f"{length} words by {kind}s: {len(errors)} of {2 * len(cases)} changes found within {NEAR} words, median "
            f"error {statistics.median(errors or [np.nan]):.0f}; {stray} elsewhere; {len(cases)} stretches: "
            f"{format_outcomes(spliced_counts)}; asked about alone: {format_outcomes(alone_counts)}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
