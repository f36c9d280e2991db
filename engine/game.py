"""The `Game` and `Ruleset` base classes: the engine's interface to the other layers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence, Set
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from passgo.engine.events import ClockSet, Event, LastRoundCalled, TimeCalled
from passgo.engine.moves import Accept, Move, Reject, Withdraw
from passgo.engine.rng import Rng
from passgo.engine.state import Edition, HouseRules, State

if TYPE_CHECKING:
    from passgo.engine.scenario import Scenario
    from passgo.engine.sentences import Sentence

S = TypeVar("S", bound=State)


class Game(Struct, Generic[S], kw_only=True):
    """A whole game as plain data, secrets included. Only servers and the arena hold one."""

    state: S
    rng: Rng = msgspec.field(name="luck")  # the key in saved games
    events: list[Event] = []  # gathered during a move, and empty between moves

    def apply(self, seat: int, move: Move) -> list[Event]:
        """Make the move and return its events, or raise `Refused` and change nothing."""
        raise NotImplementedError

    def view(self, seats: Collection[int]) -> S:
        """The state as these seats may see it. It may be the live state: do not change it."""
        return self.state

    def censor(self, event: Event, seats: Collection[int]) -> Event:
        """The event as these seats may see it."""
        return event

    def give_extra_money(self, seat: int, amount: int) -> None:
        """Add to what a seat starts with, before the first move."""
        raise NotImplementedError

    def call_time(self) -> list[Event]:
        """Make this turn the last."""
        self.state.time_up = True
        return [TimeCalled()]

    def call_last_round(self) -> list[Event]:
        """Make this round the last, so that all have had equal turns."""
        self.state.time_up, self.state.last_round, self.state.deadline = False, self.state.round, 0
        return [LastRoundCalled()]

    def run_out_of_time(self) -> list[Event]:
        plays_on = self.state.deadline or self.state.rules.finish_round
        return self.call_last_round() if plays_on else self.call_time()

    def set_clock(self, minutes: int, deadline: int) -> list[Event]:
        """Replace any clock, and call off a last turn or round."""
        state = self.state
        state.time_up, state.last_round, state.likely_last_round = False, 0, 0
        state.deadline = deadline
        return [ClockSet(minutes)]

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def dump(self) -> bytes:
        return msgspec.msgpack.encode(msgspec.structs.replace(self, events=[]))

    @classmethod
    def load(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(data, type=cls)

    def copy(self) -> Self:
        return self.load(self.dump())


class Ruleset(ABC, Generic[S]):
    """The rules of one game. Methods that take a `view` need no secrets, so clients use them."""

    most_players: ClassVar[int]
    score_name: ClassVar[str]  # what `scores` counts: "worth", "Miles"
    move_help: ClassVar[dict[str, str]]  # the words of each move, and what it does
    deciding_moves: ClassVar[Set[type[Move]]]  # those that answer a decision; the rest are free
    batch_moves: ClassVar[Set[type[Move]]]  # may lead a batch: they never roll or draw

    # For decoding. Moves and events are unions of tagged structs.
    edition_type: ClassVar[type[Edition]]
    rules_type: ClassVar[type[HouseRules]]
    state_type: ClassVar[type[State]]
    game_type: ClassVar[type[Game[Any]]]
    move_type: ClassVar[Any]
    event_type: ClassVar[Any]

    @property
    def name(self) -> str:
        """The name of the package under `engine/` that defines this ruleset."""
        return type(self).__module__.split(".")[-2]

    @abstractmethod
    def start(self, edition: Any, rules: Any, names: Sequence[str], rng: Rng, /) -> Game[S]:
        """A new game. `take_events` then gives the deal and the roll for who starts."""

    @abstractmethod
    def initial_game(self, edition: Any, rules: Any, scenario: Scenario, rng: Rng, /) -> Game[S]:
        """A scenario's position before its moves, or `BadInput` naming the key that is wrong."""

    @abstractmethod
    def edition_problems(self, edition: Any, /) -> Iterable[str]:
        """Why a well-formed edition cannot be played or cannot end: `key: problem and fix`."""

    @abstractmethod
    def edition_warnings(self, edition: Any, /) -> Iterable[str]:
        """What is legal in a playable edition, but surely a slip."""

    def revision_needed(self, edition: Any, rules: Any, /) -> int:
        """The earliest `hello.revision` whose clients know every value that this game can hold."""
        return 0

    @abstractmethod
    def refusal(self, view: S, seat: int, move: Move, /) -> str | None:
        """Why the move is illegal, or None. Every legality check goes through this."""

    @abstractmethod
    def legal_moves(self, view: S, seat: int, /) -> list[Move]:
        """The legal moves but new offers. One that takes an amount is listed once, at a bound."""

    @abstractmethod
    def parse(self, view: S, seat: int, text: str, /) -> Move:
        """Parse a typed move, or raise `Refused`."""

    @abstractmethod
    def phrase(self, view: S, move: Move, /) -> str:
        """Format a move as text that `parse` accepts."""

    @abstractmethod
    def describe(self, view: S, event: Event, /) -> Sentence | None:
        """The event's sentence, or None if it is not logged. Any view of its game will do."""

    @abstractmethod
    def position(self, view: S, /) -> dict[str, Any]:
        """The position as scenarios print it."""

    @abstractmethod
    def scores(self, view: S, /) -> list[int]:
        """Each seat's score if the game ended now."""

    @abstractmethod
    def audit(self, opening: S, secret: bytes, events: Iterable[Event], /) -> Iterable[str]:
        """Report each roll or draw in the uncensored events that does not match the secret."""

    @abstractmethod
    def is_reversible(self, view: S, event: Event, /) -> bool:
        """Whether the event reveals nothing, and touches no die, deck or pile."""

    def decides(self, move: Move) -> bool:
        """Whether the move answers a pending decision. Other moves may be made at any time."""
        return type(move) in self.deciding_moves

    def subject(self, view: S, seat: int, move: Move) -> int:
        """The id of what the move would answer in this view: 0 if it answers nothing.

        A client sends the subject that it saw and the table compares it with its own, so a late
        move is refused exactly when the decision or offer that it answered has closed.
        """
        if isinstance(move, Accept | Reject | Withdraw):
            offer = view.offer_between(seat, move.partner)
            return offer.id if offer else 0
        return view.decision_id if self.decides(move) else 0
