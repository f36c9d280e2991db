"""The game stopwatch and the turn timer. Both stop while the game is paused or closed."""

import asyncio

from passgo.engine.state import State

_USUAL_TURN_SECONDS = 10


def now() -> float:
    return asyncio.get_running_loop().time()


class Stopwatch:
    def __init__(self, seconds: float = 0.0) -> None:
        self._seconds = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._seconds + (0.0 if self._since is None else now() - self._since)

    def run(self, running: bool) -> None:
        if running != (self._since is not None):
            self._seconds, self._since = self.seconds, now() if running else None


def likely_last_round(state: State, stopwatch: Stopwatch) -> int:
    """The round in which the clock will run out at the pace so far, or 0 with no clock."""
    if not state.seconds_allowed:
        return 0
    if state.likely_last_round and state.turn != state.starter:
        return max(state.likely_last_round, state.round)  # once a round, so that plans hold
    seconds = stopwatch.seconds
    # One usual round is counted in, so that the first few do not swing the guess.
    per_round = (seconds + _USUAL_TURN_SECONDS * len(state.players)) / state.round
    return state.round + int(max(state.seconds_allowed - seconds, 0) / per_round)


class TurnTimer:
    """Each decision has so many seconds. A bot finishes the turn of whoever overruns."""

    def __init__(self) -> None:
        self.deadline: float | None = None  # on the table's stopwatch
        self.overdue: set[int] = set()
        self._turn = (0, 0)

    def restart(self) -> None:
        self.deadline = None

    def check(self, state: State, persons: set[int], allowed: int, seconds: float) -> set[int]:
        """Keep time for those of the persons who owe the decision; gives any who just overran."""
        if self._turn != (state.round, state.turn):
            self._turn = (state.round, state.turn)
            self.overdue.clear()
            self.restart()
        owing = persons.intersection(state.owing) - self.overdue
        if not owing or not allowed:
            self.deadline = None
        elif self.deadline is None:
            self.deadline = seconds + allowed
        elif seconds >= self.deadline:
            self.deadline = None
            self.overdue |= owing
            return owing
        return set()
