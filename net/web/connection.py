"""One HTTP connection, which fetches a file or becomes a WebSocket, with its limits and timeouts.

It drives the `websockets` library's sans-I/O protocol, so that the transport can be a socket or
a relay's SSH channel, and so that writing never has to be awaited.
"""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Protocol

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from passgo.net.protocol.framing import BACKLOG_BYTES
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.web.static import refusal

ARRIVAL_SECONDS = 5.0  # for a request, for the first message, and for the rest of a begun one
PING_SECONDS = 10.0
SILENT_PINGS = 3  # after which a peer is taken to have gone
LINGER_SECONDS = 2.0  # for a peer to read our last words and hang up
LONGEST_REQUEST = 32 * 1024  # other programs on the same host name may have set large cookies
LONGEST_MESSAGE = 8 * 1024
SLICE = 1024  # bytes parsed at once
UNITS_A_SECOND = 400  # each frame is one, and so is each slice
UNSENT = 32 * 1024  # what may wait for a slow network, in the kernel and again in the transport

# At its debug level the library logs every frame, and so would log invites.
_library_log = logging.getLogger(f"{__name__}.websockets")
_library_log.setLevel(logging.WARNING)


class Handler(Protocol):
    """What a connection reports to."""

    def on_request(self, request: Request) -> Response | None:
        """The answer, or None to accept a WebSocket."""

    def on_message(self, data: bytes, *, is_text: bool) -> None: ...

    def on_close(self) -> None:
        """Called once, as soon as either end has given up."""


class WebConnection(asyncio.Protocol):
    handler: Handler

    def __init__(self, connections: set["WebConnection"], address: str) -> None:
        self.address = address
        self.since = time.monotonic()
        self.is_admitted = False
        self.writable = asyncio.Event()
        self.writable.set()
        self._connections = connections
        self._protocol = ServerProtocol(max_size=LONGEST_MESSAGE, logger=_library_log)
        self._rate_limiter = RateLimiter(UNITS_A_SECOND)
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._received = self._silent_pings = 0
        self._fragments: list[Frame] = []
        self._is_closing = False

    def send(self, data: bytes, *, is_text: bool = False) -> None:
        """Never blocks or fails. Look at `writable` before writing much."""
        if self._is_closing or self._protocol.state is not State.OPEN:
            return
        (self._protocol.send_text if is_text else self._protocol.send_binary)(data)
        self._flush()

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        if not self._is_closing and self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()
        self._begin_closing()

    def abort(self) -> None:
        self._begin_closing()
        self._connections.discard(self)
        self._transport.abort()

    # These are called by the transport.

    def connection_made(self, transport: Any) -> None:  # a socket's, or a relay's channel
        self._transport = transport
        self._connections.add(self)
        transport.set_write_buffer_limits(UNSENT)
        if isinstance(transport, asyncio.Transport):
            self.address = self.address or (transport.get_extra_info("peername") or ("",))[0]
            with suppress(OSError, AttributeError):  # not every system has the option
                sock = transport.get_extra_info("socket")
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT)
        self._after(ARRIVAL_SECONDS, self._time_out)

    def session_started(self) -> None:
        """A relay's channel expects this of its protocol."""

    def data_received(self, data: bytes, datatype: object = None) -> None:
        for start in range(0, len(data), SLICE):
            if not self._rate_limiter.take():
                self._refuse_flood()
            if self._protocol.eof_sent:
                return
            self._parse(data[start : start + SLICE])

    def eof_received(self) -> bool:
        self._begin_closing()
        self._transport.close()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._begin_closing()
        self._connections.discard(self)
        if self._timer:
            self._timer.cancel()

    def pause_writing(self) -> None:
        if not self._is_closing:
            self.writable.clear()

    def resume_writing(self) -> None:
        self.writable.set()

    def _parse(self, data: bytes) -> None:
        is_first, self._received = not self._received, self._received + len(data)
        if is_first and not data[:1].isupper():  # TLS, say, which would never send a line's end
            self._respond(refusal(HTTPStatus.BAD_REQUEST, "This port speaks plain HTTP."))
            return
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if self._is_closing:
                break
            if isinstance(event, Request):
                self._respond(self.handler.on_request(event) or self._protocol.accept(event))
            elif isinstance(event, Frame):
                self._on_frame(event)
        if self._protocol.state is State.CONNECTING and not self._is_closing:
            self._check_request()
        self._flush()

    def _check_request(self) -> None:
        """The library hangs up on what it cannot parse, at times without a word."""
        if self._protocol.eof_sent and not any(self._protocol.writes):
            self._write(refusal(HTTPStatus.BAD_REQUEST, "That is no GET request.").serialize())
        elif self._received > LONGEST_REQUEST and not self._protocol.eof_sent:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._respond(refusal(status, "That request is too long."))

    def _respond(self, response: Response) -> None:
        if self._protocol.eof_sent:  # bad frames came in the same packet as the request
            self.abort()
            return
        self._protocol.send_response(response)
        self._after(ARRIVAL_SECONDS, self._time_out)
        self._flush()

    def _on_frame(self, frame: Frame) -> None:
        if not self._rate_limiter.take():
            self._refuse_flood()
            return
        self._silent_pings = 0
        if frame.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            return
        if frame.data or not self._fragments:
            self._fragments.append(frame)
        if frame.fin:
            fragments, self._fragments = self._fragments, []
            self._after(PING_SECONDS, self._ping)
            data = b"".join(each.data for each in fragments)
            self.handler.on_message(data, is_text=fragments[0].opcode is Opcode.TEXT)
        elif frame.opcode is not Opcode.CONT:
            self._after(ARRIVAL_SECONDS, self._time_out)

    def _refuse_flood(self) -> None:
        self.close(CloseCode.POLICY_VIOLATION, "Too much was sent at once.")
        self.abort()

    def _time_out(self) -> None:
        if self._protocol.state is State.OPEN:
            self.close(CloseCode.POLICY_VIOLATION, "A message took too long to come.")
        elif self._received:
            self._respond(refusal(HTTPStatus.REQUEST_TIMEOUT, "The request took too long."))
        else:  # browsers open sockets that they may never use, and expect no answer on them
            self.abort()

    def _ping(self) -> None:
        self._silent_pings += 1
        if self._silent_pings > SILENT_PINGS:
            self.abort()
        else:
            self._after(PING_SECONDS, self._ping)
            self._protocol.send_ping(b"")
            self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._write(data)
            if not data:
                self._begin_closing()
        if self._transport.get_write_buffer_size() > BACKLOG_BYTES:
            self.abort()

    def _write(self, data: bytes) -> None:
        """Empty data is the library's way of asking for a half-close."""
        with suppress(OSError):  # a relay's channel raises once it has closed
            if self._transport.is_closing():
                pass
            elif data:
                self._transport.write(data)
            else:
                self._transport.write_eof()

    def _begin_closing(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self.writable.set()
            self._after(LINGER_SECONDS, self._stop_lingering)
            self.handler.on_close()

    def _stop_lingering(self) -> None:
        self._after(PING_SECONDS, self.abort)  # closing waits for a slow peer to take what is left
        self._transport.close()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        """A connection waits for one thing at a time, so this replaces the last timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, then)
