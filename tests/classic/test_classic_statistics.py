from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auctor import AuctorError
from auctor.features.phrases import count_phrases
from auctor.features.text_statistics import TextStatistics, chosen_groups
from auctor.text.words import tokenize, words

# 12 words in 2 sentences. The cat and the dog come twice, "the" four times.
TEXT = "The cat sat on the dog, and slept. The dog — the cat!"


def measured(text, **settings):
    extractor = TextStatistics(**settings)
    row = extractor.fit_transform([text])[0]
    return dict(zip(extractor.get_feature_names_out(), row, strict=True))


def test_values_worked_out_on_paper():
    expected = {
        "words per sentence": 6,
        "word length": 37 / 12,
        "uses per word": 12 / 7,
        "punctuation": 400 / 12,
        "commas": 100 / 12,
        "words of length 3": 1000 / 12,
        "words of frequency 2": 200 / 12,
        "letter t": 800 / 37,
        "word “the”": 400 / 12,
        "lexical diversity": 7 / 12,
        "syntactic complexity": 1 - 2 / 12,
        "speech connectivity": 2 / 6,
        "exclusivity": 4 / 7,
        "concentration": 0,
    }
    found = measured(TEXT, language="en")
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert measured("so " * 10 + "no " * 9, language="en")["concentration"] == 0.5


def test_the_groups_have_the_papers_sizes_in_ukrainian():
    sizes = [len(measured("Ґанок і м'яч.", features=group, language="uk")) for group in (1, 2, 3, 5)]
    assert sizes == [5, 28, 33, 5]


def test_a_language_without_a_pack_gets_its_own_letters_and_stop_words():
    extractor = TextStatistics(language="el").fit(["Και το 1 και ΤΟ φως, και."])
    assert ("".join(extractor.letters_), extractor.stop_words_) == ("αικοςτφω", ["και", "το", "φως"])
    assert "speech connectivity" in extractor.notes_[0]
    assert np.isnan(extractor.transform(["και το"])[0, -3])


def test_stop_words_need_enough_uses():
    common = "a an the of in on at by to for with from and or but if he she it we they you"
    extractor = TextStatistics(features="stop-words", least_uses=3, language="en").fit([common] * 3 + ["under cats"])
    assert sorted(extractor.stop_words_) == sorted(common.split())


def test_a_longer_entry_takes_its_words_and_none_spans_two_texts():
    counts = count_phrases(tokenize(["З-за хати, за з", "-за", ""]), ["за", "з-за", "з", " "])
    assert counts.tolist() == [[1, 1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text(st.sampled_from("aAb я.,!\n日\ud800😀"), max_size=60), max_size=5))
def test_rows_match_plain_counting_alone_or_in_a_batch(texts):
    extractor = TextStatistics(language="en").fit([TEXT])
    table = extractor.transform(texts)
    assert not (table < 0).any() and not np.isinf(table).any()
    for text, row in zip(texts, table, strict=True):
        assert np.array_equal(extractor.transform([text])[0], row, equal_nan=True)
        found, uses = dict(zip(extractor.names_, row, strict=True)), Counter(words(text.lower()))
        if uses:
            assert found["lexical diversity"] == pytest.approx(len(uses) / uses.total())
            assert found["exclusivity"] == pytest.approx(list(uses.values()).count(1) / len(uses))
            assert found["word length"] == pytest.approx(np.mean([len(word) for word in uses.elements()]))


def test_groups_go_by_name_number_or_range():
    assert chosen_groups("diversity+1-2+2") == ["averages", "lengths", "diversity"]
    for wrong in ("", "6", "3-1", "letter", None, True):
        with pytest.raises(AuctorError, match="features must be"):
            chosen_groups(wrong)


def test_nothing_to_count_is_refused():
    with pytest.raises(AuctorError, match="nothing to count"):
        TextStatistics(features="stop-words", language="en").fit(["cats"])
