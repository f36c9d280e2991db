"""Whether the event loop, which every screen in the process shares, has time for ornament."""

import time
from collections.abc import Callable

SHARE = 0.25  # of a core; keys wait little as long as the loop is idle most of the time
BURST = 0.04  # seconds of work beyond that share before it counts
MEMORY = 0.10  # the most that is held against it, so that one slow dialog is soon forgotten
ANSWERING = 0.04  # seconds after a key in which it is probably still being answered


class Load:
    """Needs no timer: it looks at the clocks only when it is asked."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        worked: Callable[[], float] = time.thread_time,
    ) -> None:
        self._clock, self._worked = clock, worked
        self._last = self._read()
        self._excess = 0.0
        self._answered_at = 0.0

    def note_key(self) -> None:
        self._answered_at = self._clock() + ANSWERING

    def is_answering(self) -> bool:
        """Whether someone has just pressed a key, and so should have the loop to themselves."""
        return self._clock() < self._answered_at

    def is_high(self) -> bool:
        last, self._last = self._last, self._read()
        self._excess = min(max(self._excess + self._last - last, 0), MEMORY)
        return self._excess > BURST

    def _read(self) -> float:
        return self._worked() - SHARE * self._clock()


_LOAD = Load()
note_key, is_answering = _LOAD.note_key, _LOAD.is_answering
is_busy = _LOAD.is_high
"""If so, leave out any frame of an animation but its first and last."""
