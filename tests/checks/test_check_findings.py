import csv
import io
import json
import random
import re
import textwrap

import pytest

import auctor
from auctor.checks.labels import spelt_two_ways
from auctor.cli import run

FRENCH = (
    "Avant le lever du jour, la femme traversa le pont et chercha le vieil homme qui lui avait souvent rendu service. "
    "Elle portait un panier de pommes, quelques lettres et une petite lampe, mais personne ne répondit quand elle "
    "frappa chez lui. Alors elle attendit près de la rivière, en regardant passer les bateaux chargés de bois, "
    "jusqu'au moment où les cloches du village se mirent à sonner pour annoncer le marché de la semaine. "
)
NOTICE = (
    "This copy was made for private study and may not be sold, lent or passed on in any form without the written "
    "consent of the library that holds the original, which reserves every right that the law allows it to reserve. "
)


def ids(rows):
    return tuple(row["id"] for row in rows)


def test_a_sound_corpus_has_no_findings(sample, own):
    result = auctor.check(str(sample / "known"), str(sample / "questioned"))
    words = sum(len(re.findall(r"\w+(?:(?<=\d)[.,]\d+|'\w+)*", row["text"])) for row in own)
    assert result.findings == ()
    assert ("engineer", 5, 5, words) in result.authors
    assert result.to_frame().empty


@pytest.mark.parametrize(("author", "kind"), [("archivist", "duplicates"), ("gardener", "duplicates across authors")])
@pytest.mark.parametrize("change", [str.upper, lambda text: textwrap.fill(text[200:], 50) + " And one more thing."])
def test_copies(rows, only, author, kind, change):
    found = only([*rows, {"id": "copy", "author": author, "text": change(rows[0]["text"])}])
    assert (found.kind, found.files) == (kind, (rows[0]["id"], "copy"))


def test_a_questioned_copy(rows, only):
    found = only(rows, {"letter": rows[3]["text"]})
    assert (found.kind, found.files, found.questioned) == (
        "questioned text among the known",
        ids(rows[3:4]),
        ("letter",),
    )


def test_a_stock_reply_is_no_copy(rows):
    replies = [{"id": name, "author": name, "text": "Thank you very much."} for name in ("engineer", "gardener")]
    assert auctor.check(rows + replies).findings == ()


@pytest.mark.parametrize(("label", "byline"), [("Vale, Orin", "by ORIN\nVALE"), ("OrinVale1901", "Vale, Orin")])
def test_a_full_name_in_one_text(rows, own, only, label, byline):
    for row in own:
        row["author"] = label
    own[1]["text"] += f" {byline}"
    found = only(rows)
    assert (found.kind, found.files) == ("author's name in their own texts", ids(own[1:2]))


@pytest.mark.parametrize(
    "labels",
    [
        ("Ion Creangă", "ion creanga"),
        ("Cankar, Ivan", "IvanCankar"),
        ("Cankar, I.", "Ivan Cankar"),
        ("Cankar", "Ivan Cankar"),
        ("Mihai Eminescu", "Mihai Eminesku"),
        ("Mihai Emiescu", "Mihai Eminescu"),
        ("Coşbuc", "Coșbuc"),
        ("Квітка-Основ'яненко", "Квітка Основ’яненко"),
    ],
)
def test_one_name_spelt_two_ways(labels):
    assert spelt_two_ways([*labels, "Another Writer"]) == [tuple(sorted(labels))]


@pytest.mark.parametrize(
    "labels",
    [
        ("candidate00001", "candidate00002", "1", "2"),
        ("AuthorA", "AuthorB", "A", "B"),
        ("Anne Brontë", "Emily Brontë", "C. Brontë", "Brontë"),
        ("Marija Novak", "Marijan Novak", "Ivan Novak", "Ivana Novak"),
        ("राम", "रमा", "王明", "李明"),
    ],
)
def test_different_names(labels):
    assert spelt_two_ways(labels) == []


def test_a_split_author_is_found_with_all_their_files(rows, own):
    own[0]["author"] = own[1]["author"] = "Engineer"
    found = auctor.check(rows).findings[0]
    assert (found.kind, found.files) == ("one name spelt two ways", ids(own))


@pytest.mark.parametrize(
    "plant", ["{0}{1}\n--\nSent from my old telephone", NOTICE + "{0}{1}", "{0} " + NOTICE + "{1}"]
)
def test_boilerplate(rows, own, only, plant):
    for row in own[:4]:
        row["text"] = plant.format(*row["text"].partition("\n")[::2])
    found = only(rows)
    assert (found.kind, found.files) == ("boilerplate", ids(own[:4]))


