"""All that a table does unasked: bots' moves, bids by proxy, and what falls due with time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from passgo.ai.bot_scheduler import BotRequest
from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.errors import PassgoError
from passgo.engine.moves import Accept, Proposal, Reject
from passgo.engine.state import State
from passgo.engine.text import printable
from passgo.net.protocol import messages as wire
from passgo.net.saves.standings import standing_of
from passgo.net.server.table import seats, starting
from passgo.net.server.table.bot_runner import MINDER, BotMove, BotRunner
from passgo.net.server.table.clocks import now
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.table import BROKEN, Table
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)
DISK_RETRY_SECONDS = 2.0
LAST_ROUND_OF_BOTS = 1000  # left alone, some games would go on, and their saves grow, for ever

Errand = Callable[[], Awaitable[None]]  # slow work, done while the table's queue moves on
Plan = Errand | float | None  # or else how long to rest: None is until something happens


class TableLoop:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._crew = BotRunner(table.match, table.house.limits.bot_seconds)
        self._next_disk_try: float | None = None

    async def run(self) -> None:
        table = self._table
        while not table.closed:
            table.stirred.clear()
            try:
                plan = await table.do(self._plan, stir=False)
                if callable(plan):
                    await plan()
                    continue
            except Exception as error:
                plan = await self._recover(error)
            if plan != 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(plan):
                        await table.stirred.wait()

    async def _recover(self, error: Exception) -> float | None:
        """A full disk may clear by itself. After any other failure, it is for the host to go on."""
        table = self._table
        if not isinstance(error, PassgoError):
            log.error("Table %s failed", table.match.id, exc_info=error)

        async def stop() -> None:
            if not table.disk_fault and table.stopped != BROKEN:
                table.stopped = BROKEN
                table.notify(BROKEN)

        with suppress(PassgoError):
            await table.do(stop, stir=False)
        table.settle()
        return DISK_RETRY_SECONDS if table.disk_fault else None

    async def _plan(self) -> Plan:
        table = self._table
        if table.disk_fault and (seconds := await self._try_disk()):
            return self._rest(seconds)
        await seats.end_graces(table)
        await starting.start_if_ready(table)
        match = table.match
        if match.stage != "playing" or table.paused:
            return self._rest()
        if await self._call_time() or await self._bid_by_proxy():
            return 0
        self._keep_time()
        if match.last_standing < match.state.round:
            match.last_standing = match.state.round
            return partial(self._note_standing, match, match.view(()))
        if self._crew.match is not match:
            self._crew = BotRunner(match, table.house.limits.bot_seconds)
        if (levels := self._levels()) != self._crew.levels:
            return partial(self._crew.staff, levels)
        return self._plan_for_bots()

    def _plan_for_bots(self) -> Plan:
        table = self._table
        prompt = self._crew.due(table.match.state)
        if prompt is None:
            return self._rest()
        if self._can_wait(prompt):
            if table.company.holds():
                return self._rest()
            if (seconds := table.pacer.offer_time_left(table.company)) > 0:
                return self._rest(seconds)
            if (seconds := table.pacer.beat_left(table.company)) > 0:
                return seconds
        return partial(self._move_bot, prompt, table.match.view((prompt.seat,)))

    def _can_wait(self, prompt: BotRequest) -> bool:
        """Whether the bot would be going on with its own turn, as against answering someone."""
        state = self._table.match.state
        own_turn = prompt.maker is None and prompt.seat == state.turn
        return own_turn and not self._table.auctioneer.is_running(state)

    def _rest(self, *waits: float) -> float | None:
        """Nothing more can be done without a person. Gives the time until something falls due."""
        table = self._table
        table.settle()
        due = [*waits, *(end - now() for end in table.company.holds().values() if end is not None)]
        if table.running and not table.disk_fault:
            deadlines = [*table.company.graces.values(), table.timer.deadline, self._time_limit()]
            due += [end - table.match.stopwatch.seconds for end in deadlines if end is not None]
        return max(min(due), 0.001) if due else None

    async def _try_disk(self) -> float:
        """Gives the seconds until the next try, or 0 if there is room again."""
        if self._next_disk_try is None:
            self._next_disk_try = now() + DISK_RETRY_SECONDS
        if (seconds := self._next_disk_try - now()) > 0:
            return seconds
        self._next_disk_try = now() + DISK_RETRY_SECONDS
        await in_thread(self._table.match.save.try_for_room)
        self._table.disk_fault, self._next_disk_try = "", None
        self._table.notify("The game can be saved again.")
        return 0

    def _time_limit(self) -> float | None:
        state = self._table.match.state
        if self._table.match.stage != "playing" or state.time_up:
            return None
        return state.rules.minutes * 60.0 or None

    async def _call_time(self) -> bool:
        table, limit = self._table, self._time_limit()
        endless = self._is_endless()
        if not endless and (limit is None or table.match.stopwatch.seconds < limit):
            return False
        await table.advance(None, lambda game: game.call_time())
        if endless:
            table.notify(
                f"Only bots are playing, so the game ends at round {LAST_ROUND_OF_BOTS:,}."
            )
        return True

    def _is_endless(self) -> bool:
        """Whether bots alone have played on and on, with no rule to stop them."""
        state = self._table.match.state
        if state.round < LAST_ROUND_OF_BOTS or state.rules.rounds or state.time_up:
            return False
        return self._table.company.by_hand().isdisjoint(state.seats_in())

    async def _bid_by_proxy(self) -> bool:
        table = self._table
        persons = {i for i, seat in enumerate(table.seating.seats) if seat.kind == "person"}
        due = table.auctioneer.next_move(table.match.state, persons)
        if due:
            await table.play(due[0], [due[1]])
        return due is not None

    def _keep_time(self) -> None:
        table, match = self._table, self._table.match
        allowed, seconds = table.seating.turn_seconds, match.stopwatch.seconds
        late = table.timer.check(match.state, table.company.by_hand(), allowed, seconds)
        for seat in sorted(late):
            name = table.seating.seats[seat].name
            table.notify(f"{name} ran out of time, so a bot plays for them this turn.")

    def _levels(self) -> dict[int, str]:
        """The bot for each seat that no person is playing."""
        table = self._table
        by_hand, on_auto = table.company.by_hand() - table.timer.overdue, table.company.on_auto()
        return {
            index: seat.level or (DEFAULT_LEVEL if index in on_auto else MINDER)
            for index, seat in enumerate(table.seating.seats)
            if index not in by_hand
        }

    async def _note_standing(self, match: LiveGame, view: State) -> None:
        try:
            async with asyncio.timeout(self._table.house.limits.bot_seconds):
                match.note(await in_thread(lambda: standing_of(view)))
        except Exception:  # a gap in a plot is no reason to stop a game
            log.exception("Table %s: no standing for round %d", match.id, view.round)

    async def _move_bot(self, prompt: BotRequest, view: State) -> None:
        level = self._crew.levels[prompt.seat]
        thought = await self._crew.think(prompt, view)
        await self._table.do(partial(self._play_thought, prompt.seat, level, thought, view))

    async def _play_thought(self, seat: int, level: str, thought: BotMove, seen: State) -> None:
        """Play it, unless people have overtaken it meanwhile: then the bot is asked again."""
        table, match, move = self._table, self._table.match, thought.move
        if match is not self._crew.match:
            return
        self._report(seat, thought.faults)
        ruleset, state = match.ruleset, match.state
        if (
            table.paused
            or self._levels().get(seat) != level
            or ruleset.subject(state, seat, move) != ruleset.subject(seen, seat, move)
            or ruleset.refusal(state, seat, move)
        ):
            return
        await table.play(seat, [move])
        if (
            isinstance(move, Proposal | Accept | Reject)
            and move.partner in table.company.by_hand()
            and (remark := printable(thought.remark))
        ):
            table.announce(wire.Line("remark", remark, table.seating.seats[seat].name, seat))

    def _report(self, seat: int, faults: list[str]) -> None:
        """The details may tell of the host's files, so guests get none."""
        table = self._table
        name = table.seating.seats[seat].name
        for fault in faults:
            log.warning("Table %s: %s: %s", table.match.id, name, fault)
            for visitor in table.company.visitors:
                brief = f"{name}'s bot went wrong, so another stood in."
                visitor.notify(f"{name}: {fault}" if visitor.identity.owner else brief)
