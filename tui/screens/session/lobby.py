"""A server's lobby: its tables, and opening another."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult

from passgo.engine.sentences import counted
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import app_of
from passgo.tui.idle_tables import is_idle, stage_of
from passgo.tui.last_setup import default_setup
from passgo.tui.screens.how_to_play import HowToPlay
from passgo.tui.screens.session.live_panel import LivePanel, open_seats
from passgo.tui.screens.setup.page import SetupPage
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.text import Span, bold, muted


class LobbyPage(LivePanel[None]):
    def __init__(self, client: Client) -> None:
        super().__init__("Lobby", client, page=True)
        self.status = TextBlock()
        self.menu = Menu(self._items())

    def body(self) -> ComposeResult:
        yield self.status
        yield self.menu

    def keys(self) -> Iterable[Key]:
        yield Key("n", "New table", self._open_table)
        yield Key("s", "Settings", app_of(self).action_settings)
        yield Key("?", "How to play", lambda: self.app.push_screen(HowToPlay(page=True)))
        yield Key("q", "Leave", app_of(self).action_leave)

    def matches_client(self) -> bool:
        return self.client.lobby is not None

    def sync(self) -> None:
        self.menu.show(self._items())
        tables = len(self.menu.items) - 1
        status = "Pick a table, or open your own." if tables else "No tables yet. Open the first."
        if not self.client.connected:
            status = "The connection dropped. Getting it back…"
        self.status.say("", muted(status), "")

    def _open_table(self) -> None:
        if self.client.lobby:
            self.app.push_screen(NewTablePage(self.client, self.client.lobby))

    def _items(self) -> list[MenuItem]:
        """Others' idle games come last, so that a newcomer's Enter never leads to one."""
        tables = sorted(
            self.client.lobby.tables if self.client.lobby else (),
            key=lambda table: (table.stage == "over", not table.yours, not open_seats(table.seats)),
        )
        idle = [table for table in tables if is_idle(table) and not table.yours]
        return [
            *(self._item(table) for table in tables if table not in idle),
            MenuItem("Open a new table", self._open_table),
            *map(self._item, idle),
        ]

    def _item(self, table: wire.TableSummary) -> MenuItem:
        names = ", ".join(seat.name for seat in table.seats if seat.kind != "open")
        state = muted("finished" if table.stage == "over" else stage_of(table))
        if table.yours and table.stage != "over":
            state = bold("your game", "gold")
        elif (free := open_seats(table.seats)) and table.stage != "over":
            state = Span(f"{counted(len(free), 'seat')} open", "gain")
        enter = partial(self.request, wire.Enter(table.id))
        return MenuItem(names or "Nobody yet", enter, [f"{table.edition} · ", state], id=table.id)


class NewTablePage(SetupPage):
    """Set-up from what the server lists, so that a guest reads none of its files."""

    def __init__(self, client: Client, lobby: wire.Lobby) -> None:
        super().__init__("New table", lobby.editions, default_setup(client.name, guests=1))
        self.client = client

    def on_mount(self) -> None:
        if not self.client.name:
            self.set_focus(self.rows[0].name_field)

    async def open(self, setup: wire.Setup) -> None:
        await self.client.request(wire.Open(setup))
