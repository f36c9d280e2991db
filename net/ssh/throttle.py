"""A bandwidth limit between a socket and asyncssh, which reads and queues without limit."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

BYTES_A_SECOND = 64 * 1024
BYTES_AT_ONCE = 256 * 1024
SLICE = 4096  # decrypted in one turn of the loop
UNSENT = 32 * 1024  # what may wait for a slow network, in the kernel and again in the transport


class Throttle(asyncio.Protocol):
    """Gives one connection a fair share of the loop, and notices when its peer stops reading."""

    def __init__(self, connection: asyncssh.SSHServerConnection) -> None:
        self.stalled = False
        self.watchers: set[Callable[[], None]] = set()  # told when `stalled` changes
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._backlog = bytearray()
        self._paid_until = 0.0
        self._next_slice: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:  # a socket's, or a tunnel's channel
        self._transport = transport
        transport.set_write_buffer_limits(UNSENT)
        if isinstance(transport, asyncio.Transport) and hasattr(socket, "TCP_NOTSENT_LOWAT"):
            with suppress(OSError):
                sock = transport.get_extra_info("socket")
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT)
        self._connection.connection_made(transport)

    def session_started(self) -> None:
        """A tunnel's channel expects this of its protocol."""

    def data_received(self, data: bytes, datatype: object = None) -> None:
        self._backlog += data
        if self._next_slice is None:
            self._pass_on()

    def eof_received(self) -> bool:
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        if self._next_slice:
            self._next_slice.cancel()
        self._connection.connection_lost(exc)

    def pause_writing(self) -> None:
        self._stall(True)

    def resume_writing(self) -> None:
        self._stall(False)

    def _stall(self, stalled: bool) -> None:
        self.stalled = stalled
        for watcher in self.watchers:
            watcher()

    def _pass_on(self) -> None:
        data = bytes(self._backlog[:SLICE])
        del self._backlog[:SLICE]
        now = self._loop.time()
        self._paid_until = max(self._paid_until, now - BYTES_AT_ONCE / BYTES_A_SECOND)
        self._paid_until += len(data) / BYTES_A_SECOND
        if data:
            self._connection.data_received(data)
        if self._backlog or (data and self._paid_until > now):
            self._transport.pause_reading()
            self._next_slice = self._loop.call_later(max(0, self._paid_until - now), self._pass_on)
        elif self._next_slice:
            self._next_slice = None
            self._transport.resume_reading()
