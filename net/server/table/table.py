"""A table: one queue of jobs, which alone may touch its game and its people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.moves import Move
from passgo.net.protocol import messages as wire
from passgo.net.saves.file import SaveFailed
from passgo.net.saves.records import Seating
from passgo.net.server.access import Limits
from passgo.net.server.table import broadcast
from passgo.net.server.table.auctions import auctioneer_for
from passgo.net.server.table.clocks import TurnTimer
from passgo.net.server.table.live_game import Change, LiveGame
from passgo.net.server.table.pacing import Pacer
from passgo.net.server.table.participant import recent_lines
from passgo.net.server.table.presence import Presence

T = TypeVar("T")
Job = Callable[[], Awaitable[T]]

log = logging.getLogger(__name__)
CLOSED = "The table has closed."
BROKEN = "Something went wrong at this table. The game is saved as it stood."


@dataclass(frozen=True)
class TableContext:
    """What a table needs of its server."""

    limits: Limits
    folder: Path | None
    ssh_lines: Callable[[str], list[str]]
    changed: Callable[[], None]  # a table's line in the lobby


class Table:
    def __init__(self, match: LiveGame, house: TableContext) -> None:
        self.house = house
        self.ids: list[str] = []  # its games, so that an old id follows a rematch
        self.company = Presence(match, house.limits)
        self.chat = recent_lines()
        self.stopped = ""  # why, by the host or by a failure
        self.disk_fault = ""
        self.stirred = asyncio.Event()  # something may have given the driver work
        self.closed = False
        self._settling: list[asyncio.Future[None]] = []
        self._jobs: asyncio.Queue[tuple[Job[Any], asyncio.Future[Any]] | None] = asyncio.Queue()
        self._worker = asyncio.create_task(self._work())
        self.lay_out(match)

    def lay_out(self, match: LiveGame) -> None:
        """Make this the table's game."""
        self.match: LiveGame = match
        self.company.match = match
        self.ids.append(match.id)
        self.auctioneer = auctioneer_for(match.ruleset.name)
        self.timer = TurnTimer()
        self.pacer = Pacer()
        self.summary = broadcast.summary(self)
        self.house.changed()

    @property
    def seating(self) -> Seating:
        return self.match.seating

    @property
    def paused(self) -> str:
        """Why nobody may move."""
        if self.match.stage != "playing":
            return ""
        deserted = "The game waits for a player to come back." if self.company.deserted else ""
        return self.disk_fault or self.stopped or deserted

    @property
    def running(self) -> bool:
        """Whether time passes."""
        return self.match.stage != "over" and not self.paused and not self.company.deserted

    def do(self, job: Job[T], *, stir: bool = True) -> asyncio.Future[T]:
        """Queue a job. It runs to its end even if whoever waits for it is cancelled."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self.closed:
            outcome.set_exception(Refused(CLOSED))
        else:
            self._jobs.put_nowait((job, outcome))
        if stir:
            self.stirred.set()  # the driver's next look at the table queues behind this job
        return outcome

    def post(self, job: Job[None]) -> None:
        """Queue a job whose outcome nobody needs."""
        if not self.closed:
            self.do(job).cancel()

    async def settled(self) -> None:
        """Wait until the bots have done all that they can without a person."""
        if not self.closed:
            self._settling.append(waiter := asyncio.get_running_loop().create_future())
            self.stirred.set()
            await waiter

    def settle(self) -> None:
        waiting, self._settling = self._settling, []
        for waiter in waiting:
            if not waiter.done():
                waiter.set_result(None)

    async def close(self, reason: str, *, retry: bool = False) -> None:
        self.closed = True
        self._jobs.put_nowait(None)
        await self._worker
        self.settle()
        await self.match.close()
        for visitor in self.company.visitors:
            visitor.hang_up(reason, retry=retry)
        log.info("Closed table %s", self.match.id)

    # The rest is for jobs.

    async def play(self, seat: int, moves: Sequence[Move]) -> None:
        answered = any(map(self.match.ruleset.decides, moves))

        def apply(game: Game[Any]) -> list[Event]:
            return [event for move in moves for event in game.apply(seat, move)]

        events = await self.advance(seat, apply)
        if answered:
            self.timer.restart()
        self.pacer.saw(seat, moves[-1], events, self.company, answered=answered)

    async def advance(self, seat: int | None, change: Change) -> list[Event]:
        events = await self.match.advance(seat, change)
        broadcast.send_update(self, seat, events)
        if self.match.stage == "over":
            log.info("Table %s: the game ended in round %d", self.match.id, self.match.state.round)
        return events

    async def reseat(self, seating: Seating) -> None:
        """Save seating that was drafted with `match.draft_seating`."""
        seating.tidy()
        number = self.match.number
        await self.match.reseat(seating)
        if self.match.number != number:
            broadcast.send_update(self, None, [])

    def announce(self, line: wire.Line) -> None:
        if line.kind != "notice":  # which would be stale by the time that a latecomer read it
            self.chat.append(line)
        for visitor in self.company.visitors:
            visitor.lines.append(line)
            if visitor.scene:  # the others will have it in their snapshot
                visitor.send(line)

    def notify(self, text: str) -> None:
        log.info("Table %s: %s", self.match.id, text)
        self.announce(wire.Line("notice", text))

    async def _work(self) -> None:
        while queued := await self._jobs.get():
            job, outcome = queued
            result, refusal = None, None
            try:
                result = await job()
            except Exception as error:
                refusal = self._explain(error)
            try:
                self._follow_up()
            except Exception as error:
                refusal = self._explain(error)
            if outcome.done():
                continue
            if refusal:
                outcome.set_exception(refusal)
            else:
                outcome.set_result(result)

    def _follow_up(self) -> None:
        self.match.stopwatch.run(self.running)
        summary = broadcast.summary(self)
        broadcast.refresh(self, summary.seats)
        if summary != self.summary:
            self.summary = summary
            self.house.changed()

    def _explain(self, error: Exception) -> PassgoError:
        if isinstance(error, SaveFailed) and not self.disk_fault:
            self.disk_fault = f"{error} Play waits until it can be."
            log.error("Table %s: %s", self.match.id, error.for_owner)
            self.announce(wire.Line("notice", self.disk_fault))
        if isinstance(error, PassgoError):
            return error
        log.error("Table %s failed", self.match.id, exc_info=error)
        return Refused(BROKEN)
