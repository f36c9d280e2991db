"""The server side of one SSH connection: authentication, and limits on its sessions."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable

import asyncssh
from msgspec.structs import replace

from passgo.engine.errors import Refused
from passgo.net.server.access import SPARE_CONNECTIONS, Identity
from passgo.net.server.auth_policy import AuthPolicy, LoginAttempt
from passgo.net.ssh.session import SshSession
from passgo.net.ssh.throttle import Throttle

log = logging.getLogger(__name__)

FIRST_SESSION_SECONDS = 90.0  # plink opens none until its user has pressed Return
IDLE_SECONDS = 10.0  # for a connection whose sessions have all ended
MOST_TRIES = 30  # keys offered and names tried; an agent may hold a good many keys
MOST_SESSIONS = 4  # on one connection, as `ControlMaster` opens them


class SshConnection(asyncssh.SSHServer):
    """Requires a login but accepts any key or none. Without a login, no key would be offered."""

    def __init__(
        self,
        policy: AuthPolicy,
        connections: set[SshConnection],
        start_guest: Callable[[Identity, SshSession, asyncssh.SSHServerConnection], None],
    ) -> None:
        self.address = ""
        self.since = time.monotonic()
        self.is_admitted = False
        self._policy = policy
        self._connections = connections
        self._start_guest = start_guest
        # asyncssh skips `begin_auth` for an empty user name, so there may never be one.
        self._attempt: LoginAttempt | None = None
        self._key: asyncssh.SSHKey | None = None
        self._last_banner = ""
        self._tries = 0
        self._sessions: dict[SshSession, bool] = {}  # and whether each has started
        self._idle: asyncio.TimerHandle | None = None

    @property
    def load(self) -> int:
        """How many connections this counts as."""
        return max(1, len(self._sessions)) if self.is_admitted else 0

    def hang_up(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self._connections.discard(self)
        self._connection.disconnect(code, reason)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = conn.get_extra_info("origin") or conn.get_extra_info("peername", ("",))[0]
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        if self._idle:
            self._idle.cancel()

    async def begin_auth(self, username: str) -> bool:
        self._key = self._attempt = None
        await self._policy.opened.wait()
        if self._count_try() and self._has_room():
            self._attempt = LoginAttempt(self._policy, username, self.address)
            # Say why at once, for a client in batch mode never gets as far as being turned away.
            if (refusal := self._refusal()) and not self._policy.is_authorized:
                self._send_banner(refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before any signature is checked, so the key counts only once a login succeeds
        # with no other method tried since.
        self._key = key
        return self._count_try() and not self._refusal()

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._admit_without_key()

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """Any will do, for the apps that can log in no other way."""
        return self._admit_without_key()

    def auth_completed(self) -> None:
        if self._attempt and self._has_room():
            self._attempt.succeed()
            self.is_admitted = True
            self._watch_for_idleness(FIRST_SESSION_SECONDS)

    def session_requested(self) -> SshSession:
        limit = self._policy.server.limits.connections
        if len(self._sessions) >= MOST_SESSIONS or (self._sessions and self._total_load() >= limit):
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions")
        throttle: Throttle = self._connection.get_extra_info("throttle")
        session = SshSession(throttle, self._session_started, self._session_ended)
        self._sessions[session] = False
        return session

    def _session_started(self, session: SshSession) -> None:
        self._sessions[session] = True
        self._watch_for_idleness(IDLE_SECONDS)
        try:
            identity = self._identity()  # afresh, since the invite may have changed
        except Refused as refusal:
            session.fail(str(refusal))
        else:
            self._start_guest(replace(identity, name=session.name), session, self._connection)

    def _session_ended(self, session: SshSession) -> None:
        if self._sessions.pop(session, False):
            self._watch_for_idleness(IDLE_SECONDS)

    def _watch_for_idleness(self, seconds: float) -> None:
        if self._idle:
            self._idle.cancel()
        if self in self._connections and not any(self._sessions.values()):
            reason = "This server offers only a game; leave out -N."
            self._idle = asyncio.get_running_loop().call_later(seconds, self.hang_up, reason)

    def _admit_without_key(self) -> bool:
        self._key = None
        if refusal := self._refusal():
            self._send_banner(refusal)
            if self._attempt and self._attempt.is_locked_out:
                self.hang_up("Too many wrong invites", asyncssh.DISC_TOO_MANY_CONNECTIONS)
            else:
                self.hang_up("Not invited", asyncssh.DISC_ILLEGAL_USER_NAME)
        return not refusal

    def _identity(self) -> Identity:
        if self._attempt is None:
            raise Refused("Put the invite before the @, as in ssh INVITE@HOST.")
        return self._attempt.identity(self._key, self._key.get_fingerprint() if self._key else "")

    def _refusal(self) -> str:
        try:
            self._identity()
        except Refused as refusal:
            return str(refusal)
        return ""

    def _count_try(self) -> bool:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self.hang_up("Too many keys were offered; name one with -i and -o IdentitiesOnly=yes.")
        return self._tries <= MOST_TRIES

    def _total_load(self) -> int:
        return sum(each.load for each in self._connections)

    def _has_room(self) -> bool:
        """The server applies the limit itself, once it knows whether this is a player."""
        load = self._total_load() - SPARE_CONNECTIONS
        reason = self._policy.server.limits.connection_refusal(load)
        if not reason:
            return True
        log.warning("%s was turned away: %s", self.address, reason)
        self.hang_up(reason, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        return False

    def _send_banner(self, refusal: str) -> None:
        if refusal != self._last_banner:
            self._last_banner = refusal
            log.info("%s was refused: %s", self.address, refusal)
            self._connection.send_auth_banner(f"{refusal}\r\n")
