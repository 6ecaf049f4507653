import os
import signal
import socket
import threading
import time

import numpy as np
import psutil
import pytest
from distributed import Client

import auctor
from auctor.cli import run
from auctor.parallel.remote import start_here


def test_workers_read_train_and_answer_as_one_machine_does(forum, scheduler, read_here):
    there = auctor.attribute(forum[0], forum[1], scheduler=scheduler)
    assert len(read_here) <= 170
    here = auctor.attribute(forum[0], forum[1])
    assert (there.results, there.training, there.warnings) == (here.results, here.training, here.warnings)


def test_folds_and_parsing_run_on_the_workers(forum, sample, scheduler, read_here):
    there = auctor.evaluate(forum[0], folds=2, scheduler=scheduler)
    assert not read_here
    assert there.methods[0].confusion == auctor.evaluate(forum[0], folds=2).methods[0].confusion
    indices = {"set": "indices:pipeline=none,wordnet=none,families=surface"}
    tables = [auctor.extract_features(sample / "known", scheduler=where, **indices) for where in (scheduler, None)]
    assert np.array_equal(tables[0].values, tables[1].values, equal_nan=True)


def test_a_fault_on_a_worker_is_the_usual_one_line(forum, scheduler, capsys):
    assert run(
        ["train", str(forum[0]), "--out", str(forum[1].parent / "m"), "--scheduler", scheduler, "--text-column=x"]
    )
    assert "no column called 'x'" in capsys.readouterr().err


def test_the_result_is_whole_when_a_worker_is_killed(forum, set_limits):
    set_limits()
    expected = auctor.attribute(forum[0], forum[1])
    with start_here(3) as cluster, Client(cluster, set_as_default=False) as client:
        listening = [one for process in [psutil.Process(), *psutil.Process().children(recursive=True)]
                     for one in process.net_connections() if one.status == "LISTEN"]  # fmt: skip
        assert {one.laddr.ip for one in listening} == {"127.0.0.1"}
        client.register_worker_callbacks(lambda: set_limits())
        processes, killed = client.run(os.getpid), []

        def kill_one_that_holds_pieces():
            while not killed:
                for worker, keys in client.has_what().items():
                    if len(keys) > 8 and not killed:
                        os.kill(processes[worker], signal.SIGKILL)
                        killed.append(worker)
                time.sleep(0.01)

        threading.Thread(target=kill_one_that_holds_pieces, daemon=True).start()
        result = auctor.attribute(forum[0], forum[1], scheduler=cluster.scheduler_address)
        assert killed
    assert result.results == expected.results


def test_an_unreachable_scheduler_is_named(sample, monkeypatch):
    monkeypatch.setattr("auctor.parallel.remote._CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(auctor.AuctorError, match=f"no Dask scheduler answers at '{address}'"):
            auctor.train(sample / "known", scheduler=address)


@pytest.mark.parametrize("given", [{"workers": 0}, {"workers": 2, "scheduler": "tcp://127.0.0.1:1"}])
def test_bad_cluster_options_are_refused(sample, given):
    with pytest.raises(auctor.AuctorError, match="workers"):
        auctor.train(sample / "known", **given)
