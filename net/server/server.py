"""The engine server: it opens and resumes tables, and lets connections in.

async with Server() as server:
    game = await server.open(Setup(seats=(SeatSetup("here", "Ann"), SeatSetup("bot"))))
    client = await server.connect(Identity(table=game, owner=True))
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from pathlib import Path

from passgo.ai.registry import names_code
from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.client import Client
from passgo.net.protocol.framing import Link, pipe
from passgo.net.protocol.messages import Setup
from passgo.net.saves.catalog import find_game, games_folder, latest_game
from passgo.net.saves.file import SaveFailed
from passgo.net.saves.own_bots import trust_bot
from passgo.net.saves.records import Hosting
from passgo.net.server.access import Identity, Limits, Retention
from passgo.net.server.admin import Admin
from passgo.net.server.archive import Archive
from passgo.net.server.bans import BanList
from passgo.net.server.invites import same_word
from passgo.net.server.lobby import ServerLobby
from passgo.net.server.session_pool import SessionPool
from passgo.net.server.sweeper import Sweeper
from passgo.net.server.table.table_setup import own_table
from passgo.net.server.table.table_state import TableContext
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread, shorten_switch_interval

_STOPPED = "The host has stopped serving. The game is saved, and your seat with it."


class Server(AbstractAsyncContextManager["Server"]):
    def __init__(
        self,
        limits: Limits | None = None,
        *,
        folder: Path | None = None,
        retention: Retention | None = None,
    ) -> None:
        """`folder` holds the saved games: by default, the user's own."""
        shorten_switch_interval()
        self.limits = limits or Limits()
        self.lobby_invite = ""  # if set, the word that leads to the lobby
        self.lines: Callable[[str], list[str]] = lambda word: []  # set by a `Gateway`
        self.links: Callable[[str], list[str]] = lambda word: []
        self.token: Callable[[str], str] = lambda word: ""
        self._folder = folder
        self._archive = Archive(folder, self.limits, retention or Retention())
        self._registry = TableRegistry(
            TableContext(self.limits, folder, self._archive, self, self._changed)
        )
        self._lobby = ServerLobby(self._registry)
        self._sweeper = Sweeper(self._registry)
        self._sessions = SessionPool(self._registry, self._lobby)
        self._bans = BanList(games_folder(folder).parent / "bans.txt")
        self.admin = Admin(self._registry, self._sessions, self._bans)

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(
        self, setup: Setup, *, seed: int | str | None = None, scenario: Path | None = None
    ) -> str:
        """Open a table and give its game's id. It starts as soon as no seat is open.

        A scenario brings its own edition and names, and rules that the set-up's go over. The seats
        then say who plays each of its players, in order; any left over are played here.
        """
        config, seating = own_table(setup, seed, scenario)
        with _naming_the_folder():
            for seat in seating.seats:
                if names_code(seat.level):
                    trust_bot(seat.level, games_folder(self._folder))
            async with self._registry.create(config, seating, Identity(owner=True)) as table:
                return table.game.id

    async def resume(self, game: str | None = None) -> str:
        """Reopen a saved game, by default the latest unfinished one, and give its id."""
        if game is None:
            path = latest_game(lambda saved: saved.stage != "over", self._folder)
        else:
            path = find_game(game, self._folder)
        table = self._registry.get(path.stem)
        if table is None or table.game.id != path.stem:
            with _naming_the_folder():
                await self._registry.resume(path)
        return path.stem

    async def open_lobby(self, *, public: bool = False, upkeep: bool = True) -> list[str]:
        """Serve the lobby's saved games. Gives a sentence for each save that cannot be read.

        Without `upkeep`, no game is played out and none is deleted unasked.
        """
        self._registry.public, self._sessions.bans = public, self._bans
        with suppress(OSError):  # the first game to be saved will say what is wrong
            games_folder(self._folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        faults = await in_thread(self._archive.open)
        if upkeep:
            self._sweeper.start()
        return faults

    def invite(self, game: str) -> str:
        """The table's invite at this moment."""
        return self._registry.find(game).seating.invite

    def has_guests(self, game: str) -> bool:
        """Whether a seat is open or a guest's, so that the game needs a listener."""
        return self._registry.find(game).seating.has_guests()

    def hosting(self, game: str) -> Hosting | None:
        return self._registry.find(game).seating.hosting

    async def remember_hosting(self, game: str, hosting: Hosting) -> None:
        """Save where the game is hosted, and show its players the listener's lines."""
        table = self._registry.find(game)

        async def remember() -> None:
            async with table.edit_seating() as seating:
                seating.hosting = hosting
            table.broadcaster.invalidate_info()

        await table.submit(remember)

    def refresh_lines(self) -> None:
        """Show everyone the links and `ssh` lines as they now are."""
        for table in self._registry:
            table.broadcaster.invalidate_info()
            table.wakeup.set()  # every job ends by sending what has changed

    def admit(self, word: str, address: str, key: str = "") -> Identity:
        """The identity for this invite or rejoin code, or `Refused`.

        A key that holds a seat is also let in by the invite that it first came by. The word of a
        game that has expired is admitted too, so that its session can say what happened.
        """
        if same_word(word, self.lobby_invite):
            return Identity(lobby=True, word=word, key=key, address=address)
        for table in self._registry:
            seating = table.seating
            former = [seating.parties[code].word for code in seating.codes_with(key)]
            if any(same_word(word, each) for each in (seating.invite, *seating.parties, *former)):
                return Identity(table=table.game.id, word=word, key=key, address=address)
        # For a table in memory the index may be behind, and have a word that has been changed.
        if (saved := self._archive.with_word(word, key)) and not self._registry.get(saved.id):
            return Identity(table=saved.id, word=word, key=key, address=address)
        raise Refused("That invite is not right, or has been changed. Ask the host for it again.")

    async def connect(self, identity: Identity) -> Client:
        """A client within this process."""

        async def dial(code: str) -> Link:
            near, far = pipe()
            self._sessions.start(identity, far)
            return near

        return await Client.connect(dial)

    async def serve(self, identity: Identity, link: Link) -> None:
        """Speak the protocol on a link until either end hangs up. It never raises."""
        try:
            if session := self._sessions.start(identity, link):
                await asyncio.shield(session)
        finally:
            link.close()
        await link.wait_closed()

    async def close(self) -> None:
        """Say goodbye to everyone, and close every table with its game saved."""
        self._sessions.closed = True
        await self._sweeper.stop()
        await self._lobby.close()
        await self._close_tables()
        await self._sessions.close()
        await self._close_tables()  # any that a session opened in its last moments
        self._archive.index.close()

    async def _close_tables(self) -> None:
        registry = self._registry
        async with registry.lock:
            await asyncio.gather(*(registry.close(each, _STOPPED, retry=True) for each in registry))

    def _changed(self) -> None:
        self._lobby.changed.set()
        self._sweeper.wakeup.set()


@contextmanager
def _naming_the_folder() -> Iterator[None]:
    try:
        yield
    except SaveFailed as error:
        raise PassgoError(error.for_owner) from error
