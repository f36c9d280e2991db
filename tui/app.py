"""The Textual app, which opens the first screen and runs each client's session."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

from passgo.engine.errors import PassgoError
from passgo.tui.base_app import BaseApp
from passgo.tui.local_host import LocalHost, LoginPrompts
from passgo.tui.settings import Settings
from passgo.tui.widgets.keys import Key, find_key
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.type_ahead import TypeAhead
from passgo.tui.widgets.window import is_too_small

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.tui.exit_message import SshLines
    from passgo.tui.screens.session.router import ScreenRouter


class PassgoApp(BaseApp):
    """One person's screen. Its result is what to print once the terminal is restored.

    Only the local user's app has a `local_host`, and nothing touches this computer's files or
    ports without one. Given no `client` it opens on the title, or shows the `only` screen.
    If it ends with `wants_plain`, its `client` is still connected, to be played in plain mode.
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
        self._too_small: Widget | None = None
        self.wants_plain = False

    def get_default_screen(self) -> Screen[None]:
        if self.local_host and self._has_title:
            from passgo.tui.screens.home.title import TitleScreen

            return TitleScreen(self.local_host, self.enter)
        return Screen()

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._cover_if_too_small())
        if self.local_host:
            self.local_host.prompts = LoginPrompts(self._trust, partial(self._prompt, hidden=True))
        if self.client:
            self.enter(self.client)
            if self.local_host and self.local_host.notice:
                self.notify(self.local_host.notice, timeout=10, markup=False)
        elif self._only:
            self.push_screen(self._only(), lambda _: self.exit())

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self._cover_if_too_small()
        elif self._too_small:  # no key may act on a screen that cannot be seen
            keys = [key for key in self._too_small_keys() if not (self.chat.is_open and key.label)]
            if isinstance(event, events.Key) and (key := find_key(keys, event)):
                self.call_later(key.do)
        else:
            async with self._type_ahead.turn(self):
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

    def action_change_rematch(self) -> None:
        from passgo.tui.screens.session.rematch import RematchPage

        if self.client and self.client.at_table:
            self.push_screen(RematchPage(self.client))

    def action_settings(self) -> None:
        from passgo.tui.screens.settings import SettingsPanel

        at_table = bool(self._router and self._router.session.client.at_table)
        if not isinstance(self.screen, SettingsPanel):
            self.push_screen(SettingsPanel(self.settings, self.change_settings, page=not at_table))

    def _cover_if_too_small(self) -> None:
        screen = self.screen_stack[-1] if self.screen_stack else None
        if not is_too_small(self.size) or getattr(screen, "shown_when_too_small", False):
            screen = None
        if self._too_small and self._too_small.parent is not screen:
            self._too_small.remove()
            self._too_small = None
        if screen and screen.is_attached and not self._too_small:
            from passgo.tui.widgets.too_small import TooSmall

            self._too_small = TooSmall(self._too_small_keys)
            screen.mount(self._too_small)

    def _too_small_keys(self) -> Iterator[Key]:
        if self._router:
            yield Key("p", "Play in plain mode", self._go_plain, primary=True)
        elif self._has_title:
            yield Key("p", "New game in plain mode", self._go_plain, primary=True)
        yield Key("q", "Leave", self.action_leave)
        yield Key("ctrl+c ctrl+q", "", partial(self.action_leave, insist=True))

    async def _go_plain(self) -> None:
        from passgo.tui import last_setup

        try:
            if self.wants_plain:
                return
            if self._router:
                self.client = await self._router.connected_client()
            elif self.local_host:
                setup = last_setup.default_setup(last_setup.default_name(), guests=0)
                self.client = await self.local_host.open(setup)
        except PassgoError as error:
            self.notify(str(error), markup=False)
        else:
            self.wants_plain = True
            self.exit()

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
        self.colour_seats(())
        if not router.leave_choice:
            self.notify(self._exit_message, timeout=30, markup=False)

    async def _prompt(self, question: str, *, hidden: bool) -> str | None:
        from passgo.tui.screens.home.login_prompt import ask

        return await ask(self, question, hidden=hidden)

    async def _trust(self, question: str) -> bool:
        return bool(await self._prompt(question, hidden=False))
