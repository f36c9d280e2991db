"""The last set-up choices, stored in a file so that they can be offered again."""

import getpass
from contextlib import suppress
from pathlib import Path

import msgspec

from passgo.config import data_folder
from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.text import clean_name
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.saves.records import Hosting
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.tui.settings import write_atomically

DEFAULT_SEATS = 4


class LastSetup(msgspec.Struct, frozen=True, kw_only=True):
    """A game at home and a hosted one are remembered apart, since their seats differ."""

    played: Setup | None = None
    hosted: Setup | None = None
    hosting: Hosting = Hosting(DEFAULT_PORT)
    name: str = ""


def load() -> LastSetup:
    """A damaged file gives the defaults, since it holds nothing of value."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=LastSetup)
    except (OSError, ValueError, RecursionError):
        return LastSetup()


def update(**changes: object) -> None:
    with suppress(PassgoError):  # a failed write must not stop the game
        write_atomically(_path(), msgspec.json.encode(msgspec.structs.replace(load(), **changes)))


def default_name() -> str:
    """The name last played under, or else the login name."""
    try:
        return clean_name(load().name or getpass.getuser().capitalize())
    except (BadInput, OSError, KeyError):
        return "Player"


def default_setup(name: str, *, guests: int) -> Setup:
    """You, so many open seats, and bots in the rest."""
    people = [SeatSetup("here", name), *[SeatSetup("open")] * guests]
    return Setup(seats=(*people, *[SeatSetup("bot")] * (DEFAULT_SEATS - len(people))))


def _path() -> Path:
    return data_folder() / "last-setup.json"
