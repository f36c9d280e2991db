"""The base of every passgo app, and the two ways to run one."""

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
from passgo.tui.terminal.abilities import Abilities, Depth
from passgo.tui.terminal.garbage import calm_the_collector, note_a_departure
from passgo.tui.terminal.private import Result, SharingApp

if TYPE_CHECKING:
    from passgo.tui.terminal.remote import RemoteTerminal

log = logging.getLogger(__name__)


class TerminalApp(SharingApp[Result]):
    """Draws in true colour, which its driver reduces to what its own terminal has.

    Other people's apps may share the process, so a handler must never block or call `sys.exit`.
    """

    ENABLE_COMMAND_PALETTE = False  # its screenshot would be written on the host's disk

    def __init__(self) -> None:
        super().__init__()
        self.abilities = Abilities()  # known by the time that the app mounts
        self._colours: Depth | Literal["auto"] = "auto"

    @property
    def depth(self) -> Depth:
        """The colours that reach the terminal."""
        return self.abilities.colours if self._colours == "auto" else self._colours

    def use_colours(self, colours: Depth | Literal["auto"]) -> None:
        """Overrule what the terminal says of itself, or go by it again."""
        if colours != self._colours:
            self._colours = colours
            if self.is_running:
                self.refresh()

    async def run_here(self) -> Result | None:
        """Run on this process's terminal, beside any guests. A crash raises `PassgoError`."""
        from passgo.tui.terminal.local import LocalDriver

        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise PassgoError("The full screen needs a terminal; --plain plays without one.")
        log_to_file()
        self.abilities = Abilities.of(os.environ)
        self.driver_class = LocalDriver
        # A stray print, say in someone's own bot, would scribble on the board.
        with (
            Path(os.devnull).open("w", encoding="utf-8") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
        ):
            return await self._run_apart(None)

    async def run_on(self, terminal: "RemoteTerminal") -> Result | None:
        """Run on a guest's terminal until the app or the connection ends."""
        from passgo.tui.terminal.remote import RemoteDriver, window

        self.abilities = Abilities.of(terminal.environ)
        self.driver_class = cast(type[Driver], partial(RemoteDriver, terminal))
        try:
            return await self._run_apart(window(terminal.size))
        finally:
            note_a_departure()

    async def _run_apart(self, size: tuple[int, int] | None) -> Result | None:
        calm_the_collector()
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
