"""A pool of daemon threads, for blocking work off the event loop.

`concurrent.futures` will not do: it has a fixed number of threads and waits for them at exit, so
a bot that hung would hold up other tables and the end of the process. Here it is just abandoned.
"""

import asyncio
import contextlib
import sys
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_Inbox = SimpleQueue[tuple[Callable[[], Any], "asyncio.Future[Any]"]]

_MOST_IDLE = 8
_idle: list[_Inbox] = []  # kept, since starting a thread blocks the loop until it is scheduled
unfinished: set["asyncio.Future[Any]"] = set()  # so that a virtual clock can wait for threads


def shorten_switch_interval() -> None:
    """Make saves quick while the event loop is busy drawing. This affects the whole process.

    A save releases the GIL at each call to SQLite, and by default waits 5 ms to get it back.
    """
    sys.setswitchinterval(0.0005)


async def in_thread(work: Callable[[], T]) -> T:
    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = SimpleQueue()
        threading.Thread(target=_serve, args=[inbox], name="passgo worker", daemon=True).start()
    inbox.put((work, outcome))
    unfinished.add(outcome)
    try:
        return await outcome
    finally:
        unfinished.discard(outcome)


def _serve(inbox: _Inbox) -> None:
    while _run_one(inbox):
        pass


def _run_one(inbox: _Inbox) -> bool:
    """Gives whether this thread is kept for more."""
    work, outcome = inbox.get()
    try:
        report = partial(outcome.set_result, work())
    except BaseException as error:
        failure = error if isinstance(error, Exception) else RuntimeError(repr(error))
        report = partial(outcome.set_exception, failure)
    if kept := len(_idle) < _MOST_IDLE:
        _idle.append(inbox)
    with contextlib.suppress(RuntimeError):  # the loop has closed
        outcome.get_loop().call_soon_threadsafe(lambda: None if outcome.done() else report())
    return kept
