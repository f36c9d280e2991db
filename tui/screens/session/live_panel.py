"""The base class of panels that follow a client's updates, and their text helpers."""

from typing import TypeVar

from passgo.engine.house_rules import rules_in_words
from passgo.engine.state import State
from passgo.net.client.client import Client
from passgo.net.client.events import Played
from passgo.net.protocol.messages import NewInvite, Remove, Request, SeatInfo, TableInfo
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.invitation import NEW_INVITE_OFFER
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import tokens_for
from passgo.tui.widgets.dialog import Confirm
from passgo.tui.widgets.panel import Panel
from passgo.tui.widgets.text import Line, Span, badge, bold, muted

T = TypeVar("T")


class LivePanel(ClientListener, Panel[T]):
    """A panel that is brought up to date whenever the table's people change."""

    ignored_events = (Played,)

    def __init__(self, heading: Line, client: Client, *, page: bool = False) -> None:
        super().__init__(heading, page=page)
        self.client = client

    def sync(self) -> None:
        """Show the table as it is now."""

    def matches_client(self) -> bool:
        """If the client has gone elsewhere, this panel is about to be replaced."""
        return self.client.at_table

    def request(self, request: Request) -> None:
        self.attempt(lambda: self.client.request(request))

    def send_away(self, verb: str, question: str, request: Remove) -> None:
        """Send someone away once that is confirmed, and then offer to change the invite."""

        async def remove() -> None:
            await self.client.request(request)
            if self.is_active:
                offer = Confirm("Change the invite?", NEW_INVITE_OFFER, "Change it", "Keep it")
                self.ask(offer, lambda _: self.request(NewInvite()))

        self.ask(Confirm(verb, question, verb), lambda _: self.attempt(remove))

    def confirm(self, verb: str, question: str, request: Request) -> None:
        """Send a request that cannot be undone, once the person has confirmed it."""
        self.ask(Confirm(verb, question, verb), lambda _: self.request(request))

    def catch_up(self) -> None:
        if self in self.app.screen_stack and self.matches_client():
            self.sync()
            self.refresh_keys()


def seat_label(table: TableInfo, index: int) -> list[Span]:
    seat = table.seats[index]
    if seat.kind == "open":
        return [Span(" · ", fill="button"), muted(f" {seat.name or f'Seat {index + 1}'}")]
    token = tokens_for(table.seats)[index]
    return [badge(token, index), bold(f" {seat.name}", seat_colour(index))]


def seat_status(table: TableInfo, index: int) -> str:
    extra = table.seats[index].extra_money if table.stage == "waiting" else 0
    return "extra money · " * bool(extra) + _occupant(table, index)


def _occupant(table: TableInfo, index: int) -> str:
    seat = table.seats[index]
    if index in table.yours:
        return "you"
    if seat.kind == "person":
        return "connected" if seat.presence == "here" else "away"
    return "open" if seat.kind == "open" else f"{seat.level} bot"


def open_seats(seats: tuple[SeatInfo, ...]) -> list[int]:
    return [index for index, seat in enumerate(seats) if seat.kind == "open"]


def game_summary(view: State) -> list[Span]:
    """The edition and its house rules, in a line."""
    return [bold(view.edition.title), muted(f" · {rules_in_words(view.edition, view.rules)}")]
