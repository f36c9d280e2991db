"""The interface through which plain mode describes a ruleset, and helpers for it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar, cast

from passgo.engine.errors import Refused
from passgo.engine.events import Event, Moved
from passgo.engine.moves import Move
from passgo.engine.rulesets import import_part
from passgo.engine.state import State

S = TypeVar("S", bound=State)
_TOP = 8  # how many squares a ranking names


class TextPresenter(ABC, Generic[S]):
    """Each ruleset has one, as `PRESENTER` in `tui/rulesets/NAME/text_presenter.py`."""

    @abstractmethod
    def prompt(self, view: S, seat: int) -> str:
        """What this seat must decide, and the moves that answer. Everyone present may read it."""

    @abstractmethod
    def board(self, view: S) -> Iterable[str]: ...

    @abstractmethod
    def square(self, view: S, square: int, seat: int) -> Iterable[str]:
        """All about one square, with this seat's chance of landing there."""

    @abstractmethod
    def player_summary(self, view: S, seat: int) -> str:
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
        """The view without the other local players' secrets."""
        return view

    def plan(self, view: S, seat: int, moves: Sequence[Move]) -> Iterable[str]:
        """What these moves would lead to, without making them."""
        raise Refused("This game has no moves to plan.")


def text_presenter_for(ruleset: str) -> TextPresenter[Any]:
    module = import_part("passgo.tui.rulesets", ruleset, "text_presenter")
    return cast(TextPresenter[Any], module.PRESENTER)


def square_label(view: State, at: int) -> str:
    return f"{view.edition.squares[at].name} ({at})"


def occupants(view: State, at: int) -> str:
    here = [p.name + " in jail" * p.jailed for p in view.players if p.at == at and not p.out]
    return f" Here: {', '.join(here)}." if here else ""


def ranking(view: State, title: str, counts: Counter[int], show: Callable[[int], str] = str) -> str:
    top = (f"{view.edition.squares[at].name} {show(n)}" for at, n in counts.most_common(_TOP))
    return f"{title}: {', '.join(top) or 'none yet'}."


def most_landings(view: State, log: Sequence[Event]) -> str:
    return ranking(view, "Most landings", Counter(e.to for e in log if isinstance(e, Moved)))
