"""The SSH listener, which accepts guests for a `Server`. `net/gateway.py` runs it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import asyncssh

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.protocol.framing import StreamLink
from passgo.net.server.access import Identity
from passgo.net.server.auth_policy import AuthPolicy
from passgo.net.server.listener import BaseListener, listen_error
from passgo.net.ssh.addresses import address_reached, addresses
from passgo.net.ssh.connection import SshConnection
from passgo.net.ssh.constants import SOFTWARE
from passgo.net.ssh.session import SshSession
from passgo.net.ssh.target import Target
from passgo.net.ssh.throttle import Throttle

log = logging.getLogger(__name__)

Lines = Callable[[str], list[str]]
RunGuest = Callable[[Client, SshSession, Lines], Awaitable[None]]
"""Shows a guest their game until they leave. A `PassgoError` from it is put on their terminal.

`Lines` gives the line for a rejoin code, by the way that this guest came.
"""

LOGIN_SECONDS = 90  # a person may have a host key to accept and a passphrase to type
KEEPALIVE_SECONDS = 10.0  # a frozen client goes after four of these
WINDOW = 128 * 1024  # what a guest may send before we have read any of it


class Listener(BaseListener[SshConnection]):
    def __init__(self, policy: AuthPolicy, key: asyncssh.SSHKey, run_guest: RunGuest) -> None:
        super().__init__()
        self.fingerprint = key.get_fingerprint()
        self._server = policy.server
        self._run_guest = run_guest
        self._name: str | None = None
        self._addresses: list[str] = []
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=lambda: SshConnection(policy, self._connections, self._start_guest),
            server_host_keys=[key],
            server_version=SOFTWARE,
            kex_algs="^curve25519-sha256",  # Dropbear guesses at this, and fails if it is not first
            login_timeout=LOGIN_SECONDS,
            max_auth_tries=None,  # `SshConnection` counts them, and allows for a full agent
            keepalive_interval=KEEPALIVE_SECONDS,
            window=WINDOW,
            line_editor=False,  # it would echo keys and hold them back
            encoding=None,  # or one bad byte would end the connection
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,  # its default looks our own name up, which can take seconds
        )

    def lines(self, word: str) -> list[str]:
        """The direct `ssh` lines for an invite or rejoin code, the likeliest to work first."""
        return [Target(word, address, self.port).line() for address in self._addresses]

    async def open(self, bind: str | None, port: int, name: str | None = None) -> None:
        """Port 0 takes any that is free. `name` is given out in place of our own addresses."""
        try:
            await self._bind(bind, port)
        except (OSError, OverflowError, UnicodeError) as error:
            raise PassgoError(listen_error(error, bind, port, "--port")) from error
        self._name = name
        self._addresses = [name] if name else addresses(self.bound)

    def accept(self, origin: str = "", lines: Lines | None = None) -> Throttle:
        """The protocol for one connection. A tunnel gives its guest's address, and its lines."""
        self._limit_pending()
        connection = asyncssh.SSHServerConnection(asyncio.get_running_loop(), self._options)
        throttle = Throttle(connection)
        connection.set_extra_info(throttle=throttle, origin=origin, lines=lines)
        return throttle

    def _hang_up(self, connection: SshConnection, reason: str) -> None:
        connection.hang_up(reason)

    def _direct_lines(self, connection: asyncssh.SSHServerConnection) -> Lines:
        """SSH does not say which name a guest typed, so go by the address that they reached."""
        ends = (connection.get_extra_info(end)[0] for end in ("sockname", "peername"))
        host = self._name or address_reached(*ends)
        return lambda word: [Target(word, host, self.port).line()]

    def _start_guest(
        self, identity: Identity, session: SshSession, connection: asyncssh.SSHServerConnection
    ) -> None:
        lines = connection.get_extra_info("lines") or self._direct_lines(connection)
        self._run_guest_task(self._serve(identity, session, lines))

    async def _serve(self, identity: Identity, session: SshSession, lines: Lines) -> None:
        who = f"{identity.address} ({identity.key or 'no key'})"
        log.info("%s came to %s", who, f"game {identity.table}" if identity.table else "the lobby")
        try:
            if session.speaks_protocol:
                await self._server.serve(identity, StreamLink(session.reader, session))
            else:
                async with await self._server.connect(identity) as client:
                    await self._run_guest(client, session, lines)
        except PassgoError as error:
            session.fail(str(error))
        except Exception:
            log.exception("The session of %s failed", who)
            session.fail("Your session failed, which is a fault in passgo. Connect again to go on.")
        finally:
            session.close()
            log.info("%s left", who)
