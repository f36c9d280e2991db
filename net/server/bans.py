"""The ban list: the keys and addresses that the operator has shut out, one to a line in a file."""

import logging
import re
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.files import read_text
from passgo.engine.text import quoted
from passgo.net.server.access import Identity, origin

log = logging.getLogger(__name__)

BANNED = "This server's operator has shut you out."
Ban = str | IPv4Network | IPv6Network  # text is a key's fingerprint


def parse_ban(text: str) -> Ban:
    text = text.strip()
    if fingerprint := re.fullmatch(r"(?i:SHA256:)?([A-Za-z0-9+/]{43})=?", text):
        return f"SHA256:{fingerprint[1]}"
    try:
        return ip_network(origin(text), strict=False)
    except ValueError:
        raise BadInput(
            f"{quoted(text)} is neither a key nor an address. Give a fingerprint such as"
            " SHA256:Kd3…, an address such as 203.0.113.7, or a range such as 203.0.113.0/24."
        ) from None


def ban_text(ban: Ban) -> str:
    return str(ban).removesuffix("/32" if isinstance(ban, IPv4Network) else "")


class BanList:
    """An edit to the file by hand applies from the next login."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp: object = None
        self._lines: list[tuple[str, Ban | None]] = []

    def bans(self) -> list[Ban]:
        try:
            self._read()
        except BadInput as error:
            log.warning("%s", error)
        return [ban for _, ban in self._lines if ban]

    def covers(self, identity: Identity) -> bool:
        return not identity.owner and any(_covers(ban, identity) for ban in self.bans())

    def add(self, ban: Ban) -> None:
        self._read()
        if ban not in self.bans():
            self._write([*self._lines, (ban_text(ban), ban)])

    def remove(self, ban: Ban) -> None:
        self._read()
        if ban not in self.bans():
            raise BadInput(f"{ban_text(ban)} is not banned: `passgo serve status` lists what is.")
        self._write([line for line in self._lines if line[1] != ban])

    def _read(self) -> None:
        stamp = None
        with suppress(OSError):
            status = self._path.stat()
            stamp = status.st_mtime_ns, status.st_size
        if stamp != self._stamp:
            try:
                text = read_text(self._path) if stamp else ""
            except BadInput as error:
                raise error.within(self._path) from None
            self._stamp, self._lines = stamp, [(t, self._parse(t)) for t in text.splitlines()]

    def _parse(self, line: str) -> Ban | None:
        text = line.partition("#")[0].strip()
        try:
            return parse_ban(text) if text else None
        except BadInput as error:
            log.warning("%s", error.within(self._path))
            return None

    def _write(self, lines: list[tuple[str, Ban | None]]) -> None:
        draft = self._path.with_suffix(".draft")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text("".join(f"{text}\n" for text, _ in lines), encoding="utf-8")
            draft.replace(self._path)
        except OSError as error:
            raise PassgoError(f"{self._path} cannot be written ({error.strerror}).") from None
        self._stamp = ()  # which is no file's, so that it is read again


def _covers(ban: Ban, identity: Identity) -> bool:
    if isinstance(ban, str):
        return ban == identity.key
    if not identity.origin:
        return False
    network = ip_network(identity.origin)
    return network.version == ban.version and network.overlaps(ban)
