"""The registry of the tables that are open in this process."""

import asyncio
import logging
from collections.abc import Iterator

from passgo.engine.errors import PassgoError, Refused
from passgo.net.saves.records import GameConfig, Seating
from passgo.net.server.table import starting
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.table import CLOSED, Table
from passgo.net.server.table.table_loop import TableLoop
from passgo.net.server.table.table_state import TableContext

log = logging.getLogger(__name__)


class TableRegistry:
    def __init__(self, context: TableContext) -> None:
        self.context = context
        # Threads share one interpreter, so many questions at once would only starve the loop.
        self.question_lock = asyncio.Lock()
        self._loops: dict[Table, asyncio.Task[None]] = {}
        self._opening = 0

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._loops))

    def get(self, game: str) -> Table | None:
        return next((table for table in self._loops if game in table.ids), None)

    def find(self, game: str) -> Table:
        if table := self.get(game):
            return table
        raise Refused("That table is not open.")

    def check_capacity(self) -> None:
        if len(self._loops) + self._opening >= (limit := self.context.limits.tables):
            raise Refused(f"The server is full: its limit is {limit} tables.")

    async def open(self, config: GameConfig, seating: Seating) -> Table:
        self.check_capacity()
        self._opening += 1
        try:
            game = await LiveGame.create(config, seating, self.context.folder)
        finally:
            self._opening -= 1
        table = self.add(game)
        try:
            await table.submit(lambda: starting.start_if_ready(table))
        except PassgoError:
            await self.discard(table)
            raise
        return table

    def add(self, game: LiveGame) -> Table:
        table = Table(game, self.context)
        self._loops[table] = asyncio.create_task(TableLoop(table).run())
        log.info("Opened table %s (%s)", game.id, game.state.edition.title)
        return table

    async def close(self, table: Table, reason: str, *, retry: bool = False) -> None:
        if table_loop := self._loops.pop(table, None):
            table_loop.cancel()
            await table.close(reason, retry=retry)
            await asyncio.wait([table_loop])
            self.context.changed()

    async def discard(self, table: Table) -> None:
        """Close a table that nobody is at. If its game never began, there is nothing to keep."""
        await self.close(table, CLOSED)
        if table.game.stage == "waiting":
            table.game.save.delete()
