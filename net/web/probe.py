"""Tests a public URL by opening a WebSocket through it, as a guest's page would."""

import asyncio
import os
import socket
from ssl import SSLCertVerificationError, SSLContext, create_default_context
from urllib.parse import urlsplit

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.typing import Origin

from passgo.engine.errors import PassgoError
from passgo.engine.text import printable
from passgo.net.web import SOCKET_PATH, messages


async def listener_at(base: str, ssl: SSLContext | None, seconds: float) -> str:
    """The id of the listener that answers there, or `PassgoError` with the reason."""
    try:
        url = urlsplit(base)
        is_secure = url.scheme == "https"
        if is_secure and ssl is None:
            ssl = await asyncio.to_thread(create_default_context)  # it reads every certificate
        async with (
            asyncio.timeout(seconds),
            connect(
                f"{'wss' if is_secure else 'ws'}://{url.netloc}{url.path.rstrip('/')}{SOCKET_PATH}",
                origin=Origin(f"{url.scheme}://{url.netloc}"),
                ssl=ssl if is_secure else None,
                proxy=None,
                open_timeout=None,
                close_timeout=1,
                max_size=1024,
            ) as websocket,
        ):
            await websocket.send(messages.encode(messages.Probe()), text=True)
            return msgspec.json.decode(await websocket.recv(), type=messages.Probe).listener
    except (OSError, WebSocketException, ValueError) as error:
        raise PassgoError(f"{printable(base)} {_failure(error, seconds)}.") from error


def _failure(error: Exception, seconds: float) -> str:
    match error:
        case TimeoutError():
            return f"did not answer within {seconds:g} seconds"
        case SSLCertVerificationError():
            return f"has a certificate that is not trusted ({error.verify_message})"
        case socket.gaierror():
            return "has a name that could not be looked up"
        case ConnectionError(errno=int(code)):
            return f"could not be reached ({os.strerror(code)})"
        case OSError():
            return f"could not be reached ({printable(str(error))})"
        case InvalidStatus():
            return f"answered HTTP {error.response.status_code} in place of a WebSocket"
        case _:
            return "does not carry a WebSocket to this game"
