"""Hot-seat play: which of the players who share this keyboard has it."""

from collections.abc import Sequence

from passgo.engine.state import State


class HotSeat:
    """The keyboard goes to whoever owes the decision, but anyone else here may step in."""

    def __init__(self) -> None:
        self.seat: int | None = None  # nobody's, for a spectator or once all here are out
        self.here: list[int] = []  # the seats here that are still in the game
        self._decision: object = None

    @property
    def shared(self) -> bool:
        return len(self.here) > 1

    def follow(self, view: State, seats: Sequence[int]) -> bool:
        """Follow the game, and say whether it now waits for something else."""
        self.here = [seat for seat in sorted(seats) if not view.players[seat].out]
        if self.seat not in self.here:
            self.seat = self.here[0] if self.here else None
            self._decision = None
        decision = (view.round, view.turn, view.decision, view.owing)
        if decision == self._decision:
            return False
        self._decision = decision
        self.hand_back(view)
        return True

    def hand_back(self, view: State) -> None:
        """Pass the keyboard round to the next player here who owes the decision, if any does."""
        self.seat = next((seat for seat in self._from_current() if seat in view.owing), self.seat)

    def switch(self, step: int = 1) -> None:
        if self.here:
            self.seat = self._from_current()[step % len(self.here)]

    def _from_current(self) -> list[int]:
        start = self.here.index(self.seat) if self.seat in self.here else 0
        return self.here[start:] + self.here[:start]
