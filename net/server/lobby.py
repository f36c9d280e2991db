"""The lobby. Its guests see only the tables opened from it, never the owner's own games."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from passgo.engine.editions import list_editions
from passgo.engine.errors import Refused
from passgo.engine.state import Edition
from passgo.engine.text import folded, quoted, suggestion
from passgo.net.protocol import messages as wire
from passgo.net.server.connection import Connection
from passgo.net.server.table.clocks import now
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import lobby_table
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

SWEEP_SECONDS = 60
# How long a table may stand empty. A game that is then closed stays saved.
ABANDONED_SECONDS: dict[wire.Stage, int] = {"over": 60, "waiting": 600, "playing": 7 * 86_400}
_DEBOUNCE_SECONDS = 0.1  # changes within this long are sent as one


class ServerLobby:
    def __init__(self, registry: TableRegistry, changed: asyncio.Event) -> None:
        self._registry = registry
        self._connections: dict[Connection, wire.Lobby | None] = {}  # and what each was last sent
        self._editions: dict[str, Edition] = {}
        self._changed = changed
        self._task: asyncio.Task[None] | None = None

    async def enter(self, connection: Connection) -> None:
        if not self._editions:
            found = await in_thread(list_editions)
            self._editions = {each.name: each.edition for each in found if each.edition}
        self._task = self._task or asyncio.create_task(self._run())
        self._connections[connection] = None
        self._send_listing(connection)

    def leave(self, connection: Connection) -> None:
        self._connections.pop(connection, None)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def running_game_of(self, key: str) -> Table | None:
        """The unfinished game, last played, in which this key still has a player."""
        games = [
            table
            for table in self._unfinished()
            if any(map(table.presence.is_in_game, table.seating.codes_with(key)))
        ]
        return max(games, key=lambda table: table.game.played_at, default=None)

    def find(self, connection: Connection, game: str) -> Table:
        table = self._registry.get(game)
        if table is None or not table.seating.opener:
            raise Refused("That table is not open.")
        if connection.identity.key and connection.identity.key in table.presence.banned_keys:
            raise Refused("That table's host has removed you.")
        return table

    async def open(self, connection: Connection, setup: wire.Setup) -> Table:
        identity = connection.identity
        opener = identity.key or identity.address or "unknown"
        theirs = sum(table.seating.opener == opener for table in self._unfinished())
        if theirs >= (limit := self._registry.context.limits.tables_each):
            raise Refused(f"Finish a game first: the limit is {limit} open tables each.")
        edition = self._editions.get(folded(setup.edition)) or self._editions.get(setup.edition)
        if edition is None:
            fix = suggestion(setup.edition, self._editions)
            raise Refused(f"This server has no edition {quoted(setup.edition)}. {fix}")
        return await self._registry.open(*lobby_table(setup, edition, identity.key, opener))

    def _tables(self) -> list[Table]:
        return [table for table in self._registry if table.seating.opener]

    def _unfinished(self) -> list[Table]:
        return [table for table in self._tables() if table.game.stage != "over"]

    def _send_listing(self, connection: Connection) -> None:
        key = connection.identity.key
        tables = tuple(
            replace(table.summary, yours=bool(table.seating.codes_with(key)))
            for table in self._tables()
        )
        editions = tuple(
            wire.EditionSummary(name=name, title=each.title, ruleset=each.ruleset, about=each.about)
            for name, each in self._editions.items()
        )
        if (lobby := wire.Lobby(tables, editions)) != self._connections[connection]:
            self._connections[connection] = lobby
            connection.send(lobby)

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._changed.wait()
                await asyncio.sleep(_DEBOUNCE_SECONDS)
            await self._sweep()
            self._changed.clear()
            for connection in list(self._connections):
                if connection in self._connections:
                    self._send_listing(connection)
                    await asyncio.sleep(0)

    async def _sweep(self) -> None:
        for table in self._tables():
            empty_for = 0.0 if table.presence.participants else now() - table.presence.empty_since
            if empty_for > ABANDONED_SECONDS[table.game.stage]:
                await asyncio.shield(self._registry.discard(table))
