"""One guest's SSH session: a byte stream each way, and their terminal's size and settings."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from passgo.net.protocol.framing import BACKLOG_BYTES
from passgo.net.ssh.constants import SUBSYSTEM
from passgo.net.ssh.throttle import UNSENT, Throttle

READ_SIZE = 16 * 1024
_TERMINAL_VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


class SshSession(asyncssh.SSHServerSession[bytes]):
    """A shell, a command (which is only ever a name) or our subsystem. Nothing is ever run."""

    def __init__(
        self,
        throttle: Throttle,
        started: Callable[["SshSession"], None],
        ended: Callable[["SshSession"], None],
    ) -> None:
        self.name = ""
        self.speaks_protocol = False
        self.has_terminal = False
        self.environ: Mapping[str, str] = {}
        self.size = (0, 0)
        self.resized = asyncio.Event()
        self.reader = asyncio.StreamReader(READ_SIZE)
        self.gone = asyncio.Event()
        self._throttle = throttle
        self._started = started
        self._ended = ended
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._window_is_full = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    async def read(self) -> bytes:
        """The next input, or nothing once there will be no more."""
        return b"" if self.gone.is_set() else await self.reader.read(READ_SIZE)

    def write(self, data: bytes) -> None:
        """Never blocks or fails. Look at `congested`, or `drain`, before writing much."""
        if self._channel and self._channel.get_write_buffer_size() > BACKLOG_BYTES:
            self._channel.abort()
            self._hang_up()
        if self._channel:
            with suppress(BrokenPipeError):
                self._channel.write(data)

    @property
    def congested(self) -> bool:
        return not self._flowing.is_set()

    async def drain(self) -> None:
        await self._flowing.wait()

    def close(self, status: int = 0) -> None:
        """End with this exit status, once what was written has gone."""
        if self._channel:
            self._channel.exit(status)
        self._hang_up()

    def fail(self, reason: str) -> None:
        """End with a sentence on the guest's standard error."""
        if self._channel:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"{reason}\r\n".encode(errors="replace"))
        self.close(1)

    # The rest is called by asyncssh.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(UNSENT)
        self.reader.set_transport(chan)  # type: ignore[arg-type]  # it only pauses and resumes it
        self._throttle.watchers.add(self._check_flow)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.has_terminal = True
        self.environ = {"TERM": term_type or "xterm"}
        self.size = term_size[:2]
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.name = command
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        self.speaks_protocol = subsystem == SUBSYSTEM
        return self.speaks_protocol

    def session_started(self) -> None:
        sent = self._channel.get_environment_bytes() if self._channel else {}
        self.environ = {**self.environ} | {
            name: sent[name.encode()].decode(errors="replace")
            for name in _TERMINAL_VARIABLES
            if name.encode() in sent
        }
        self._started(self)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = (width, height)
        self.resized.set()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self.gone.is_set():
            self.reader.feed_data(data)

    def eof_received(self) -> bool:
        self.reader.feed_eof()
        return True  # a script's lines are still to be answered

    def pause_writing(self) -> None:
        self._window_is_full = True
        self._check_flow()

    def resume_writing(self) -> None:
        self._window_is_full = False
        self._check_flow()

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()
        self._ended(self)

    def _hang_up(self) -> None:
        self._channel = None
        self._throttle.watchers.discard(self._check_flow)
        self.reader.feed_eof()
        self._flowing.set()
        self.gone.set()

    def _check_flow(self) -> None:
        if self._channel and (self._window_is_full or self._throttle.stalled):
            self._flowing.clear()
        else:
            self._flowing.set()
