"""The host's controls over seats, spectators and the table's options."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.app import ComposeResult

from passgo.ai.registry import levels
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.screens.session.live_panel import LivePanel, seat_label, seat_status
from passgo.tui.screens.setup.options import hints_field, timer_field
from passgo.tui.widgets.choose import Choose
from passgo.tui.widgets.fields import Picker, on_or_off
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Form, TextBlock


def offer_seat_controls(panel: LivePanel[Any], index: int) -> None:
    """What may be done with one seat. The panel says why, if it is refused."""
    table = panel.client.table
    seat, items = table.seats[index], []

    def offer(label: str, request: wire.Request, detail: str = "") -> None:
        then = partial(panel.request, request)
        if seat.kind == "person" and not (index in table.yours and table.stage == "waiting"):
            question = f"{seat.name} gives up the seat, and may stay to watch."
            then = partial(panel.confirm, label, question, request)
            if isinstance(request, wire.Remove):
                question = f"{seat.name} is sent away, with anyone at the same keyboard."
                then = partial(panel.send_away, label, question, request)
        items.append(MenuItem(label, then, detail))

    if index in table.yours and table.stage == "waiting":
        offer("Give up this seat", wire.StandUp(index))
    elif table.host and seat.kind == "person" and index not in table.yours:
        offer(f"Remove {seat.name}", wire.Remove(index), "the seat is left open")
    elif table.host and seat.kind != "open":
        offer("Open it for a newcomer", wire.Fill(index))
    for level in levels(panel.client.ruleset.name) if table.host else ():
        if (seat.kind, seat.level) != ("bot", level):
            offer(f"Put in a bot: {level}", wire.Fill(index, level))
    panel.app.push_screen(Choose(f"Seat {index + 1}", items, seat_label(table, index)))


class SeatsPanel(LivePanel[None]):
    def __init__(self, client: Client) -> None:
        super().__init__("Seats and spectators", client)
        self.menu = Menu(self._items())

    def body(self) -> ComposeResult:
        yield TextBlock("")
        yield self.menu

    def sync(self) -> None:
        self.menu.show(self._items())

    def _items(self) -> list[MenuItem]:
        table, items = self.client.table, []
        for index in range(len(table.seats)):
            out = table.stage != "waiting" and self.client.view.players[index].out
            then = None if out else partial(offer_seat_controls, self, index)
            status = "out" if out else seat_status(table, index)
            items.append(MenuItem(seat_label(table, index), then, status, id=index))
        for name in table.spectators:
            question = f"{name} is sent away."
            remove = partial(self.send_away, f"Remove {name}", question, wire.Remove(None, name))
            items.append(MenuItem(f"    {name}", remove, "watching"))
        return items


class OptionsPanel(Form[None]):
    def __init__(self, client: Client) -> None:
        super().__init__("Hints and timers")
        self.client = client
        self.hints = hints_field(client.table.hints)
        self.timer = timer_field(client.table.turn_seconds)
        about = "Whether an auction closes by itself, once someone is waiting for the other bidders"
        self.countdown = Picker(
            "Auction countdown", on_or_off(about), client.table.auction_countdown
        )

    def body(self) -> ComposeResult:
        yield from (TextBlock(""), self.hints, self.timer, self.countdown, TextBlock(id="about"))

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        apply = partial(self.attempt, self._apply, last=True)
        yield Key("enter", "Change them", apply, primary=True)
        yield self.escape_key()

    async def _apply(self) -> None:
        on = self.countdown.value
        countdown = None if on == self.client.table.auction_countdown else on
        hints, seconds = self.hints.value, self.timer.value
        await self.client.request(wire.Configure(hints, seconds, auction_countdown=countdown))
        self.finish()
