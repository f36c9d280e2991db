"""Parsing and formatting join addresses and `ssh` command lines."""

import re
import shlex
from typing import NamedTuple

from passgo.engine.errors import BadInput
from passgo.engine.text import quoted
from passgo.net.ssh.constants import DEFAULT_PORT

SSH_PORT = 22
_HOP = re.compile(
    r"(?:ssh://)?(?:(?P<user>\w[\w.@+-]*)@)?"
    r"(?:\[(?P<bracketed>[\w:.%-]+)\]|(?P<ipv6>[\da-fA-F]*:[\da-fA-F]*:[\w:.%-]*)|(?P<name>\w[\w.-]*))"
    r"(?::(?P<port>[^\s/]*))?/?"
)
_FORMS = "give INVITE@HOST, INVITE@HOST:PORT, or the whole ssh line that the host sent"


class Hop(NamedTuple):
    """An SSH server to log in to. What is left out comes from ssh's own configuration."""

    host: str
    user: str | None = None
    port: int | None = None

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.user}@" * bool(self.user) + host + f":{self.port}" * bool(self.port)


class Target(NamedTuple):
    invite: str
    host: str
    port: int = DEFAULT_PORT
    jumps: tuple[Hop, ...] = ()
    name: str = ""  # the remote command, which is only ever the guest's name

    def line(self, invite: str = "") -> str:
        """What a friend types: to come by this invite, or by another at the same place."""
        jumps = ["-J", ",".join(map(str, self.jumps))] if self.jumps else []
        who = f"{invite or self.invite}@{self.host}"
        return shlex.join(["ssh", *jumps, "-p", str(self.port), who])

    def join_command(self, invite: str) -> str:
        """The same, for `passgo join`."""
        if self.jumps:
            return f"passgo join {self.line(invite)}"
        return f"passgo join {shlex.quote(str(Hop(self.host, invite, self.port)))}"


def is_host_name(text: str) -> bool:
    """Whether it is a name or an IP address, with no port."""
    return text.count(":") != 1 and bool(re.fullmatch(r"[\w:][\w.:%-]*", text))


def parse_hop(text: str) -> Hop:
    """Read `[USER@]SERVER[:PORT]`."""
    match = _HOP.fullmatch(text.strip())
    if not match or not text.isprintable():
        raise BadInput(f"{quoted(text)} is not of the form USER@HOST or USER@HOST:PORT.")
    port = None if match["port"] is None else _port(match["port"])
    return Hop(match["bracketed"] or match["ipv6"] or match["name"], match["user"], port)


def parse_target(text: str) -> Target:
    """Read `INVITE@HOST[:PORT]`, or an `ssh` or `passgo join` line as a chat app hands it over."""
    words = _words(text)
    if words[:2] == ["passgo", "join"]:
        words = words[2:]
    is_ssh_line = bool(words) and words[0].lower() in ("ssh", "ssh.exe")
    options, rest = _options(words[is_ssh_line:])
    if not rest:
        raise BadInput(f"That names no host: {_FORMS}.")
    if rest[0].lower().startswith(("http://", "https://")):
        raise BadInput(f"That link is for a browser. Open it in one, or {_FORMS}.")
    hop = parse_hop(rest[0])
    invite = hop.user or options.get("l")
    if not invite:
        raise BadInput(f"{quoted(rest[0])} has no invite: {_FORMS}.")
    usual_port = SSH_PORT if is_ssh_line else DEFAULT_PORT
    port = _port(options["p"]) if "p" in options else hop.port or usual_port
    jumps = tuple(parse_hop(jump) for jump in options["J"].split(",")) if "J" in options else ()
    return Target(invite, hop.host, port, jumps, " ".join(rest[1:]))


def _words(text: str) -> list[str]:
    # Chat apps wrap a line in quotes or backticks, and make its hyphens dashes.
    text = re.sub(r"(?<!\S)[–—−](?=\w)", "-", text.strip().strip("`“”").removeprefix("$ "))
    try:
        words = shlex.split(" ".join(text.split()))
    except ValueError:
        raise BadInput(f"That line has a quote that is never closed: {_FORMS}.") from None
    return words[0].split() if len(words) == 1 else words


def _options(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """The few of ssh's options that say where to go. A pasted line may never run a command."""
    options: dict[str, str] = {}
    rest: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if match := re.fullmatch(r"-[tTqvC]*([pJl])(.*)", word):
            options[match[1]] = match[2] or next(remaining, "")
        elif not word.startswith("-"):
            rest.append(word)
        elif not re.fullmatch(r"-[tTqvC]+", word):
            raise BadInput(
                f"Of ssh's options only -p, -l and -J can be pasted, not {quoted(word)}; "
                "put others in ~/.ssh/config."
            )
    return options, rest


def _port(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,5}", text) and 0 < int(text) < 65536):
        raise BadInput(f"A port is a number from 1 to 65535, not {quoted(text)}.")
    return int(text)
