"""Clients of the web listener that are no browser: raw HTTP, and the page's protocol by hand."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.waiting import eventually


async def exchange(port: int, request: bytes) -> bytes:
    """All that the server sends before it hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request)
    answer = b""
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            answer += data
    writer.close()
    return answer


def handshake(host="game.test", origin="http://game.test", *extra: str) -> bytes:
    lines = [
        "GET /socket HTTP/1.1",
        f"Host: {host}",
        *[f"Origin: {origin}"] * (origin is not None),
        "Upgrade: websocket",
        "Connection: Upgrade",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version: 13",
        *extra,
    ]
    return "\r\n".join([*lines, "", ""]).encode()


def frame(first_byte: int, payload=b"", length=None) -> bytes:
    """Masked with zeros. `length` is what it claims, if that is to be a lie."""
    length = len(payload) if length is None else length
    if length < 126:
        return bytes([first_byte, 0x80 | length]) + bytes(4) + payload
    return bytes([first_byte, 0xFF]) + length.to_bytes(8) + bytes(4) + payload


class Tab:
    """Speaks as the page does, and keeps what it is sent."""

    def __init__(self, websocket):
        self.websocket = websocket
        self.output = bytearray()
        self.told: dict[str, dict] = {}  # the latest message of each type
        self.on_output = lambda data: None
        self.reading = asyncio.create_task(self._read())

    @property
    def text(self) -> str:
        return self.output.decode()

    async def type(self, keys: str) -> None:
        await self.websocket.send(keys.encode())

    async def shows(self, words: str) -> None:
        await eventually(lambda: words in self.text, lambda: f"{self.text}{self.told}")

    async def is_told(self, kind: str, key: str) -> dict:
        """The latest message of this type, once it has a value for the key."""
        await eventually(lambda: self.told.get(kind, {}).get(key), lambda: str(self.told))
        return self.told[kind]

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for data in self.websocket:
                if isinstance(data, bytes):
                    self.output += data
                    self.on_output(data)
                else:
                    message = json.loads(data)
                    self.told[message["type"]] = message


@asynccontextmanager
async def open_tab(port: int, invite: str, *, site=None, plain=True, **hello):
    """`site` is the address that the page came from, if that was not loopback's."""
    site = site or f"http://127.0.0.1:{port}"
    url = f"ws://{site.partition('://')[2]}/socket"
    async with connect(url, origin=site, host="127.0.0.1", port=port, proxy=None) as websocket:
        await websocket.send(
            json.dumps({"type": "hello", "invite": invite, "plain": plain} | hello)
        )
        tab = Tab(websocket)
        yield tab
    await tab.reading
