"""What this person chose last time, so that set-up can offer it again."""

import getpass
from contextlib import suppress
from pathlib import Path

import msgspec

from passgo.config import data_folder
from passgo.engine.errors import BadInput, PassgoError
from passgo.engine.text import clean_name
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Hosting
from passgo.net.ssh import DEFAULT_PORT
from passgo.tui.settings import write_whole

USUAL_SEATS = 4


class LastSetup(msgspec.Struct, frozen=True, kw_only=True):
    """A game at home and a hosted one are remembered apart, since their seats differ."""

    played: Setup | None = None
    hosted: Setup | None = None
    hosting: Hosting = Hosting(DEFAULT_PORT)
    name: str = ""


def recall() -> LastSetup:
    """The file is ours and holds nothing precious, so a damaged one is simply forgotten."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=LastSetup)
    except (OSError, ValueError, RecursionError):
        return LastSetup()


def remember(**changes: object) -> None:
    with suppress(PassgoError):  # no reason to keep anyone from their game
        write_whole(_path(), msgspec.json.encode(msgspec.structs.replace(recall(), **changes)))


def usual_name() -> str:
    """The name last played under, or else the login name."""
    try:
        return clean_name(recall().name or getpass.getuser().capitalize())
    except (BadInput, OSError, KeyError):
        return "Player"


def first_setup(name: str, *, guests: int) -> Setup:
    """You, so many open seats, and bots in the rest."""
    people = [SeatSetup("here", name), *[SeatSetup("open")] * guests]
    return Setup(seats=(*people, *[SeatSetup("bot")] * (USUAL_SEATS - len(people))))


def _path() -> Path:
    return data_folder() / "last-setup.json"
