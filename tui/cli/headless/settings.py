"""A server's settings: its file, overruled by its command line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from passgo.config import settings_folder
from passgo.engine.errors import BadInput
from passgo.engine.files import read_table
from passgo.engine.text import quoted
from passgo.engine.validation import convert
from passgo.net.saves.records import Hosting
from passgo.net.server.access import Limits, Retention
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.net.ssh.target import is_host_name, parse_hop


class ServerSettings(Struct, frozen=True, kw_only=True):
    """Empty text leaves a setting unused."""

    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    bind: str = ""
    address: str = ""  # the name to give out, where the interfaces' addresses are not it
    via: str = ""
    web: bool | None = None  # as in `Hosting`
    web_port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    online: bool = False
    public: bool = False
    authorized_keys: str = ""
    log: Literal["debug", "info", "warning", "error"] = "info"
    retention: Retention = Retention()
    limits: Limits = Limits()

    @property
    def hosting(self) -> Hosting:
        return Hosting(
            self.port,
            self.bind or None,
            self.via or None,
            self.address or None,
            web=True if self.web is None and self.web_port is not None else self.web,
            web_port=self.web_port,
            online=self.online,
        )


def load_settings(path: Path | None, **options: object) -> ServerSettings:
    """The settings in the file, or in the usual one if it exists. None is an option not given."""
    usual = settings_folder() / "serve.toml"
    path = path or (usual if usual.exists() else None)
    given = {key: value for key, value in options.items() if value is not None}
    if "authorized_keys" in given:
        given = {"public": False, **given, "authorized_keys": str(given["authorized_keys"])}
    elif "public" in given:
        given["authorized_keys"] = ""
    settings = replace(_read(path) if path else ServerSettings(), **given)
    _check(settings)
    if settings.authorized_keys:
        from passgo.net.ssh.keys import AuthorizedKeys

        AuthorizedKeys(Path(settings.authorized_keys))
    return settings


def as_toml(settings: ServerSettings) -> str:
    """A file that gives these settings."""
    top = asdict(settings)
    tables = {name: asdict(top.pop(name)) for name in ("retention", "limits")}
    sections = [_pairs(top), *([f"[{name}]", *_pairs(table)] for name, table in tables.items())]
    return "\n\n".join(map("\n".join, sections))


def _pairs(table: dict[str, object]) -> list[str]:
    return [
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in table.items()
        if value is not None
    ]


def _read(path: Path) -> ServerSettings:
    table = read_table(path, may_be_empty=True)
    try:
        settings = convert(table, ServerSettings)
        _check(settings)
    except BadInput as error:
        raise error.within(path) from None
    if settings.authorized_keys:  # a service's working folder is anyone's guess
        keys = path.parent.absolute() / Path(settings.authorized_keys).expanduser()
        return replace(settings, authorized_keys=str(keys))
    return settings


def _check(settings: ServerSettings) -> None:
    if faults := list(_faults(settings)):
        raise BadInput(*faults)


def _faults(settings: ServerSettings) -> Iterator[str]:
    if settings.public and settings.authorized_keys:
        yield "A public server lets in every key: give public or authorized keys, not both."
    for key, host in (("bind", settings.bind), ("address", settings.address)):
        if host and not is_host_name(host):
            yield f"{key}: {quoted(host)} is not an address. Give a name or number, with no port."
    if settings.via:
        try:
            parse_hop(settings.via)
        except BadInput as error:
            yield f"via: {error}"
    if not 0 < (days := settings.retention.days) <= 36_500:
        yield f"retention.days: {days:g} cannot be used. Give a number above 0, up to 36500."
    for key, limit in asdict(settings.limits).items():
        if not 0 < limit < 10**9 and (key, limit) != ("grace_seconds", 0):
            yield f"limits.{key}: {limit} cannot be a limit. Give one above 0, under a billion."
