"""The lobby. Its guests see only the tables opened from it, never the owner's own games."""

import asyncio
from contextlib import AbstractAsyncContextManager
from itertools import starmap

from msgspec.structs import replace

from passgo.engine.editions import list_editions
from passgo.engine.errors import Refused
from passgo.engine.house_rules import make_rules
from passgo.engine.state import Edition
from passgo.engine.text import folded, quoted, suggestion
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import edition_summary
from passgo.net.saves.index_entry import UNFINISHED, SavedGame, key_term, player_term
from passgo.net.server.connection import Connection
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import lobby_table
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

IDLE_GAMES_LISTED = 20  # the latest of anyone's, and as many of one's own
_DEBOUNCE_SECONDS = 0.1  # changes within this long are sent as one


class ServerLobby:
    def __init__(self, registry: TableRegistry) -> None:
        self.changed = asyncio.Event()
        self._registry = registry
        self._archive = registry.context.archive
        self._connections: dict[Connection, wire.Lobby | None] = {}  # and what each was last sent
        self._editions: dict[str, Edition] = {}
        self._summaries: tuple[wire.EditionSummary, ...] = ()
        self._task: asyncio.Task[None] | None = None

    async def enter(self, connection: Connection) -> None:
        if not self._editions:
            found = await in_thread(list_editions)
            self._editions = {each.name: each.edition for each in found if each.edition}
            self._summaries = tuple(starmap(edition_summary, self._editions.items()))
        self._task = self._task or asyncio.create_task(self._run())
        self._connections[connection] = None
        self._send_listing(connection, self._latest_idle())

    def leave(self, connection: Connection) -> None:
        self._connections.pop(connection, None)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def running_game_of(self, key: str) -> str:
        """The unfinished game, last played, in which this key still has a player; or ""."""
        games = [
            (table.game.played_at, table.game.id)
            for table in self._registry.served()
            if table.game.stage != "over"
            and any(map(table.presence.is_in_game, table.seating.codes_with(key)))
        ]
        games += [(game.played_at, game.id) for game in self._idle(player_term(key))]
        return max(games, default=(0, ""))[1]

    def check_entry(self, table: Table) -> None:
        if not table.seating.opener:
            raise Refused("That table is not open.")

    def open(self, connection: Connection, setup: wire.Setup) -> AbstractAsyncContextManager[Table]:
        edition = self._editions.get(folded(setup.edition)) or self._editions.get(setup.edition)
        if edition is None:
            fix = suggestion(setup.edition, self._editions)
            raise Refused(f"This server has no edition {quoted(setup.edition)}. {fix}")
        rules, identity = make_rules(edition, setup.preset, setup.rules), connection.identity
        connection.check_revision(edition, rules)
        return self._registry.create(*lobby_table(setup, edition, rules, identity), identity)

    def _idle(self, term: str) -> list[SavedGame]:
        in_memory = {game for table in self._registry for game in table.ids}
        found = self._archive.available(term, IDLE_GAMES_LISTED + len(in_memory))
        return [game for game in found if game.id not in in_memory][:IDLE_GAMES_LISTED]

    def _latest_idle(self) -> dict[str, wire.TableSummary]:
        return {game.id: _idle_summary(game) for game in self._idle(UNFINISHED)}

    def _send_listing(self, connection: Connection, idle: dict[str, wire.TableSummary]) -> None:
        key = connection.identity.key
        tables = {
            table.game.id: replace(table.summary, yours=bool(table.seating.codes_with(key)))
            for table in self._registry.served()
        }
        for game in (*self._idle(player_term(key)), *self._idle(key_term(key))) if key else ():
            tables[game.id] = replace(_idle_summary(game), yours=True)
        tables |= {id: summary for id, summary in idle.items() if id not in tables}
        lobby = wire.Lobby(tuple(tables.values()), self._summaries)
        if lobby != self._connections[connection]:
            self._connections[connection] = lobby
            connection.send(lobby)

    async def _run(self) -> None:
        while True:
            await self.changed.wait()
            await asyncio.sleep(_DEBOUNCE_SECONDS)
            self.changed.clear()
            idle = self._latest_idle() if self._connections else {}
            for connection in list(self._connections):
                if connection in self._connections:
                    self._send_listing(connection, idle)
                    await asyncio.sleep(0)


def _idle_summary(game: SavedGame) -> wire.TableSummary:
    seats = tuple(replace(s, presence="away") if s.kind == "person" else s for s in game.seats)
    return wire.TableSummary(id=game.id, edition=game.edition, stage=game.stage, seats=seats)
