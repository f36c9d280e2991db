"""The lobby. Its guests see only the tables opened from it, never the owner's own games."""

import asyncio

from msgspec.structs import replace

from passgo.engine.editions import list_editions
from passgo.engine.errors import Refused
from passgo.engine.state import Edition
from passgo.engine.text import folded, quoted, suggestion
from passgo.net.protocol import messages as wire
from passgo.net.saves.records import Party
from passgo.net.server.table.clocks import now
from passgo.net.server.table.participant import Participant
from passgo.net.server.table.table import Table
from passgo.net.server.table.table_setup import lobby_table
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

SWEEP_SECONDS = 60
# How long a table may stand empty. A game that is cleared away stays saved.
ABANDONED_SECONDS: dict[wire.Stage, int] = {"over": 60, "waiting": 600, "playing": 7 * 86_400}
_GATHER_SECONDS = 0.1  # changes within this long are sent as one


class Lobby:
    def __init__(self, hall: TableRegistry) -> None:
        self._hall = hall
        self._visitors: dict[Participant, wire.Lobby | None] = {}  # and what each was last sent
        self._editions: dict[str, Edition] = {}
        self._changed = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None

    async def enter(self, visitor: Participant) -> None:
        if not self._editions:
            found = await in_thread(list_editions)
            self._editions = {each.name: each.edition for each in found if each.edition}
        self._keeper = self._keeper or asyncio.create_task(self._keep())
        self._visitors[visitor] = None
        self._show(visitor)

    def leave(self, visitor: Participant) -> None:
        self._visitors.pop(visitor, None)

    def changed(self) -> None:
        self._changed.set()

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    def running_game_of(self, key: str) -> Table | None:
        """The unfinished game, last played, in which this key still has a player."""
        games = [
            table
            for table in self._tables()
            if table.match.stage != "over"
            and any(map(table.company.is_in_game, table.seating.codes_with(key)))
        ]
        return max(games, key=lambda table: table.match.played_at, default=None)

    def find(self, visitor: Participant, game: str) -> Table:
        table = self._hall.get(game)
        if table is None or not table.seating.opener:
            raise Refused("That table is not open.")
        if visitor.identity.key and visitor.identity.key in table.company.barred:
            raise Refused("That table's host has removed you.")
        return table

    async def open(self, visitor: Participant, setup: wire.Setup) -> Table:
        identity = visitor.identity
        opener = identity.key or identity.address or "unknown"
        theirs = [
            t for t in self._tables() if t.seating.opener == opener and t.match.stage != "over"
        ]
        if len(theirs) >= (limit := self._hall.house.limits.tables_each):
            raise Refused(f"Finish a game first: the limit is {limit} open tables each.")
        edition = self._editions.get(folded(setup.edition)) or self._editions.get(setup.edition)
        if edition is None:
            fix = suggestion(setup.edition, self._editions)
            raise Refused(f"This server has no edition {quoted(setup.edition)}. {fix}")
        party = Party(key=identity.key)
        return await self._hall.open(*lobby_table(setup, edition, party, opener))

    def _tables(self) -> list[Table]:
        return [table for table in self._hall if table.seating.opener]

    def _show(self, visitor: Participant) -> None:
        key = visitor.identity.key
        tables = tuple(
            replace(table.summary, yours=bool(table.seating.codes_with(key)))
            for table in self._tables()
        )
        editions = tuple(
            wire.EditionSummary(name=name, title=each.title, ruleset=each.ruleset, about=each.about)
            for name, each in self._editions.items()
        )
        if (lobby := wire.Lobby(tables, editions)) != self._visitors[visitor]:
            self._visitors[visitor] = lobby
            visitor.send(lobby)

    async def _keep(self) -> None:
        while True:
            try:
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._changed.wait()
                await asyncio.sleep(_GATHER_SECONDS)
            except TimeoutError:
                pass
            await self._sweep()
            self._changed.clear()
            for visitor in list(self._visitors):
                if visitor in self._visitors:
                    self._show(visitor)
                    await asyncio.sleep(0)

    async def _sweep(self) -> None:
        for table in self._tables():
            empty_for = 0.0 if table.company.visitors else now() - table.company.empty_since
            if empty_for > ABANDONED_SECONDS[table.match.stage]:
                await asyncio.shield(self._hall.discard(table))
