"""A lobby server's background work: closing empty tables, finishing games, and daily upkeep."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from passgo.engine.errors import PassgoError
from passgo.net.saves.index_entry import BOTS_ONLY
from passgo.net.server.archive import DAY
from passgo.net.server.table.clocks import now
from passgo.net.server.table.table import CLOSED, Table
from passgo.net.server.table_registry import TableRegistry
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)

LINGER_SECONDS = 30  # that an empty table stays in memory, so that a blip does not lose its chat
RETRY_SECONDS = 600  # after a failure, such as a full disk


class Sweeper:
    def __init__(self, registry: TableRegistry) -> None:
        self.wakeup = asyncio.Event()
        self._registry = registry
        self._archive = registry.context.archive
        self._failed: set[str] = set()  # games that bots could not finish, until the next upkeep
        self._upkeep_at = 0.0
        self._stopping = False
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._upkeep_at = now() - DAY
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        """It is never cancelled, which could leave a table half closed."""
        self._stopping = True
        self.wakeup.set()
        if self._task:
            await self._task

    async def _run(self) -> None:
        first = True
        while not self._stopping:
            self.wakeup.clear()
            try:
                if now() >= self._next_upkeep():
                    await self._upkeep(refresh=not first)
                await self._close_empty_tables()
                await self._finish_next_game()
                due = min([self._next_upkeep(), *map(self._closing_time, self._empty_tables())])
            except Exception:
                log.exception("The server's upkeep failed")
                due = now() + RETRY_SECONDS
            first = False
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self.wakeup.wait()

    def _next_upkeep(self) -> float:
        troubled = self._failed or self._archive.needs_refresh
        return self._upkeep_at + (RETRY_SECONDS if troubled else DAY)

    def _empty_tables(self) -> list[Table]:
        return [table for table in self._registry.served() if self._registry.is_empty(table)]

    def _closing_time(self, table: Table) -> float:
        if table is self._registry.finishing:
            return now() + DAY if table.running else 0.0
        return 0.0 if table.presence.bots_only else table.presence.empty_since + LINGER_SECONDS

    async def _close_empty_tables(self) -> None:
        registry = self._registry
        for table in self._empty_tables():
            async with registry.lock:
                if registry.is_empty(table) and self._closing_time(table) <= now():
                    if table is registry.finishing and table.game.stage != "over":
                        self._failed.add(table.game.id)
                    await registry.close(table, CLOSED)

    async def _finish_next_game(self) -> None:
        """One at a time, so that abandoned games take little from those being played."""
        registry = self._registry
        if registry.finishing and registry.is_empty(registry.finishing):
            return
        registry.finishing = None  # if someone has come to watch, it goes on at their pace
        async with registry.lock:
            skipped = self._failed | {table.game.id for table in registry}
            for game in self._archive.available(BOTS_ONLY, len(skipped) + 10):
                if game.id not in skipped:
                    try:
                        registry.finishing = await registry.load(self._archive.path(game.id))
                    except PassgoError as error:
                        log.warning("Game %s cannot be finished for now: %s", game.id, error)
                        self._failed.add(game.id)
                    else:
                        return

    async def _upkeep(self, *, refresh: bool) -> None:
        registry, archive = self._registry, self._archive
        self._upkeep_at = now()
        self._failed.clear()
        if refresh:
            await in_thread(partial(archive.refresh, {table.game.id for table in registry}))
        await in_thread(archive.forget_long_deleted)
        for game in await in_thread(archive.expired) if archive.retention.delete else ():
            async with registry.lock:
                if not self._stopping and registry.get(game) is None:
                    await in_thread(partial(archive.delete_if_expired, game))
        registry.context.changed()  # the lobby may list a game that has just expired
