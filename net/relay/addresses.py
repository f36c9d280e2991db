"""Finding a tunnel's public address in what its relay says."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

import asyncssh

from passgo.engine.text import printable

LONGEST_TEXT = 16 * 1024  # of a line or a status page
MOST_WAITING = 8
STATUS_PAGE_SECONDS = 0.5  # between readings, until it has an address

_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_URL = re.compile(r"\b(?:https?|tcp)://[a-z0-9][a-z0-9.-]{0,252}(?<![.-])(?::\d{1,5})?")


def addresses_in(text: str, pattern: str) -> list[str]:
    """The URLs in the text, less their paths, that match a pattern in which * is any text."""
    wanted = re.compile(".+".join(map(re.escape, pattern.split("*"))))
    urls = _URL.findall(_ESCAPE_CODE.sub("", text).lower())
    return [url for url in dict.fromkeys(urls) if wanted.fullmatch(url) and _has_good_port(url)]


def _has_good_port(url: str) -> bool:
    try:
        return bool(urlsplit(url).port) or (url.startswith("http") and url.count(":") == 1)
    except ValueError:
        return False


class AddressReader:
    """Queues each address that a relay announces. Banners also hold colours and unrelated URLs."""

    def __init__(self, pattern: str) -> None:
        self.found: asyncio.Queue[str] = asyncio.Queue(MOST_WAITING)
        self.last_line = ""  # where a relay that gives no address usually says why
        self._pattern = pattern

    async def read_session(self, output: asyncssh.SSHReader[bytes]) -> None:
        """To its end, since an address may change."""
        unfinished = b""
        with suppress(OSError, asyncssh.Error):
            while data := await output.read(LONGEST_TEXT):
                *lines, unfinished = re.split(rb"[\r\n]", unfinished[-LONGEST_TEXT:] + data)
                for line in lines:
                    self._read_line(line)
                await asyncio.sleep(0.01)  # so that a relay which never stops cannot slow the game
        self._read_line(unfinished)

    async def read_status_page(self, connection: asyncssh.SSHClientConnection, page: str) -> None:
        """Ask for `HOST:PORT/PATH` on the relay's side, until it holds an address."""
        url = urlsplit(f"//{page}")
        request = f"GET {page[len(url.netloc) :]} HTTP/1.0\r\nHost: {url.netloc}\r\n\r\n"
        while True:
            with suppress(OSError, asyncssh.Error):
                reader, writer = await connection.open_connection(url.hostname or "", url.port or 0)
                writer.write(request.encode())
                try:
                    answer = await reader.readexactly(LONGEST_TEXT)
                except asyncio.IncompleteReadError as whole:
                    answer = whole.partial
                writer.close()
                if self._queue(answer.decode(errors="replace").replace("\\/", "/")):
                    return
            await asyncio.sleep(STATUS_PAGE_SECONDS)

    def _read_line(self, line: bytes) -> None:
        text = _ESCAPE_CODE.sub("", line.decode(errors="replace"))
        self.last_line = printable(" ".join(text.split()))[:120] or self.last_line
        self._queue(text)

    def _queue(self, text: str) -> bool:
        addresses = addresses_in(text, self._pattern)
        with suppress(asyncio.QueueFull):
            for address in addresses:
                self.found.put_nowait(address)
        return bool(addresses)
