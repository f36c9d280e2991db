"""The Textual driver for a Windows console, whose input is events and not bytes."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.drivers.windows_driver import WindowsDriver

from passgo.tui.terminal.capabilities import ColourDepth
from passgo.tui.terminal.sgr import restyle


class ConsoleDriver(WindowsDriver):
    """Reduces colours as for any terminal. It is never suspended, which would freeze guests."""

    def __init__(self, depth: Callable[[], ColourDepth], app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._depth = depth

    @property
    def can_suspend(self) -> bool:
        return False

    def write(self, data: str) -> None:
        super().write(restyle(data, self._depth()))
