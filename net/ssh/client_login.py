"""Logging in to another SSH server with the person's own keys, agent and ~/.ssh/config."""

import asyncio
import getpass
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import asyncssh

from passgo.engine.errors import Refused
from passgo.engine.text import printable
from passgo.net.ssh.client_keys import ClientKeys, client_keys
from passgo.net.ssh.constants import SOFTWARE
from passgo.net.ssh.known_hosts import KnownHost
from passgo.net.ssh.ssh_config import SshConfig
from passgo.net.ssh.target import SSH_PORT, Hop, parse_hop

Trust = Callable[[str], Awaitable[bool]]  # puts a yes-or-no question to the person
Secret = Callable[[str], Awaitable[str | None]]  # asks for a password; None gives up

CONNECT_SECONDS = 15
KEEPALIVE_SECONDS = 5  # a dead link is noticed after four of these
MOST_JUMPS = 8
_FAMILIES = {"inet": socket.AF_INET, "inet6": socket.AF_INET6}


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
        self._config = SshConfig(hop)
        self._known = KnownHost(self._config)
        self._trust = trust
        self._secret = secret
        self._answers: dict[str, str] = {}
        self._needs_key = False  # found out when a passgo server refuses us without one
        if not jumps and (configured := self._config.word("ProxyJump")):
            jumps = [parse_hop(jump) for jump in configured.split(",")]
        if depth > MOST_JUMPS:
            raise Refused(f"The ProxyJump settings for {hop.host} go round in a circle.")
        self._jump = SshLogin(jumps[-1], trust, secret, jumps[:-1], depth + 1) if jumps else None

    @property
    def hostname(self) -> str:
        """The server's name for someone who lacks this person's aliases."""
        return self._config.hostname

    @property
    def public_hop(self) -> Hop:
        config = self._config
        user = config.user if self.hop.user or config.user != getpass.getuser() else None
        port = config.port if self.hop.port or config.port != SSH_PORT else None
        return Hop(config.hostname, user, port)

    async def connect(self, user: str = "") -> asyncssh.SSHClientConnection:
        through = await self._jump.connect() if self._jump else None
        try:
            for _ in range(3):
                if connection := await self._try(user or self._config.user, through):
                    break
            else:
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
        """None if it must be tried again: a host key was accepted, or one of ours is needed."""
        known = self._known
        callbacks = _LoginCallbacks(self, known, self._needs_key)
        try:
            async with (
                callbacks.deadline,
                client_keys(self._config, callbacks.ask) as callbacks.keys,
            ):
                return await asyncssh.connect(
                    username=user,
                    tunnel=through,
                    client_factory=lambda: callbacks,
                    known_hosts=(known.keys, known.authorities, known.revoked),
                    **_connect_options(self._config),
                )
        except asyncssh.HostKeyNotVerifiable as error:
            await self._accept(callbacks.new_key, error)
            return None
        except (asyncssh.PermissionDenied, asyncssh.IllegalUserName) as error:
            if callbacks.keys.has_encrypted and not self._needs_key:
                self._needs_key = True
                return None
            refusal = callbacks.banner or f"{self.hop} accepted none of your keys or passwords."
            raise Refused(refusal) from error
        except asyncssh.KeyExchangeFailed as error:
            unusable = Refused(f"{known.name} offers no key or cipher that we can use.")
            raise known.refusal() or unusable from error
        except asyncssh.Error as error:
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

    keys: ClientKeys

    def __init__(self, login: SshLogin, known: KnownHost, needs_key: bool) -> None:
        self.new_key: asyncssh.SSHKey | None = None
        self.banner = ""
        self.deadline = asyncio.timeout(CONNECT_SECONDS)
        self._login = login
        self._known = known
        self._needs_key = needs_key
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

    async def public_key_auth_requested(self) -> list[asyncssh.SSHKeyPair]:
        # A table takes any key and needs none, so a passphrase is not worth a question at first.
        return await self.keys.next(may_ask=self._needs_key or not is_passgo(self._connection))

    def kbdint_auth_requested(self) -> str | None:
        self._tries_left -= 1
        return "" if self._tries_left >= 0 else None

    async def kbdint_challenge_received(
        self, name: str, instructions: str, lang: str, prompts: Sequence[tuple[str, bool]]
    ) -> list[str] | None:
        answers = [await self.ask(f"({self._login.hop}) {prompt}") for prompt, _ in prompts]
        return None if None in answers else [answer or "" for answer in answers]

    async def password_auth_requested(self) -> str | None:
        self._tries_left -= 1
        if self._tries_left < 0:
            return None
        return await self.ask(f"Password for {self._login.hop}: ")

    async def ask(self, prompt: str) -> str | None:
        """The timeout is suspended while a person types."""
        self.deadline.reschedule(None)
        answer = await self._login.answer(prompt)
        self.deadline.reschedule(asyncio.get_running_loop().time() + CONNECT_SECONDS)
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


def _connect_options(config: SshConfig) -> dict[str, Any]:
    """asyncssh reads no settings itself, since it rejects some that `ssh` accepts."""
    command, source = config.word("ProxyCommand"), config.word("BindAddress")
    return {
        "config": None,
        "host": config.hostname,
        "port": config.port,
        "family": _FAMILIES.get(config.word("AddressFamily"), socket.AF_UNSPEC),
        "local_addr": (source, 0) if source else None,
        "proxy_command": ["sh", "-c", command] if command and os.name == "posix" else command,
        "preferred_auth": config.word("PreferredAuthentications") or (),
        "public_key_auth": config.is_on("PubkeyAuthentication", default=True),
        "password_auth": config.is_on("PasswordAuthentication", default=True),
        "kbdint_auth": config.is_on("KbdInteractiveAuthentication", default=True),
        "client_keys": None,  # `ClientKeys` offers them
        "keepalive_interval": KEEPALIVE_SECONDS,
        "login_timeout": 0,
        "gss_host": None,
    }


def _sentence(text: str) -> str:
    return printable(" ".join(text.split()))[:300].rstrip(".") + "."
