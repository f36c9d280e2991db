"""The user's own keys, from their agent and their files, in the order that `ssh` offers them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from copy import copy
from pathlib import Path

import asyncssh

from passgo.net.ssh.ssh_config import SshConfig

_PASSPHRASE_TRIES = 3

AskPassphrase = Callable[[str], Awaitable[str | None]]


class EncryptedKey(asyncssh.SSHKeyPair):
    """A key file whose passphrase is asked for only once a server has accepted its public half."""

    def __init__(self, path: Path, public: asyncssh.SSHKey, ask: AskPassphrase) -> None:
        algorithms = public.sig_algorithms
        super().__init__(
            public.algorithm, public.algorithm, algorithms, algorithms, public.public_data, None
        )
        self._path, self._ask = path, ask

    async def sign_async(self, data: bytes) -> bytes:
        if (key := await _decrypt(self._path, self._ask)) is None:
            raise ValueError("no passphrase")  # asyncssh goes on to the next key
        return key.sign(data, self.sig_algorithm)


class ClientKeys:
    """The keys left to offer in one login attempt."""

    def __init__(
        self, config: SshConfig, in_agent: Sequence[asyncssh.SSHKeyPair], ask: AskPassphrase
    ) -> None:
        self._ask = ask
        self._certificates = _read_certificates(config)
        named_in_agent: list[asyncssh.SSHKeyPair] = []
        in_files: list[asyncssh.SSHKeyPair] = []
        self._encrypted: list[Path] = []
        for path in config.files("IdentityFile"):
            public = _public_half(path)
            held = [key for key in in_agent if public and key.key_public_data == public.public_data]
            named_in_agent += held
            try:
                in_files += [] if held else asyncssh.load_keypairs(asyncssh.read_private_key(path))
            except OSError:
                continue
            except ValueError as error:
                if "passphrase" in str(error).lower():
                    self._encrypted.append(path)
        only_named = config.is_on("IdentitiesOnly", default=False)
        others = [] if only_named else [key for key in in_agent if key not in named_in_agent]
        # A server allows few tries, so keys named in the settings go before the agent's others.
        self._ready = [*named_in_agent, *others, *in_files]

    @property
    def has_encrypted(self) -> bool:
        return bool(self._encrypted)

    async def next(self, *, may_ask: bool) -> list[asyncssh.SSHKeyPair]:
        """The next key, after its certificates; empty when none is left."""
        while may_ask and self._encrypted and not self._ready:
            path = self._encrypted.pop(0)
            if public := _public_half(path):
                self._ready.append(EncryptedKey(path, public, self._ask))
            elif key := await _decrypt(path, self._ask):  # the old PEM format hides both halves
                self._ready += asyncssh.load_keypairs(key)
        if not self._ready:
            return []
        pair = self._ready.pop(0)
        certified = []
        for certificate in self._certificates:
            if not pair.has_cert and certificate.key.public_data == pair.key_public_data:
                certified.append(copy(pair))
                certified[-1].set_certificate(certificate)
        return [*certified, pair]


@asynccontextmanager
async def client_keys(config: SshConfig, ask: AskPassphrase) -> AsyncIterator[ClientKeys]:
    """The agent stays connected meanwhile, to sign. Like `ssh`, do without one that is broken."""
    agent, in_agent = None, list[asyncssh.SSHKeyPair]()
    try:
        if config.agent_socket is not None:
            with suppress(OSError, ValueError):
                agent = await asyncssh.connect_agent(config.agent_socket)
                in_agent += await agent.get_keys()
        yield ClientKeys(config, in_agent, ask)
    finally:
        if agent:
            agent.close()


async def _decrypt(path: Path, ask: AskPassphrase) -> asyncssh.SSHKey | None:
    for _ in range(_PASSPHRASE_TRIES):
        if not (passphrase := await ask(f"Passphrase for {path}: ")):
            break
        with suppress(OSError, ValueError):
            return asyncssh.read_private_key(path, passphrase)
    return None


def _public_half(path: Path) -> asyncssh.SSHKey | None:
    for candidate in (path, f"{path}.pub"):
        with suppress(OSError, ValueError):
            return asyncssh.read_public_key(candidate)
    return None


def _read_certificates(config: SshConfig) -> list[asyncssh.SSHCertificate]:
    beside_keys = [Path(f"{path}-cert.pub") for path in config.files("IdentityFile")]
    certificates = []
    for path in config.files("CertificateFile") + beside_keys:
        with suppress(OSError, ValueError):
            certificates.append(asyncssh.read_certificate(path))
    return certificates
