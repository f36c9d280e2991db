"""The Textual app. It only wires screens together."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.app import App
from textual.driver import Driver
from textual.signal import Signal

from passgo.tui.settings import Settings

if TYPE_CHECKING:
    from passgo.net.client import Client


class PassgoApp(App[str]):
    """One person's screen. Its result is what to print once the terminal is restored.

    A guest's app is given a `client` and nothing else, so it cannot reach the host's files.
    """

    TITLE = "passgo"
    ENABLE_COMMAND_PALETTE = False  # its screenshot would write to the host's disk

    def __init__(
        self,
        client: Client | None = None,
        *,
        settings: Settings | None = None,
        name: str = "",
        keep_settings: Callable[[Settings], None] | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver_class)
        self.client = client
        self.player_name = name
        self.settings = settings or Settings()
        self.settings_changed: Signal[Settings] = Signal(self, "settings_changed")
        self._keep_settings = keep_settings

    def change_settings(self, **changes: object) -> None:
        """Take up new settings at once, and keep them if this person has a file to keep them in."""
        self.settings = replace(self.settings, **changes)
        self.settings_changed.publish(self.settings)
        if self._keep_settings:
            self._keep_settings(self.settings)

    def action_leave(self) -> None:
        """Leave the table, after a warning of what that means."""
        self.exit()

    def action_table_menu(self) -> None:
        """Seats, invite, host controls and settings."""

    def action_settings(self) -> None:
        """Theme, ASCII, colours, pace and bell."""
