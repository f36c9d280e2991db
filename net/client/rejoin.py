"""Rejoining after a dropped connection: redial with backoff, then resend the preferences."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from itertools import chain, repeat

from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.rpc import RpcClient
from passgo.net.protocol.framing import Link
from passgo.net.protocol.messages import Request

Dial = Callable[[str], Awaitable[Link]]
"""Opens a link. It is given the rejoin code to use in place of the invite, or "" if none.

It raises `Refused` if trying again cannot help, and otherwise `PassgoError` or `OSError`.
"""

REDIAL_SECONDS = (0.2, 0.5, 1.0, 2.0, 4.0)  # the last is repeated


async def rejoin(rpc: RpcClient, dial: Dial, code: str, resend: Mapping[type, Request]) -> None:
    """Try until the client is connected again, or raise `Refused` if it never can be."""
    for seconds in chain(REDIAL_SECONDS, repeat(REDIAL_SECONDS[-1])):
        await asyncio.sleep(seconds)
        try:
            await rpc.handshake(await dial(code))
            break
        except Refused:
            raise
        except (PassgoError, OSError):
            continue
    for request in resend.values():
        rpc.tell(request)
