"""The base app, which runs on the local terminal or on a guest's."""

import asyncio
import logging
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import Literal, cast

from textual import events
from textual.driver import Driver

from passgo.engine.errors import PassgoError
from passgo.tui.logs import log_to_file
from passgo.tui.terminal.capabilities import Capabilities, ColourDepth
from passgo.tui.terminal.driver import Terminal, TerminalDriver
from passgo.tui.terminal.gc_tuning import collect_after_app, tune_gc
from passgo.tui.terminal.key_mapping import is_unmapped_letter, mapped
from passgo.tui.terminal.text_entry import text_entry_of
from passgo.tui.terminal.textual_internals import IsolatedApp, Result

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

    def pre_display_hook(self) -> None:
        if entry := text_entry_of(self):
            self.cursor_position = entry.cursor  # where an input method draws
        if isinstance(self._driver, TerminalDriver):
            self._driver.show_text_entry(entry)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            entry = text_entry_of(self)
            event = mapped(event, entry)
            if isinstance(event, events.Key) and event.key == "ctrl+l":
                self._redraw()
                return
            if not entry and is_unmapped_letter(event):
                self.clear_notifications()
                self.notify("The game's keys are Latin letters. Switch your keyboard's layout.")
        await super().on_event(event)

    async def run_locally(self) -> Result | None:
        """Run on this process's terminal, beside any guests. A crash raises `PassgoError`."""
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise PassgoError("The full screen needs a terminal; --plain plays without one.")
        log_to_file()
        # A stray print, say in someone's own bot, would corrupt the screen.
        with (
            Path(os.devnull).open("w", encoding="utf-8") as devnull,
            redirect_stdout(devnull),
            redirect_stderr(devnull),
        ):
            if sys.platform == "win32":
                from passgo.tui.terminal.windows_driver import ConsoleDriver

                self.capabilities = Capabilities.of(os.environ)
                self.driver_class = cast(type[Driver], partial(ConsoleDriver, lambda: self.depth))
                return await self._run_isolated(None)
            from passgo.tui.terminal.local_terminal import LocalDriver, local_terminal

            with local_terminal() as terminal:
                return await self._run_on(terminal, LocalDriver)

    async def run_remotely(
        self, terminal: Terminal, driver: type[TerminalDriver] = TerminalDriver
    ) -> Result | None:
        """Run on a guest's terminal until the app or the connection ends."""
        try:
            return await self._run_on(terminal, driver)
        finally:
            collect_after_app()

    def _redraw(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.reset()
        self.refresh()

    async def _run_on(self, terminal: Terminal, driver: type[TerminalDriver]) -> Result | None:
        self.capabilities = Capabilities.of(terminal.environ)
        self.driver_class = cast(type[Driver], partial(driver, terminal, lambda: self.depth))
        return await self._run_isolated(driver.window(terminal))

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
