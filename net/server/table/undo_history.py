"""The positions that an undo can go back to: those since anything was last revealed."""

from collections import deque
from dataclasses import dataclass, field

from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.net.server.table.held_deal import HeldDeal

MOST_KEPT = 100  # updates


@dataclass(frozen=True)
class PastMove:
    seat: int
    by_person: bool  # not by a bot, a standing bid or an automatic pass
    word: str
    events: list[Event]
    before: bytes  # the whole game
    held_deal: HeldDeal | None  # at the time


@dataclass
class UndoVote:
    """An undo that waits for the other people to agree. Any update ends it."""

    number: int  # of the last update, which also identifies it
    seat: int
    sentence: str
    waiting: set[int]
    deadline: float  # on the table's stopwatch
    since: tuple[str, ...]  # a sentence for each later move


@dataclass
class UndoHistory:
    moves: deque[PastMove] = field(default_factory=lambda: deque(maxlen=MOST_KEPT))
    vote: UndoVote | None = None
    asked_at: int = -1  # the update at which a vote was last opened
    bots_undone: int = 0  # counts the undos that took back a bot's move

    def since_last_move_of(self, seats: tuple[int, ...]) -> list[PastMove]:
        """That move and all after it, or `Refused`."""
        moves = list(self.moves)
        for index in reversed(range(len(moves))):
            if moves[index].by_person and moves[index].seat in seats:
                return moves[index:]
        raise Refused("Nothing can be taken back: an undo stops at a roll, a draw or a secret.")

    def drop_last(self, count: int) -> None:
        for _ in range(count):
            self.moves.pop()
