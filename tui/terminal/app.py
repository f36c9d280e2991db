"""The base app, which runs on the local terminal or on a guest's."""

import asyncio
import logging
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from textual.driver import Driver

from passgo.engine.errors import PassgoError
from passgo.tui.logs import log_to_file
from passgo.tui.terminal.capabilities import Capabilities, ColourDepth
from passgo.tui.terminal.gc_tuning import collect_after_app, tune_gc
from passgo.tui.terminal.local_driver import LocalDriver
from passgo.tui.terminal.text_entry import text_entry_of
from passgo.tui.terminal.textual_internals import IsolatedApp, Result

if TYPE_CHECKING:
    from passgo.tui.terminal.remote_driver import RemoteDriver, RemoteTerminal

log = logging.getLogger(__name__)


class TerminalApp(IsolatedApp[Result]):
    """Draws in true colour, which its driver reduces to what its own terminal has.

    Other people's apps may share the process, so a handler must never block or call `sys.exit`.
    """

    ENABLE_COMMAND_PALETTE = False  # its screenshot would be written on the host's disk

    def __init__(self) -> None:
        super().__init__()
        self.capabilities = Capabilities()  # known by the time that the app mounts
        self._colours: ColourDepth | Literal["auto"] = "auto"

    @property
    def depth(self) -> ColourDepth:
        """The colours that reach the terminal."""
        return self.capabilities.colours if self._colours == "auto" else self._colours

    def use_colours(self, colours: ColourDepth | Literal["auto"]) -> None:
        """Override the detected colour depth, or go back to it with "auto"."""
        if colours != self._colours:
            self._colours = colours
            if self.is_running:
                self.refresh()

    def post_display_hook(self) -> None:
        if show_text_entry := getattr(self._driver, "show_text_entry", None):
            show_text_entry(text_entry_of(self))

    async def run_locally(self) -> Result | None:
        """Run on this process's terminal, beside any guests. A crash raises `PassgoError`."""
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise PassgoError("The full screen needs a terminal; --plain plays without one.")
        log_to_file()
        self.capabilities = Capabilities.of(os.environ)
        self.driver_class = cast(type[Driver], partial(LocalDriver, lambda: self.depth))
        # A stray print, say in someone's own bot, would corrupt the screen.
        with (
            Path(os.devnull).open("w", encoding="utf-8") as devnull,
            redirect_stdout(devnull),
            redirect_stderr(devnull),
        ):
            return await self._run_isolated(None)

    async def run_remotely(
        self, terminal: "RemoteTerminal", driver: "type[RemoteDriver] | None" = None
    ) -> Result | None:
        """Run on a guest's terminal until the app or the connection ends."""
        from passgo.tui.terminal.remote_driver import RemoteDriver, window

        self.capabilities = Capabilities.of(terminal.environ)
        make_driver = partial(driver or RemoteDriver, terminal, lambda: self.depth)
        self.driver_class = cast(type[Driver], make_driver)
        try:
            return await self._run_isolated(window(terminal.size))
        finally:
            collect_after_app()

    async def _run_isolated(self, size: tuple[int, int] | None) -> Result | None:
        asyncio.get_running_loop().call_later(1, tune_gc)  # once the first screen is drawn
        # A fresh context, or this app's messages could name another app as their sender.
        result = await asyncio.create_task(self.run_async(size=size), context=Context())
        if isinstance(self.crash, PassgoError):
            raise self.crash
        if self.crash:
            log.error("A screen failed", exc_info=self.crash)
            raise PassgoError(
                f"The screen failed ({type(self.crash).__name__}), which is a fault in passgo. "
                "No move is lost: join or resume the game to go on."
            ) from self.crash
        return result
