"""All uses of Textual's private API. Textual is pinned, and each use has a test."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import filterfalse
from typing import Any, Generic, TypeVar, cast

import textual.app
import textual.screen
from rich.cells import cached_cell_len
from rich.color import ColorSystem
from rich.console import Console, RenderableType
from rich.segment import Segment
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.events import InputEvent, Key
from textual.filter import Monochrome, NoColor
from textual.geometry import Offset, Region
from textual.keys import Keys, _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

Result = TypeVar("Result")
# Takes runs of cells, each within one line of a widget, and gives their places and contents.
RunRenderer = Callable[[list[Region]], Iterable[tuple[Offset, list[Segment]]]]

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


class _DirectUpdate(CompositorUpdate):
    """Runs of cells, each with its place on the screen."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def add(self, at: Offset, segments: Iterable[Segment]) -> None:
        self.pieces.append(f"\x1b[{at.y + 1};{at.x + 1}H")
        self.pieces += [
            Strip.render_style(style, text, ColorSystem.TRUECOLOR) if style else text
            for text, style, _ in segments
        ]

    def render_segments(self, console: Console) -> str:
        return "".join(self.pieces)

    def __rich__(self) -> str:
        return ""  # Textual takes only renderables, but calls `render_segments`


def _exposed(screen: Screen[Any], widget: Widget, runs: list[Region]) -> list[Region]:
    """Those of the widget's runs that are wholly in sight."""
    front_to_back = screen._compositor.visible_widgets
    if widget not in front_to_back:
        return []
    region, clip = front_to_back[widget]
    shown = region.intersection(clip).translate(-region.offset)
    runs = [run for run in runs if shown.contains_region(run)]
    for other, (cover, _) in front_to_back.items():
        if other is widget:
            break
        if cover.overlaps(region):
            runs = list(filterfalse(cover.translate(-region.offset).overlaps, runs))
    return runs


def _awaits_layout(screen: Screen[Any]) -> bool:
    return any(each._layout_required for each in (screen, *screen._compositor.visible_widgets))


class IsolatedApp(App[Result], Generic[Result]):
    """An app isolated from the process's environment and from the other apps in it."""

    def __init__(self) -> None:
        super().__init__()
        # The process's TERM and NO_COLOR say nothing of the terminal that this app draws on.
        self.console._color_system = ColorSystem.TRUECOLOR
        self.no_color = False
        self._filters[:] = [f for f in self._filters if not isinstance(f, Monochrome | NoColor)]
        self.crash: Exception | None = None
        self._changed_runs: dict[Widget, tuple[list[Region], RunRenderer]] = {}

    def refresh_runs(self, widget: Widget, runs: list[Region], render: RunRenderer) -> None:
        """As `widget.refresh(*runs)`, for a widget with no border or padding.

        Runs that nothing covers go straight to the terminal. The compositor would take about as
        long as the widget took to paint them, since it renders every widget on the screen.
        """
        if self.is_headless or not self.is_running:
            widget.refresh(*runs)
            return
        if not self._changed_runs:  # once, so that all the widgets' runs make one frame
            asyncio.get_running_loop().call_soon(self._send_runs)
        self._changed_runs.setdefault(widget, ([], render))[0].extend(runs)

    def _send_runs(self) -> None:
        changed, self._changed_runs = self._changed_runs, {}
        if not self.screen_stack:
            return
        screen, update = self.screen, _DirectUpdate()
        settled = not (self._batch_count or _awaits_layout(screen))
        for widget, (runs, render) in changed.items():
            if exposed := _exposed(screen, widget, runs) if settled else []:
                origin = screen._compositor.visible_widgets[widget][0].offset
                for start, segments in render(exposed):
                    update.add(origin + start, segments)
            if len(exposed) < len(runs):
                widget.refresh(*set(runs).difference(exposed))
        if update.pieces:
            self._display(screen, update)

    def _handle_exception(self, error: Exception) -> None:
        """End this app and keep the cause, without printing its variables on the host's screen."""
        self.crash = self.crash or error
        self._return_code = 1
        if self._exception is None:  # where `run_test` looks
            self._exception = error
            self._exception_event.set()
        self._close_messages_no_wait()

    def pre_display_hook(self) -> None:
        """Called before each frame is sent, once it is laid out."""

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _ExactUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        self.pre_display_hook()
        super()._display(screen, renderable)

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        # From Python 3.12 Textual gives the whole loop eager tasks, which hang asyncssh's logins.
        asyncio.get_running_loop().set_task_factory(None)
        return super()._build_driver(headless, inline, mouse, size)


class KeyParser:
    """Looks up one character, or one whole escape sequence, in Textual's tables."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def events(self, sequence: str) -> list[InputEvent]:
        """Nothing, if it is no key and no mouse report."""
        try:
            if click := self._parser.parse_mouse_code(sequence):
                return [cast(InputEvent, click)]
            keys = self._parser._sequence_to_key_events(sequence)
            return [key for key in keys if key.key != Keys.Ignore]
        except (ValueError, OverflowError):  # a number that is no character
            return []


def key_for(character: str) -> Key:
    """The event of the key that types this character."""
    return Key(_character_to_key(character), character)


def screen_strips(screen: Screen[Any]) -> list[Strip]:
    """The screen's lines, as they were last laid out."""
    return screen._compositor.render_strips()


def clear_app_caches() -> None:
    """Empty the two class-level caches that would keep an app alive after it has ended."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()
