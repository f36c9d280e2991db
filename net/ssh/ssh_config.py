"""Reading ~/.ssh/config. It uses private names of asyncssh, so check it when raising that pin."""

import getpass
import os
from pathlib import Path
from typing import ClassVar, cast

from asyncssh.config import SSHClientConfig

from passgo.engine.errors import Refused
from passgo.net.ssh.target import Hop


class SshConfig(SSHClientConfig):
    """What ~/.ssh/config says of one server, with the one setting that asyncssh skips."""

    _handlers: ClassVar = {  # type: ignore[misc]
        **SSHClientConfig._handlers,
        "stricthostkeychecking": ("StrictHostKeyChecking", SSHClientConfig._set_string),
    }

    @classmethod
    def of(cls, hop: Hop) -> "SshConfig":
        path = Path("~/.ssh/config").expanduser()
        paths = [path] if os.access(path, os.R_OK) else []
        who = (getpass.getuser(), hop.user or (), hop.host, hop.port or ())
        try:
            return cast(SshConfig, cls.load(None, paths, False, False, False, *who))
        except ValueError as error:
            raise Refused(f"Your ssh settings cannot be read: {error}.") from error

    def word(self, option: str) -> str:
        return str(self.get(option) or "")

    def files(self, option: str, usual: list[str]) -> list[Path]:
        return [Path(name).expanduser() for name in cast(list[str], self.get(option, usual))]
