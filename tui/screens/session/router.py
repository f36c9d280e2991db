"""The screen router, which shows the lobby, seat picker, waiting room or table for a client."""

import asyncio
from contextlib import suppress
from typing import Any, Literal

from textual.screen import Screen

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Played
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import BaseApp
from passgo.tui.exit_message import guests_present, resume_hint
from passgo.tui.screens.session.client_session import ClientSession, LeaveChoice, answerable_claims

Location = Literal["lobby", "take_seat", "waiting", "table"]

_NOTICE_SECONDS = 15


class ScreenRouter:
    """Each screen is imported when it is first shown, so that a solo game waits for none."""

    def __init__(self, app: BaseApp, session: ClientSession) -> None:
        self.app, self.session = app, session
        self.leave_choice: LeaveChoice | None = None  # how the person chose to go, if they did
        self._shown: tuple[Location, str] | None = None
        self._watching = False
        self._changed = asyncio.Event()
        self._claims_notified: set[int] = set()
        self._line_notified = ""
        self._hosting_news: list[str] = []

    async def run(self) -> None:
        """Until the person leaves, or the connection ends for good."""
        while True:
            with self.app.chat.following(self.session.client):
                await self._follow()
            if self.leave_choice != "serve" or not await self._keep_serving():
                return

    def exit_message(self) -> str:
        session = self.session
        back = resume_hint(session.client, session.ssh_lines, is_serving=session.is_serving)
        return "\n".join(
            filter(None, ["" if self.leave_choice else session.client.close_reason, back])
        )

    async def connected_client(self) -> Client:
        """The session's client. A host who left the table to keep serving is seated again."""
        session = self.session
        if self.leave_choice == "serve" and session.local_host:
            session.client = await session.local_host.connect(session.client.table.id)
        return session.client

    def show_menu(self) -> None:
        from passgo.tui.screens.session.table_menu import TableMenu

        if self.session.client.at_table and not self._is_showing(TableMenu):
            self.app.clear_notifications()
            self.app.push_screen(TableMenu(self.session))

    def leave(self, *, insist: bool = False) -> None:
        """Ask first, wherever leaving matters. With `insist`, a second request leaves at once."""
        from passgo.tui.screens.session.leaving import LeavePanel, ServingPage

        if isinstance(self.app.screen, ServingPage):
            self.app.screen.finish(False)
        elif self._is_showing(LeavePanel):
            if insist:
                self._leave_as("leave")
        elif self._leaving_matters():
            self.app.clear_notifications()
            self.app.push_screen(LeavePanel(self.session), self._leave_as)
        else:
            client = self.session.client
            self._leave_as(
                "lobby" if client.has_lobby and client.at_table and not insist else "leave"
            )

    async def _follow(self) -> None:
        client = self.session.client
        stop_listening = client.listen(self._on_client_event)
        watchers = self.session.local_host.watchers if self.session.local_host else set()
        watchers.add(self._changed.set)
        closing = asyncio.create_task(self._wake_on_close())
        try:
            await self._sit_as_named()
            while not (client.closed or self._stops_the_game):
                self._changed.clear()
                await self._show_location()
                self._post_notices()
                await self._changed.wait()
        finally:
            stop_listening()
            watchers.discard(self._changed.set)
            closing.cancel()

    def _on_client_event(self, event: ClientEvent) -> None:
        if not isinstance(event, Played | wire.Line):
            self._changed.set()

    async def _wake_on_close(self) -> None:
        await self.session.client.wait_closed()
        self._changed.set()

    async def _sit_as_named(self) -> None:
        """A guest who put their name on the `ssh` line need not give it again."""
        client = self.session.client
        if client.name and self._location() == "take_seat":
            with suppress(PassgoError):  # the seat picker is then shown
                await client.sit(client.name)

    def _location(self) -> Location:
        client = self.session.client
        if not client.at_table:
            return "lobby"
        table = client.table
        if not (table.yours or table.host or self._watching or table.stage == "over"):
            return "take_seat"
        return "waiting" if table.stage == "waiting" or table.gathering else "table"

    async def _show_location(self) -> None:
        client, location = self.session.client, self._location()
        if location in ("lobby", "table", "waiting"):
            self._watching = location != "lobby"
        shown = (location, client.table.id if client.at_table else "")
        self.app.colour_seats(
            [seat.colour for seat in client.table.seats] if client.at_table else ()
        )
        if shown != self._shown:
            self._shown = shown
            await self.app.show_alone(self._screen(location))

    def _screen(self, location: Location) -> Screen[Any]:
        client = self.session.client
        if guide := self.session.guide:
            from passgo.tui.screens.first_game import FirstGameScreen

            return FirstGameScreen(guide)
        if location == "table":
            from passgo.tui.screens.table.screen import TableScreen

            return TableScreen(client)
        if location == "waiting":
            from passgo.tui.screens.session.waiting_room import WaitingRoom

            return WaitingRoom(self.session)
        if location == "take_seat":
            from passgo.tui.screens.session.take_seat import TakeSeatPanel

            return TakeSeatPanel(client, client.name, self._watch)
        from passgo.tui.screens.session.lobby import LobbyPage

        return LobbyPage(client)

    def _watch(self) -> None:
        self._watching = True
        self._changed.set()

    def _post_notices(self) -> None:
        """As notices, since a dialog would take the keyboard from someone in mid-turn."""
        client = self.session.client
        if not client.at_table:
            return
        line = self.session.rejoin_line
        # A browser keeps its own seat, so only an `ssh` line is worth noting down.
        if line.startswith("ssh") and line != self._line_notified and self._location() == "table":
            self._line_notified = line
            self._notify(line, "If you drop out, this gets your seat back (o shows it again)")
        self._post_hosting_news()
        for claim in answerable_claims(client.table):
            if claim.id not in self._claims_notified:
                self._claims_notified.add(claim.id)
                name = client.table.seats[claim.seat].name
                self._notify(
                    "Press o, or click Table, to answer.", f"{name} asks to be let back in"
                )
                if self.app.settings.bell:
                    self.app.bell()

    def _post_hosting_news(self) -> None:
        """Only the first sentence that is new, since the rest go into detail."""
        host = self.session.local_host
        sentences = [*host.warnings, *host.notes] if host else []
        new = [sentence for sentence in sentences if sentence not in self._hosting_news]
        self._hosting_news = sentences
        if new and self._location() == "table":
            self._notify(new[0], "Hosting (o shows more)")

    def _notify(self, text: str, title: str) -> None:
        self.app.notify(text, title=title, timeout=_NOTICE_SECONDS, markup=False)

    def _is_showing(self, kind: type[Screen[Any]]) -> bool:
        return any(isinstance(screen, kind) for screen in self.app.screen_stack)

    def _leaving_matters(self) -> bool:
        client = self.session.client
        if not client.at_table:
            return False
        if self.session.is_serving:
            return client.table.stage != "over" or bool(guests_present(client))
        return client.table.stage != "over" and bool(client.seats)

    def _leave_as(self, choice: LeaveChoice | None) -> None:
        if choice == "lobby":
            self.app.run_worker(self._go_to_lobby())
        elif choice:
            self.leave_choice = choice
            if self._stops_the_game:
                self._changed.set()
            else:
                self.app.run_worker(self.session.client.close())

    @property
    def _stops_the_game(self) -> bool:
        """If so the server closes first, or guests would be told that the host is away."""
        return self.leave_choice == "leave" and self.session.is_serving

    async def _go_to_lobby(self) -> None:
        try:
            await self.session.client.request(wire.Leave())
        except PassgoError as error:
            self._notify(str(error), "The lobby cannot be reached")

    async def _keep_serving(self) -> bool:
        """Whether the host has come back to the table."""
        from passgo.tui.screens.session.leaving import ServingPage

        session = self.session
        answer: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        await self.app.show_alone(ServingPage(session), answer.set_result)
        if not await answer:
            return False
        await self.connected_client()
        self.leave_choice = self._shown = None
        return True
