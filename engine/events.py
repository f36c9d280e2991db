"""The events that every ruleset has. On the wire an event's `type` is its name in snake case."""

import re
from typing import Literal

from msgspec import Struct

JailedFor = Literal["square", "card", "doubles"]
FreedBy = Literal["roll", "bail", "card", "served"]
EndedBy = Literal["last_player", "rounds", "minutes", "bankruptcies", "last_lap"]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, frozen=True, tag=snake_case, gc=False): ...


class RolledToStart(Event, frozen=True):
    seat: int
    dice: tuple[int, ...]


class TurnBegan(Event, frozen=True):
    seat: int
    round: int


class Moved(Event, frozen=True):
    """A token came to rest on `to`. `steps` is negative for a move backwards."""

    seat: int
    to: int
    steps: int


class Drew(Event, frozen=True):
    """Base class of each ruleset's events for drawing a card."""

    seat: int


class Jailed(Event, frozen=True):
    seat: int
    why: JailedFor


class Freed(Event, frozen=True):
    seat: int
    how: FreedBy


class StayedInJail(Event, frozen=True):
    seat: int
    tries: int


class OfferClosed(Event, frozen=True):
    """An offer ended with no trade."""

    id: int
    maker: int
    partner: int
    how: Literal["rejected", "withdrawn", "lapsed"]


class Left(Event, frozen=True):
    """Base class of each ruleset's event for leaving the game."""

    seat: int


class TimeCalled(Event, frozen=True): ...


class LastRoundCalled(Event, frozen=True): ...


class ClockSet(Event, frozen=True):
    minutes: int  # from now; 0 is no clock


class Undone(Event, frozen=True):
    """A player took back their last move, and with it all that was played since."""

    seat: int
    word: str  # the move's
    later_moves: int
    events: int  # how many of the standing events before this one no longer count


class GameEnded(Event, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    why: EndedBy


SharedEvent = (
    RolledToStart
    | TurnBegan
    | Moved
    | Jailed
    | Freed
    | StayedInJail
    | OfferClosed
    | TimeCalled
    | LastRoundCalled
    | ClockSet
    | Undone
    | GameEnded
)
