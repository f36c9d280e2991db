"""What plain mode needs from each ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.rulesets import import_part
from passgo.engine.state import State

S = TypeVar("S", bound=State)


class TextPresenter(ABC, Generic[S]):
    """A ruleset's position in words. The module NAME beside this one has the `DIALECT` of NAME."""

    @abstractmethod
    def prompt(self, view: S, seat: int) -> str:
        """What this seat must decide, and the moves that answer. Everyone present may read it."""

    @abstractmethod
    def board(self, view: S) -> Iterable[str]: ...

    @abstractmethod
    def square(self, view: S, square: int, seat: int) -> Iterable[str]:
        """All about one square, with this seat's chance of landing there."""

    @abstractmethod
    def standing(self, view: S, seat: int) -> str:
        """A player's public position, to follow their name."""

    @abstractmethod
    def hand(self, view: S, seat: int) -> Iterable[str]:
        """All that the view shows of a player's holdings."""

    @abstractmethod
    def offers(self, view: S) -> Iterable[str]:
        """The terms of each open offer."""

    @abstractmethod
    def statistics(self, view: S, log: Sequence[Event]) -> Iterable[str]: ...

    def in_play(self, view: S, usage: str) -> bool:
        """Whether the rules in force have a use for this entry of the ruleset's `move_help`."""
        return True

    def as_seen_by(self, view: S, seat: int) -> S:
        """The view less the secrets of the others at this keyboard."""
        return view

    def plan(self, view: S, seat: int, moves: Sequence[Move]) -> Iterable[str]:
        """What these moves would lead to, without making them."""
        raise Refused("This game has no moves to plan.")


@cache
def dialect_of(ruleset: str) -> TextPresenter[Any]:
    dialect: TextPresenter[Any] = import_part(
        "passgo.tui.rulesets", ruleset, "text_presenter"
    ).PRESENTER
    return dialect
