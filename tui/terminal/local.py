"""The Textual driver for this process's own terminal, which guests may depend on."""

import signal
import sys
from typing import TYPE_CHECKING, Any

from passgo.tui.terminal.pen import restyle

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as StockDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as StockDriver

if TYPE_CHECKING:
    from passgo.tui.terminal.app import TerminalApp


class LocalDriver(StockDriver):
    """Gets its colours as a guest does, and is never suspended: that would freeze every guest."""

    def __init__(self, app: "TerminalApp[Any]", **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
            signal.signal(signal.SIGCONT, signal.SIG_DFL)

    @property
    def can_suspend(self) -> bool:
        return False

    def write(self, data: str) -> None:
        super().write(restyle(data, self.app.depth))

    def close(self) -> None:
        super().close()
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
