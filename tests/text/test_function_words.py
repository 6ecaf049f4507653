from auctor.languages import load_pack
from auctor.text.function_words import function_words


def test_a_pack_gives_its_own():
    assert function_words(load_pack("en"), ["zebra zebra"]) == load_pack("en").function_words


def test_without_a_pack_the_most_widespread_words_are_taken():
    texts = ["Der Wal und der Wal, Wal, Wal, Wal: 7", "Der Hund und 7 Katzen", "der Baum, 7"]
    assert function_words(load_pack("de"), texts, count=2) == ("der", "und")
