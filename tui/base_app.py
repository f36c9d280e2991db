"""The app's base class: the settings and the actions that any screen may use."""

from collections.abc import Callable
from typing import TypeVar, cast

from msgspec.structs import replace
from textual import events
from textual.dom import DOMNode
from textual.screen import Screen
from textual.signal import Signal

from passgo.engine.errors import PassgoError
from passgo.tui.settings import Settings, save_settings
from passgo.tui.terminal.app import TerminalApp
from passgo.tui.theme.app import ThemedApp
from passgo.tui.widgets.chat import Chat

T = TypeVar("T")


class BaseApp(ThemedApp[str], TerminalApp[str]):
    def __init__(self, settings: Settings, *, saves_settings: bool) -> None:
        super().__init__()
        self.settings, self._saves_settings = settings, saves_settings
        self.animation_level = "none"  # Textual's own animations would cost SSH guests frames
        self.settings_changed: Signal[Settings] = Signal(self, "settings_changed")
        self.chat = Chat(self)
        self._apply_settings()

    def on_load(self) -> None:
        if not self.capabilities.unicode:
            self.settings = replace(self.settings, ascii=True)
        self._apply_settings()  # now that the terminal's colours are known

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self.chat.follow_screen())

    async def on_event(self, event: events.Event) -> None:
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not (is_typed and await self.chat.intercept(event)):
            await super().on_event(event)

    def change_settings(self, **changes: object) -> None:
        """Apply new settings at once, and save them if this is the local user's app."""
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        self.settings_changed.publish(self.settings)
        try:
            if self._saves_settings:
                save_settings(**changes)
        except PassgoError as error:
            self.notify(str(error), title="Changed for now, but not kept", markup=False)

    async def show_alone(
        self, screen: Screen[T], then: Callable[[T | None], None] | None = None
    ) -> None:
        """Put the screen in place of all that are open."""
        with self.batch_update():
            self.close_screens()
            await self.push_screen(screen, then)

    def close_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def action_leave(self, insist: bool = False) -> None:
        """Leave the table or the app, asking first where that matters."""
        raise NotImplementedError

    def action_table_menu(self) -> None:
        raise NotImplementedError

    def action_change_rematch(self) -> None:
        raise NotImplementedError

    def action_settings(self) -> None:
        raise NotImplementedError

    def _apply_settings(self) -> None:
        self.use_colours(self.settings.colours)
        self.apply_theme(self.settings.theme, ascii_only=self.settings.ascii)


def app_of(node: DOMNode) -> BaseApp:
    return cast(BaseApp, node.app)
