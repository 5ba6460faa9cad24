"""Sweeps on a real Dask scheduler with two worker processes, all on loopback."""

import os
import signal
import socket
import sys
from concurrent.futures import CancelledError, Executor, Future

import pytest
from samples import MAP, bench, setup_of

from bellman.errors import BadInput
from bellman.game.compare import Compare
from bellman.game.exports import json_text
from bellman.sweeps import executors
from bellman.sweeps.sweep import Sweep

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as started:
        yield started


def table_of(setup, **options):
    return json_text(Sweep(**options).finish([Compare(setup)])[0])


def test_a_cluster_gives_the_numbers_of_one_core(cluster, command, here):
    (here / "own.toml").write_text(MAP)
    arguments = ["compare", "own.toml", "--vary", "start", "--json"]
    spread = command(*arguments, "--scheduler", cluster.scheduler_address)
    assert spread.json == command(*arguments, "--jobs", 1).json
    assert cluster.scheduler.n_tasks >= 3


def test_one_run_is_split_between_the_workers(cluster):
    setup, before = setup_of(MAP).varying([("start", [1])]), cluster.scheduler.n_tasks
    assert table_of(setup, scheduler=cluster.scheduler_address) == table_of(setup)
    assert cluster.scheduler.n_tasks == before + 2


def test_the_runs_of_a_lost_worker_go_to_another(cluster):
    def lose_a_worker(done, total):
        if done == 1:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)

    setup = bench("mirage", "seeds=10").varying([("start", range(8))])
    table = table_of(setup, scheduler=cluster.scheduler_address, progress=lose_a_worker)
    assert table == table_of(setup)


def test_a_lost_scheduler_is_reported(cluster, monkeypatch):
    """The last test that uses the cluster."""
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 2)

    def lose_the_scheduler(done, total):
        if done == 1:
            cluster.close()

    setup = bench("mirage", "seeds=10").varying([("start", range(40))])
    with pytest.raises(executors.WorkerLost, match="lost its scheduler"):
        table_of(setup, scheduler=cluster.scheduler_address, progress=lose_the_scheduler)


def test_results_that_can_no_longer_come_are_not_waited_for():
    workers = executors.Workers(Executor(), 1, in_touch=lambda: False)
    with pytest.raises(CancelledError):
        next(workers.as_completed([Future()]))


def test_an_unreachable_scheduler_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"Cannot reach a Dask scheduler at “{address}”"):
            table_of(setup_of(MAP).varying([("start", [])]), scheduler=address)


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"\[dask\]"), executors.on_cluster(""):
        pytest.fail("There is no cluster to be had.")
