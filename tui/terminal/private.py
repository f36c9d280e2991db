"""Every private name of Textual's that we lean on. Textual is pinned, and each has a test."""

import asyncio
from collections.abc import Iterable
from contextlib import nullcontext
from typing import Generic, TypeVar

import textual.app
from rich.color import ColorSystem
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import Monochrome, NoColor
from textual.message import Message

Result = TypeVar("Result")

# Each app would swap sys.stdout and sys.stderr for as long as it runs, so that apps which overlap
# leave them swapped. The one app that draws on this process's terminal guards the streams itself.
vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)


class SharingApp(App[Result], Generic[Result]):
    """An app that assumes nothing from the process that it shares with other people's apps."""

    def __init__(self) -> None:
        super().__init__()
        # The process's TERM and NO_COLOR say nothing of the terminal that this app draws on.
        self.console._color_system = ColorSystem.TRUECOLOR
        self.no_color = False
        self._filters[:] = [f for f in self._filters if not isinstance(f, Monochrome | NoColor)]
        self.crash: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        """End this app and keep the cause, without printing its variables on the host's screen."""
        self.crash = self.crash or error
        self._return_code = 1
        if self._exception is None:  # where `run_test` looks
            self._exception = error
            self._exception_event.set()
        self._close_messages_no_wait()

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        # From Python 3.12 Textual gives the whole loop eager tasks, which hang asyncssh's logins.
        asyncio.get_running_loop().set_task_factory(None)
        return super()._build_driver(headless, inline, mouse, size)


class KeyParser:
    """Turns what a terminal sends into Textual's events."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> Iterable[Message]:
        return self._parser.feed(text) if text else ()  # it takes "" for the end of input

    def flush(self) -> Iterable[Message]:
        """Stop waiting for the rest of an escape sequence."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = 0.0
        return self._parser.tick()


def forget_departed_apps() -> None:
    """Empty the two class-level caches that would keep an app alive after it has ended."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()
