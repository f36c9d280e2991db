"""The tables that are open in this process."""

import asyncio
import logging
from collections.abc import Iterator

from passgo.engine.errors import PassgoError, Refused
from passgo.net.saves.records import Seating, Terms
from passgo.net.server.table import starting
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.table import Table, TableContext
from passgo.net.server.table.table_loop import TableLoop

log = logging.getLogger(__name__)


class TableRegistry:
    def __init__(self, house: TableContext) -> None:
        self.house = house
        # Threads share one interpreter, so many questions at once would only starve the loop.
        self.one_question = asyncio.Lock()
        self._drivers: dict[Table, asyncio.Task[None]] = {}
        self._opening = 0

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._drivers))

    def get(self, game: str) -> Table | None:
        return next((table for table in self._drivers if game in table.ids), None)

    def find(self, game: str) -> Table:
        if table := self.get(game):
            return table
        raise Refused("That table is not open.")

    def check_room(self) -> None:
        if len(self._drivers) + self._opening >= (limit := self.house.limits.tables):
            raise Refused(f"The server is full: its limit is {limit} tables.")

    async def open(self, terms: Terms, seating: Seating) -> Table:
        self.check_room()
        self._opening += 1
        try:
            match = await LiveGame.create(terms, seating, self.house.folder)
        finally:
            self._opening -= 1
        table = self.seat(match)
        try:
            await table.do(lambda: starting.start_if_ready(table))
        except PassgoError:
            await self.discard(table)
            raise
        return table

    def seat(self, match: LiveGame) -> Table:
        table = Table(match, self.house)
        self._drivers[table] = asyncio.create_task(TableLoop(table).run())
        log.info("Opened table %s (%s)", match.id, match.state.edition.title)
        return table

    async def close(self, table: Table, reason: str, *, retry: bool = False) -> None:
        if driver := self._drivers.pop(table, None):
            driver.cancel()
            await table.close(reason, retry=retry)
            await asyncio.wait([driver])
            self.house.changed()

    async def discard(self, table: Table) -> None:
        """Close a table that nobody is at. If its game never began, there is nothing to keep."""
        await self.close(table, "The table has closed.")
        if table.match.stage == "waiting":
            table.match.save.delete()
