"""The registry of the tables in memory. A lobby's games come from disk when asked for."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.sentences import counted
from passgo.net.saves.catalog import delete_save
from passgo.net.saves.records import GameConfig, Seating
from passgo.net.server.access import Identity, ServerFull
from passgo.net.server.table import starting
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.table import CLOSED, Table
from passgo.net.server.table.table_loop import TableLoop
from passgo.net.server.table.table_state import TableContext
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)

_ROOM_NEEDED = "The server is full, and has closed this table to make room for people who play."


class TableRegistry:
    def __init__(self, context: TableContext) -> None:
        self.context = context
        self.public = False  # keys cost nothing, so the limits count by address too
        self.finishing: Table | None = None  # the one that bots are playing out, beyond the limit
        # Held while a game moves between disk and memory, or is changed on disk.
        self.lock = asyncio.Lock()
        # Threads share one interpreter, so many questions at once would only starve the loop.
        self.question_lock = asyncio.Lock()
        self._loops: dict[Table, asyncio.Task[None]] = {}
        self._arriving: list[tuple[Table, Identity]] = []

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._loops))

    def get(self, game: str) -> Table | None:
        return next((table for table in self._loops if game in table.ids), None)

    def find(self, game: str) -> Table:
        if table := self.get(game):
            return table
        raise Refused("That table is not open.")

    def served(self) -> list[Table]:
        """The lobby's tables, as against the owner's own."""
        return [table for table in self._loops if table.seating.opener]

    def is_empty(self, table: Table) -> bool:
        return self._occupant(table) is None

    @asynccontextmanager
    async def create(
        self, config: GameConfig, seating: Seating, identity: Identity
    ) -> AsyncIterator[Table]:
        """A new table, which is kept open for its host until the block ends."""
        archive = self.context.archive
        async with self.lock:
            await self._make_room(identity, playing=True)
            archive.check_quota(*seating.charged_to())
            game = await LiveGame.create(config, seating, self.context.folder)
            await in_thread(lambda: archive.record(game.id))
            table = self._add(game)
        with self._expecting(table, identity):
            try:
                await table.submit(lambda: starting.start_if_ready(table))
            except PassgoError:
                async with self.lock:
                    await self.close(table, CLOSED)
                    await in_thread(lambda: delete_save(game.save.path))
                    await in_thread(lambda: archive.record(game.id))
                raise
            yield table

    @asynccontextmanager
    async def visit(self, game: str, identity: Identity) -> AsyncIterator[Table]:
        """The game's table, opened from disk if need be, and kept open until the block ends."""
        table = self.get(game)
        if table is None:
            async with self.lock:
                table = self.get(game) or await self._reopen(game, identity)
        elif table.seating.opener and self.is_empty(table):
            self._check_share(identity)
        with self._expecting(table, identity):
            yield table

    async def resume(self, path: Path) -> None:
        """Open one of the owner's saves."""
        async with self.lock:
            await self._make_room(Identity(owner=True), playing=True)
            await self.load(path)

    # The rest is for whoever holds the lock.

    async def load(self, path: Path) -> Table:
        return self._add(await in_thread(lambda: LiveGame.resume(path)))

    async def close(self, table: Table, reason: str, *, retry: bool = False) -> None:
        if table_loop := self._loops.pop(table, None):
            table_loop.cancel()
            await table.close(reason, retry=retry)
            await asyncio.wait([table_loop])
            await in_thread(lambda: self.context.archive.record(table.game.id))
            if table is self.finishing:
                self.finishing = None
            self.context.changed()

    def _add(self, game: LiveGame) -> Table:
        table = Table(game, self.context)
        self._loops[table] = asyncio.create_task(TableLoop(table).run())
        log.info("Opened table %s (%s)", game.id, game.state.edition.title)
        return table

    async def _reopen(self, game: str, identity: Identity) -> Table:
        archive = self.context.archive
        game = archive.find(game).id
        if table := self.get(game):
            return table
        await self._make_room(identity, playing=archive.is_player(game, identity))
        if not archive.path(game).exists():
            raise Refused("That game is no longer on this server.")
        return await self.load(archive.path(game))

    async def _make_room(self, identity: Identity, *, playing: bool) -> None:
        """At the limit, close an empty table; or for a player, one that has only spectators."""
        limit = self.context.limits.tables
        while len(tables := [t for t in self._loops if t is not self.finishing]) >= limit:
            awaited = {table for table, _ in self._arriving}
            spare = [t for t in tables if t.seating.opener and t not in awaited]
            spare = [t for t in spare if self.is_empty(t) or (playing and not t.presence.host)]
            if not spare:
                raise ServerFull(f"The server is full: its limit is {counted(limit, 'table')}.")
            self._check_share(identity)
            await self.close(min(spare, key=lambda t: len(t.presence.participants)), _ROOM_NEEDED)
        self._check_share(identity)

    def _check_share(self, identity: Identity) -> None:
        """A table counts against whoever is keeping it open."""
        occupants = filter(None, map(self._occupant, self.served()))
        theirs = sum(identity.is_same_person(each, by_address=self.public) for each in occupants)
        if theirs >= (limit := self.context.limits.tables_each):
            raise ServerFull(f"Leave a table first: the limit is {limit} open tables each.")

    def _occupant(self, table: Table) -> Identity | None:
        presence = table.presence
        if participant := presence.host or next(iter(presence.participants), None):
            return participant.connection.identity
        return next((identity for each, identity in self._arriving if each is table), None)

    @contextmanager
    def _expecting(self, table: Table, identity: Identity) -> Iterator[None]:
        self._arriving.append((table, identity))
        try:
            yield
        finally:
            self._arriving.remove((table, identity))
            self.context.changed()
