"""Hides every player's secrets at a shared keyboard, except those of a player who is peeking."""

from collections.abc import Sequence
from copy import copy

from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import IslandState


class SecretMask:
    def __init__(self) -> None:
        self.shared = False
        self._seat: int | None = None  # who has the keyboard
        self._peek: tuple[int, tuple[int, ...]] | None = None  # its round and who owes

    def set_seats(self, seats: Sequence[int], seat: int | None) -> None:
        """Note who sits here, and who has the keyboard. Handing it over ends a peek."""
        self.shared = len(seats) > 1
        if seat != self._seat:
            self._seat, self._peek = seat, None

    def peeking(self, view: IslandState) -> bool:
        """A peek also ends by itself, as soon as the game waits for someone else."""
        return self._peek == (view.round, view.owing)

    def hides(self, view: IslandState) -> bool:
        return self.shared and not self.peeking(view)

    def toggle(self, view: IslandState) -> None:
        self._peek = None if self.peeking(view) else (view.round, view.owing)

    def lend(self) -> "SecretMask":
        """A copy for a dialog, which takes over any peek: the table shows through behind it."""
        lent = copy(self)
        self._peek = None
        return lent

    def seen(self, view: IslandState) -> IslandState:
        """The view that may be drawn, through the same filter as the table's."""
        if not self.shared:
            return view
        return view_for(view, [self._seat] if self.peeking(view) and self._seat is not None else [])

    def label(self, view: IslandState) -> str:
        return "Cover" if self.peeking(view) else "Peek"
