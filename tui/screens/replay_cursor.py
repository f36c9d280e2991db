"""A position in a replay, and where its turns, rounds and standings lie among the frames."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Any

from passgo.engine.events import TurnBegan
from passgo.net.saves.replay import Replay
from passgo.tui.dialogs import Facts
from passgo.tui.theme.tokens import tokens_for


class ReplayCursor:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.frames = replay, replay.frames
        self.at, self.last = 0, len(replay.frames) - 1
        self._events = [event for frame in self.frames for event in frame.events]
        self._ends = list(accumulate(len(frame.events) for frame in self.frames))
        # In order, for bisecting: a round whose start was taken back has not begun.
        self._rounds = [*accumulate((frame.view.round for frame in self.frames[::-1]), min)][::-1]
        self._ticks = [standing.round for standing in replay.standings]
        self.turns = [
            index
            for index, frame in enumerate(self.frames)
            if any(isinstance(event, TurnBegan) for event in frame.events)
        ]
        self.rounds = [self.start_of(number) for number in sorted(set(self._rounds))]

    def start_of(self, round_number: int) -> int:
        return bisect_left(self._rounds, round_number)

    def nearest(self, stops: list[int], way: int) -> int:
        """The nearest of these frames after (1) or before (-1) this one, or else that end."""
        if way > 0:
            return min((stop for stop in stops if stop > self.at), default=self.last)
        return max((stop for stop in stops if stop < self.at), default=0)

    def tick(self, frame: int) -> int:
        """Which of the standings was the latest at this frame."""
        if frame == self.last:
            return len(self._ticks) - 1
        first = bisect_left(self._ticks, self._rounds[frame])
        return min(first, bisect_right(self._ticks, self._rounds[frame]) - 1)

    def chances(self, frame: int) -> tuple[float, ...]:
        return self.replay.standings[self.tick(frame)].chances if self._ticks else ()

    def facts(self, frame: int) -> Facts[Any]:
        """The game as it had gone up to this frame."""
        seats, standings = self.replay.seats, self.replay.standings[: self.tick(frame) + 1]
        log = self._events[: self._ends[frame]]
        return Facts(self.frames[frame].view, log, standings, seats, tokens_for(seats))
