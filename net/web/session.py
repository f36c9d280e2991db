"""One browser guest's session: a byte stream each way, like a terminal's, and control messages."""

import asyncio
from collections.abc import Callable, Mapping

from passgo.net.web import link, messages
from passgo.net.web.connection import WebConnection

UNREAD_BYTES = 64 * 1024  # input beyond this is dropped: nobody types so far ahead


class WebSession:
    def __init__(
        self,
        connection: WebConnection,
        hello: messages.Hello,
        origin: str,
        token: Callable[[str], str],
    ) -> None:
        self.is_plain = hello.plain
        pointer = "coarse" if hello.touch else "fine"
        self.environ: Mapping[str, str] = {"TERM": "xterm-direct", "POINTER": pointer}
        self.size = (hello.columns, hello.rows)
        self.resized = asyncio.Event()
        self.gone = asyncio.Event()
        self.token = token  # the long form of an invite or rejoin code
        self._connection = connection
        self._base = origin + hello.path.rpartition("/")[0]
        self._unread = b""
        self._readable = asyncio.Event()

    def links(self, word: str) -> list[str]:
        """The link for an invite or rejoin code, by the way that this guest came."""
        return [link(self._base, self.token(word))]

    async def read(self) -> bytes:
        """The next input, or nothing once there will be no more."""
        await self._readable.wait()
        if self.gone.is_set():
            return b""
        data, self._unread = self._unread, b""
        self._readable.clear()
        return data

    def write(self, data: bytes) -> None:
        self._connection.send(data)

    def tell(self, message: messages.Message) -> None:
        self._connection.send(messages.encode(message), is_text=True)

    @property
    def congested(self) -> bool:
        return not self._connection.writable.is_set()

    async def drain(self) -> None:
        await self._connection.writable.wait()

    def end(self, reason: str, *, retry: bool = False) -> None:
        """Hang up, with a sentence for the guest. Only the first call counts."""
        self.tell(messages.End(reason, retry))
        self._connection.close()

    def on_input(self, data: bytes) -> None:
        if data and len(self._unread) < UNREAD_BYTES:
            self._unread += data
            self._readable.set()

    def on_resize(self, resize: messages.Resize) -> None:
        self.size = (resize.columns, resize.rows)
        self.resized.set()

    def on_close(self) -> None:
        self.gone.set()
        self._readable.set()
