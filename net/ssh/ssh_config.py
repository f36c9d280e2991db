"""The user's ssh settings for one server, as `ssh -G` resolves them."""

import getpass
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from asyncssh.config import SSHClientConfig

from passgo.engine.errors import Refused
from passgo.engine.text import printable
from passgo.net.ssh.target import SSH_PORT, Hop

_RESOLVE_SECONDS = 10  # `Match exec` and `CanonicalizeHostname` can take a while
_UNREADABLE = "Your ssh settings cannot be read"
_LISTS_ON_ONE_LINE = ("userknownhostsfile", "globalknownhostsfile")
_DEFAULTS = {
    "Hostname": [],
    "Port": [],
    "User": [],
    "HostKeyAlias": [],
    "ProxyJump": [],
    "ProxyCommand": [],
    "IdentityAgent": [],
    "IdentitiesOnly": [],
    "CertificateFile": [],
    "IdentityFile": [f"~/.ssh/id_{kind}" for kind in ("rsa", "ecdsa", "ed25519")],
    "UserKnownHostsFile": ["~/.ssh/known_hosts", "~/.ssh/known_hosts2"],
    "GlobalKnownHostsFile": ["/etc/ssh/ssh_known_hosts"],
}

Options = dict[str, list[str]]  # by name in lower case


class SshConfig:
    def __init__(self, hop: Hop) -> None:
        ssh = shutil.which("ssh")
        self._options = _ask_ssh(ssh, hop) if ssh else _ask_asyncssh(hop)
        self.hostname = self._raw("Hostname") or hop.host
        self.port = int(self._raw("Port") or hop.port or SSH_PORT)
        self.user = self._raw("User") or hop.user or getpass.getuser()
        self._tokens = {
            "%": "%",
            "d": str(Path.home()),
            "h": self.hostname,
            "n": hop.host,
            "p": str(self.port),
            "r": self.user,
            "u": getpass.getuser(),
        }

    def word(self, option: str) -> str:
        """The option's value; empty if it is not set, or set to `none`."""
        value = self._raw(option)
        return "" if value == "none" else self._expand(value)

    def is_on(self, option: str, *, default: bool) -> bool:
        value = self._raw(option).lower()
        return value not in ("no", "false") if value else default

    def files(self, option: str) -> list[Path]:
        names = [name for name in self._options.get(option.lower(), []) if name != "none"]
        return [self._path(name) for name in names]

    @property
    def agent_socket(self) -> str | None:
        """Where the agent listens: empty for the system's usual place, and None for no agent."""
        named = self._raw("IdentityAgent")
        if named in ("", "SSH_AUTH_SOCK"):
            return ""
        if named == "none":
            return None
        if re.fullmatch(r"\$\w+", named):
            return os.environ.get(named[1:]) or None
        return str(self._path(named))

    def _raw(self, option: str) -> str:
        return next(iter(self._options.get(option.lower(), [])), "")

    def _expand(self, value: str) -> str:
        """`ssh -G` leaves the % tokens in some values."""
        return re.sub(r"%(.)", lambda token: self._tokens.get(token[1], token[0]), value)

    def _path(self, name: str) -> Path:
        path = Path(os.path.expandvars(self._expand(name)))
        with suppress(RuntimeError):  # ~nobody-of-that-name
            return path.expanduser()
        return path


def _ask_ssh(ssh: str, hop: Hop) -> Options:
    command = [ssh, "-G", "-T", "-oIgnoreUnknown=*"]
    command += ["-l", hop.user] if hop.user else []
    command += ["-p", str(hop.port)] if hop.port else []
    home, account_home = Path.home(), _account_home()
    if home != account_home:  # ssh ignores $HOME, which passgo follows everywhere else
        config = home / ".ssh" / "config"
        command += ["-F", str(config) if config.exists() else os.devnull]
    try:
        result = subprocess.run(
            [*command, "--", hop.host],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_RESOLVE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refused(f"{_UNREADABLE}: `ssh -G {hop.host}` did not finish.") from None
    except OSError:
        return _ask_asyncssh(hop)
    if result.returncode:
        complaint = os.fsdecode(result.stderr).strip().partition("\n")[0]
        raise Refused(f"{_UNREADABLE}: {printable(complaint).rstrip('.')}.")
    options: Options = {}
    for line in os.fsdecode(result.stdout).splitlines():
        name, _, value = line.partition(" ")
        if name == "userknownhostsfile":
            value = value.replace(str(account_home / ".ssh"), str(home / ".ssh"))
        # ssh joins a list of files by spaces, unquoted, and a folder's name may hold spaces too.
        values = re.split(r" (?=[/~]|\w:)", value) if name in _LISTS_ON_ONE_LINE else [value]
        options.setdefault(name, []).extend(values)
    return options


def _ask_asyncssh(hop: Hop) -> Options:
    """For a computer with no `ssh`. This parser lacks some syntax, and StrictHostKeyChecking."""
    path = Path.home() / ".ssh" / "config"
    paths = [path] if os.access(path, os.R_OK) else []
    who = (getpass.getuser(), hop.user or (), hop.host, hop.port or ())
    try:
        config = SSHClientConfig.load(None, paths, False, False, False, *who)
    except (ValueError, OSError) as error:
        raise Refused(f"{_UNREADABLE}: {printable(str(error)).rstrip('.')}.") from error
    options: Options = {}
    for name, default in _DEFAULTS.items():
        value = config.get(name, default)
        values = value if isinstance(value, list) else ["none" if value is None else value]
        options[name.lower()] = [str(each) for each in values]
    return options


def _account_home() -> Path:
    if os.name != "posix":
        return Path.home()
    import pwd

    try:
        return Path(pwd.getpwuid(os.getuid()).pw_dir)
    except KeyError:
        return Path.home()
