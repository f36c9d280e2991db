"""`--via`: reverse tunnels through an SSH server that the user can log in to."""

import asyncio
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

import asyncssh

from passgo.engine.errors import PassgoError, Refused
from passgo.net.relay.route import Accept, ProveLink, Route
from passgo.net.ssh.client_login import SshLogin, explain
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.net.ssh.target import Hop

PORTS_TRIED = 10  # in order, so that a game that is resumed most likely keeps its line
PROBE_SECONDS = 3
LOOPBACK = "127.0.0.1"
_LOOPBACKS = (LOOPBACK, "::1")
_FIRST_UNPRIVILEGED_PORT = 1024


class ViaRelay:
    """Forwards our own port number on the server, or the next that is free, to the ssh listener."""

    stable = True

    def __init__(self, login: SshLogin, port: int, accept: Accept) -> None:
        self.name = str(login.hop)
        self._login = login
        self._accept = accept
        first = port if _FIRST_UNPRIVILEGED_PORT <= port <= 65535 - PORTS_TRIED else DEFAULT_PORT
        self._ports = range(first, first + PORTS_TRIED)
        self._port = 0
        self._route: Route | None = None
        self._arrivals = 0

    async def routes(self) -> AsyncGenerator[Route]:
        try:
            async with await self._login.connect() as connection:
                if self._route:  # friends hold a line with this port in it, so no other will do
                    await connection.create_server(self._arrive, "", self._port)
                else:
                    self._route = await self._first_route(connection)
                yield self._route
                await connection.wait_closed()
        except asyncssh.ChannelListenError as error:
            raise PassgoError(f"{self.name} would not forward port {self._port}.") from error
        except OSError as error:
            raise PassgoError(f"{self.name} cannot be reached: {explain(error)}") from error
        raise PassgoError(f"The connection to {self.name} was lost.")

    async def close(self) -> None:
        """Nothing outlasts `routes`."""

    @property
    def advice(self) -> list[str]:
        if not (self._route and self._route.jump):
            return []
        return [
            f"{self._login.hostname} keeps the tunnel to itself, so each friend needs a login "
            f"there, to put after -J. To spare them that, {self._how_to_open_the_port()}."
        ]

    def _how_to_open_the_port(self) -> str:
        return (
            "set GatewayPorts clientspecified in its sshd_config "
            f"and open port {self._port} in its firewall"
        )

    async def _first_route(self, connection: asyncssh.SSHClientConnection) -> Route:
        for port in self._ports:
            self._port = port
            try:
                listener = await connection.create_server(self._arrive, "", self._port)
            except asyncssh.ChannelListenError:
                continue
            if route := await self._proved_route(connection):
                return route
            listener.close()
        raise Refused(
            f"{self.name} would not forward any port from {self._ports[0]} to {self._port}; "
            "its sshd needs AllowTcpForwarding yes."
        )

    async def _proved_route(self, connection: asyncssh.SSHClientConnection) -> Route | None:
        """sshd reports success wherever it has bound the port, so try both ways in."""
        if await self._leads_here(self._probe_from_outside):
            return Route(self.name, f"tcp://{Hop(self._login.hostname, port=self._port)}")
        if await self._leads_here(lambda: connection.open_connection(LOOPBACK, self._port)):
            return Route(self.name, f"tcp://{LOOPBACK}:{self._port}", self._login.public_hop)
        return None

    def _arrive(self, address: str, port: int) -> Any:
        self._arrivals += 1
        # Those who jump all seem to come from the server itself.
        return self._accept(f"relay {self.name}" if address in _LOOPBACKS else address)

    async def _leads_here(self, probe: Callable[[], Any]) -> bool:
        before = self._arrivals
        with suppress(OSError, asyncssh.Error):
            async with asyncio.timeout(PROBE_SECONDS):
                reader, writer = await probe()
                try:
                    await reader.read(1)
                finally:
                    writer.close()
        return self._arrivals > before

    async def _probe_from_outside(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        host = self._login.hostname
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        if any(address[0] in _LOOPBACKS for *_, address in found):
            raise ConnectionError("a relay on this very machine answers whatever its settings")
        return await asyncio.open_connection(host, self._port, happy_eyeballs_delay=0.25)


class ViaLinkRelay(ViaRelay):
    """The same for the web listener. A browser cannot jump, so the port must be open to all."""

    def __init__(self, login: SshLogin, port: int, accept: Accept, prove: ProveLink) -> None:
        super().__init__(login, port, accept)
        self._prove = prove

    async def _proved_route(self, connection: asyncssh.SSHClientConnection) -> Route:
        address = f"http://{Hop(self._login.hostname, port=self._port)}"
        try:
            await self._prove(address)
        except PassgoError as error:
            raise Refused(
                f"{self._login.hostname} carries no link. For one, {self._how_to_open_the_port()}."
            ) from error
        return Route(self.name, address)
