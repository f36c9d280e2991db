"""The engine server: it opens and resumes tables, and lets connections in.

async with Server() as server:
    game = await server.open(Setup(seats=(SeatSetup("here", "Ann"), SeatSetup("bot"))))
    client = await server.connect(Identity(table=game, owner=True))
"""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from passgo.net.access import Hosting, Identity, Limits
from passgo.net.client import Client
from passgo.net.link import Link
from passgo.net.messages import Setup


class Server:
    def __init__(self, limits: Limits | None = None, *, folder: Path | None = None) -> None:
        """`folder` holds the saved games: by default, the user's own."""
        self.limits = limits or Limits()
        self.lobby_invite = ""  # if set, the word that leads to the lobby
        self.lines: Callable[[str], list[str]] = lambda word: []  # a listener's `ssh` lines

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(
        self, setup: Setup, *, seed: int | str | None = None, scenario: Path | None = None
    ) -> str:
        """Open a table and give its game's id. It starts as soon as no seat is open.

        A scenario brings its own edition, rules and names. `setup.seats` then says who plays each
        of its players, in order; any left over are played here.
        """
        raise NotImplementedError

    async def resume(self, game: str | None = None) -> str:
        """Reopen a saved game, by default the latest unfinished one, and give its id."""
        raise NotImplementedError

    async def resume_all(self) -> list[str]:
        """Reopen every unfinished game. Gives a sentence for each that could not be opened."""
        raise NotImplementedError

    def invite(self, game: str) -> str:
        """The table's invite at this moment."""
        raise NotImplementedError

    def has_guests(self, game: str) -> bool:
        """Whether a seat is open or a guest's, so that the game needs a listener."""
        raise NotImplementedError

    def hosting(self, game: str) -> Hosting | None:
        raise NotImplementedError

    async def remember_hosting(self, game: str, hosting: Hosting) -> None:
        """Save where the game is hosted, and show its players the listener's lines."""
        raise NotImplementedError

    def admit(self, word: str, address: str, key: str = "") -> Identity:
        """Who comes by this invite or rejoin code, or `Refused`.

        A key that holds a seat is also let in by that table's earlier invites.
        """
        raise NotImplementedError

    async def connect(self, identity: Identity) -> Client:
        """A client within this process."""
        raise NotImplementedError

    async def serve(self, identity: Identity, link: Link) -> None:
        """Speak the protocol on a link until either end hangs up. It never raises."""
        raise NotImplementedError

    async def close(self) -> None:
        """Say goodbye to everyone, and close every table with its game saved."""
        raise NotImplementedError
