"""Logging in to another SSH server with the person's own keys, agent and ~/.ssh/config."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

import asyncssh

from passgo.engine.errors import Refused
from passgo.engine.text import printable
from passgo.net.ssh.constants import SOFTWARE
from passgo.net.ssh.known_hosts import KnownHost
from passgo.net.ssh.ssh_config import SshConfig
from passgo.net.ssh.target import Hop, parse_hop

Trust = Callable[[str], Awaitable[bool]]  # puts a yes-or-no question to the person
Secret = Callable[[str], Awaitable[str | None]]  # asks for a password; None gives up

CONNECT_SECONDS = 15
KEEPALIVE_SECONDS = 5  # a dead link is noticed after four of these
MOST_JUMPS = 8
_USUAL_KEYS = [f"~/.ssh/id_{kind}" for kind in ("rsa", "ecdsa", "ed25519")]  # in ssh's order


class SshLogin:
    """Logs in to one server, any number of times. The person is asked only the first time.

    A fault that may pass is an `OSError`; one that trying again cannot fix is `Refused`.
    """

    def __init__(
        self,
        hop: Hop,
        trust: Trust | None,
        secret: Secret | None,
        jumps: Sequence[Hop] = (),
        depth: int = 0,
    ) -> None:
        self.hop = hop
        self._config = SshConfig.of(hop)
        self._known = KnownHost(hop, self._config)
        self._trust = trust
        self._secret = secret
        self._answers: dict[str, str] = {}
        if not jumps and (configured := self._config.word("ProxyJump")):
            jumps = [parse_hop(jump) for jump in configured.split(",")]
        if depth > MOST_JUMPS:
            raise Refused(f"The ProxyJump settings for {hop.host} go round in a circle.")
        self._jump = SshLogin(jumps[-1], trust, secret, jumps[:-1], depth + 1) if jumps else None

    @property
    def hostname(self) -> str:
        """The server's name for someone who lacks this person's aliases."""
        return self._config.word("Hostname") or self.hop.host

    @property
    def public_hop(self) -> Hop:
        port = int(self._config.word("Port") or 0)
        return Hop(self.hostname, self._config.word("User") or None, port or None)

    async def connect(self, user: str = "") -> asyncssh.SSHClientConnection:
        user = user or self.hop.user or ""
        through = await self._jump.connect() if self._jump else None
        try:
            connection = await self._try(user, through) or await self._try(user, through)
            if connection is None:
                raise Refused(f"The key of {self._known.name} keeps changing.")
        except BaseException:
            if through:
                through.abort()
            raise
        connection.set_tunnel(through)  # they close together
        self._trust = self._secret = None
        return connection

    async def _try(
        self, user: str, through: asyncssh.SSHClientConnection | None
    ) -> asyncssh.SSHClientConnection | None:
        """A connection; or None, if the server had a new key that has now been accepted."""
        known = self._known
        open_keys, locked_keys = _own_keys(self._config)
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as deadline:
                callbacks = _LoginCallbacks(self, known, locked_keys, deadline)
                return await asyncssh.connect(
                    self.hop.host,
                    self.hop.port or (),
                    username=user or (),
                    tunnel=through,
                    client_factory=lambda: callbacks,
                    client_keys=open_keys,
                    known_hosts=(known.keys, known.authorities, known.revoked),
                    keepalive_interval=KEEPALIVE_SECONDS,
                    login_timeout=0,
                    agent_forwarding=False,
                    gss_host=None,
                )
        except asyncssh.HostKeyNotVerifiable as error:
            await self._accept(callbacks.new_key, error)
            return None
        except asyncssh.PermissionDenied as error:
            refusal = callbacks.banner or f"{self.hop} accepted none of your keys or passwords."
            raise Refused(refusal) from error
        except asyncssh.KeyExchangeFailed as error:
            unusable = Refused(f"{known.name} offers no key or cipher that we can use.")
            raise known.refusal() or unusable from error
        except asyncssh.Error as error:
            if error.code == asyncssh.DISC_ILLEGAL_USER_NAME:
                raise Refused(callbacks.banner or _sentence(error.reason)) from error
            raise ConnectionError(callbacks.banner or _sentence(error.reason)) from error
        except ValueError as error:
            raise Refused(f"{self.hop} cannot be used: {error}.") from error

    async def _accept(self, key: asyncssh.SSHKey | None, error: asyncssh.Error) -> None:
        known = self._known
        if key is None:
            raise Refused(f"The key of {known.name} is revoked or has expired.") from error
        if refusal := known.refusal():
            raise refusal from error
        question = (
            f"You have not connected to {known.name} before. "
            f"Its key is {key.get_fingerprint()}, which its owner can confirm. Trust it?"
        )
        if not (known.accepts_new_keys or (self._trust and await self._trust(question))):
            raise Refused(
                f"The key of {known.name} ({key.get_fingerprint()}) was not accepted; "
                "connect once from a terminal and answer yes."
            )
        known.remember(key)

    async def answer(self, prompt: str) -> str | None:
        """A password or passphrase: from the person at first, and from memory on redialling."""
        if self._secret and (answer := await self._secret(printable(prompt))):
            self._answers[prompt] = answer
            return answer
        return None if self._secret else self._answers.get(prompt)


class _LoginCallbacks(asyncssh.SSHClient):
    """asyncssh's callbacks for one login attempt."""

    def __init__(
        self, login: SshLogin, known: KnownHost, locked_keys: list[Path], deadline: asyncio.Timeout
    ) -> None:
        self.new_key: asyncssh.SSHKey | None = None
        self.banner = ""
        self._login = login
        self._known = known
        self._locked_keys = locked_keys
        self._deadline = deadline
        self._tries_left = 3

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        self.new_key = key
        return self._known.is_known_key(key)

    def connection_made(self, conn: asyncssh.SSHClientConnection) -> None:
        self._connection = conn

    def auth_banner_received(self, msg: str, lang: str) -> None:
        # Other servers' banners are greetings and legal notices, not reasons.
        if is_passgo(self._connection):
            self.banner = _sentence(msg)

    async def public_key_auth_requested(self) -> list[asyncssh.SSHKey] | None:
        if is_passgo(self._connection):
            return None  # a table needs no key, so it is not worth a question
        while self._locked_keys:
            path = self._locked_keys.pop(0)
            if passphrase := await self._ask(f"Passphrase for {path}: "):
                try:
                    return [asyncssh.read_private_key(path, passphrase)]
                except (ValueError, OSError):
                    continue
        return None

    def kbdint_auth_requested(self) -> str | None:
        self._tries_left -= 1
        return "" if self._tries_left >= 0 else None

    async def kbdint_challenge_received(
        self, name: str, instructions: str, lang: str, prompts: Sequence[tuple[str, bool]]
    ) -> list[str] | None:
        answers = [await self._ask(f"({self._login.hop}) {prompt}") for prompt, _ in prompts]
        return None if None in answers else [answer or "" for answer in answers]

    async def password_auth_requested(self) -> str | None:
        self._tries_left -= 1
        if self._tries_left < 0:
            return None
        return await self._ask(f"Password for {self._login.hop}: ")

    async def _ask(self, prompt: str) -> str | None:
        """The timeout is suspended while a person types."""
        self._deadline.reschedule(None)
        answer = await self._login.answer(prompt)
        self._deadline.reschedule(asyncio.get_running_loop().time() + CONNECT_SECONDS)
        return answer


def is_passgo(connection: asyncssh.SSHClientConnection) -> bool:
    return str(connection.get_extra_info("server_version")).startswith(f"SSH-2.0-{SOFTWARE}")


def explain(error: OSError) -> str:
    """Why a server could not be reached, to follow a colon."""
    if isinstance(error, socket.gaierror):
        return "no such name was found."
    if isinstance(error, TimeoutError):
        return "it did not answer; a firewall or home router may be in the way."
    if isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error):
        return "nothing answers there; check the address and port, and that the host is running."
    return _sentence(os.strerror(error.errno) if error.errno else str(error))


def _own_keys(config: SshConfig) -> tuple[list[Path], list[Path]]:
    """The person's key files that can be used at once, and those that need a passphrase."""
    usable, locked = [], []
    for path in config.files("IdentityFile", _USUAL_KEYS):
        try:
            asyncssh.read_private_key(path)
        except (OSError, ValueError) as error:
            if "passphrase" in str(error).lower():
                locked.append(path)
        else:
            usable.append(path)
    return usable, locked


def _sentence(text: str) -> str:
    return printable(" ".join(text.split()))[:300].rstrip(".") + "."
