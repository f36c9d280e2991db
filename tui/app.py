"""The Textual app, which opens the first screen and runs each client's session."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen

from passgo.tui.base_app import BaseApp
from passgo.tui.local_host import LocalHost, LoginPrompts
from passgo.tui.settings import Settings
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.type_ahead import TypeAhead

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.tui.exit_message import SshLines
    from passgo.tui.screens.session.router import ScreenRouter


class PassgoApp(BaseApp):
    """One person's screen. Its result is what to print once the terminal is restored.

    Only the local user's app has a `local_host`, and nothing touches this computer's files or
    ports without one. Given no `client` it opens on the title, or shows the `only` screen.
    """

    TITLE = "passgo"
    CSS = read_styles(__file__)
    # A binding, since it must override those of Textual's App and Input.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "leave(True)", "Leave", priority=True)
    ]

    def __init__(
        self,
        client: Client | None = None,
        *,
        settings: Settings | None = None,
        ssh_lines: SshLines | None = None,
        local_host: LocalHost | None = None,
        only: Callable[[], Screen[None]] | None = None,
    ) -> None:
        super().__init__(settings or Settings(), saves_settings=bool(local_host))
        self.client, self.local_host, self._only = client, local_host, only
        self._ssh_lines = ssh_lines or (local_host.ssh_lines if local_host else lambda _: [])
        self._has_title = bool(local_host and not client and not only)
        self._router: ScreenRouter | None = None
        self._exit_message = ""
        self._type_ahead = TypeAhead()

    def get_default_screen(self) -> Screen[None]:
        if self.local_host and self._has_title:
            from passgo.tui.screens.home.title import TitleScreen

            return TitleScreen(self.local_host, self.enter)
        return Screen()

    def on_mount(self) -> None:
        if self.local_host:
            self.local_host.prompts = LoginPrompts(self._trust, partial(self._prompt, hidden=True))
        if self.client:
            self.enter(self.client)
            if self.local_host and self.local_host.notice:
                self.notify(self.local_host.notice, timeout=10, markup=False)
        elif self._only:
            self.push_screen(self._only(), lambda _: self.exit())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            async with self._type_ahead.turn(self):
                await super().on_event(event)
        else:
            await super().on_event(event)

    def enter(self, client: Client) -> None:
        """Show the client's screens until it closes."""
        self.client = client
        self.run_worker(self._run_session(client))

    def action_leave(self, insist: bool = False) -> None:
        if self._router:
            self._router.leave(insist=insist)
        else:
            self.exit(self._exit_message)

    def action_table_menu(self) -> None:
        if self._router:
            self._router.show_menu()

    def action_settings(self) -> None:
        from passgo.tui.screens.settings import SettingsPanel

        at_table = bool(self._router and self._router.session.client.at_table)
        if not isinstance(self.screen, SettingsPanel):
            self.push_screen(SettingsPanel(self.settings, self.change_settings, page=not at_table))

    async def _run_session(self, client: Client) -> None:
        from passgo.tui.screens.session.client_session import ClientSession
        from passgo.tui.screens.session.router import ScreenRouter

        session = ClientSession(client, self._ssh_lines, self.local_host)
        router = self._router = ScreenRouter(self, session)
        await router.run()
        self._router, self._exit_message = None, router.exit_message()
        if not (self.local_host and self._has_title):
            self.exit(self._exit_message)
            return
        await self.local_host.close()
        self.clear_notifications()
        self.close_screens()
        if not router.leave_choice:
            self.notify(self._exit_message, timeout=30, markup=False)

    async def _prompt(self, question: str, *, hidden: bool) -> str | None:
        from passgo.tui.screens.home.login_prompt import ask

        return await ask(self, question, hidden=hidden)

    async def _trust(self, question: str) -> bool:
        return bool(await self._prompt(question, hidden=False))
