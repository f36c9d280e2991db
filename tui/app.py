"""The Textual app. It only wires screens together."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen

from passgo.tui.base_app import BaseApp
from passgo.tui.local_host import LocalHost, LoginPrompts
from passgo.tui.settings import Settings
from passgo.tui.widgets.type_ahead import TypeAhead

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.tui.exit_message import SshLines
    from passgo.tui.screens.session.router import ScreenRouter


class PassgoApp(BaseApp):
    """One person's screen. Its result is what to print once the terminal is restored.

    Only the local user's app has a `venue`, and nothing touches this computer's files, settings
    or ports without one. Given no `client` it opens on the title, or shows the `only` screen.
    """

    TITLE = "passgo"
    # Notices go at the top: a game begins with every token on the bottom row.
    CSS = """
    ToastRack { dock: top; align: right top; margin: 0; }
    Toast { width: auto; max-width: 100%; margin: 0; padding: 0 1; background: $tile; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "leave(True)", "Leave", priority=True)
    ]

    def __init__(
        self,
        client: Client | None = None,
        *,
        settings: Settings | None = None,
        ssh_lines: SshLines | None = None,
        venue: LocalHost | None = None,
        only: Callable[[], Screen[None]] | None = None,
    ) -> None:
        super().__init__(settings or Settings(), saves_settings=bool(venue))
        self.client, self.venue, self._only = client, venue, only
        self._ssh_lines = ssh_lines or (venue.ssh_lines if venue else lambda _: [])
        self._has_title = bool(venue and not client and not only)
        self._usher: ScreenRouter | None = None
        self._parting = ""
        self._type_ahead = TypeAhead()

    def get_default_screen(self) -> Screen[None]:
        if self.venue and self._has_title:
            from passgo.tui.screens.home.title import Title

            return Title(self.venue, self.sit)
        return Screen()

    def on_mount(self) -> None:
        if self.venue:
            self.venue.asker = LoginPrompts(self._trust, self._secret)
        if self.client:
            self.sit(self.client)
            if self.venue and self.venue.remark:
                self.notify(self.venue.remark, timeout=10, markup=False)
        elif self._only:
            self.push_screen(self._only(), lambda _: self.exit())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            async with self._type_ahead.turn(self):
                await super().on_event(event)
        else:
            await super().on_event(event)

    def sit(self, client: Client) -> None:
        """Go wherever the client is, and stay with it until it closes."""
        self.client = client
        self.run_worker(self._visit(client))

    def action_leave(self, insist: bool = False) -> None:
        if self._usher:
            self._usher.leave(insist=insist)
        else:
            self.exit(self._parting)

    def action_table_menu(self) -> None:
        if self._usher:
            self._usher.show_menu()

    def action_settings(self) -> None:
        from passgo.tui.screens.settings import SettingsPanel

        at_table = bool(self._usher and self._usher.visit.client.at_table)
        if not isinstance(self.screen, SettingsPanel):
            self.push_screen(SettingsPanel(self.settings, self.change_settings, page=not at_table))

    async def _visit(self, client: Client) -> None:
        from passgo.tui.screens.session.client_session import ClientSession
        from passgo.tui.screens.session.router import ScreenRouter

        usher = self._usher = ScreenRouter(self, ClientSession(client, self._ssh_lines, self.venue))
        await usher.run()
        self._usher, self._parting = None, usher.parting()
        if not (self.venue and self._has_title):
            self.exit(self._parting)
            return
        await self.venue.close()
        self.clear_notifications()
        self.close_screens()
        if not usher.left_by:
            self.notify(self._parting, timeout=30, markup=False)

    async def _trust(self, question: str) -> bool:
        from passgo.tui.screens.home.question import ask

        return bool(await ask(self, question, hidden=False))

    async def _secret(self, prompt: str) -> str | None:
        from passgo.tui.screens.home.question import ask

        return await ask(self, prompt, hidden=True)
