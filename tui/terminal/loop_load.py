"""Event-loop load, used to skip animation frames. All screens in the process share the loop."""

import time
from collections.abc import Callable

CPU_SHARE = 0.25  # of a core; keys wait little as long as the loop is idle most of the time
BURST = 0.04  # seconds of work beyond that share before it counts
MAX_EXCESS = 0.10  # seconds; a cap, so that one slow dialog does not count for long
KEY_SECONDS = 0.04  # how long a key press is assumed to take to handle


class LoopLoad:
    """Compares CPU time with wall time whenever it is asked, so it needs no timer."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        cpu_time: Callable[[], float] = time.thread_time,
    ) -> None:
        self._clock, self._cpu_time = clock, cpu_time
        self._last = self._read()
        self._excess = 0.0
        self._key_deadline = 0.0

    def note_key(self) -> None:
        self._key_deadline = self._clock() + KEY_SECONDS

    def is_handling_key(self) -> bool:
        """Whether a key was just pressed, so that its handling should take priority."""
        return self._clock() < self._key_deadline

    def is_busy(self) -> bool:
        last, self._last = self._last, self._read()
        self._excess = min(max(self._excess + self._last - last, 0), MAX_EXCESS)
        return self._excess > BURST

    def _read(self) -> float:
        return self._cpu_time() - CPU_SHARE * self._clock()


_LOAD = LoopLoad()
note_key, is_handling_key, is_busy = _LOAD.note_key, _LOAD.is_handling_key, _LOAD.is_busy
