"""Windows, vectors and the loading of encoders, against the transformers library used plainly."""

import json
import pickle
import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import safetensors.torch
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from auctor import AuctorError
from auctor.attribution.neural.head import Head
from auctor.attribution.neural.schedule import Schedule
from auctor.attribution.neural.tuning import Classifier, fine_tune
from auctor.features.encoders.encoder import token_states
from auctor.features.encoders.fetching import fetch_encoder
from auctor.features.encoders.packing import is_packed
from tests.tiny import tiny_encoder

TEXTS = ["It was, however, a matter of time.", "No!", "and so we let it go, " * 4]


@pytest.fixture(scope="module")
def encoder():
    return fetch_encoder(tiny_encoder(), 16)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(tiny_encoder(), tmp_path / "copy")


@given(st.lists(st.text("ab .é\ud800\n", max_size=90), min_size=1, max_size=4))
def test_windows_hold_every_token_once(encoder, texts):
    windows = encoder.windows(texts)
    assert windows.lengths.max() <= 16
    for owner, text in enumerate(texts):
        own = [windows.tokens[row].tolist() for row in np.flatnonzero(windows.owners == owner)]
        assert all((tokens[0], tokens[-1]) == (2, 3) for tokens in own)
        whole = encoder.tokenizer.encode(text.replace("\ud800", "?")).ids[1:-1]
        assert [token for tokens in own for token in tokens[1:-1]] == (whole or [windows.padding])


@pytest.mark.parametrize("kind", ["bert", "distilbert", "electra", "roberta", "xlm-roberta", "camembert", "mpnet"])
def test_vectors_are_those_of_each_text_alone(kind):
    path = tiny_encoder(kind, initializer_range=0.3)
    encoder, plain = fetch_encoder(path, 512), transformers.AutoModel.from_pretrained(path)
    assert (encoder.window, is_packed(encoder.model)) == (128, kind != "mpnet")
    for text, vector in zip(TEXTS, encoder.vectors(TEXTS), strict=True):
        layers = plain(torch.tensor([encoder.tokenizer.encode(text).ids]), output_hidden_states=True).hidden_states
        np.testing.assert_allclose(vector, torch.cat(layers).mean(dim=(0, 1)).detach(), atol=1e-5)


def test_packing_and_unused_embeddings_change_nothing_that_is_learnt():
    path = tiny_encoder(hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
    encoder, labels = fetch_encoder(path, 128), np.arange(3)
    windows, table = encoder.windows(TEXTS), np.array(encoder.vectors(TEXTS), np.float64)
    head = Head.learn(table, labels, np.ones(3), width=24, classes=3, k=0, penalty=1)
    fine_tune(encoder, head, windows, table, labels, labels < 0, Schedule(3, 3, 0.001), dropout=0)

    plain = Classifier(transformers.AutoModel.from_pretrained(path), head, labels[:0], dropout=0)
    optimiser, inputs = torch.optim.Adam(plain.parameters(), 0.001), windows.padded(labels)
    for _ in range(3):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(plain(**inputs, indices=torch.zeros(3, 0)), torch.arange(3)).backward()
        optimiser.step()
    expected = token_states(plain.model, **inputs).detach().sum(dim=1).numpy() / windows.lengths[:, None]
    assert not is_packed(plain.model)
    assert np.abs(expected - table).max() > 0.01
    np.testing.assert_allclose(encoder.vectors(TEXTS), expected, atol=1e-4)


def test_a_long_text_is_the_mean_of_all_its_windows(encoder):
    first, second, both = encoder.vectors(["we " * 14, "it " * 14, "we " * 14 + "it " * 14])
    np.testing.assert_allclose(both, (first + second) / 2, atol=1e-6)


def reconfigured(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_code_that_comes_with_a_model_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    reconfigured(folder, auto_map={"AutoModel": "own.Model", "AutoConfig": "own.Config"})
    assert type(fetch_encoder(folder, 16).model) is transformers.BertModel
    reconfigured(folder, model_type="own")
    with pytest.raises(AuctorError, match="not a kind of text encoder"):
        fetch_encoder(folder, 16)
    assert not (folder / "ran").exists()


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_older_weights_files_give_only_tensors(folder, encoder):
    torch.save(safetensors.torch.load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    assert fetch_encoder(folder, 16).model.embeddings.word_embeddings.weight.equal(
        encoder.model.embeddings.word_embeddings.weight
    )
    (folder / "pytorch_model.bin").write_bytes(pickle.dumps(Trap(folder / "ran"), 2))
    with pytest.raises(AuctorError, match="cannot be used"):
        fetch_encoder(folder, 16)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "tokenizer.json").unlink(), "needs config.json, weights and a tokenizer"),
        (lambda folder: (folder / "config.json").write_text("{"), "cannot be used"),
        (lambda folder: (folder / "model.safetensors").write_text("cut"), "cannot be used"),
        (lambda folder: reconfigured(folder, num_hidden_layers=2), "no weights for encoder.layer.1"),
        (lambda folder: reconfigured(folder, model_type="t5"), "not a kind of text encoder"),
        (shutil.rmtree, "no such folder"),
    ],
)
def test_a_faulty_folder_gets_one_line(folder, damage, cause):
    damage(folder)
    with pytest.raises(AuctorError, match=cause) as refusal:
        fetch_encoder(folder, 16)
    assert "\n" not in str(refusal.value)


def test_a_name_that_cannot_be_fetched_gets_the_remedy(monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(AuctorError, match=r"cannot be fetched .* the folder of a copy"):
        fetch_encoder("nobody/nothing", 16)
