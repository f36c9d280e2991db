"""This process's own terminal as a byte stream, so that it is driven exactly as a guest's is."""

import asyncio
import os
import select
import signal
import termios
import tty
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from passgo.tui.terminal import driver

_INPUT, _OUTPUT = 0, 2
_READ_SIZE = 4096
_UNSENT = 256 * 1024  # output that may wait for a slow terminal before frames are dropped


class LocalDriver(driver.TerminalDriver):
    largest_window = (1000, 500)
    # Kitty's keyboard protocol, where there is one, so that Escape needs no wait.
    enter, leave = f"{driver.ENTER}\x1b[>1u", f"\x1b[<u{driver.LEAVE}"

    def start_application_mode(self) -> None:
        super().start_application_mode()
        if os.environ.get("TERM_PROGRAM") != "Apple_Terminal":  # which would print the question
            self.write("\x1b[?2026$p")  # can it show each frame whole?


class LocalTerminal:
    """Writes from a thread, so that a terminal which has stalled holds up no guest."""

    def __init__(self, writer: ThreadPoolExecutor) -> None:
        self.environ: Mapping[str, str] = os.environ
        self.size = _window_size()
        self.resized = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._writer = writer
        self._queued = self._written = 0  # bytes; each is changed by one thread only

    @property
    def congested(self) -> bool:
        return self._queued - self._written > _UNSENT

    async def read(self) -> bytes:
        readable = asyncio.Event()
        self._loop.add_reader(_INPUT, readable.set)
        try:
            await readable.wait()
            return os.read(_INPUT, _READ_SIZE)
        except OSError:  # the window has been closed
            return b""
        finally:
            self._loop.remove_reader(_INPUT)

    def write(self, data: bytes) -> None:
        self._queued += len(data)
        self._writer.submit(self._write_all, data)

    async def drain(self) -> None:
        await self._loop.run_in_executor(self._writer, self._write_all, b"")

    def on_resize(self) -> None:
        self.size = _window_size()
        self.resized.set()

    def _write_all(self, data: bytes) -> None:
        rest = memoryview(data)
        with suppress(OSError):
            while rest:
                try:
                    rest = rest[os.write(_OUTPUT, rest) :]
                except BlockingIOError:  # another program left the terminal non-blocking
                    select.select([], [_OUTPUT], [])
        self._written += len(data)


@contextmanager
def local_terminal() -> Iterator[LocalTerminal]:
    """In raw mode. The process cannot be suspended meanwhile, which would freeze every guest."""
    loop = asyncio.get_running_loop()
    with ExitStack() as undo:
        undo.callback(_restore, termios.tcgetattr(_INPUT))
        tty.setraw(_INPUT, termios.TCSANOW)
        undo.callback(signal.signal, signal.SIGTSTP, signal.signal(signal.SIGTSTP, signal.SIG_IGN))
        terminal = LocalTerminal(undo.enter_context(ThreadPoolExecutor(1)))
        loop.add_signal_handler(signal.SIGWINCH, terminal.on_resize)
        undo.callback(loop.remove_signal_handler, signal.SIGWINCH)
        yield terminal


def _restore(settings: list[int | list[bytes | int]]) -> None:
    with suppress(termios.error):  # the window has been closed
        termios.tcflush(_INPUT, termios.TCIFLUSH)  # or the shell would get the game's last keys
        termios.tcsetattr(_INPUT, termios.TCSANOW, settings)


def _window_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(_OUTPUT)
    except OSError:
        return 0, 0
    return columns, rows
