"""The Textual driver for a terminal at the end of a byte stream: a guest's, or the local one."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from textual import events
from textual.app import App, ScreenStackError
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.message_pump import MessagePump

from passgo.tui.terminal.capabilities import Capabilities, ColourDepth
from passgo.tui.terminal.input_decoder import InputDecoder
from passgo.tui.terminal.lines import SizedStream
from passgo.tui.terminal.loop_load import note_key
from passgo.tui.terminal.sgr import restyle
from passgo.tui.terminal.text_entry import TextEntry

DEFAULT_WINDOW = (80, 24)
RESIZE_SECONDS = 0.15  # dragging a window's corner sends far more sizes than are worth drawing
HANDLING_SECONDS = 0.25  # a timeout, since a widget removed by the key never answers

# Alternate screen, no cursor, no wrapping, clicks but not movement, and marked pastes.
_MODES = "\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
ENTER = f"\x1b[?1049h{_MODES}"
LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
# Undoes what stray output may have done: the character set, scrolling region, style and modes.
_RESET = f"\x0f\x1b(B\x1b[r\x1b[0m\x1b[2J{_MODES}"


class Terminal(SizedStream, Protocol):
    """What the driver needs of a connection."""

    environ: Mapping[str, str]
    resized: asyncio.Event

    @property
    def congested(self) -> bool:
        """Whether the far end has fallen behind with what was written."""


async def _wait_for_queue(pump: MessagePump) -> None:
    reached = asyncio.Event()
    if pump.call_later(reached.set):
        await reached.wait()


class TerminalDriver(Driver):
    """Never uses the host's signals, streams, browser or files."""

    largest_window = (300, 100)
    enter, leave = ENTER, LEAVE

    def __init__(
        self,
        terminal: Terminal,
        depth: Callable[[], ColourDepth],
        app: App[Any],
        **options: Any,
    ) -> None:
        super().__init__(app, **options)
        self.app = app
        self._terminal, self._depth = terminal, depth
        self._encoding = Capabilities.of(terminal.environ).encoding
        self._tasks: list[asyncio.Task[None]] = []
        self._dropped_frames = asyncio.Event()

    @classmethod
    def window(cls, terminal: Terminal) -> Size:
        """The size to draw at. A terminal that does not know its own reports zeros."""
        sides = zip(terminal.size, DEFAULT_WINDOW, cls.largest_window, strict=True)
        return Size(*(min(side or usual, largest) for side, usual, largest in sides))

    def start_application_mode(self) -> None:
        self._terminal.write(self.enter.encode())
        # Made here, these tasks share the app's context, from which messages take their sender.
        jobs = (self._forward_input(), self._forward_resizes(), self._repaint_after_congestion())
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def write(self, data: str) -> None:
        if self._terminal.congested:
            self._dropped_frames.set()
        elif self._tasks:
            self._terminal.write(restyle(data, self._depth()).encode(self._encoding, "replace"))

    def reset(self) -> None:
        """Blank the terminal, whatever state it has been left in."""
        self.write(_RESET)

    def show_text_entry(self, entry: TextEntry | None) -> None:
        """Called before each frame. A terminal needs only its cursor, which the frame places."""

    def disable_input(self) -> None:
        for task in self._tasks:
            task.cancel()

    def stop_application_mode(self) -> None:
        if self._tasks:
            self.disable_input()
            self._tasks = []
            self._terminal.write(self.leave.encode())

    def close(self) -> None:
        self.stop_application_mode()  # Textual skips it when an app fails as it starts

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)  # we are on the app's thread, unlike the stock drivers

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """A guest's link would open on the host's machine."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """A guest's file would be written on the host's disk."""
        binary.close()

    async def _forward_input(self) -> None:
        decoder = InputDecoder(self._encoding)
        clock = asyncio.get_running_loop().time
        while True:
            data = None
            with suppress(TimeoutError):
                async with asyncio.timeout(decoder.timeout):
                    data = await self._terminal.read()
            if data == b"":
                self.app.exit()
                return
            for event in decoder.flush() if data is None else decoder.feed(data, clock()):
                note_key()
                self.process_message(event)
                await self._until_handled()

    async def _until_handled(self) -> None:
        """Wait for an event to go to the focus and bubble back.

        A network delivers keys in bunches, and Textual would let a letter overtake the Backspace
        before it. This also makes a guest who sends many keys take turns with the others.
        """
        with suppress(TimeoutError, ScreenStackError):
            async with asyncio.timeout(HANDLING_SECONDS):
                await _wait_for_queue(self.app)
                for node in (self.app.focused or self.app.screen).ancestors_with_self:
                    await _wait_for_queue(node)

    async def _forward_resizes(self) -> None:
        while True:
            await self._terminal.resized.wait()
            self._terminal.resized.clear()
            size = self.window(self._terminal)
            self.process_message(events.Resize(size, size))
            await asyncio.sleep(RESIZE_SECONDS)

    async def _repaint_after_congestion(self) -> None:
        while True:
            await self._dropped_frames.wait()
            await self._terminal.drain()
            self._dropped_frames.clear()
            self.app.refresh()
