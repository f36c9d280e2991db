"""The animation scheduler. Frames that are late, or would delay a key, are dropped or put off."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from passgo.tui.board.scene import Frame
from passgo.tui.terminal.loop_load import is_busy, is_handling_key

_MAX_LAG = 2.5  # seconds; further behind the table than this, catch up at once
_MOST_DELAY = 0.08  # seconds that a frame which must be shown waits for anyone's key
_READING_TIME = 0.5  # seconds; a frame that stays so long, as a card does, is never shortened


class Playback:
    def __init__(self, show: Callable[[Sequence[Frame]], None]) -> None:
        """`show` is given all the frames that are due. Only the last need be drawn."""
        self._show = show
        self._queue: deque[tuple[float, Frame]] = deque()
        self._ends = 0.0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def add(self, frames: Iterable[Frame], time_scale: float) -> None:
        now = asyncio.get_running_loop().time()
        if self._ends - now > _MAX_LAG:
            self.skip()
        self._ends = max(self._ends, now)
        skip_cosmetic = not time_scale or is_busy()  # then go straight to the outcome
        for frame in frames:
            if not (skip_cosmetic and frame.cosmetic):
                self._queue.append((self._ends, frame))
            if not skip_cosmetic or frame.seconds >= _READING_TIME:
                self._ends += frame.seconds * time_scale
        self._advance()

    def skip(self) -> None:
        due = [frame for _, frame in self._queue]
        self.stop()
        if due:
            self._show(due)

    def stop(self) -> None:
        self._queue.clear()
        self._ends = 0.0
        self._wake_at(None)

    def _advance(self, by_timer: bool = False) -> None:
        now = asyncio.get_running_loop().time()
        yielding = by_timer and is_handling_key()
        if yielding and now < self._queue[0][0] + _MOST_DELAY and not self._queue[0][1].cosmetic:
            self._wake_at(now + _MOST_DELAY / 8)
            return
        due = []
        while self._queue and self._queue[0][0] <= now + 0.005:
            due.append(self._queue.popleft()[1])
        self._wake_at(self._queue[0][0] if self._queue else None)
        if due and not (all(frame.cosmetic for frame in due) and (yielding or is_busy())):
            self._show(due)

    def _wake_at(self, when: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if when is None else loop.call_at(when, self._advance, True)
