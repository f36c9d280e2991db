"""A page of statistics, and what it is drawn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from passgo.engine.events import Event
from passgo.engine.state import State
from passgo.engine.undo import standing_events
from passgo.net.protocol.messages import RoundScores, SeatInfo
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Span, badge, player_name

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)

WIDE = 70  # columns from which a page sets its parts side by side


@dataclass(frozen=True)
class Facts(Generic[S]):
    view: S
    events: Sequence[Event]  # the whole game so far
    standings: Sequence[RoundScores]
    seats: Sequence[SeatInfo]
    tokens: Sequence[str]
    focus: int | None = None  # the one player that the reader asked about

    @cached_property
    def standing(self) -> list[Event]:
        """The events that count: those that were not taken back."""
        return standing_events(self.events)

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.standing if isinstance(event, kind)]

    def covers(self, seat: int) -> bool:
        return self.focus in (None, seat)

    def player(self, seat: int) -> list[Span]:
        """The seat's token and name."""
        return [badge(self.tokens[seat], seat), Span(" "), player_name(self.view, seat)]


class Page(NamedTuple):
    title: str  # up to 9 cells
    paint: Callable[[Canvas, Facts[Any]], object]
    rows: Callable[[Facts[Any], int], int] | None = None  # the least that it needs at a width
    by_player: bool = False  # it uses `Facts.focus`
    final: bool = False  # the end of the game opens on it
