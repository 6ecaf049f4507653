import lzma
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auctor.languages import load_pack
from auctor.text.sentences import paragraphs, sentence_spans, sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Grey met Mr. J. R. Stone at 3.15 today. |“Why?” she asked. |So did I. |Then he left… |It rained."),
        ("en", "1. Mix it well. |🙂 Bake it."),
        ("ro", "Dl. Ionescu stă pe str. Morii. |— Vii? întrebă el. |I. L. Caragiale tăcea."),
        ("sl", "Prišel je 5. 6. 1991, npr. Prešernu v čast. |»Kdo?« je vprašal. |»Jaz.«"),
        ("uk", "Він жив на вул. Зеленій. |— Справді? — спитала вона. |— Так!"),
        ("el", "Πού είσαι; |Είμαι εδώ."),
        ("hi", "वह घर गया। |क्या तुम आओगे? |हाँ।"),
        ("ar", "هل جاء الولد؟ |نعم جاء."),
        ("ka", "ის სახლში წავიდა. |მე დავრჩი."),
        ("zh", "今天下雨了。|你来吗？|我不去！"),
        ("ja", "雨が降った。|家にいた。"),
        ("th", "วันนี้ฉันไปตลาดกับแม่ตั้งแต่เช้า |ตอนเย็นเราทำอาหารด้วยกัน"),
    ],
)
def test_sentences_in_any_script(language, marked):
    assert sentences(marked.replace("|", ""), load_pack(language)) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\nb\n\n", ["a", "b"]),
        (" a\nb\n \t\nc", ["a\nb", "c"]),
        ("a\r\nb\r\n\r\nc", ["a\r\nb", "c"]),
        ("a\rb", ["a", "b"]),
        (" \n", []),
    ],
)
def test_paragraphs(text, expected):
    assert paragraphs(text) == expected


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("width", [40, 55, 72, 80])
def test_hard_wrapping_changes_nothing(count, width):
    paragraph = (
        "The river rose in the night and covered the lower field. Mr. Grey, who had seen it do so before, went back "
        "to bed. By morning the hens were on the roof of the shed, and nobody could say how they had got there."
    )
    plain, wrapped = "\n".join([paragraph] * count), "\n\n".join([textwrap.fill(paragraph, width)] * count)
    for split in (paragraphs, lambda text: sentences(text, load_pack("en"))):
        assert [part.split() for part in split(wrapped)] == [part.split() for part in split(plain)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("aB1.?!…“” \n\r\xa0\u2028。我ก🙂", max_size=40))
def test_sentences_hold_every_visible_character_once(text):
    found = [text[start:end] for start, end in sentence_spans(text, load_pack("en"))]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in found)


@pytest.mark.parametrize(("language", "treebank", "floor"), [("ro", "ro_rrt", 0.89), ("sl", "sl_ssj", 0.97)])
def test_sentences_agree_with_a_treebank(real_data, language, treebank, floor):
    # The Romanian treebank has many fragments that start in lower case, and each costs two sentences.
    with lzma.open(real_data / "samples" / f"{treebank}-dev.conllu.xz", "rt", encoding="utf-8") as lines:
        gold = [line.removeprefix("# text = ").strip() for line in lines if line.startswith("# text = ")]
    gold = [sentence for sentence in gold if sentence.rstrip('"”«»)')[-1] in ".!?…"]
    found = set(sentences(" ".join(gold), load_pack(language)))
    assert sum(sentence in found for sentence in gold) / len(gold) > floor
