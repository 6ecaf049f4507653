import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from auctor.text.words import spans, tokenize, words

SAMPLES = {
    "en": "It isn't the 3.5 well-known reasons, nor O'Neill’s 1,200 — is it?",
    "ro": "S-a dus într-o țară îndepărtată și n-a mai venit.",
    "sl": "»Čez šest let,« je rekla, »bo že drugače.«",
    "uk": "М'ясо й п’ять яблук лежали будь-де.",
    "el": "Η γάτα κοιμάται δίπλα στο παράθυρο.",
    "hi": "बच्चे बगीचे में खेल रहे हैं। क्या तुम आओगे?",
    "ta": "நான் இன்று புத்தகம் படித்தேன்.",
    "ar": "ذَهَبَ الولد إلى المدرسة، ثم عاد.",
    "fa": "من کتاب\u200cها را می\u200cخوانم.",
    "he": "הילד קורא ספר חדש.",
    "zh": "我们今天在图书馆看书，然后回家吃饭。",
    "ja": "私は昨日コーヒーを飲みながら新聞を読みました。",
    "ko": "나는 오늘 학교에 갔다.",
    "th": "วันนี้ฉันไปตลาดกับแม่ แล้วกลับบ้าน",
    "beyond the first plane": "🙂 𠮷野家で食べた 🙂 我们回家",
}


def icu_words(text):
    return [piece for piece in WordBreaker(text, "") if any(map(str.isalnum, piece))]


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_words_are_those_of_icu(text):
    assert words(text) == icu_words(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("abčЖїक12'’,-! \n", max_size=30))
def test_random_strings_split_as_icu_splits_them(text):
    # ICU alone keeps an apostrophe between digits (1'000).
    text = text.replace("1'", "1 '").replace("2'", "2 '").replace("1’", "1 ’").replace("2’", "2 ’")
    assert words(text) == icu_words(text)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_tokens_cover_everything_but_white_space(text):
    assert "".join(text[start:end] for start, end in spans(text, punctuation=True)) == "".join(text.split())


def test_no_word_crosses_the_join_of_two_texts():
    texts = ["one", "two", "", *SAMPLES.values()]
    assert np.diff(tokenize(texts).token_bounds).tolist() == [len(spans(text, punctuation=True)) for text in texts]
