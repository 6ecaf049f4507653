"""Faults reported against other stylometry tools, tried from the files to the answer."""

import csv
import random

import numpy as np
import pytest

import auctor
from auctor.features.duplicates import find_duplicates
from auctor.text.passages import WordIndex
from auctor.text.words import words


def probabilities(result):
    return np.array([[p for _, p in sorted(answer.ranking)] + [answer.unknown_probability] for answer in result])


@pytest.fixture
def words_of(tmp_path):
    def read(name, data):
        (tmp_path / name).write_bytes(data)
        return words(auctor.read_corpus(tmp_path / name, need_authors=False).texts[0])

    return read


def test_accents_that_first_appear_late(words_of):
    data = ("Danes je lep dan. " * 30_000 + "Žena je šla čez most.").encode("cp1250")
    assert words_of("late.txt", data)[-5:] == ["Žena", "je", "šla", "čez", "most"]


@pytest.mark.parametrize("name", ["a.html", "a.xml"])
def test_entities_inside_words(words_of, name):
    assert words_of(name, b"<body><p>caf&eacute;s no&#x10D;i</p></body>") == ["cafés", "noči"]


def test_adjacent_verse_lines(words_of):
    data = b"<TEI><text><body><lg><l>one line</l><l>and another</l></lg></body></text></TEI>"
    assert words_of("a.xml", data) == ["one", "line", "and", "another"]


def test_a_cell_of_two_megabytes(tmp_path):
    with (tmp_path / "known.csv").open("w", newline="") as out:
        csv.writer(out).writerows([("author", "text"), ("A", "word " * 420_000), ("B", "a short one")])
    assert [holding.words for holding in auctor.check(tmp_path / "known.csv").authors] == [420_000, 3]


def test_one_questioned_text(sample):
    alone = auctor.attribute(str(sample / "known"), str(sample / "questioned" / "a-lost-dog.txt"))
    batch = auctor.attribute(str(sample / "known"), str(sample / "questioned"))
    assert batch[0].id == "a-lost-dog.txt"
    np.testing.assert_allclose(probabilities(alone), probabilities(batch)[:1], equal_nan=False)


def test_two_thousand_files_of_five_words(tmp_path):
    chooser = random.Random(0)
    favourites = {"A": "the of upon whilst and which to", "B": "the of on while and that to"}
    for author, vocabulary in favourites.items():
        (tmp_path / author).mkdir()
        for number in range(1000):
            (tmp_path / author / f"{number}.txt").write_text(" ".join(chooser.choices(vocabulary.split(), k=5)))
    known = auctor.read_corpus(tmp_path)
    result = auctor.attribute(known, ["upon which the whilst of", "on that the while of"], closed=True)
    assert [answer.author for answer in result] == ["A", "B"]
    assert auctor.check(known).authors == (("A", 1000, 1000, 5000), ("B", 1000, 1000, 5000))


def test_features_that_never_vary():
    known = {"A": [f"the cat sat {'up ' * n}{'on ' * (9 - n)}" for n in (6, 7, 8)]}
    known["B"] = [f"the cat sat {'up ' * n}{'on ' * (9 - n)}" for n in (1, 2, 3)]
    result = auctor.attribute(known, ["the cat sat " + "up " * 9], closed=True, strip_markup=False)
    assert result[0].author == "A"
    np.testing.assert_allclose(probabilities(result).sum(axis=1), 1)


def test_no_evidence_is_formed_across_the_join_of_two_texts(rows):
    """The phrases that would span the join are one author's strongest mark."""
    for row in rows:
        row["text"] += " zig zag" * 5 * (row["author"] == "gardener")
    asked = ["It went to the zig", "zag and it came back"]
    apart = [probabilities(auctor.attribute(rows, [text]))[0] for text in asked]
    np.testing.assert_allclose(probabilities(auctor.attribute(rows, asked)), apart, equal_nan=False)


def test_no_copy_is_found_across_the_join_of_texts(rows):
    found = words(rows[0]["text"])
    scraps = [" ".join(found[start : start + 4]) for start in range(0, len(found), 4)]
    assert not len(find_duplicates(WordIndex.of([rows[0]["text"], *dict.fromkeys(scraps)])).first)


def test_a_folder_that_yields_no_texts(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\0")
    with pytest.raises(auctor.AuctorError, match="no texts found; expected files of text"):
        auctor.check(tmp_path)


def test_real_tei_novels_come_without_their_headers(real_data):
    novels = auctor.read_corpus(real_data / "samples")
    assert len(set(novels.authors)) == 3
    for novel in novels:
        assert len(novel.text) > 25_000
        assert not any(word in novel.text for word in ("ELTeC", "COST", "licen", novel.author))
