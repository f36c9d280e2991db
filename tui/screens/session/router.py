"""Shows a person to wherever their client now is: lobby, door, waiting room or table."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from passgo.engine.errors import PassgoError
from passgo.net.client.events import ClientEvent, Played
from passgo.net.protocol import messages as wire
from passgo.tui.exit_message import guests_present, way_back
from passgo.tui.screens.session.client_session import ClientSession, answerable_knocks
from passgo.tui.widgets.menu import run_action

if TYPE_CHECKING:
    from textual.screen import Screen

    from passgo.tui.base_app import BaseApp
    from passgo.tui.screens.session.leaving import Way

Place = Literal["lobby", "door", "waiting", "table"]

_READING_SECONDS = 15


class ScreenRouter:
    """Each screen is imported when it is first shown, so that a solo game waits for none."""

    def __init__(self, app: BaseApp, visit: ClientSession) -> None:
        self.app, self.visit = app, visit
        self.left_by: Way | None = None  # how the person chose to go, if they did
        self._shown: tuple[Place, str] | None = None
        self._watching = False
        self._changed = asyncio.Event()
        self._knocks_told: set[int] = set()
        self._line_told = ""

    async def run(self) -> None:
        """Until the person leaves, or the connection ends for good."""
        while True:
            await self._follow()
            if self.left_by != "serve" or not await self._keep_serving():
                return

    def parting(self) -> str:
        visit = self.visit
        back = way_back(visit.client, visit.ssh_lines, is_serving=visit.is_serving)
        return "\n".join(filter(None, ["" if self.left_by else visit.client.farewell, back]))

    def show_menu(self) -> None:
        from passgo.tui.screens.session.table_menu import TableMenu

        if self.visit.client.at_table and not self._is_showing(TableMenu):
            self.app.clear_notifications()
            self.app.push_screen(TableMenu(self.visit))

    def leave(self, *, insist: bool = False) -> None:
        """Ask first, wherever leaving matters. With `insist`, asking twice is an answer."""
        from passgo.tui.screens.session.leaving import Leaving, Serving

        if isinstance(self.app.screen, Serving):
            self.app.screen.action_stop()
        elif self._is_showing(Leaving):
            if insist:
                self._go("leave")
        elif self._leaving_matters():
            self.app.clear_notifications()
            self.app.push_screen(Leaving(self.visit), self._go)
        else:
            client = self.visit.client
            self._go("lobby" if client.has_lobby and client.at_table and not insist else "leave")

    async def _follow(self) -> None:
        client = self.visit.client
        stop_listening = client.listen(self._hear)
        closing = asyncio.create_task(self._note_the_close())
        try:
            await self._sit_as_named()
            while not (client.closed or self._stops_the_game):
                self._changed.clear()
                await self._show_place()
                self._tell_the_news()
                await self._changed.wait()
        finally:
            stop_listening()
            closing.cancel()

    def _hear(self, news: ClientEvent) -> None:
        if not isinstance(news, Played | wire.Line):
            self._changed.set()

    async def _note_the_close(self) -> None:
        await self.visit.client.wait_closed()
        self._changed.set()

    async def _sit_as_named(self) -> None:
        """A guest who put their name on the `ssh` line need not give it again."""
        client = self.visit.client
        if client.name and self._place() == "door":
            with suppress(PassgoError):  # the door then shows what there is to choose
                await client.request(wire.Sit(client.name))

    def _place(self) -> Place:
        client = self.visit.client
        if not client.at_table:
            return "lobby"
        table = client.table
        if not (table.yours or table.host or self._watching or table.stage == "over"):
            return "door"
        return "waiting" if table.stage == "waiting" else "table"

    async def _show_place(self) -> None:
        client, place = self.visit.client, self._place()
        if place in ("lobby", "table", "waiting"):
            self._watching = place != "lobby"
        shown = (place, client.table.id if client.at_table else "")
        if shown != self._shown:
            self._shown = shown
            await self.app.show_alone(self._screen(place))

    def _screen(self, place: Place) -> Screen[Any]:
        client = self.visit.client
        if place == "table":
            from passgo.tui.screens.table.screen import TableScreen

            return TableScreen(client)
        if place == "waiting":
            from passgo.tui.screens.session.waiting_room import WaitingRoom

            return WaitingRoom(self.visit)
        if place == "door":
            from passgo.tui.screens.session.arrival import Arrival

            return Arrival(client, client.name, self._watch)
        from passgo.tui.screens.session.lobby import LobbyPage

        return LobbyPage(client)

    def _watch(self) -> None:
        self._watching = True
        self._changed.set()

    def _tell_the_news(self) -> None:
        """As notices, since a dialog would take the keyboard from someone in mid-turn."""
        client = self.visit.client
        if not client.at_table:
            return
        line = self.visit.rejoin_line
        if line and line != self._line_told and self._place() == "table":
            self._line_told = line
            self._notify(line, "If you drop out, this line gets your seat back (o shows it again)")
        for knock in answerable_knocks(client.table):
            if knock.id not in self._knocks_told:
                self._knocks_told.add(knock.id)
                name = client.table.seats[knock.seat].name
                self._notify(
                    "Press o, or click Table, to answer.", f"{name} asks to be let back in"
                )
                if self.app.settings.bell:
                    self.app.bell()

    def _notify(self, text: str, title: str) -> None:
        self.app.notify(text, title=title, timeout=_READING_SECONDS, markup=False)

    def _is_showing(self, kind: type[Screen[Any]]) -> bool:
        return any(isinstance(screen, kind) for screen in self.app.screen_stack)

    def _leaving_matters(self) -> bool:
        client = self.visit.client
        if not client.at_table:
            return False
        if self.visit.is_serving:
            return client.table.stage != "over" or bool(guests_present(client))
        return client.table.stage != "over" and bool(client.seats)

    def _go(self, way: Way | None) -> None:
        if way == "lobby":
            run_action(self.app, self._go_to_lobby)
        elif way:
            self.left_by = way
            if self._stops_the_game:
                self._changed.set()
            else:
                run_action(self.app, self.visit.client.close)

    @property
    def _stops_the_game(self) -> bool:
        """Then the venue closes the server first, so that no guest sees the host merely go away."""
        return self.left_by == "leave" and self.visit.is_serving

    async def _go_to_lobby(self) -> None:
        try:
            await self.visit.client.request(wire.Leave())
        except PassgoError as error:
            self._notify(str(error), "The lobby cannot be reached")

    async def _keep_serving(self) -> bool:
        """Whether the host has come back to the table."""
        from passgo.tui.screens.session.leaving import Serving

        visit = self.visit
        assert visit.venue
        answer: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        await self.app.show_alone(Serving(visit), answer.set_result)
        if not await answer:
            return False
        visit.client = await visit.venue.sit_at(visit.client.table.id)
        self.left_by = self._shown = None
        return True
