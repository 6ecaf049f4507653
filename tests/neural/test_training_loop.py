"""The training loop, against PyTorch's own pieces and against itself when interrupted."""

import copy
import stat

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from auctor import AuctorError, progress
from auctor.attribution.neural import checkpoints, weights
from auctor.attribution.neural.examples import Examples
from auctor.attribution.neural.schedule import Epoch, Schedule
from auctor.attribution.neural.training import logits_of, train
from auctor.features.encoders.padding import runs_of_like_length
from auctor.features.torch_runtime import seeded

LABELS = np.arange(120) % 4 % 3
POINTS = torch.as_tensor(np.random.default_rng(0).normal(size=(120, 5)) + np.eye(5)[LABELS] * 2.5, dtype=torch.float32)
EXAMPLES = Examples(lambda rows: {"input": POINTS[rows]}, LABELS)
LEARNT, HELD_OUT = np.arange(90), np.arange(90, 120)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(checkpoints, "SECONDS_WORTH_SAVING", 0)


def network(dropout=0.2):
    with seeded(0):
        return torch.nn.Sequential(torch.nn.Linear(5, 8), torch.nn.Dropout(dropout), torch.nn.Linear(8, 3))


def interrupted(schedule, examples=EXAMPLES):
    def stop(stage, done, total):
        if "epoch 4" in stage:
            assert "held-out F1" in stage
            assert "s left" in stage
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.watch(stop):
        train(network(), examples, LEARNT, HELD_OUT, schedule)


def test_it_learns_and_keeps_the_best_epoch():
    history = train(taught := network(), EXAMPLES, LEARNT, HELD_OUT, Schedule(12, 16, 0.1))
    f1 = f1_score(LABELS[HELD_OUT], logits_of(taught, EXAMPLES, HELD_OUT).argmax(axis=1), average="macro")
    assert f1 == pytest.approx(max(epoch.f1 for epoch in history.epochs))
    assert f1 > 0.85
    assert history.epochs[-1] != history.best


def test_pieces_add_up_to_the_class_weighted_batch():
    ours = network(dropout=0)
    plain = copy.deepcopy(ours)
    in_pieces = Examples(EXAMPLES.inputs, LABELS, lambda rows: np.array_split(np.argsort(rows), 7))
    train(ours, in_pieces, LEARNT, HELD_OUT[:0], Schedule(5, 90, 0.01, class_weighted=True))
    optimiser = torch.optim.Adam(plain.parameters(), 0.01)
    loss = torch.nn.CrossEntropyLoss(torch.as_tensor(1 / np.bincount(LABELS[LEARNT]), dtype=torch.float32))
    for _ in range(5):
        optimiser.zero_grad()
        loss(plain(POINTS[LEARNT]), torch.as_tensor(LABELS[LEARNT])).backward()
        optimiser.step()
    np.testing.assert_allclose(logits_of(ours, in_pieces, HELD_OUT), plain(POINTS[HELD_OUT]).detach(), atol=1e-5)


@given(st.lists(st.integers(1, 6), max_size=15))
@settings(derandomize=True, deadline=None, max_examples=40)
def test_the_rate_halves_as_pytorchs_scheduler_does(losses):
    optimiser = torch.optim.SGD([torch.zeros(1)], 1.0)
    scheduler = torch.optim.lr_scheduler.ReduceLROnPlateau(optimiser, factor=0.5, patience=1)
    for loss in losses:
        scheduler.step(loss)
    found = Schedule(20, 1, 1.0, rate="plateau").rate_factor([Epoch(0.0, loss) for loss in losses], 0.5)
    assert found == optimiser.param_groups[0]["lr"]


def test_a_resumed_run_ends_as_an_unbroken_one_and_leaves_nothing():
    schedule = Schedule(6, 16, 0.05, 0.01, rate="linear")
    whole = train(unbroken := network(), EXAMPLES, LEARNT, HELD_OUT, schedule)
    interrupted(schedule)
    assert stat.S_IMODE(checkpoints.folder().stat().st_mode) == 0o700
    history = train(resumed := network(), EXAMPLES, LEARNT, HELD_OUT, schedule)
    assert (history.resumed_after, history.epochs) == (3, whole.epochs)
    assert weights.to_bytes(resumed).tobytes() == weights.to_bytes(unbroken).tobytes()
    assert not list(checkpoints.folder().iterdir())


def test_other_data_other_settings_or_a_damaged_checkpoint_start_afresh():
    interrupted(schedule := Schedule(5, 16, 0.05))
    other_points = Examples(lambda rows: {"input": POINTS[rows] + (torch.as_tensor(rows) == 7)[:, None]}, LABELS)
    assert not train(network(), other_points, LEARNT, HELD_OUT, schedule).resumed_after
    assert not train(network(), EXAMPLES, LEARNT, HELD_OUT, Schedule(5, 16, 0.04)).resumed_after
    (saved,) = checkpoints.folder().iterdir()
    saved.write_bytes(saved.read_bytes()[:-9])
    assert not train(network(), EXAMPLES, LEARNT, HELD_OUT, schedule).resumed_after


def test_training_goes_on_without_a_place_for_checkpoints(tmp_path):
    (tmp_path / "auctor").touch()
    history = train(network(), EXAMPLES, LEARNT, HELD_OUT, Schedule(3, 16, 0.05))
    assert len(history.epochs) == 3
    assert "could not be written" in history.warnings[0]


def test_lack_of_memory_is_one_line():
    greedy = network()
    greedy.register_forward_hook(lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(AuctorError, match="memory ran out; choose a smaller"):
        train(greedy, EXAMPLES, LEARNT, HELD_OUT, Schedule(1, 16, 0.05))


@given(st.lists(st.integers(1, 512), max_size=60))
@settings(derandomize=True, deadline=None, max_examples=60)
def test_runs_hold_every_row_once_with_little_padding(lengths):
    lengths = np.array(lengths, np.int64)
    runs = runs_of_like_length(lengths, on_gpu=False)
    assert sorted(place for run in runs for place in run) == list(range(len(lengths)))
    assert all(len(run) * lengths[run].max() <= min(2048, lengths[run].sum() + 64) for run in runs)
