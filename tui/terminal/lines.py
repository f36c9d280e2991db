"""Line-based input and output over a byte stream, for plain mode."""

import asyncio
import re
from codecs import getincrementaldecoder
from typing import Protocol

from passgo.tui.terminal.line_editor import LONGEST_LINE, Completer, LineEditor

_CTRL_C, _CTRL_D = "\x03", "\x04"
_KEY = re.compile(r"\x1b[\[O][\d;]*[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:[\[O][\d;]{0,8})?\Z")


class Stream(Protocol):
    async def read(self) -> bytes:
        """The next input, or nothing once there will be no more."""

    def write(self, data: bytes) -> None: ...

    async def drain(self) -> None:
        """Wait until the far end has caught up with what was written."""


class SizedStream(Stream, Protocol):
    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""


class LineIO:
    """For a script, or for a terminal that does its own echoing and editing."""

    newline = "\n"

    def __init__(self, terminal: Stream) -> None:
        self._terminal = terminal
        self._decode = getincrementaldecoder("utf-8-sig")(errors="replace").decode
        self._unread = ""
        self._ended = False

    def write(self, text: str) -> None:
        """Write a line, or several."""
        self._send(text.replace("\n", self.newline) + self.newline)

    def complete_with(self, completer: Completer) -> None:
        """Use this for Tab, if the editing is ours."""

    async def read_line(self) -> str | None:
        """The next line, or None at the end of input."""
        await asyncio.sleep(0)  # a long script must not starve the event loop
        await self._terminal.drain()  # backpressure: read no more until the output has been taken
        while "\n" not in self._unread and not self._ended:
            data = await self._terminal.read()
            self._ended = not data
            self._unread = self._unread[:LONGEST_LINE] + self._take(self._decode(data, not data))
        if not self._unread:
            return None
        line, _, self._unread = self._unread.partition("\n")
        return line[:LONGEST_LINE].rstrip("\r")

    def _take(self, text: str) -> str:
        return text

    def _send(self, text: str) -> None:
        self._terminal.write(text.encode(errors="replace"))


class EchoingLineIO(LineIO):
    """For a terminal that sends each key as it is pressed, so that we echo and edit."""

    newline = "\r\n"

    def __init__(self, terminal: SizedStream) -> None:
        super().__init__(terminal)
        self._editor = LineEditor(lambda: terminal.size[0])
        self._unfinished = ""  # an escape sequence that one read cut short
        self._last_key = ""
        self._interrupted = False

    def write(self, text: str) -> None:
        """A half-typed line is drawn again once, after all the lines that interrupt it."""
        if self._editor.text and not self._interrupted:
            self._interrupted = True
            self._send(self.newline)
            asyncio.get_running_loop().call_soon(self._redraw)
        super().write(text)

    def _redraw(self) -> None:
        if self._interrupted:
            self._interrupted = False
            self._send(self._editor.redrawn())

    def complete_with(self, completer: Completer) -> None:
        self._editor.completer = completer

    def _take(self, text: str) -> str:
        self._redraw()
        text = self._unfinished + text
        cut = _UNFINISHED.search(text)
        text, self._unfinished = (text[: cut.start()], cut[0]) if cut else (text, "")
        finished = echo = ""
        for key in _KEY.findall(text):
            previous, self._last_key = self._last_key, key
            if key == _CTRL_C or (key == _CTRL_D and not self._editor.text):
                self._ended = True
                break
            if key not in ("\r", "\n"):
                echo += self._editor.press(key)
            elif (previous, key) != ("\r", "\n"):
                echo += self._editor.finish() + self.newline
                finished += f"{self._editor.take_line()}\n"
        self._send(echo)
        return finished
