"""The list of relays: the one that ships with passgo, or the user's in its place."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from passgo.config import SHIPPED, settings_folder
from passgo.engine.errors import BadInput, reported_in
from passgo.engine.files import read_table
from passgo.engine.text import quoted
from passgo.engine.validation import convert
from passgo.net.ssh.target import parse_hop

Kind = Literal["link", "ssh"]
KINDS: tuple[Kind, ...] = ("link", "ssh")

_ADDRESS_FORMS = {
    "link": (r"https?://(HOST)(:(PORT|\*))?", "https://*.example.org or http://HOST:{port}"),
    "ssh": (r"tcp://(HOST:(PORT|\*)|[\w.*-]*\*[\w.*-]*)", "tcp://* or tcp://HOST:{port}"),
}


class RelayConfig(Struct, frozen=True, kw_only=True):
    """How to ask one relay for a tunnel. docs/relays.md describes each key."""

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    server: str
    forward: str
    address: str
    status_page: str = ""
    jump: bool = False
    stable: bool = False
    host_key: str = ""
    note: Annotated[str, Meta(max_length=200)] = ""

    def with_id(self, host_id: str) -> "RelayConfig":
        """A copy with `{id}` filled in."""
        keys = ("server", "forward", "address")
        return replace(self, **{key: getattr(self, key).replace("{id}", host_id) for key in keys})


class RelayList(Struct, frozen=True, kw_only=True):
    link: list[RelayConfig] = []
    ssh: list[RelayConfig] = []

    def of(self, kind: Kind) -> list[RelayConfig]:
        return self.link if kind == "link" else self.ssh


def own_relays_file() -> Path:
    return settings_folder() / "relays.toml"


def relays_file() -> Path:
    """A file of the user's that cannot be read is an error, and never a reason to use ours."""
    own = own_relays_file()
    return own if own.exists() or own.is_symlink() else SHIPPED / "relays.toml"


def load_relays(path: Path | None = None) -> RelayList:
    path = path or relays_file()
    table = read_table(path)
    # [link] for [[link]] is an easy slip where there is only one.
    table = {key: [value] if isinstance(value, dict) else value for key, value in table.items()}
    with reported_in(path):
        relays = convert(table, RelayList)
        if problems := list(_list_problems(relays)):
            raise BadInput(*problems)
    return RelayList(link=list(map(_tidied, relays.link)), ssh=list(map(_tidied, relays.ssh)))


def _tidied(relay: RelayConfig) -> RelayConfig:
    return replace(
        relay,
        address=relay.address.lower().rstrip("/"),
        status_page=relay.status_page.removeprefix("http://"),
    )


def _list_problems(relays: RelayList) -> Iterator[str]:
    if not (relays.link or relays.ssh):
        yield "It lists no relay. Add a [[link]] or an [[ssh]] table."
    for kind in KINDS:
        names = [relay.name for relay in relays.of(kind)]
        for index, relay in enumerate(relays.of(kind)):
            place = f"{kind}[{index}] ({relay.name})"
            if relay.name in names[:index]:
                yield f"{place}.name: It is given twice. Give each its own name."
            for problem in _problems(kind, _tidied(relay).with_id("id")):
                yield f"{place}.{problem}"


def _problems(kind: Kind, relay: RelayConfig) -> Iterator[str]:
    try:
        if not parse_hop(relay.server).user:
            yield f"server: {quoted(relay.server)} has no user. Write USER@HOST or USER@HOST:PORT."
    except BadInput as error:
        yield f"server: {error}"
    if not _has_form(r"[\w.*-]*:PORT", relay.forward):
        yield f"forward: {quoted(relay.forward)} is not HOST:PORT. Write it like localhost:80."
    form, example = _ADDRESS_FORMS[kind]
    if not _has_form(form, relay.address.replace("{port}", "1")):
        yield f"address: {quoted(relay.address)} cannot be used. Write it like {example}."
    if relay.status_page and not _has_form(r"[\w.-]+:PORT/[!-~]*", relay.status_page):
        yield f"status_page: {quoted(relay.status_page)} is not of the form HOST:PORT/PATH."
    if relay.status_page and "*" not in relay.address:
        yield "status_page: It is read only for an address with a * in it."
    if relay.jump and kind == "link":
        yield "jump: A browser cannot jump. Remove it, or move this relay to [[ssh]]."
    if relay.host_key and not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", relay.host_key):
        yield "host_key: It is not a fingerprint. Write SHA256:... as ssh-keygen -l prints it."


def _has_form(form: str, text: str) -> bool:
    pattern = form.replace("HOST", r"(?:[\w.*-]+|\[[\da-f:]+\])").replace(
        "PORT", r"(?P<port>\d{1,5})"
    )
    match = re.fullmatch(pattern, text, re.ASCII)
    return match is not None and int(match["port"] or 0) < 65536