def test_a_gutenberg_licence(rows, only):
    rows[2]["text"] += "\n*** END OF THE PROJECT GUTENBERG EBOOK BREAD ***\n" + NOTICE
    found = only(rows)
    assert (found.message, found.files) == ("Project Gutenberg headers and licences", ids(rows[2:3]))


def test_other_languages(rows, only):
    found = only(rows, {"letter": FRENCH})
    assert (found.kind, found.questioned) == ("another language", ("letter",))
    assert " fr," in found.message
    rows[4]["text"] += f"\n\n“{FRENCH}”"
    found = only(rows)
    assert (found.kind, found.files) == ("foreign quotations", ids(rows[4:5]))
    assert auctor.check(rows, drop_foreign=True).findings == ()


def test_an_edition_s_dashes(rows, own, only):
    for row in rows:
        row["text"] = row["text"].replace(". ", " — " if row["author"] == "engineer" else " – ")
    found = only(rows, typography=False)
    assert (found.kind, found.files) == ("typography", ids(own))
    assert "omit --no-typography" in found.remedy
    assert auctor.check(rows).findings == ()


def test_an_edition_without_accents(rows, own):
    for row in rows:
        row["text"] = row["text"].replace("s", "s" if row["author"] == "engineer" else "š")
    findings = auctor.check(rows, language="sl").findings
    assert [one.files for one in findings if one.kind == "typography"] == [ids(own)]


@pytest.mark.parametrize("column", [{"Year": 1990}, {"date": "1990-05-01"}, {"genre": "Letter"}])
def test_another_period_or_genre_by_the_columns(rows, sample, only, column):
    known = [row | {"Year": 1880 + place, "genre": "essay"} for place, row in enumerate(rows)]
    text = (sample / "questioned" / "a-lost-dog.txt").read_text("utf-8")
    found = only(known, [{"id": "far", "text": text, **column}, {"id": "near", "text": text, "Year": 1905}])
    assert (found.kind, found.questioned) == ("another genre or period", ("far",))


def test_another_genre_by_the_wording(rows, only):
    found = only(rows, {"dialogue": "You are not with me, are you? But you are with me, so you are not! " * 12})
    assert (found.kind, found.questioned) == ("another genre or period", ("dialogue",))


def test_too_little_text(rows):
    known = [
        *rows,
        {"id": "note", "author": "visitor", "text": "Back at six."},
        rows[0] | {"id": "dots", "text": "..."},
    ]
    findings = auctor.check(known, {"scrap": "Who is it?"}).findings
    assert {one.kind for one in findings} == {"too little text"}
    assert [one.files + one.questioned for one in findings] == [("note",), ("note",), ("dots",), ("scrap",)]


@pytest.mark.parametrize(
    "known", [{"A": ["?"]}, {"A": ["a"], "B": ["b"]}, {"甲": ["他去了学校。"], "乙": ["今天下雨。"]}]
)
def test_the_smallest_corpora(known):
    assert {one.kind for one in auctor.check(known, ["!"]).findings} == {"too little text"}


def test_known_texts_far_shorter_than_the_questioned():
    assert auctor.check({"A": ["the cat"], "B": ["the dog"]}, [NOTICE * 9], language="en").questioned_texts == 1


def test_the_order_of_texts_and_the_threads_change_nothing(rows, own):
    for row in own:
        row["text"] += " Yours as ever, the Engineer"

    def summary(**options):
        return {(one.kind, one.message, frozenset(one.files)) for one in auctor.check(rows, **options).findings}

    expected = summary(threads=1)
    random.Random(0).shuffle(rows)
    assert len(expected) == 2
    assert summary(threads=2) == expected


def test_the_command(rows, tmp_path, capsys):
    path = tmp_path / "known.json"
    path.write_text(json.dumps([*rows, rows[0] | {"id": "=copy\x1b[2J"}, {"author": "A", "text": ""}]))
    printed = {}
    for form in ("table", "json", "csv"):
        assert run(["check", str(path), "--format", form]) == 0
        printed[form], warned = capsys.readouterr()
        assert "it has no text" in warned
    assert "Remedy: keep one of each" in printed["table"]
    assert "\x1b" not in printed["table"]
    assert json.loads(printed["json"]) == auctor.check(path).to_dict()
    assert [row["id"][:6] for row in csv.DictReader(io.StringIO(printed["csv"]))] == [rows[0]["id"][:6], "'=copy"]


def test_real_genres(real_data):
    essays = real_data / "federalist" / "known.parquet"
    assert auctor.check(essays, real_data / "federalist" / "questioned.parquet").findings == ()
    news = auctor.read_corpus(real_data / "en-news" / "known.parquet").select(range(0, 2500, 100))
    assert [one.kind for one in auctor.check(essays, news).findings] == ["another genre or period"]
