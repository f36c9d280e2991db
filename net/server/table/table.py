"""A table's job queue. Only its jobs, which run one at a time, may change the table's state."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from passgo.ai.bot import Bot
from passgo.engine.errors import PassgoError, Refused
from passgo.engine.events import ClockSet, Event, LastRoundCalled, Undone
from passgo.engine.game import Game
from passgo.engine.moves import Move
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.saves.file import SaveFailed
from passgo.net.saves.records import Seating
from passgo.net.server.table.broadcast import Broadcaster
from passgo.net.server.table.clocks import likely_last_round
from passgo.net.server.table.live_game import Change, LiveGame
from passgo.net.server.table.personalities import Comments
from passgo.net.server.table.table_info import table_summary
from passgo.net.server.table.table_state import TableContext, TableState
from passgo.net.server.table.undo_history import PastMove

T = TypeVar("T")
Job = Callable[[], Awaitable[T]]

log = logging.getLogger(__name__)
CLOSED = "The table has closed."
BROKEN = "Something went wrong at this table. The game is saved as it stood."
_SINCE_REVISION_0 = (Undone, LastRoundCalled, ClockSet)  # which the first clients skip


class Table(TableState):
    def __init__(self, game: LiveGame, context: TableContext) -> None:
        super().__init__(game, context)
        self.broadcaster = Broadcaster(self)
        self.summary = table_summary(self)  # its line in the lobby
        self.wakeup = asyncio.Event()  # something may have given the table loop work
        self.closed = False
        self.bots: Mapping[int, Bot[Any]] = {}  # by seat; the table loop keeps it up to date
        self._activity = (False, False)  # whether anyone is here, and whether time passes
        self._settled = asyncio.Event()
        self._jobs: asyncio.Queue[tuple[Job[Any], asyncio.Future[Any]] | None] = asyncio.Queue()
        self._worker = asyncio.create_task(self._work())
        context.changed()

    def set_game(self, game: LiveGame) -> None:
        super().set_game(game)
        self._comments = Comments(game)

    def submit(self, job: Job[T], *, wake: bool = True) -> asyncio.Future[T]:
        """Queue a job. It runs to its end even if whoever waits for it is cancelled."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self.closed:
            outcome.set_exception(Refused(CLOSED))
        else:
            self._jobs.put_nowait((job, outcome))
        if wake:
            self.wakeup.set()  # the table loop's next step queues behind this job
        return outcome

    def post(self, job: Job[None]) -> None:
        """Queue a job whose outcome nobody needs."""
        if not self.closed:
            self.submit(job).cancel()

    async def settled(self) -> None:
        """Wait until the bots have done all that they can without a person."""
        if not self.closed:
            self.wakeup.set()
            await self._settled.wait()

    def settle(self) -> None:
        """Release those who are waiting in `settled` now."""
        self._settled.set()
        self._settled.clear()

    async def close(self, reason: str, *, retry: bool = False) -> None:
        self.closed = True
        self._jobs.put_nowait(None)
        await self._worker
        self.settle()
        self.presence.note_visit()
        await self.game.close()
        for participant in self.presence.participants:
            participant.connection.hang_up(reason, retry=retry)
        log.info("Closed table %s", self.game.id)

    # The rest is for jobs.

    async def play(self, seat: int, moves: Sequence[Move], *, by_person: bool = False) -> None:
        ruleset, before = self.game.ruleset, self.game.saved
        answered = any(map(ruleset.decides, moves))

        def apply(game: Game[Any]) -> list[Event]:
            events = [event for move in moves for event in game.apply(seat, move)]
            game.state.likely_last_round = likely_last_round(game.state, self.game.stopwatch)
            return events

        events = await self.game.advance(seat, apply)
        if all(ruleset.is_reversible(self.game.state, event) for event in events):
            past = PastMove(seat, by_person, moves[-1].word, events, before, self.held_deal)
            self.undo_history.moves.append(past)
        else:
            self.undo_history.moves.clear()
        self.publish(seat, events)
        if answered:
            self.timer.restart()
        self.pacer.record_move(seat, moves[-1], events, self.presence, answered=answered)

    async def advance(self, seat: int | None, change: Change) -> None:
        """Change the game other than by a move. No undo goes back beyond this."""
        events = await self.game.advance(seat, change)
        self.undo_history.moves.clear()
        self.publish(seat, events)

    def publish(self, seat: int | None, events: Sequence[Event]) -> None:
        """Tell everyone of the update that has just been saved."""
        self.undo_history.vote = None
        self.pacer.record_high_bid(self.auctioneer.high_bid(self.game.state))
        if any(isinstance(event, Undone) for event in events):
            self._comments.take()  # they were about the move that is taken back
        self._announce_comments()
        self.broadcaster.send_update(seat, events)
        self._comments.note(events)
        if news := [event for event in events if isinstance(event, _SINCE_REVISION_0)]:
            self.broadcaster.tell_first_clients(f"{self.game.sentence(news)}.")
        if self.game.stage == "over":
            self._announce_comments()
            log.info("Table %s: the game ended in round %d", self.game.id, self.game.state.round)

    @asynccontextmanager
    async def edit_seating(self) -> AsyncIterator[Seating]:
        """A copy of the seating to change, which is saved unless the block raises."""
        yield (seating := self.game.draft_seating())
        seating.drop_unseated()
        number = self.game.number
        await self.game.reseat(seating)
        if self.game.number != number:
            self.undo_history.moves.clear()
            self.publish(None, [])

    def notify(self, text: str) -> None:
        log.info("Table %s: %s", self.game.id, text)
        self.broadcaster.announce(wire.Line("notice", text))

    def remark(self, seat: int, text: str) -> None:
        """Give a bot's reason for what it has just done in a trade."""
        if text := printable(text):
            self.broadcaster.announce(
                wire.Line("remark", text, self.seating.seats[seat].name, seat)
            )

    def _announce_comments(self) -> None:
        for line in self._comments.take():
            self.broadcaster.announce(line)

    async def _work(self) -> None:
        while queued := await self._jobs.get():
            job, outcome = queued
            result, refusal, number = None, None, self.game.number
            try:
                result = await job()
            except Exception as error:
                refusal = self._refusal_for(error)
            try:
                self._after_job()
            except Exception as error:
                failure = self._refusal_for(error)
                if self.game.number == number:  # a move that was saved is never called refused
                    refusal = failure
            if outcome.done():
                continue
            if refusal:
                outcome.set_exception(refusal)
            else:
                outcome.set_result(result)

    def _after_job(self) -> None:
        self.game.stopwatch.run(self.running)
        summary = table_summary(self)
        self.broadcaster.refresh(summary.seats)
        activity = (bool(self.presence.participants), self.running)
        if (summary, activity) != (self.summary, self._activity):
            self.summary, self._activity = summary, activity
            self.context.changed()

    def _refusal_for(self, error: Exception) -> PassgoError:
        if isinstance(error, SaveFailed) and not self.disk_fault:
            self.disk_fault = f"{error} Play waits until it can be."
            log.error("Table %s: %s", self.game.id, error.for_owner)
            self.broadcaster.announce(wire.Line("notice", self.disk_fault))
        if isinstance(error, PassgoError):
            return error
        log.error("Table %s failed", self.game.id, exc_info=error)
        return Refused(BROKEN)
