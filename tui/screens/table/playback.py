"""Shows frames on time, and leaves out those that are late or would keep anyone's key waiting."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from passgo.tui.board.scene import Frame
from passgo.tui.terminal.load import is_answering, is_busy

_MOST_BEHIND = 2.5  # seconds; further behind the table than this, catch up at once
_WORTH_READING = 0.5  # seconds; a frame that stays so long, as a card does, is more than ornament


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

    def add(self, frames: Iterable[Frame], slowness: float) -> None:
        now = asyncio.get_running_loop().time()
        if self._ends - now > _MOST_BEHIND:
            self.skip()
        self._ends = max(self._ends, now)
        bare = not slowness or is_busy()  # then go straight to the outcome
        for frame in frames:
            if not (bare and frame.flourish):
                self._queue.append((self._ends, frame))
            if not bare or frame.seconds >= _WORTH_READING:
                self._ends += frame.seconds * slowness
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

    def _advance(self, yielding: bool = False) -> None:
        now = asyncio.get_running_loop().time()
        due = []
        while self._queue and self._queue[0][0] <= now + 0.005:
            due.append(self._queue.popleft()[1])
        self._wake_at(self._queue[0][0] if self._queue else None)
        if due and not (all(frame.flourish for frame in due) and (yielding or is_busy())):
            self._show(due)

    def _wake_at(self, when: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._timer = None if when is None else loop.call_at(when, self._wake)

    def _wake(self) -> None:
        self._advance(yielding=is_answering())
