"""Logging in to a public relay, with none of the user's own keys, agent or ssh settings."""

import base64
import hmac
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from passgo.config import data_folder
from passgo.engine.errors import Refused
from passgo.net.relay.config import RelayConfig
from passgo.net.ssh.target import SSH_PORT, parse_hop

KEEPALIVE_SECONDS = 5  # a dead link is noticed after four of these


class RelayLogin:
    """Its keys and `{id}` are derived from a seed, so the same seed gets the same address."""

    def __init__(self, config: RelayConfig, seed: bytes) -> None:
        self._seed = hmac.digest(seed, config.name.encode(), "sha256")
        # It starts with a letter, so that it is a good name for a user or a host.
        host_id = "p" + base64.b32encode(self._derive("id")).decode().lower()[:9]
        self.config = config.with_id(host_id)
        self.hop = parse_hop(self.config.server)

    async def connect(self, role: str = "host") -> asyncssh.SSHClientConnection:
        """Each role has its own key, since some relays drop a key's earlier connection."""
        place = f"[{self.hop.host}]:{self.hop.port or SSH_PORT}"
        callbacks = _Callbacks(self.config.host_key or _recorded_key(place))
        try:
            connection = await asyncssh.connect(
                self.hop.host,
                self.hop.port or SSH_PORT,
                username=self.hop.user or (),
                client_factory=lambda: callbacks,
                client_keys=[self._key(role)],
                password="",
                known_hosts=([], [], []),
                keepalive_interval=KEEPALIVE_SECONDS,
                config=None,
                agent_path=None,
                x509_trusted_certs=None,
                gss_host=None,
            )
        except asyncssh.HostKeyNotVerifiable as error:
            remedy = (
                "change its host_key in relays.toml"
                if self.config.host_key
                else f"delete its line from {_known_keys_file()}"
            )
            raise Refused(
                f"{self.config.name} has a new key ({callbacks.offered}), so someone may be "
                f"posing as it. If its owner says that it changed, {remedy}."
            ) from error
        if not callbacks.expected:
            _record_key(place, callbacks.offered)
        return connection

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self._seed, purpose.encode(), "sha256")

    def _key(self, role: str) -> asyncssh.SSHKey:
        pem = Ed25519PrivateKey.from_private_bytes(self._derive(role)).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        return asyncssh.import_private_key(pem)


class _Callbacks(asyncssh.SSHClient):
    """Trusts a relay's key on first use, and gives an empty answer to any question."""

    def __init__(self, expected: str) -> None:
        self.expected = expected
        self.offered = ""
        self._was_asked = False

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        self.offered = key.get_fingerprint()
        return self.expected in ("", self.offered)

    def kbdint_auth_requested(self) -> str | None:
        was_asked, self._was_asked = self._was_asked, True
        return None if was_asked else ""

    def kbdint_challenge_received(
        self, name: str, instructions: str, lang: str, prompts: Sequence[tuple[str, bool]]
    ) -> list[str]:
        return [""] * len(prompts)


def _known_keys_file() -> Path:
    return data_folder() / "known_relays"


def _recorded_key(place: str) -> str:
    with suppress(OSError):
        for line in _known_keys_file().read_text("utf-8-sig", "replace").splitlines():
            name, _, fingerprint = line.strip().partition(" ")
            if name == place:
                return fingerprint.strip()
    return ""


def _record_key(place: str, fingerprint: str) -> None:
    if not _recorded_key(place):  # the link's tunnel and ssh's may share a server
        with suppress(OSError), _known_keys_file().open("a", encoding="utf-8") as file:
            file.write(f"\n{place} {fingerprint}\n")  # an editor may have left no line end
