"""`simulate --cluster`, on real Dask schedulers and workers on loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from passgo.ai.arena import workers
from passgo.engine.errors import PassgoError
from tests.ai.test_arena import MIXED, run

NODES = """
import asyncio, sys
sys.modules["passgo"] = None
import distributed
distributed.utils._get_ip = lambda *_, **__: "127.0.0.1"
LOCAL = dict(host="127.0.0.1", protocol="tcp://", dashboard_address="127.0.0.1:0")

async def main():
    address = sys.argv[1] or (await distributed.Scheduler(dashboard=False, **LOCAL)).address
    await distributed.Worker(address, nthreads=1, **LOCAL)
    print(address, flush=True)
    await asyncio.sleep(120)

asyncio.run(main())
"""


def local_cluster(dask, size):
    return dask.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        processes=False,
        n_workers=size,
        threads_per_worker=2,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


@contextmanager
def worker_without_passgo(scheduler=""):
    """With a scheduler of its own, if it is given none."""
    command = [sys.executable, "-c", NODES, scheduler]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture
def dask(monkeypatch):
    distributed = pytest.importorskip("distributed")
    # Dask finds its own address by a route to the internet; these tests stay on loopback.
    monkeypatch.setattr("distributed.utils._get_ip", lambda *_, **__: "127.0.0.1")
    return distributed


def test_a_cluster_gives_the_same_result(dask):
    with local_cluster(dask, 2) as cluster:
        there = run(f"{MIXED} --json --cluster {cluster.scheduler_address}")
    assert there == run(f"{MIXED} --json --jobs 1")


def test_a_cluster_that_does_not_answer_gets_a_sentence(dask, monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_TIMEOUT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PassgoError, match="No Dask scheduler answers"):
            run(f"--cluster 127.0.0.1:{deaf.getsockname()[1]}")


def test_a_scheduler_that_lacks_passgo_is_named(dask):
    with (
        worker_without_passgo() as address,
        pytest.raises(PassgoError, match=r"scheduler cannot load the games .*passgo"),
    ):
        run(f"{MIXED} --cluster {address}")


def test_workers_that_lack_passgo_are_passed_over_or_named_if_there_is_no_other(dask):
    with (
        local_cluster(dask, 0) as cluster,
        worker_without_passgo(cluster.scheduler_address) as address,
    ):
        with pytest.raises(PassgoError, match=r"No worker of the cluster can load .*passgo"):
            run(f"{MIXED} --cluster {address}")
        cluster.scale(1)
        cluster.wait_for_workers(2)
        assert run(f"{MIXED} --json --cluster {address}") == run(f"{MIXED} --json --jobs 1")
