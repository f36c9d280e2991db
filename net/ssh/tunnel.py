"""A reverse tunnel through an ordinary SSH server, for a host that friends cannot reach."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh

from passgo.engine.errors import PassgoError
from passgo.net.ssh.client_login import SshLogin, explain
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.net.ssh.target import Target

log = logging.getLogger(__name__)

PORTS_TRIED = 10  # in order, so that a game that is resumed most likely keeps its line
PROBE_SECONDS = 3
LONGEST_WAIT = 30
LOOPBACK = "127.0.0.1"
_FIRST_UNPRIVILEGED_PORT = 1024


class Tunnel:
    """Hands each connection that the relay accepts to `accept`, and reopens after a drop."""

    def __init__(self, login: SshLogin, accept: Callable[[str], Any]) -> None:
        self.port = 0
        self.is_public = False  # whether the relay listens beyond its own loopback
        self._login = login
        self._accept = accept
        self._arrivals = 0
        self._relay: asyncssh.SSHClientConnection | None = None
        self._reopener: asyncio.Task[None] | None = None

    async def open(self, port: int) -> None:
        """Listen on the relay at this port, or the next that is free."""
        first = port if _FIRST_UNPRIVILEGED_PORT <= port <= 65535 - PORTS_TRIED else DEFAULT_PORT
        try:
            relay = self._relay = await self._login.connect()
            for self.port in range(first, first + PORTS_TRIED):
                if await self._try_port(relay):
                    self._reopener = asyncio.create_task(self._reopen_on_drop(relay))
                    return
        except OSError as error:
            raise PassgoError(f"{self._login.hop} cannot be reached: {explain(error)}") from error
        raise PassgoError(
            f"{self._login.hop} would not forward any port from {first} to {self.port}; "
            "its sshd needs AllowTcpForwarding yes."
        )

    def target(self, invite: str) -> Target:
        if self.is_public:
            return Target(invite, self._login.hostname, self.port)
        return Target(invite, LOOPBACK, self.port, (self._login.public_hop,))

    def advice(self) -> list[str]:
        if self.is_public:
            return []
        return [
            f"{self._login.hostname} keeps the tunnel to itself, so each friend needs a login "
            "there, to put after -J. To spare them that, set GatewayPorts clientspecified in its "
            f"sshd_config and open port {self.port} in its firewall."
        ]

    async def close(self) -> None:
        if self._reopener:
            self._reopener.cancel()
        if self._relay:
            self._relay.close()
            await self._relay.wait_closed()

    async def _try_port(self, relay: asyncssh.SSHClientConnection) -> bool:
        """sshd reports success wherever it has bound the port, so try both ways in."""
        try:
            listener = await relay.create_server(self._arrive, "", self.port)
        except asyncssh.ChannelListenError:
            return False
        self.is_public = await self._leads_here(self._probe_from_outside)
        if self.is_public or await self._leads_here(lambda: self._probe_from_inside(relay)):
            return True
        listener.close()
        return False

    def _arrive(self, address: str, port: int) -> Any:
        self._arrivals += 1
        return self._accept(address)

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
        if any(address[0] in (LOOPBACK, "::1") for *_, address in found):
            raise ConnectionError("a relay on this very machine answers whatever its settings")
        return await asyncio.open_connection(host, self.port, happy_eyeballs_delay=0.25)

    async def _probe_from_inside(
        self, relay: asyncssh.SSHClientConnection
    ) -> tuple[asyncssh.SSHReader[bytes], asyncssh.SSHWriter[bytes]]:
        return await relay.open_connection(LOOPBACK, self.port)

    async def _reopen_on_drop(self, relay: asyncssh.SSHClientConnection) -> None:
        """Friends hold a line with this port in it, so only the same port will do."""
        while True:
            await relay.wait_closed()
            log.warning("The tunnel through %s dropped; reopening it", self._login.hop)
            wait = 1
            while True:
                try:
                    relay = self._relay = await self._login.connect()
                    await relay.create_server(self._arrive, "", self.port)
                    break
                except (OSError, PassgoError, asyncssh.ChannelListenError) as error:
                    log.debug("The tunnel is still down: %s", error)
                    relay.close()
                await asyncio.sleep(wait)
                wait = min(2 * wait, LONGEST_WAIT)
            log.info("The tunnel through %s is open again", self._login.hop)
