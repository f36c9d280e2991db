"""Message framing between a client and a server: over a byte stream, or an in-process pipe."""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from passgo.engine.errors import PassgoError

BACKLOG_BYTES = 4 << 20  # a peer with this much unread is dropped
_FLUSH_SECONDS = 2.0


class LinkClosed(PassgoError):
    """The other end has gone."""

    def __init__(self, reason: str = "The connection was lost.") -> None:
        super().__init__(reason)


class FrameTooLong(PassgoError):
    def __init__(self, max_bytes: int) -> None:
        super().__init__(f"A message may be at most {max_bytes // 1024} KiB.")


class Reader(Protocol):
    async def readexactly(self, n: int, /) -> bytes: ...


class Writer(Protocol):
    def write(self, data: bytes, /) -> None: ...
    async def drain(self) -> None: ...
    def close(self) -> None: ...


class Link(ABC):
    @abstractmethod
    def send(self, frame: bytes) -> None:
        """Never waits and never raises: a link that cannot keep up closes itself."""

    @abstractmethod
    async def receive(self, max_bytes: int) -> bytes:
        """The next frame, of at most this many bytes; or `LinkClosed` or `FrameTooLong`."""

    @abstractmethod
    def close(self) -> None:
        """Close, after flushing what has been sent."""

    @property
    @abstractmethod
    def closed(self) -> bool: ...

    async def wait_closed(self) -> None:
        return


class _FrameQueue:
    """A queue of frames that knows its size. None marks the end."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.size = 0
        self.ended = False

    def put(self, frame: bytes) -> None:
        if not self.ended:
            self.size += len(frame)
            self._queue.put_nowait(frame)

    def end(self) -> None:
        self.ended = True
        self._queue.put_nowait(None)

    async def get(self) -> bytes | None:
        frame = await self._queue.get()
        if frame is None:
            self.end()  # for whoever asks next
        else:
            self.size -= len(frame)
        return frame


class _PipeEnd(Link):
    def __init__(self, incoming: _FrameQueue, outgoing: _FrameQueue) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    @property
    def closed(self) -> bool:
        return self._outgoing.ended

    def send(self, frame: bytes) -> None:
        if self._outgoing.size > BACKLOG_BYTES:
            self.close()
        self._outgoing.put(frame)

    async def receive(self, max_bytes: int) -> bytes:
        frame = await self._incoming.get()
        if frame is None:
            raise LinkClosed
        if len(frame) > max_bytes:
            raise FrameTooLong(max_bytes)
        return frame

    def close(self) -> None:
        self._incoming.end()
        self._outgoing.end()


def pipe() -> tuple[Link, Link]:
    """The two ends of a link within this process."""
    one, other = _FrameQueue(), _FrameQueue()
    return _PipeEnd(one, other), _PipeEnd(other, one)


class StreamLink(Link):
    """Each frame follows its length in four big-endian bytes. Takes asyncio's or SSH streams."""

    def __init__(
        self, reader: Reader, writer: Writer, close: Callable[[], None] | None = None
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._close_stream = close or writer.close
        self._outgoing = _FrameQueue()
        self._reading: asyncio.Timeout | None = None
        self._writing = asyncio.create_task(self._write())
        self._writing.add_done_callback(self._hang_up)

    @property
    def closed(self) -> bool:
        return self._outgoing.ended

    def send(self, frame: bytes) -> None:
        if self._outgoing.size > BACKLOG_BYTES:
            self._writing.cancel()
        else:
            self._outgoing.put(frame)

    async def receive(self, max_bytes: int) -> bytes:
        if self._outgoing.ended:
            raise LinkClosed
        try:
            # The timeout is how `close` interrupts a read from a peer that has hung.
            async with asyncio.timeout(None) as self._reading:
                length = int.from_bytes(await self._reader.readexactly(4))
                if length <= max_bytes:
                    return await self._reader.readexactly(length)
        except Exception as error:  # each kind of stream has its own ways to break
            raise LinkClosed from error
        finally:
            self._reading = None
        raise FrameTooLong(max_bytes)

    def close(self) -> None:
        if self._outgoing.ended:
            return
        self._outgoing.end()
        if self._reading:
            self._reading.reschedule(0)
        if not self._writing.done():
            deadline = self._writing.get_loop().call_later(_FLUSH_SECONDS, self._writing.cancel)
            self._writing.add_done_callback(lambda _: deadline.cancel())

    async def wait_closed(self) -> None:
        await asyncio.wait([self._writing])

    async def _write(self) -> None:
        with contextlib.suppress(Exception):
            while (frame := await self._outgoing.get()) is not None:
                self._writer.write(len(frame).to_bytes(4) + frame)
                await self._writer.drain()

    def _hang_up(self, _: object) -> None:
        self.close()
        with contextlib.suppress(Exception):
            self._close_stream()
