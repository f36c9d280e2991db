"""The control socket, by which the operator's commands reach a running server.

It is a loopback port, since Windows has no Unix sockets in asyncio. The port and a secret are in a
file that only the server's user can read. A lock beside it shows that the server is still alive, so
that the secret is never sent to whatever has the port after a crash.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct, msgpack

from passgo.engine.errors import PassgoError
from passgo.net.protocol.framing import LinkClosed, StreamLink
from passgo.net.protocol.views import UNDECODABLE
from passgo.net.saves.file import writing
from passgo.net.saves.lock import SaveLock, is_locked
from passgo.net.server.admin import Admin, Command, Reply

log = logging.getLogger(__name__)

_LOOPBACK = "127.0.0.1"
_REQUEST_SECONDS = 10
_REPLY_SECONDS = 120
_RETRY_SECONDS = 5
_LONGEST_REQUEST = 4096
_LONGEST_REPLY = 2**30


class _Endpoint(Struct):
    port: int
    secret: bytes


class _Request(Struct):
    secret: bytes
    command: Command


class _Response(Struct):
    reply: Reply
    failed: bool = False


@asynccontextmanager
async def control_socket(admin: Admin, folder: Path) -> AsyncIterator[None]:
    """Answer commands within the block. `folder` is the data folder."""
    secret = secrets.token_bytes(32)

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        link = StreamLink(reader, writer)
        with closing(link), suppress(PassgoError, TimeoutError, *UNDECODABLE):
            async with asyncio.timeout(_REQUEST_SECONDS):
                request = msgpack.decode(await link.receive(_LONGEST_REQUEST), type=_Request)
            if secrets.compare_digest(request.secret, secret):
                link.send(msgpack.encode(await _respond(admin, request.command)))
        await link.wait_closed()

    async with await asyncio.start_server(answer, _LOOPBACK, 0) as server:
        endpoint = _Endpoint(server.sockets[0].getsockname()[1], secret)
        publishing = asyncio.create_task(_publish(endpoint, _path(folder)))
        await asyncio.sleep(0)
        try:
            yield
        finally:
            publishing.cancel()
            await asyncio.wait([publishing])


async def send_command(command: Command, folder: Path) -> Reply | None:
    """The running server's reply, or None if none is running."""
    path = _path(folder)
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        data = b""
    if not is_locked(path):
        return None
    try:
        endpoint = msgpack.decode(data, type=_Endpoint)
        async with asyncio.timeout(_REPLY_SECONDS):
            link = StreamLink(*await asyncio.open_connection(_LOOPBACK, endpoint.port))
            with closing(link):
                link.send(msgpack.encode(_Request(endpoint.secret, command)))
                response = msgpack.decode(await link.receive(_LONGEST_REPLY), type=_Response)
            await link.wait_closed()
    except (OSError, LinkClosed, *UNDECODABLE):
        raise PassgoError(
            "The server is running, but does not answer. Its log may say why."
        ) from None
    if response.failed:
        raise PassgoError(str(response.reply))
    return response.reply


async def _respond(admin: Admin, command: Command) -> _Response:
    try:
        return _Response(await admin.run(command))
    except PassgoError as error:
        return _Response(str(error), failed=True)
    except Exception:
        log.exception("The operator's command failed")
        return _Response("That failed, which is a fault in passgo: see the server's log.", True)


async def _publish(endpoint: _Endpoint, path: Path) -> None:
    """Hold the lock and the file until cancelled. A full disk, or another server, may delay it."""
    for tries in count():
        cause = "another server is using the same folder"
        try:
            if not is_locked(path):
                await _hold(endpoint, path)
        except (PassgoError, OSError) as error:
            cause = (getattr(error, "strerror", None) or str(error)).lower()
        if tries == 0:
            log.warning("The operator's commands cannot reach this server yet: %s", cause)
        await asyncio.sleep(_RETRY_SECONDS)


async def _hold(endpoint: _Endpoint, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writing(path):
        lock = SaveLock(path)
    try:
        path.touch(mode=0o600)
        with path.open("r+b") as file:  # in place, which needs no more room on the disk
            file.write(msgpack.encode(endpoint))
            file.truncate()
        await asyncio.Future()
    finally:
        lock.release()


def _path(folder: Path) -> Path:
    return folder / "control" / "endpoint"
