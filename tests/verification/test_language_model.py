import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auctor.algorithms.kneser_ney import FIRST_SYMBOL, Sentences, log10_chances
from auctor.languages import load_pack
from auctor.verification.habits import WordList
from auctor.verification.lambdag import token_ratios
from auctor.verification.masking import mask

sentence_lists = st.lists(st.lists(st.integers(FIRST_SYMBOL, 7), min_size=1, max_size=8), min_size=1, max_size=8)


def packed(sentences):
    return Sentences(np.concatenate(sentences).astype(np.int32), np.cumsum([0, *map(len, sentences)]))


@given(sentence_lists, sentence_lists, sentence_lists, st.integers(1, 10))
def test_token_ratios_equal_those_of_the_lambdag_package(known, reference, questioned, order):
    models = pytest.importorskip("lambdag.language_models.kneser_ney")

    def chances(sentences):
        model = models.KneserNeyLanguageModel(order, discount=0.75)
        for sentence in sentences:
            model.fit(sentence)
        return np.log10(np.concatenate([model.probabilities(sentence) for sentence in questioned]))

    found = token_ratios(packed(known), [packed(reference), packed(known)], packed(questioned), order, 0.75)
    np.testing.assert_allclose(found, (chances(known) - chances(reference)) / 2, atol=1e-12)


@given(sentence_lists, st.lists(st.integers(FIRST_SYMBOL, 7), max_size=5), st.integers(1, 5))
def test_the_chances_of_whatever_may_come_next_add_up_to_one(known, context, order):
    def chance(sentence):
        tested = Sentences(np.array(sentence, np.int32), np.array([0, len(sentence)])).padded(order)
        return 10 ** log10_chances(packed(known).padded(order), tested, order, 0.75)[len(context)]

    seen, unseen = {symbol for sentence in known for symbol in sentence}, 99
    assert chance(context) + sum(chance([*context, symbol]) for symbol in {*seen, unseen}) == pytest.approx(1)


def test_masking_keeps_function_words_and_punctuation_and_finds_sentences():
    texts = ["The cat sat on 3 mats. A dog, the end!", "", "THE hen ran on 12 legs."]
    _, sentences, owners = mask(texts, WordList(["the", "on", "a"]), load_pack("en"))
    first, second, third = np.split(sentences.symbols, sentences.bounds[1:-1])
    assert owners.tolist() == [0, 0, 2]
    assert first[[0, 3, 4, 6]].tolist() == third[[0, 3, 4, 6]].tolist()
    assert len({first[0], first[1], first[3], first[4], first[6], second[0], second[2], second[5]}) == 8
