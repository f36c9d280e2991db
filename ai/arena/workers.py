"""Runs a series of games in worker processes or on a Dask cluster."""

import os
import signal
from collections.abc import Callable, Iterator
from importlib import import_module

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
        batches = _batches(games, sum(client.nthreads().values()))
        futures = client.map(series.play, batches, pure=False)
        try:
            for future in dask.as_completed(futures, loop=client.loop):
                yield future.result()
        except (dask.KilledWorker, CancelledError, ImportError, OSError) as error:
            raise PassgoError(f"The cluster could not play the games: {error}") from None
