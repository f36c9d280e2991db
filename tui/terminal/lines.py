"""Line-based input and output over a byte stream, for plain mode."""

import asyncio
import re
from codecs import getincrementaldecoder
from typing import Protocol

from passgo.engine.text import printable, width

LONGEST_LINE = 2000  # characters; the rest of a longer one is dropped
_ENDS_INPUT = ("\x03", "\x04")  # Ctrl-C and Ctrl-D
_ERASES = ("\x7f", "\b")
_ERASES_LINE = "\x15"  # Ctrl-U
_KEY = re.compile(r"\x1b[\[O][\d;]*[@-~]|.", re.DOTALL)


class Stream(Protocol):
    async def read(self) -> bytes:
        """The next input, or nothing once there will be no more."""

    def write(self, data: bytes) -> None: ...

    async def drain(self) -> None:
        """Wait until the far end has caught up with what was written."""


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
    """For a terminal that cannot show the full screen. `ssh` made it raw, so we echo and edit."""

    newline = "\r\n"

    def __init__(self, terminal: Stream) -> None:
        super().__init__(terminal)
        self._typed = self._last_key = ""

    def write(self, text: str) -> None:
        self._send(self.newline if self._typed else "")
        super().write(text)
        self._send(self._typed)

    def _take(self, text: str) -> str:
        finished = echo = ""
        for key in _KEY.findall(text):
            before, self._last_key = self._last_key, key
            if (before, key) == ("\r", "\n"):
                continue
            if key in _ENDS_INPUT:
                self._ended = True
                break
            if key in ("\r", "\n"):
                finished += f"{self._typed}\n"
                self._typed = ""
                echo += self.newline
            elif key in _ERASES or key == _ERASES_LINE:
                kept = self._typed[:-1] if key in _ERASES else ""
                echo += "\b \b" * width(self._typed[len(kept) :])
                self._typed = kept
            elif printable(key) == key and len(self._typed) < LONGEST_LINE:
                self._typed += key
                echo += key
        self._send(echo)
        return finished
