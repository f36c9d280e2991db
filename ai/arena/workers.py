"""Runs a series of games in worker processes or on a Dask cluster."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from passgo.ai.arena.match import Series
from passgo.ai.arena.tally import Tally
from passgo.engine.errors import PassgoError

LARGEST_BATCH = 25
CLUSTER_TIMEOUT = 10  # seconds to reach a scheduler, and again for its first worker


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run(
    series: Series,
    games: int,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Callable[[int], object] = lambda games: None,
) -> Tally:
    """Play the games, and tell `progress` how many more are done as each batch comes in."""
    if cluster is not None:
        results = _on_cluster(series, games, cluster)
    elif min(jobs, games) > 1:
        results = _in_processes(series, games, min(jobs, games))
    else:
        results = map(series.play, _batches(games, 1))
    total = Tally.empty(len(series.entrants))
    for result in results:
        total.add(result)
        progress(result.games)
    return total


def _batches(games: int, workers: int) -> list[range]:
    """Batches small enough that every worker finishes at about the same time."""
    size = max(1, min(LARGEST_BATCH, games // (workers * 16)))
    return [range(first, min(first + size, games)) for first in range(0, games, size)]


def _in_processes(series: Series, games: int, jobs: int) -> Iterator[Tally]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(series,))
    try:
        yield from pool.map(_play_in_worker, _batches(games, jobs))
    except BrokenExecutor:
        raise PassgoError("A worker was stopped before it had played its games.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_worker_series: list[Series] = []  # one copy for each worker, so that its caches last


def _start_worker(series: Series) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and quietly
    _worker_series.append(series)


def _play_in_worker(numbers: range) -> Tally:
    return _worker_series[-1].play(numbers)


def _on_cluster(series: Series, games: int, address: str) -> Iterator[Tally]:
    try:
        dask = import_module("distributed")  # an optional extra, and only partly typed
    except ImportError:
        raise PassgoError("A cluster needs Dask: install passgo[cluster].") from None
    from concurrent.futures import CancelledError

    try:
        client = dask.Client(address, timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError):
        raise PassgoError(f"No Dask scheduler answers at {address!r}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_TIMEOUT)
        except TimeoutError:
            raise PassgoError(f"The cluster at {address!r} has no workers.") from None
        try:
            workers = _usable_workers(client, series)
            batches = _batches(games, sum(client.nthreads(workers).values()))
            futures = client.map(series.play, batches, pure=False, workers=workers)
            for future in dask.as_completed(futures, loop=client.loop):
                yield future.result()
        except (dask.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise PassgoError(f"The cluster could not play the games: {error}") from None


def _usable_workers(client: Any, series: Series) -> list[str] | None:
    """None for all. Dask hangs, or fails obscurely, on a task that it cannot unpickle."""
    pickled = pickle.dumps(series)

    def load_failure() -> str:  # nested, so that it is sent whole and runs without passgo
        try:
            pickle.loads(pickled)
        except Exception as error:
            return str(error) or type(error).__name__
        return ""

    advice = "Install this version of passgo on the scheduler and on every worker."
    if cause := client.run_on_scheduler(load_failure):
        raise PassgoError(f"The cluster's scheduler cannot load the games ({cause}). {advice}")
    causes: dict[str, str] = client.run(load_failure)
    usable = [worker for worker, cause in causes.items() if not cause]
    if causes and not usable:
        cause = next(iter(causes.values()))
        raise PassgoError(f"No worker of the cluster can load the games ({cause}). {advice}")
    return usable if len(usable) < len(causes) else None
