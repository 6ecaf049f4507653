import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from auctor.attribution.profiles import corpus_statistics, style_profiles
from auctor.errors import AuctorError

NAMES = ["M(Commas/Par)", "Max(Commas/Sent)", "M(Dep_nsubj/Par)", "own column"]


@pytest.mark.parametrize("authors", [list("ab") * 60, list("abc") * 40])
def test_planted_habits_are_found_with_their_weights(authors):
    table, labels = np.random.default_rng(0).normal(5, 1, (120, 4)), np.array(authors)
    table[labels == "a", :2] += (4, 2)
    table[labels == "b", 2] -= 2
    first, second, *_ = style_profiles(table, NAMES, authors, top=2)
    assert first.traits[0].name == "M(Commas/Par)" and first.traits[1].name != "Max(Commas/Sent)"
    assert str(first.traits[0]).startswith("commas per paragraph: high (")
    assert first.traits[0].mean == pytest.approx(table[labels == "a", 0].mean())
    weights = LogisticRegression().fit(scale(table), labels).coef_
    subjects = next(trait for trait in second.traits if trait.name == "M(Dep_nsubj/Par)")
    assert subjects.weight == pytest.approx(weights[min(1, len(weights) - 1), 2], abs=1e-3)
    assert "subjects per paragraph: low" in str(subjects)


def test_profiles_of_unusable_tables():
    assert [profile.traits for profile in style_profiles([[1, np.nan]] * 2, ["x", "y"], ["a", "b"])] == [(), ()]
    with pytest.raises(AuctorError, match="at least two"):
        style_profiles([[1], [2]], ["x"], ["a", "a"])
    with pytest.raises(AuctorError, match="a column for each name"):
        style_profiles([[1], [2]], ["x", "y"], ["a", "b"])


def test_corpus_statistics_worked_out_by_hand():
    first, second = corpus_statistics(["go " * 400, "The cat, the hat.", "One two", "..."], list("baab"))
    assert first == pytest.approx(("a", 2, 2, 3, 2**0.5, 2.5, 0.5**0.5, 0.875, 0.25 / 2**0.5))
    assert (second.passages, second.type_token_ratio_mean, second.type_token_ratio_sd) == (2, 1 / 400, None)
