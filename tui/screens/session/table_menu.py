"""The table's menu: its invite, its people, the host's controls and this person's settings."""

from collections.abc import Awaitable, Iterable, Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult

from passgo.net.protocol import messages as wire
from passgo.tui.screens.how_to_play import HowToPlay
from passgo.tui.screens.session.arrival import Arrival
from passgo.tui.screens.session.client_session import ClientSession, answerable_knocks
from passgo.tui.screens.session.host_controls import OptionsPanel, SeatsPanel
from passgo.tui.screens.session.live_panel import LivePanel, copy_line, ways_in
from passgo.tui.widgets.dialog import KeyButton
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import bold

_NEW_INVITE = "The old line stops working for newcomers. Those seated can still come back."


class TableMenu(LivePanel[None]):
    def __init__(self, visit: ClientSession) -> None:
        super().__init__(f"Table {visit.client.table.id}", visit.client)
        self.visit = visit
        self.ways = TextBlock()
        self.menu = Menu(list(self._items()))

    def body(self) -> ComposeResult:
        yield self.ways
        yield self.menu

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("escape", "Go back", "close", primary=True)

    def key_o(self) -> None:
        self.finish()

    def catch_up(self) -> None:
        self.ways.say(*ways_in(self.visit), "")
        self.menu.show(list(self._items()))

    def _items(self) -> Iterator[MenuItem]:
        table, show = self.client.table, self._go_to
        yield from self._knocks()
        if lines := self.visit.invite_lines:
            yield MenuItem(
                "Copy the line for friends", partial(copy_line, self.app, lines), key="c"
            )
        if line := self.visit.rejoin_line:
            yield MenuItem("Copy your own line", partial(copy_line, self.app, [line]), key="r")
        to_be_had = ("open",) if table.yours else ("open", "person")
        if table.stage != "over" and any(seat.kind in to_be_had for seat in table.seats):
            label = "Add a player at this keyboard" if table.yours else "Take a seat"
            yield MenuItem(label, lambda: show(Arrival(self.client)), key="a")
        if table.host and table.stage != "over":
            yield from self._host_controls()
        settings = partial(self._act, "settings")
        yield MenuItem("Settings", settings, "theme, colours, pace, bell", "e")
        yield MenuItem("How to play", lambda: show(HowToPlay(page=False)), key="?")
        yield MenuItem("Leave", partial(self._act, "leave"), key="q")

    def _go_to(self, panel: Panel[Any]) -> None:
        self.finish()
        self.app.push_screen(panel)

    def _act(self, action: str) -> Awaitable[bool]:
        self.finish()
        return self.app.run_action(action)

    def _answer(self, knock: int, allow: bool) -> None:
        async def answer() -> None:
            await self.client.request(wire.LetIn(knock, allow))
            if not answerable_knocks(self.client.table):
                self.finish()

        self.attempt(answer)

    def _knocks(self) -> Iterator[MenuItem]:
        """One at a time, so that `y` and `n` can mean only one person."""
        for knock in answerable_knocks(self.client.table)[:1]:
            name = self.client.table.seats[knock.seat].name
            allow, refuse = (partial(self._answer, knock.id, yes) for yes in (True, False))
            whence = f"asking from {knock.address}"
            yield MenuItem(bold(f"Let {name} back in", "gold"), allow, whence, "y", (knock.id, "y"))
            yield MenuItem(f"That is not {name}: refuse", refuse, "", "n", (knock.id, "n"))

    def _host_controls(self) -> Iterator[MenuItem]:
        table, show, venue = self.client.table, self._go_to, self.visit.venue
        if table.stage == "playing":
            pause = partial(self.ask, wire.Pause(not table.paused))
            yield MenuItem("Go on" if table.paused else "Pause", pause, table.paused, "p", "pause")
        detail = "remove someone, seat a bot or a newcomer"
        yield MenuItem("Seats", lambda: show(SeatsPanel(self.client)), detail, "s")
        yield MenuItem("Hints and turn timer", lambda: show(OptionsPanel(self.client)), key="t")
        if venue and venue.is_serving and not venue.is_hosting:
            from passgo.tui.screens.home.hosting import HostingPanel

            host = partial(HostingPanel, venue, table.id)
            yield MenuItem("Let friends in over ssh", lambda: show(host()), key="i")
        else:
            label = "Change the invite"
            yield MenuItem(
                label, partial(self.confirm, label, _NEW_INVITE, wire.NewInvite()), key="i"
            )
