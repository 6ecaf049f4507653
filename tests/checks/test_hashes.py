from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from auctor.features import duplicates
from auctor.features.hashes import places_among, repeats
from auctor.text.passages import WordIndex

# Many share their last bits, and so pass the tables that are meant to rule them out.
HASHES = st.lists(st.builds(lambda high, low: high << 61 | low, st.integers(0, 7), st.integers(0, 5)), max_size=40)


@given(HASHES, HASHES)
@settings(derandomize=True, deadline=None, max_examples=60)
def test_places_are_those_of_a_list(listed, hashes):
    listed = sorted(set(listed))
    found = places_among(np.array(listed, np.uint64), np.array(hashes, np.uint64))
    assert found.tolist() == [listed.index(one) if one in listed else -1 for one in hashes]


@given(HASHES)
@settings(derandomize=True, deadline=None, max_examples=60)
def test_repeats_are_those_that_a_counter_finds(hashes):
    uses = Counter(hashes)
    expected = [place for one, place in sorted(zip(hashes, range(len(hashes)), strict=True)) if uses[one] > 1]
    assert repeats(np.array(hashes, np.uint64)).tolist() == expected


def test_overlaps_do_not_depend_on_where_blocks_end(monkeypatch):
    words = [f"w{number}" for number in np.random.default_rng(0).integers(1000, size=900)]
    index = WordIndex.of([" ".join(part) for part in (words[:600] + words[:50], words[150:700], words[700:])])
    whole = duplicates.find_duplicates(index)
    monkeypatch.setattr(duplicates, "_BLOCK_WORDS", 7)
    assert 0.7 < whole.overlap.item() == duplicates.find_duplicates(index).overlap.item() < 0.9
