"""The keys, values and dtypes of saved files: each fixture, loaded and saved again, must be what it was."""

import json
from pathlib import Path

import numpy as np
import pytest

import auctor
from auctor import archive
from auctor.attribution.voting.members import FORMS
from auctor.features.outlines import Outliner
from auctor.languages import load_pack
from auctor.methods import ATTRIBUTORS
from auctor.storage import MODEL_FILE
from auctor.tasks.watch import WATCH_FILE

MODEL_PATHS = sorted(Path(__file__).with_name("models").glob("*.auctor"))
WATCH_LIST_PATHS = sorted((Path(__file__).parents[1] / "linking").glob("*.watch"))
# Key path suffixes that a format 1 file may lack. Its earliest files predate the last two.
ADDED_AFTER_FORMAT_1 = (
    "/metadata_range/genres",
    "/metadata_range/years",
    "/preparer/typography_version",
    "/training/notes",
    "/pack/encoder",
)


def flatten_tree(node, path=""):
    """Yield the key path and value of each leaf. An array's value is its dtype, shape and bytes."""
    if isinstance(node, np.ndarray):
        yield path, (node.dtype.str, node.shape, node.tobytes())
    elif isinstance(node, dict | list) and node:
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from flatten_tree(child, f"{path}/{key}")
    else:
        yield path, (type(node), node)


def read_leaves(path):
    tree = archive.read(path)
    scorer = tree.get("attributor", {}).get("scorer", {})
    if encoder := scorer.get("encoder"):
        # Other libraries serialise these two, and their text varies with the installed versions.
        encoder["config"] = json.loads(encoder["config"])["model_type"]
        encoder["tokenizer"] = encoder["tokenizer"].dtype.str
    if network := encoder or scorer.get("system"):
        network["weights"] = pytest.importorskip("safetensors.numpy").load(network["weights"].tobytes())
    if "warnings" in tree:
        tree["warnings"] = [warning for warning in tree["warnings"] if "saved in format 1" not in warning]
    return tree.pop("format_version"), dict(flatten_tree(tree))


@pytest.mark.parametrize("path", MODEL_PATHS + WATCH_LIST_PATHS, ids=lambda path: path.name)
def test_save_after_load_keeps_keys_and_values(path, tmp_path):
    is_model = path in MODEL_PATHS
    file_kind, load = (MODEL_FILE, auctor.load_model) if is_model else (WATCH_FILE, auctor.load_watch_list)
    load(path).save(output_path := tmp_path / path.name)
    (fixture_version, expected), (version, actual) = read_leaves(path), read_leaves(output_path)
    if fixture_version == 1:
        added_keys = {key for key in actual.keys() - expected.keys() if key.endswith(ADDED_AFTER_FORMAT_1)}
        actual = {key: leaf for key, leaf in actual.items() if key not in added_keys}
    assert version == file_kind.version
    assert actual.keys() == expected.keys()
    assert [key for key in expected if actual[key] != expected[key]] == []


def test_fixtures_cover_every_method_name():
    assert {archive.read(path, arrays=False)["method"] for path in MODEL_PATHS} == set(ATTRIBUTORS)


def test_kernel_machines_state_keeps_keys():
    """No fixture has an SVM with a nonlinear kernel."""
    state = {
        "form": "KernelMachines",
        "vectors": np.ones((4, 2)),
        "bounds": np.array([0, 1, 2], np.int64),
        "duals": np.array([[1.0], [-1.0]]),
        "biases": np.array([0.5]),
        "gamma": 0.25,
        "degree": 2,
    }
    restored = FORMS[state["form"]].from_state(state, 3, 2)
    assert dict(flatten_tree(restored.to_state())) == dict(flatten_tree(state))


def test_tagger_state_keeps_keys():
    """No fixture has a spaCy pipeline."""
    state = {
        "pipeline": "en_core_web_sm",
        "pipeline_version": "3.8.0",
        "simplemma_version": "2.0.0",
        "lexicon": "oewn:2024",
        "layers": ["lemmas", "tags"],
    }
    assert json.loads(json.dumps(Outliner.from_state(state, load_pack("en")).to_state())) == state
