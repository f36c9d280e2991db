"""Host key verification, using OpenSSH's known_hosts files and settings."""

import re
from contextlib import suppress
from pathlib import Path

import asyncssh
from asyncssh.known_hosts import SSHKnownHosts

from passgo.engine.errors import Refused
from passgo.net.ssh.ssh_config import SshConfig
from passgo.net.ssh.target import SSH_PORT

_HOST_FIELD = re.compile(r"^\s*(@\S+\s+)?([^#\s]\S*)")


class KnownHost:
    """What is on record for one server."""

    def __init__(self, config: SshConfig) -> None:
        alias = config.word("HostKeyAlias")
        host, port = (alias or config.hostname).lower(), config.port
        self.name = host if alias or port == SSH_PORT else f"[{host}]:{port}"
        self.strictness = config.word("StrictHostKeyChecking").lower()
        self._own_files = config.files("UserKnownHostsFile")
        entries = _read(self._own_files + config.files("GlobalKnownHostsFile"))
        on_record = entries.match(self.name, "", None)[:3]
        self.keys, self.authorities, self.revoked = map(list, on_record)
        # ssh takes the key that a machine has on port 22 on any port, but does not insist on it.
        on_any_port, _, revoked = entries.match(host, "", None)[:3]
        self._on_any_port = list(on_any_port)
        self.revoked += revoked

    def is_known_key(self, key: asyncssh.SSHKey) -> bool:
        return key in (self.keys or self._on_any_port)

    def refusal(self) -> Refused | None:
        """Why a key that is not on record cannot even be offered to the person to accept."""
        if self.keys:
            return Refused(
                f"The key of {self.name} is not the one on record, so someone may be posing as it. "
                f"If its owner says it changed, forget the old one: ssh-keygen -R '{self.name}'"
            )
        if self.strictness in ("yes", "true"):
            return Refused(f"{self.name} is not a known host, and StrictHostKeyChecking is on.")
        return None

    @property
    def accepts_new_keys(self) -> bool:
        return self.strictness in ("accept-new", "no", "off", "false")

    def remember(self, key: asyncssh.SSHKey) -> None:
        self.keys.append(key)
        line = f"{self.name} {key.export_public_key().decode().strip()}\n"
        for path in self._own_files[:1]:
            with suppress(OSError):  # like ssh, go on without a record
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                unfinished = path.exists() and path.read_bytes()[-1:] not in b"\n"
                with path.open("a", encoding="utf-8") as file:
                    file.write("\n" * unfinished + line)


def _read(paths: list[Path]) -> SSHKnownHosts:
    """Like ssh, skip a file that is missing and a line that is damaged."""
    entries = SSHKnownHosts()
    for path in paths:
        with suppress(OSError):
            for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
                with suppress(ValueError):
                    entries.load(_HOST_FIELD.sub(_normalize_hosts, line))
    return entries


def _normalize_hosts(field: re.Match[str]) -> str:
    """ssh ignores case and empty names. asyncssh minds case, and matches "" to every host."""
    marker, hosts = field.groups("")
    if not hosts.startswith("|"):  # hashed
        hosts = ",".join(filter(None, hosts.lower().split(",")))
    return f"{marker}{hosts}" if hosts else "#"
