"""A client's end of a connection: it greets, matches answers to requests, and dials again."""

import asyncio
import contextlib
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from itertools import count

import msgspec
from msgspec import Raw, msgpack

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import FrameTooLong, Link, LinkClosed
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.protocol.views import UNDECODABLE, encode, is_newer

Dial = Callable[[str], Awaitable[Link]]
"""Opens a link. It is given the rejoin code to use in place of the invite, or "" if none.

It raises `Refused` if trying again cannot help, and otherwise `PassgoError` or `OSError`.
"""

log = logging.getLogger(__name__)
REDIAL_SECONDS = (0.2, 0.5, 1.0, 2.0, 4.0)  # the last is repeated
_GREETING_SECONDS = 30
_LONGEST_REQUEST = 64 << 10
_LONGEST_FRAME = 64 << 20
_UNREADABLE = "The server sent something that this version of passgo cannot read."
_decode = msgpack.Decoder(wire.AnyMessage).decode


class RpcClient(ABC):
    def __init__(self, dial: Dial, redial: bool) -> None:
        self.connected = False
        self.farewell = ""  # why it has closed for good
        self._dial = dial
        self._redial = redial
        self._ids = count(1)
        self._allowance = RateLimiter(0)
        self._waiting: dict[int, asyncio.Future[Raw]] = {}
        self._link: Link | None = None
        self._listening: asyncio.Task[None] | None = None

    @abstractmethod
    def _take(self, message: wire.Message) -> None: ...

    @abstractmethod
    def _rejoin_code(self) -> str: ...

    @abstractmethod
    def _dropped(self, reason: str) -> None: ...

    @abstractmethod
    def _regained(self) -> None: ...

    @abstractmethod
    def _ended(self) -> None: ...

    @property
    def closed(self) -> bool:
        return bool(self.farewell)

    async def request(self, request: wire.Request) -> Raw:
        """Send any request and wait until it is done, or raise `Refused` with the reason.

        Whatever the request changed has been taken in by the time this returns.
        """
        await self._allowance.wait()
        if not self.connected:
            raise Refused(self.farewell or "The connection is down; trying to get it back.")
        request.id = number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            self.tell(request)
            return await self._waiting[number]
        finally:
            del self._waiting[number]

    def tell(self, request: wire.Request) -> None:
        """Send a request without waiting to hear how it went."""
        if self._link:
            try:
                frame = encode(request)
            except (OverflowError, UnicodeError):
                raise Refused("That holds a number too large, or text that is not valid.") from None
            if len(frame) > _LONGEST_REQUEST:
                raise Refused(str(FrameTooLong(_LONGEST_REQUEST)))
            self._link.send(frame)

    async def close(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        self._finish("You left the table.")
        if self._link:
            await self._link.wait_closed()

    async def _open(self) -> None:
        self._listening = asyncio.create_task(self._listen(await self._greet()))

    async def _greet(self) -> Link:
        link = self._link = await self._dial(self._rejoin_code())
        try:
            self.tell(wire.Hello(wire.VERSION))
            async with asyncio.timeout(_GREETING_SECONDS):
                while not isinstance(message := await self._receive(link), wire.Done):
                    self._route(message)
        except BaseException as error:
            link.close()
            if isinstance(error, TimeoutError):
                raise LinkClosed("The server did not answer.") from None
            raise
        self.connected = True
        return link

    async def _listen(self, link: Link) -> None:
        try:
            while True:
                try:
                    self._route(await self._receive(link))
                except LinkClosed as lost:
                    if not self._redial:
                        raise
                    link = await self._dial_again(str(lost))
        except PassgoError as error:
            self._finish(str(error))
        except Exception:  # in a listener, most likely; left alone, every request would hang
            log.exception("A client failed")
            self._finish("Something went wrong in passgo. The game is saved.")

    async def _receive(self, link: Link) -> wire.Message:
        while True:
            frame = await link.receive(_LONGEST_FRAME)
            try:
                message: wire.Message = _decode(frame)
            except msgspec.ValidationError:
                if is_newer(frame, wire.AnyMessage):
                    continue
                raise Refused(_UNREADABLE) from None
            except UNDECODABLE:
                raise Refused("The other end does not speak passgo's protocol.") from None
            if isinstance(message, wire.Goodbye):
                raise (LinkClosed if message.retry else Refused)(printable(message.reason))
            return message

    def _route(self, message: wire.Message) -> None:
        if not isinstance(message, wire.Done | wire.Refusal):
            try:
                self._take(message)
            except msgspec.DecodeError:
                raise Refused(_UNREADABLE) from None
        elif (waiter := self._waiting.get(message.id)) and not waiter.done():
            if isinstance(message, wire.Done):
                waiter.set_result(message.answer)
            else:
                waiter.set_exception(
                    Refused("\n".join(map(printable, message.reason.splitlines())))
                )

    async def _dial_again(self, reason: str) -> Link:
        self._hang_up(reason)
        self._dropped(reason)
        for attempt in count():
            await asyncio.sleep(REDIAL_SECONDS[min(attempt, len(REDIAL_SECONDS) - 1)])
            try:
                link = await self._greet()
            except Refused:
                raise
            except (PassgoError, OSError):
                continue
            break
        self._regained()
        return link

    def _hang_up(self, reason: str) -> None:
        self.connected = False
        if self._link:
            self._link.close()
        for waiter in self._waiting.values():
            with contextlib.suppress(asyncio.InvalidStateError):
                waiter.set_exception(Refused(reason))

    def _finish(self, reason: str) -> None:
        if not self.closed:
            self.farewell = reason or "The server hung up."
            self._hang_up(self.farewell)
            self._ended()
