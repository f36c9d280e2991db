"""An event loop's clock that stands still while there is work, and jumps when there is none.

Minutes of waiting then take no time, and a test sees the same times on any machine.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from passgo.net.server import threads


@contextmanager
def quick_clock(most_days=30) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    selector = loop._selector
    real_select, start = selector.select, loop.time()
    now = start

    def select(timeout):
        nonlocal now
        if (ready := real_select(0)) or timeout == 0:
            return ready
        if any(work.get_loop() is loop for work in threads.unfinished):
            return real_select(0.1)
        if timeout is None:
            ready = real_select(5)
            assert ready, "everything is waiting for something else"
            return ready
        now += timeout + 1e-6
        assert now - start < most_days * 86_400, "this would wait for ever"
        return []

    # Months on, a float cannot hold the usual nanosecond, and a timer due just now would never run.
    resolution, loop._clock_resolution = loop._clock_resolution, 1e-7
    selector.select, loop.time = select, lambda: now
    try:
        yield
    finally:
        del selector.select, loop.time
        loop._clock_resolution = resolution
