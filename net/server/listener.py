"""What the SSH and web listeners share: a socket, their guests' tasks, and shutting down."""

import asyncio
import errno
import os
import socket
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Coroutine
from contextvars import Context
from typing import Any, Generic, Protocol, Self, TypeVar

from passgo.engine.text import quoted
from passgo.net.server.access import origin

MOST_PENDING = 100  # connections that have not been admitted
SHUTDOWN_SECONDS = 2.0


class Accepted(Protocol):
    address: str
    since: float
    is_admitted: bool


C = TypeVar("C", bound=Accepted)


class BaseListener(ABC, Generic[C]):
    def __init__(self) -> None:
        self.port = 0
        self.bound: list[str] = []  # the addresses that it listens on
        self._connections: set[C] = set()
        self._guests: set[asyncio.Task[None]] = set()
        self._socket: asyncio.Server | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @abstractmethod
    def accept(self) -> asyncio.Protocol:
        """The protocol for one connection."""

    async def close(self) -> None:
        """Stop listening, give guests a moment to be shown out, and hang up on the rest."""
        if self._socket:
            self._socket.close()
        if self._guests:
            await asyncio.wait(self._guests, timeout=SHUTDOWN_SECONDS)
        for guest in self._guests:
            guest.cancel()
        if self._guests:
            await asyncio.wait(self._guests, timeout=SHUTDOWN_SECONDS)
        for _ in range(25):  # hanging up first could lose a guest the last message
            if any(each.is_admitted for each in self._connections):
                await asyncio.sleep(0.02)
        for each in list(self._connections):
            self._hang_up(each, "The server has stopped.")
        await asyncio.sleep(0)

    @abstractmethod
    def _hang_up(self, connection: C, reason: str) -> None: ...

    async def _bind(self, bind: str | None, port: int) -> None:
        # With no port named, each of several sockets would be given a different one.
        host = bind or (None if port else "0.0.0.0")
        self._socket = await asyncio.get_running_loop().create_server(self.accept, host, port)
        names = [sock.getsockname() for sock in self._socket.sockets]
        self.port = names[0][1]
        self.bound = [name[0] for name in names if name[1] == self.port]

    def _limit_pending(self) -> None:
        """Connections that never log in must not keep out those who would."""
        pending = [each for each in self._connections if not each.is_admitted]
        if len(pending) >= MOST_PENDING:
            [(busiest, _)] = Counter(origin(each.address) for each in pending).most_common(1)
            suspects = (each for each in pending if origin(each.address) == busiest)
            self._hang_up(min(suspects, key=lambda each: each.since), "Too many are logging in.")

    def _run_guest_task(self, serving: Coroutine[Any, Any, None]) -> None:
        guest = asyncio.create_task(serving, context=Context())
        self._guests.add(guest)
        guest.add_done_callback(self._guests.discard)


def listen_error(error: Exception, bind: str | None, port: int, option: str) -> str:
    """Why a port could not be opened. `option` is the flag that chooses it."""
    code = getattr(error, "errno", None)
    if isinstance(error, OverflowError):
        return f"A port is a number up to 65535, not {port}."
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use; choose another with {option}."
    if code == errno.EACCES:
        return f"This user may not listen on port {port}; choose one above 1023 with {option}."
    if code in (None, errno.EADDRNOTAVAIL) or isinstance(error, socket.gaierror):
        return f"{quoted(bind)} is not an address of this machine, so --bind cannot use it."
    return f"Port {port} cannot be opened: {os.strerror(code)}."
