"""The Textual driver for the local terminal."""

import signal
import sys
from collections.abc import Callable
from typing import Any

from textual.app import App

from passgo.tui.terminal.capabilities import ColourDepth
from passgo.tui.terminal.sgr import restyle

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as StockDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as StockDriver


class LocalDriver(StockDriver):
    """Reduces colours as for a guest. It is never suspended, which would freeze every guest."""

    def __init__(self, depth: Callable[[], ColourDepth], app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._depth = depth
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
            signal.signal(signal.SIGCONT, signal.SIG_DFL)

    @property
    def can_suspend(self) -> bool:
        return False

    def write(self, data: str) -> None:
        super().write(restyle(data, self._depth()))

    def close(self) -> None:
        super().close()
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
