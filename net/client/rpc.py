"""The RPC client: the handshake, and matching replies to requests."""

import asyncio
from collections.abc import Callable
from itertools import count

import msgspec
from msgspec import Raw, msgpack

from passgo.engine.errors import Refused
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import FrameTooLong, Link, LinkClosed
from passgo.net.protocol.rate_limiter import RateLimiter
from passgo.net.protocol.views import UNDECODABLE, encode, is_newer

_HANDSHAKE_SECONDS = 30
_LONGEST_REQUEST = 64 << 10
_LONGEST_FRAME = 64 << 20
_UNREADABLE = "The server sent something that this version of passgo cannot read."
_decode: Callable[[bytes], wire.Message] = msgpack.Decoder(wire.AnyMessage).decode


class RpcClient:
    """Speaks over one link at a time. Every message that is not a reply goes to `on_message`."""

    def __init__(self, on_message: Callable[[wire.Message], None]) -> None:
        self.connected = False
        self.down_reason = "The connection is down; trying to get it back."
        self.link: Link | None = None
        self._on_message = on_message
        self._ids = count(1)
        self._rate_limiter = RateLimiter(0)
        self._waiting: dict[int, asyncio.Future[Raw]] = {}

    async def request(self, request: wire.Request) -> Raw:
        """Send any request and wait until it is done, or raise `Refused` with the reason.

        Whatever the request changed has been applied by the time this returns.
        """
        await self._rate_limiter.wait()
        if not self.connected:
            raise Refused(self.down_reason)
        request.id = number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            self.tell(request)
            return await self._waiting[number]
        finally:
            del self._waiting[number]

    def tell(self, request: wire.Request) -> None:
        """Send a request without waiting for its reply."""
        if self.link:
            try:
                frame = encode(request)
            except (OverflowError, UnicodeError):
                raise Refused("That holds a number too large, or text that is not valid.") from None
            if len(frame) > _LONGEST_REQUEST:
                raise Refused(str(FrameTooLong(_LONGEST_REQUEST)))
            self.link.send(frame)

    async def handshake(self, link: Link) -> None:
        self.link = link
        try:
            self.tell(wire.Hello(wire.VERSION, wire.REVISION))
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                while not isinstance(await self._receive(link), wire.Done):
                    pass
        except BaseException as error:
            link.close()
            if isinstance(error, TimeoutError):
                raise LinkClosed("The server did not answer.") from None
            raise
        self.connected = True

    async def receive_all(self) -> None:
        """Handle messages until the link fails, which raises `LinkClosed` or `Refused`."""
        while self.link:
            await self._receive(self.link)

    async def _receive(self, link: Link) -> wire.Message | None:
        """Handle the next message and give it; or None, if it is of a later version's type."""
        frame = await link.receive(_LONGEST_FRAME)
        try:
            self._route(message := _decode(frame))
        except msgspec.ValidationError:
            if is_newer(frame, wire.AnyMessage):
                return None
            raise Refused(_UNREADABLE) from None
        except UNDECODABLE:
            raise Refused("The other end does not speak passgo's protocol.") from None
        return message

    def _route(self, message: wire.Message) -> None:
        if isinstance(message, wire.Goodbye):
            raise (LinkClosed if message.retry else Refused)(printable(message.reason))
        if isinstance(message, wire.Welcome):
            # Less than the limit, since a network may bunch messages together.
            self._rate_limiter = RateLimiter(0.7 * message.messages_a_second)
        if not isinstance(message, wire.Done | wire.Refusal):
            self._on_message(message)
        elif (waiter := self._waiting.get(message.id)) and not waiter.done():
            if isinstance(message, wire.Done):
                waiter.set_result(message.answer)
            else:
                reason = "\n".join(map(printable, message.reason.splitlines()))
                waiter.set_exception(Refused(reason))

    def hang_up(self, reason: str) -> None:
        self.connected = False
        if self.link:
            self.link.close()
        for waiter in self._waiting.values():
            if not waiter.done():
                waiter.set_exception(Refused(reason))
