import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import auctor
from auctor import AuctorError, archive

TEXT = ["It was, however, a matter upon which the clerk had been silent; and we just let it go."]


@pytest.fixture(scope="module")
def saved(sample_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "sample.auctor"
    sample_model.save(path)
    return path


def altered(saved, path, change):
    contents = archive.read(saved)
    change(contents)
    archive.write(path, contents)
    return path


def test_a_model_comes_back_whole(saved, sample_model):
    loaded = auctor.load_model(saved)
    assert loaded.to_dict() == sample_model.to_dict()
    assert auctor.attribute(loaded, TEXT) == auctor.attribute(sample_model, TEXT)


def test_it_holds_only_json_and_plain_arrays(saved):
    with zipfile.ZipFile(saved) as file:
        manifest, *arrays = file.namelist()
        assert json.loads(file.read(manifest))["format_version"] == 2
        assert all(np.load(io.BytesIO(file.read(name)), allow_pickle=False).dtype.kind in "bif" for name in arrays)


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("models").glob("*.auctor")), ids=lambda path: path.stem
)
def test_models_saved_by_earlier_releases_give_the_answers_they_gave(path, sample):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    for answer in auctor.attribute(path, sample / "questioned"):
        assert dict(answer.ranking) == pytest.approx(expected[answer.id], abs=1e-4)


@given(st.data())
def test_a_cut_or_corrupted_file_is_refused_or_unharmed(saved, sample_model, data):
    damaged, path = bytearray(saved.read_bytes()), saved.with_name("damaged.auctor")
    size = len(damaged)
    place = data.draw(st.integers(0, 300) | st.integers(0, size - 1) | st.integers(size - 1500, size - 1))
    damaged[place] ^= data.draw(st.integers(1, 255))
    path.write_bytes(damaged[:place] if data.draw(st.booleans()) else damaged)
    try:
        assert auctor.attribute(path, TEXT) == auctor.attribute(sample_model, TEXT)
    except AuctorError as refusal:
        assert str(refusal).startswith(str(path))
        assert "\n" not in str(refusal)


@pytest.mark.parametrize(
    "change",
    [
        lambda scorer: scorer["vocabulary"]["links"]["words"].__setitem__((5, 0), 10**9),
        lambda scorer: scorer["vocabulary"]["links"]["masked"].__setitem__((5, 1), 10**9),
        lambda scorer: scorer["vocabulary"]["lexicon"]["links"].__setitem__((5, 0), 5),
        lambda scorer: scorer["weighting"]["rated"].__setitem__(0, -1),
        lambda scorer: scorer["weights"].__setitem__((0, 0), np.nan),
        lambda scorer: scorer.update(weights=scorer["weights"][:10]),
        lambda scorer: scorer.pop("intercepts"),
    ],
)
def test_arrays_that_would_mislead_the_kernels_are_refused(saved, tmp_path, change):
    path = altered(saved, tmp_path / "odd", lambda contents: change(contents["attributor"]["scorer"]))
    with pytest.raises(AuctorError, match="damaged"):
        auctor.attribute(path, TEXT)


def test_a_newer_file_is_refused(saved, tmp_path):
    with pytest.raises(AuctorError, match="newer auctor"):
        auctor.load_model(altered(saved, tmp_path / "new", lambda contents: contents.update(format_version=99)))


def test_a_foreign_file_is_refused(tmp_path):
    (path := tmp_path / "other.auctor").write_bytes(pickle.dumps({"a": 1}))
    with pytest.raises(AuctorError, match="not an auctor model"):
        auctor.attribute(path, TEXT)


def test_an_interrupted_save_leaves_the_old_model_and_nothing_else(sample_model, tmp_path, monkeypatch):
    def interrupt(*arguments, **settings):
        raise KeyboardInterrupt

    sample_model.save(path := tmp_path / "model.auctor")
    before = path.read_bytes()
    monkeypatch.setattr(np, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        sample_model.save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == before


def test_a_file_that_is_no_model_is_never_overwritten(sample, tmp_path):
    (path := tmp_path / "corpus.csv").write_text("precious")
    with pytest.raises(AuctorError, match="not a model"):
        auctor.train(sample / "known", path)
    assert path.read_text() == "precious"


def test_a_model_refuses_options_that_it_cannot_honour(saved, sample):
    assert auctor.attribute(saved, TEXT, language="en") == auctor.attribute(saved, TEXT)
    for option in ({"typography": False}, {"language": "ro"}, {"reference": sample / "questioned"}, {"method": "smo"}):
        with pytest.raises(AuctorError, match=f"{next(iter(option))} is settled when a model is trained"):
            auctor.attribute(saved, TEXT, **option)
