"""A public address that leads to one of our listeners, and what it takes to provide one."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

from passgo.net.ssh.target import SSH_PORT, Hop, Target

Accept = Callable[[str], Any]
"""Given where a connection comes from, makes the protocol that will serve it."""

ProveLink = Callable[[str], Awaitable[None]]
"""Connects to a URL as a browser would. It raises `PassgoError` unless our own listener answers."""


class Route(NamedTuple):
    relay: str  # who carries it, by name
    address: str  # https://HOST, or tcp://HOST:PORT
    jump: Hop | None = None  # the SSH server that the address is reached from

    def target(self, word: str) -> Target:
        url = urlsplit(self.address)
        jumps = (self.jump,) if self.jump else ()
        return Target(word, url.hostname or "", url.port or SSH_PORT, jumps)


class Relay(Protocol):
    """A server that can carry connections to us."""

    name: str
    stable: bool  # whether a new tunnel gets the last one's address

    def routes(self) -> AsyncGenerator[Route]:
        """Open a tunnel, and yield its route whenever there is a new one.

        It raises `PassgoError`, in a sentence that names the relay, if the tunnel cannot be opened
        or is lost; `Refused`, if trying again cannot help.
        """

    async def close(self) -> None: ...
