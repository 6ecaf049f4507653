"""Saved files hold the output of these functions. A change to any expected value needs a new file format."""

import numpy as np

from auctor.features.hashed_views import ViewVectorizer
from auctor.features.lexicon import Lexicon
from auctor.linking.copies import Writing
from auctor.linking.profiles import SLOTS, profiles_of, word_symbols
from auctor.text.preparation import Preparation
from auctor.text.words import tokenize, words

POST = "We met Anna, 12 times !"
BLOCK = "We met Anna, 12"
IS_COMMON = np.arange(1 << 16) == 34432  # the high 16 bits of the hash of "we"


def test_words_keeps_token_boundaries():
    tokens = words("Don't  pay 1,250.5 in 1990's—м'ясо, s-a e\u0301te\u0301 猫は", punctuation=True)
    assert "|".join(tokens) == "Don't|pay|1,250.5|in|1990|'|s|—|м'ясо|,|s|-|a|e\u0301te\u0301|猫|は"


def test_word_hashes_keep_values():
    expected = [0x3FCBFDF013016BDC, 0x3FCBFDF013016BDC, 0xAE427BC4C0A24B9, 0xD37D5372D4DB3B71, 0xE4C0ED12138B8C34]
    assert tokenize(["The the, м'ясо 12,5 İ"]).word_hashes.tolist() == expected


def test_lexicon_keeps_masking():
    lexicon = Lexicon.learn(["the the the cat walked, Anna 12"], 1, 1)
    _, symbols = lexicon.symbols(tokenize(["The cat talked, Anna 12"]))
    assert list(map(lexicon.masked_word, symbols.tolist())) == ["the", "…at", "…ed", ",", "<Name>", "<number>"]


def test_word_symbols_keep_values():
    expected = [1128291121, 1240945140, -1, 415528432, 1452171209, 2016779290, 27141825]
    assert word_symbols(tokenize([POST])).tolist() == expected


def test_profile_keeps_ngram_hashes():
    [profile] = profiles_of({"account": [POST]})
    assert profile.habits[:3].tolist() == [0x208328E5BC2F430A, 0x39C937B41F404C34, 0x3B971454FB9268CC]
    columns_by_kind = [np.sort(profile.columns[profile.columns // SLOTS == kind]) for kind in range(3)]
    assert [(len(columns), columns[:3].tolist()) for columns in columns_by_kind] == [
        (60, [16765, 25537, 31597]),
        (12, [1068084, 1082482, 1102720]),
        (18, [2151296, 2155865, 2200725]),
    ]


def test_sampled_phrases_keep_hashes():
    post = "It was a matter upon which the clerk had been silent for many years and we just let it go"
    phrases = Writing.of({"account": [post]}, Preparation(language="en").fit([])).phrases
    assert phrases.tolist() == [0x7B93FBD34BE95EA5, 0x916034CE92BF14F8, 0x96BD6857B334F179, 0x67BE58281F8F38C3]


def test_overlap_views_keep_hashes():
    views = ViewVectorizer.fit([], IS_COMMON).transform([BLOCK]).ngrams
    assert [hashes.tolist() for _, hashes in views] == [
        [0x5421CF10, 0xAF1927B0, 0xA3D02330, 0x2FF2E770, 0x5E2A4290, 0x42032960, 0x14E03AF0, 0x4CA81970],
        [0xC6EB92F0, 0x453BEDF0, 0xF9015020, 0x2A02C700, 0x0D301140, 0xE3B2E0E0, 0x50B969E0, 0x920A4130],
        [0xEAAD5BC0, 0xF9E63DA0, 0x275B9740, 0xC5D39300, 0x6CFB2A30],
        [0x7B9D3810, 0x78AA6920, 0x607F1F00, 0x6A4F7240],
        [0x519B9F70, 0x3B1B9270],
    ]


def test_rate_views_keep_slots():
    state = ViewVectorizer.fit([BLOCK] * 4, IS_COMMON).to_state()
    assert [slots.tolist() for slots in state["rate_slots"]] == [
        [3805, 14590, 17596, 33292, 63086],
        [3277, 14928, 17878, 20878, 24715, 25445, 26766, 28093, 31811, 31889, 33451, 37497, 59496, 60653],
        [7918, 32288, 48577, 60236],
    ]
