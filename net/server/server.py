"""The engine server: it opens and resumes tables, and lets connections in.

async with Server() as server:
    game = await server.open(Setup(seats=(SeatSetup("here", "Ann"), SeatSetup("bot"))))
    client = await server.connect(Identity(table=game, owner=True))
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path

from passgo.ai.registry import names_code
from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.client import Client
from passgo.net.protocol.framing import Link, pipe
from passgo.net.protocol.messages import Setup
from passgo.net.saves.catalog import find_game, games_folder, latest_game, list_games
from passgo.net.saves.file import SaveFailed
from passgo.net.saves.own_bots import trust_bot
from passgo.net.saves.records import Hosting
from passgo.net.server.access import Identity, Limits
from passgo.net.server.invites import same_word
from passgo.net.server.lobby import ServerLobby
from passgo.net.server.session import ServerSession
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.table_setup import own_table
from passgo.net.server.table.table_state import TableContext
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread, shorten_switch_interval

_STOPPED = "The host has stopped serving. The game is saved, and your seat with it."


class Server(AbstractAsyncContextManager["Server"]):
    def __init__(self, limits: Limits | None = None, *, folder: Path | None = None) -> None:
        """`folder` holds the saved games: by default, the user's own."""
        shorten_switch_interval()
        self.limits = limits or Limits()
        self.lobby_invite = ""  # if set, the word that leads to the lobby
        self.lines: Callable[[str], list[str]] = lambda word: []  # a listener's `ssh` lines
        self._folder = folder
        changed = asyncio.Event()
        context = TableContext(self.limits, folder, lambda word: self.lines(word), changed.set)
        self._registry = TableRegistry(context)
        self._lobby = ServerLobby(self._registry, changed)
        self._sessions: dict[ServerSession, asyncio.Task[None]] = {}
        self._closed = False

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
            table = await self._registry.open(config, seating)
        return table.game.id

    async def resume(self, game: str | None = None) -> str:
        """Reopen a saved game, by default the latest unfinished one, and give its id."""
        if game is None:
            path = latest_game(lambda saved: saved.stage != "over", self._folder)
        else:
            path = find_game(game, self._folder)
        table = self._registry.get(path.stem)
        if table is None or table.game.id != path.stem:
            self._registry.check_capacity()
            with _naming_the_folder():
                self._registry.add(await in_thread(lambda: LiveGame.resume(path)))
        return path.stem

    async def resume_all(self) -> list[str]:
        """Reopen the lobby's unfinished games. Gives a sentence for each that could not be."""
        faults = []
        for saved in list_games(self._folder):
            try:
                if saved.fault or (saved.served and saved.stage != "over"):
                    await self.resume(saved.id)
            except PassgoError as error:
                faults.append(str(error))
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

    def admit(self, word: str, address: str, key: str = "") -> Identity:
        """The identity for this invite or rejoin code, or `Refused`.

        A key that holds a seat is also let in by the invite that it first came by.
        """
        if same_word(word, self.lobby_invite):
            return Identity(lobby=True, word=word, key=key, address=address)
        for table in self._registry:
            seating = table.seating
            former = [seating.parties[code].word for code in seating.codes_with(key)]
            if any(same_word(word, each) for each in (seating.invite, *seating.parties, *former)):
                return Identity(table=table.game.id, word=word, key=key, address=address)
        raise Refused("That invite is not right, or has been changed. Ask the host for it again.")

    async def connect(self, identity: Identity) -> Client:
        """A client within this process."""

        async def dial(code: str) -> Link:
            near, far = pipe()
            self._start_session(identity, far)
            return near

        return await Client.connect(dial)

    async def serve(self, identity: Identity, link: Link) -> None:
        """Speak the protocol on a link until either end hangs up. It never raises."""
        try:
            if session := self._start_session(identity, link):
                await asyncio.shield(session)
        finally:
            link.close()
        await link.wait_closed()

    async def close(self) -> None:
        """Say goodbye to everyone, and close every table with its game saved."""
        self._closed = True
        await self._lobby.close()
        closing = [self._registry.close(each, _STOPPED, retry=True) for each in self._registry]
        await asyncio.gather(*closing)
        for session in self._sessions:
            session.connection.hang_up("The server has stopped.", retry=True)
        await asyncio.gather(*self._sessions.values())
        for table in self._registry:  # opened by a session in its last moments
            await self._registry.close(table, _STOPPED)

    def _start_session(self, identity: Identity, link: Link) -> asyncio.Task[None] | None:
        session = ServerSession(self._registry, self._lobby, identity, link)
        guests = sum(not each.connection.identity.owner for each in self._sessions)
        if self._closed:
            session.connection.hang_up("The server has stopped.", retry=True)
        elif not identity.owner and (reason := self.limits.connection_refusal(guests)):
            session.connection.hang_up(reason, retry=True)
        else:
            task = self._sessions[session] = asyncio.create_task(session.run())
            task.add_done_callback(lambda _: self._sessions.pop(session))
            return task
        return None


@contextmanager
def _naming_the_folder() -> Iterator[None]:
    try:
        yield
    except SaveFailed as error:
        raise PassgoError(error.for_owner) from error
