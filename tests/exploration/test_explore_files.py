"""What explore writes, read back by other programs, and the tables that it reads."""

import io

import networkx
import numpy as np
import pandas as pd
import pytest
from Bio import Phylo
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import auctor

NAMES = ["O'Brien (a, b)", '=HYPERLINK("x")', "[note]; a:1", "back\\slash", "Франко", "-3", "@x"]
TABLE = '"A_x" "A_y" "B_z"\n"the" 5.5 5 1\n"he" 1 0 2\n"of" 2 2.5 4\n'


@pytest.fixture(scope="module")
def exported(make_writers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore") / "out"
    rows = [row | {"shelf": "=1+1"} for row in make_writers().rows(NAMES, works=2, texts=1)]
    return auctor.explore(rows, words=80, language="en", zeta=NAMES[:2], export=folder), folder


def test_newick_trees_read_back(exported):
    result, folder = exported
    tree = Phylo.read(io.StringIO((folder / "dendrogram.nwk").read_text("utf-8")), "newick")
    leaves = [tree.get_terminals()[result.order.index(text)] for text in range(len(result))]
    assert [leaf.name for leaf in leaves] == list(result.labels)
    paths = [[tree.distance(one, other) for one in leaves] for other in leaves]
    np.testing.assert_allclose(paths, squareform(hierarchy.cophenet(result.linkage)), atol=1e-12)

    consensus = Phylo.read(io.StringIO((folder / "consensus.nwk").read_text("utf-8")), "newick")
    assert sorted(leaf.name for leaf in consensus.get_terminals()) == sorted(result.labels)
    supports = sorted(branch.support for branch in result.consensus.branches)
    assert sorted(clade.confidence for clade in consensus.get_nonterminals()) == supports


def test_gephi_files_make_the_graph(exported):
    result, folder = exported
    graph = networkx.from_pandas_edgelist(pd.read_csv(folder / "edges.csv"), "Source", "Target", "Weight")
    ids = pd.read_csv(folder / "nodes.csv").Id.tolist()
    assert [name.removeprefix("'") for name in ids] == list(result.labels)
    assert set(graph) == set(ids) and graph.number_of_edges() == len(result.edges)
    assert all(graph[ids[source]][ids[target]]["Weight"] == weight for source, target, weight in result.edges)


def test_no_exported_cell_is_a_formula(exported):
    files = [*exported[1].glob("*.csv"), exported[1] / "table_with_frequencies.txt"]
    assert len(files) == 6
    for file in files:
        dialect = {"sep": " ", "escapechar": "\\"} if file.suffix == ".txt" else {}
        table = pd.read_csv(file, keep_default_na=False, **dialect)
        cells = [*table.columns, *table.index, *table.to_numpy(object).ravel()]
        assert not [cell for cell in cells if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@"))]


def test_the_written_table_gives_the_same_result(exported):
    result, folder = exported
    again = auctor.explore(folder / "table_with_frequencies.txt", words=80, language="en")
    assert (again.texts, again.features, again.consensus) == (result.labels, result.features, result.consensus)
    assert again.columns["author"] == result.columns["author"]
    np.testing.assert_array_equal(again.distances, result.distances)


def test_character_ngrams_survive_the_table(tmp_path):
    texts = ['a "b" \\ -c =d', "a, 'b' = \\ -c", 'a; "b" -c \\']
    result = auctor.explore(texts, unit="characters", ngram=2, language="en", export=tmp_path)
    assert auctor.explore(tmp_path / "table_with_frequencies.txt", language="en").features == result.features


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("table_with_frequencies.txt", TABLE.encode()),
        ("renamed.txt", ("\ufeff\n" + TABLE.replace("\n", " \r\n\r\n")).encode()),
        ("tabs.txt", ("\t" + TABLE.replace(" ", "\t").replace('"', "")).encode("utf-16")),
        ("excel.csv", ("word;" + TABLE.replace(" ", ";").replace(".", ",")).encode()),
        ("r.csv", ('"",' + TABLE.replace(" ", ",")).encode()),
        ("turned.txt", b"the he of\nA_x 5.5 1 2\nA_y 5 0 2.5\nB_z 1 2 4\n"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    result = auctor.explore(tmp_path / name, language="en")
    assert (result.texts, result.features) == (("A_x", "A_y", "B_z"), ("the", "he", "of"))
    assert result.frequencies.tolist() == [[5.5, 1, 2], [5, 0, 2.5], [1, 2, 4]]
    assert result.groups == ("A", "A", "B")


def test_a_table_takes_culling_pronouns_and_metadata(tmp_path):
    (table := tmp_path / "table.txt").write_text(TABLE)
    metadata = [{"file": name, "year": year} for name, year in (("A_x", 1900), ("A_y", 1910), ("B_z", 1920))]
    assert auctor.explore(table, culling=100, language="en").features == ("the", "of")
    result = auctor.explore(table, drop_pronouns=True, language="en", metadata=metadata, colour="year")
    assert result.features == ("the", "of") and result.groups == ("1900", "1910", "1920")
    with pytest.raises(auctor.AuctorError, match="sample needs the texts"):
        auctor.explore(table, sample=100)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2 2.5 4", "2 2.5", "line 4 has 2 frequencies for 3 texts"),
        ("2 2.5 4", "2 NA 4", "line 4 has 'NA'"),
        ("2 2.5 4", "2 -1 4", "line 4 has '-1'"),
        ("2.5 4\n", '2.5 4\n"Total" 8.5 7.5 7', "total of the others"),
        ("A_y", "A_x", "2 of them are called 'A_x'"),
        (TABLE, "Just a sentence.", "expected a line of"),
    ],
)
def test_a_broken_table_names_its_fault(tmp_path, old, new, cause):
    (table := tmp_path / "table_with_frequencies.txt").write_text(TABLE.replace(old, new))
    with pytest.raises(auctor.AuctorError, match=f"table_with_frequencies.txt: .*{cause}"):
        auctor.explore(table)


def test_the_fingerprint_covers_the_frequencies(tmp_path):
    prints = set()
    for content in (TABLE, TABLE.replace("5.5", "5.6")):
        (tmp_path / "table.txt").write_text(content)
        prints.add(auctor.explore(tmp_path / "table.txt").provenance.inputs["corpus"]["sha256"])
    assert len(prints) == 2


def test_a_corpus_with_numbers_for_labels_is_no_table_of_frequencies(tmp_path):
    (table := tmp_path / "posts.csv").write_text("text,author,year\nthe cat,1,1900\nthe dog,2,1901\na dog,3,1902\n")
    assert auctor.explore(table, language="en").features == ("dog", "the", "a", "cat")


def test_an_export_never_touches_the_input(tmp_path):
    (table := tmp_path / "table_with_frequencies.txt").write_text(TABLE)
    for corpus, folder, cause in ((table, tmp_path, "overwrite"), (tmp_path, tmp_path / "out", "outside the corpus")):
        with pytest.raises(auctor.AuctorError, match=cause):
            auctor.explore(corpus, export=folder)
    assert list(tmp_path.iterdir()) == [table] and table.read_text() == TABLE
