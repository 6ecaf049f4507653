import inspect
import io
import json
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

import auctor
from auctor.cli import run
from auctor.cli.features import features

KNOWN = str(files("auctor") / "sample/known")
SMALL = {"ann": ["A cat and a dog.", "One two."], "bob": ["Red, green, blue."], "=cy": ["Go go go go."]}


def printed(capsys, *arguments):
    assert run(["features", *arguments]) == 0
    return capsys.readouterr().out


def test_csv_json_and_python_hold_the_same_table(capsys):
    sets = ["statistics", "ngrams:max_features=20", "indices:pipeline=none,families=surface"]
    arguments = [KNOWN, *(f"--set={name}" for name in sets), "--passages=100", "--format"]
    result = auctor.extract_features(KNOWN, set=sets, passages=100)
    assert {"letter a", "characters:␣", "words:the", "M(Wd/Sent)"} <= set(result.columns)
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(printed(capsys, *arguments, "csv"))), result.to_frame())
    rows = json.loads(printed(capsys, *arguments, "json"))["rows"]
    assert np.array_equal(np.array([row["values"] for row in rows], float), result.values, equal_nan=True)
    assert [(row["id"], row["work"]) for row in rows[:2]] == [
        (f"archivist/bread.txt#{number}", "archivist/bread") for number in (1, 2)
    ]


def test_a_written_table_can_be_evaluated(capsys, tmp_path):
    (tmp_path / "table.csv").write_text(printed(capsys, KNOWN, "--format", "csv"), "utf-8")
    found = auctor.evaluate(tmp_path / "table.csv", feature_table=True, method="naive-bayes").to_dict()
    assert found["methods"][0]["accuracy"] > 0.8


def test_ngrams_are_rates_and_a_text_without_words_is_named():
    result = auctor.extract_features(["a b a c", "?!", "a d"], set="ngrams:characters=0,words=1,masked=0")
    assert (result.columns, result.values.tolist()) == (("words:a",), [[50], [50]])
    assert len(result.warnings) == 1 and "no words" in result.warnings[0]


def test_diversity_is_each_authors_mean_and_how_many_share_it():
    result = auctor.extract_features(SMALL, view="diversity", language="en")
    assert {row["author"]: row["lexical diversity"] for row in result} == {"ann": 0.9, "bob": 1, "=cy": 0.25}
    assert (result.sharing[0], result.sharing[-1]) == (("lexical diversity", 3, 1), ("concentration", 1, 3))
    assert auctor.extract_features(SMALL, view="diversity", language="de")[0]["speech connectivity"] is None


def test_corpus_statistics_and_profiles():
    rows = {row["author"]: row for row in auctor.extract_features(SMALL, view="corpus")}
    assert (rows["ann"]["texts"], rows["ann"]["words_mean"], rows["bob"]["words_sd"]) == (2, 3.5, None)
    profiles = auctor.extract_features(KNOWN, view="profiles", set="averages", top=1).to_frame().set_index("author")
    assert len(profiles) == 4 and profiles.column["engineer"] in ("words per sentence", "commas")
    assert ((profiles["mean"] > profiles.others_mean) == (profiles.weight > 0)).all()


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], "--format csv writes them all"),
        (["--set", "averages"], "archivist/bread.txt"),
        (["--view", "diversity"], "most authors with the same"),
        (["--view", "corpus"], "type token ratio mean"),
        (["--view", "profiles", "--set", "letters+stop-words"], " against "),
    ],
)
def test_tables_for_people(capsys, arguments, expected):
    assert expected in printed(capsys, KNOWN, *arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"set": "rhymes"}, "set must be one of"),
        ({"set": 3}, "set must be one of"),
        ({"set": "letters+rhymes"}, "features must be"),
        ({"set": ["letters", "statistics"]}, "two of the sets"),
        ({"set": "ngrams:min_texts=9"}, "no n-gram"),
        ({"set": "statistics:language=uk"}, "language option"),
        ({"set": "letters", "view": "corpus"}, "leave out set"),
        ({"view": "authors"}, "view must be"),
        ({"passages": -1}, "passages must be"),
    ],
)
def test_bad_options_are_named(arguments, message):
    with pytest.raises(auctor.AuctorError, match=message):
        auctor.extract_features(SMALL, **arguments)


def test_the_command_has_the_functions_options_and_defaults():
    given = features.make_context("features", ["corpus"]).params
    for name, parameter in inspect.signature(auctor.extract_features).parameters.items():
        assert parameter.default in (parameter.empty, given.get(name, parameter.empty))
