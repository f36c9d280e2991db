"""All uses of Textual's private API. Textual is pinned, and each use has a test."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

import textual.app
import textual.screen
from rich.cells import cached_cell_len
from rich.color import ColorSystem
from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import Monochrome, NoColor
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

Result = TypeVar("Result")

# Each app would swap sys.stdout and sys.stderr for as long as it runs, so that apps which overlap
# leave them swapped. The one app that draws on this process's terminal guards the streams itself.
vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)

# A screen that has just drawn waits out this period before it draws again. At 60 a second,
# the frame that answers a key would often wait behind the one that the key itself caused.
vars(textual.screen).update(UPDATE_PERIOD=1 / 500)


class _ExactUpdate(ChopsUpdate):
    """Sends the cells that changed. Textual would start each run at its widget's left edge."""

    def render_segments(self, console: Console) -> str:
        pieces: list[str] = []
        for y, left, right in self.spans:
            for (x, strip), end in zip(self.chops[y].items(), self.chop_ends[y], strict=False):
                if strip is not None and x < right and end > left:
                    pieces += _cut(strip, x, y, left, right)
        return "".join(pieces)


def _cut(strip: Strip, x: int, y: int, left: int, right: int) -> Iterator[str]:
    """The strip that starts at `x`, between two columns. Wide characters are never split."""
    is_placed = False
    for text, style, _ in strip:
        start, is_ascii = x, text.isascii()
        x += len(text) if is_ascii else cached_cell_len(text)
        if x <= left:
            continue
        if start >= right:
            return
        if is_ascii:
            text, start = text[max(left - start, 0) : right - start], max(start, left)
        if not is_placed:
            is_placed = True
            yield f"\x1b[{y + 1};{start + 1}H"
        yield Strip.render_style(style, text, ColorSystem.TRUECOLOR) if style else text


class IsolatedApp(App[Result], Generic[Result]):
    """An app isolated from the process's environment and from the other apps in it."""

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

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _ExactUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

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


def clear_app_caches() -> None:
    """Empty the two class-level caches that would keep an app alive after it has ended."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()
