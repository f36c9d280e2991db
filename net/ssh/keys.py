"""The server's host key, and its authorized_keys file."""

import logging
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from passgo.config import data_folder
from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.files import read_text

log = logging.getLogger(__name__)

_QUOTED = r'"(?:\\.|[^"\\])*"'
_OPTIONS = re.compile(rf'^\s*(?:{_QUOTED}|[^\s"])+')
_PART = re.compile(rf'{_QUOTED}|[^"]+')


def host_key() -> asyncssh.SSHKey:
    """Made once, readable by its owner alone, and reused so that friends' `ssh` knows us again."""
    path = data_folder() / "ssh_host_key"
    try:
        if not path.exists():
            _make_key(path)
        if os.name == "posix" and path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise PassgoError(f"The host key {path} cannot be used: {error.strerror}.") from error
    except ValueError as error:
        raise PassgoError(
            f"The host key {path} is damaged. Restore it, or delete it to have a new one made, "
            "of which friends' ssh will warn them."
        ) from error


def _make_key(path: Path) -> None:
    """Whole or not at all; and of two processes that race, both end up with the winner's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as private_folder:
        draft = Path(private_folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileExistsError):
            try:
                os.link(draft, path)
            except (PermissionError, NotImplementedError):  # a file system with no links
                draft.replace(path)


class AuthorizedKeys:
    """A file in OpenSSH's format. As with sshd, an edit counts from the next login."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp: tuple[int, int] | None = None
        self._keys, faults = self._read()
        if faults:
            raise BadInput(*faults)

    def lists(self, key: asyncssh.SSHKey, address: str) -> bool:
        try:
            status = self._path.stat()
            if self._stamp != (status.st_mtime_ns, status.st_size):
                self._stamp = (status.st_mtime_ns, status.st_size)
                self._keys, faults = self._read()
                for fault in faults:
                    log.warning("%s", fault)
        except (OSError, PassgoError) as error:
            log.error("No key is authorized, as the file cannot be read: %s", error)
            self._stamp = None
            return False
        return any(_allows(entry, key, address) for entry in self._keys)

    def _read(self) -> tuple[list[asyncssh.SSHAuthorizedKeys], list[str]]:
        keys, faults = [], []
        try:
            lines = read_text(self._path).splitlines()
        except BadInput as error:
            raise error.within(self._path) from None
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    keys.append(asyncssh.import_authorized_keys(_lower_options(line)))
                except ValueError as error:
                    if "expiry-time" in str(error):  # as with sshd, only that key is shut out
                        log.warning("%s: line %d: bad expiry-time.", self._path, number)
                        continue
                    faults.append(
                        f"{self._path}: line {number} is not a public key; "
                        "it should be the one line of a file such as id_ed25519.pub."
                    )
        return keys, faults[:3]


def _allows(entry: asyncssh.SSHAuthorizedKeys, key: asyncssh.SSHKey, address: str) -> bool:
    try:
        return entry.validate(key, address, address) is not None
    except ValueError:  # the entry has `from=`, and a relay has hidden the address
        return False


def _lower_options(line: str) -> str:
    """sshd reads options in any letter case, but asyncssh ignores all except lower case."""
    return _OPTIONS.sub(lambda options: _PART.sub(_lower_unquoted, options[0]), line)


def _lower_unquoted(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith('"') else part[0].lower()
