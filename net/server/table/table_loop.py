"""A table's background loop: bot moves, proxy bids and timeouts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from passgo.ai.bot_scheduler import BotRequest
from passgo.ai.registry import DEFAULT_LEVEL, STAND_IN
from passgo.engine.errors import PassgoError
from passgo.engine.events import Event
from passgo.engine.moves import Accept, Proposal, Reject
from passgo.engine.state import State
from passgo.net.protocol import messages as wire
from passgo.net.saves.standings import round_scores
from passgo.net.server.table import finishing, rejoin, starting, undo
from passgo.net.server.table.bot_runner import BotMove, BotRunner
from passgo.net.server.table.clocks import now
from passgo.net.server.table.held_deal import HeldDeal
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.outbidding import Outbidding
from passgo.net.server.table.table import BROKEN, Table
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)
DISK_RETRY_SECONDS = 2.0

SlowStep = Callable[[], Awaitable[None]]  # slow work, done while the table's queue moves on
Plan = SlowStep | float | None  # or else how long to sleep: None is until something happens


class TableLoop:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._runner = BotRunner(table.game, table.context.limits.bot_seconds)
        self._outbidding = Outbidding(table)
        self._next_disk_try: float | None = None
        self._bots_undone = 0

    async def run(self) -> None:
        table = self._table
        while not table.closed:
            table.wakeup.clear()
            try:
                plan = await table.submit(self._plan, wake=False)
                if callable(plan):
                    await plan()
                    continue
            except Exception as error:
                plan = await self._recover(error)
            if plan != 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(plan):
                        await table.wakeup.wait()

    async def _recover(self, error: Exception) -> float | None:
        """A full disk may clear by itself. After any other failure, it is for the host to go on."""
        table = self._table
        if not isinstance(error, PassgoError):
            log.error("Table %s failed", table.game.id, exc_info=error)

        async def stop() -> None:
            if not table.disk_fault and table.stopped != BROKEN:
                table.stopped, table.paused_for = BROKEN, None
                table.notify(BROKEN)

        with suppress(PassgoError):
            await table.submit(stop, wake=False)
        table.settle()
        return DISK_RETRY_SECONDS if table.disk_fault else None

    async def _plan(self) -> Plan:
        table = self._table
        if table.disk_fault and (seconds := await self._try_disk()):
            return self._idle_seconds(seconds)
        await rejoin.end_graces(table)
        await starting.start_if_ready(table)
        game = table.game
        if game.stage == "over" and (unseen := self._runner.take_all_unseen()):
            return partial(self._runner.show_ending, unseen)
        if game.stage != "playing" or table.paused:
            return self._idle_seconds()
        undo.end_late_vote(table)
        if table.undo_history.vote:
            table.auction_countdown.stop()
            table.timer.restart()
            return self._idle_seconds()
        if await finishing.call_time(table) or await self._bid_by_proxy():
            return 0
        if await self._close_auction():
            return 0
        self._check_turn_timer()
        if (seconds := table.pacer.opening_left(table.presence)) > 0:
            persons = table.presence.human_seats()
            settled = persons.issuperset(game.state.owing) and not game.state.offers
            return self._idle_seconds(seconds) if settled else seconds
        if game.last_standing < game.state.round:
            game.last_standing = game.state.round
            return partial(self._record_standing, game, game.view(()))
        # New bots after an undo of theirs, since they remember what they have planned and offered.
        if self._runner.game is not game or self._bots_undone != table.undo_history.bots_undone:
            self._bots_undone = table.undo_history.bots_undone
            self._runner = BotRunner(game, table.context.limits.bot_seconds)
            self._outbidding = Outbidding(table)
        if (levels := self._levels()) != self._runner.levels:
            return partial(self._runner.assign, levels)
        table.bots = self._runner.scheduler.bots
        if held := table.held_deal:
            return await self._plan_for_held_deal(held)
        return self._plan_for_bots()

    async def _plan_for_held_deal(self, held: HeldDeal) -> Plan:
        if request := self._outbidding.due(held, self._runner.levels):
            return self._question(request)
        if self._outbidding.is_waiting(held):
            return self._idle_seconds(*[held.seconds_left] * (held.seconds_left > 0))
        await self._outbidding.release(held)
        return 0

    def _plan_for_bots(self) -> Plan:
        table = self._table
        request = self._runner.scheduler.due(table.game.state)
        if request is None or self._waits_for_a_bid(request):
            return self._idle_seconds()
        if (table.presence.participants or table.seating.opener) and self._can_wait(request):
            if table.presence.holds():
                return self._idle_seconds()
            if (seconds := table.pacer.offer_time_left(table.presence)) > 0:
                return self._idle_seconds(seconds)
            if (seconds := table.pacer.delay_left(table.presence)) > 0:
                return seconds
        if request.maker is None and table.auctioneer.is_running(table.game.state):
            bidders = table.auctioneer.bidding_by_hand(table.game.state)
            if (seconds := table.pacer.bid_delay_left(table.presence, bidders)) > 0:
                return seconds
        return self._question(request)

    def _question(self, request: BotRequest) -> SlowStep:
        view, held = self._table.game.view((request.seat,)), self._table.held_deal
        if held and (bid := self._outbidding.rival_bid(held, request, view)):
            return partial(self._answer_rival_bid, held, request, bid, view)
        return partial(self._move_bot, request, view, self._runner.take_unseen(request.seat))

    def _waits_for_a_bid(self, request: BotRequest) -> bool:
        table, state = self._table, self._table.game.state
        if request.maker is not None or not table.auctioneer.is_running(state):
            return False
        return not (table.presence.bidding_in_turn() - table.timer.overdue).isdisjoint(state.owing)

    def _can_wait(self, request: BotRequest) -> bool:
        """Whether the bot would be going on with its own turn, as against answering someone."""
        state = self._table.game.state
        own_turn = request.maker is None and request.seat == state.turn
        return own_turn and not self._table.auctioneer.is_running(state)

    def _idle_seconds(self, *waits: float) -> float | None:
        """Nothing more can be done without a person. Gives the time until something falls due."""
        table = self._table
        table.settle()
        due = [*waits, *(end - now() for end in table.presence.holds().values() if end is not None)]
        if table.running and not table.disk_fault:
            deadlines: list[float | None] = [*table.presence.graces.values()]
            if vote := table.undo_history.vote:
                deadlines.append(vote.deadline)
            elif table.game.stage == "playing":
                deadlines += [table.timer.deadline, finishing.time_limit(table.game.state)]
                deadlines.append(table.auction_countdown.deadline)
            due += [end - table.game.stopwatch.seconds for end in deadlines if end is not None]
        return max(min(due), 0.001) if due else None

    async def _try_disk(self) -> float:
        """Gives the seconds until the next try, or 0 if there is room again."""
        if self._next_disk_try is None:
            self._next_disk_try = now() + DISK_RETRY_SECONDS
        if (seconds := self._next_disk_try - now()) > 0:
            return seconds
        self._next_disk_try = now() + DISK_RETRY_SECONDS
        await in_thread(self._table.game.save.check_disk_space)
        self._table.disk_fault, self._next_disk_try = "", None
        self._table.notify("The game can be saved again.")
        return 0

    async def _bid_by_proxy(self) -> bool:
        table = self._table
        persons = {i for i, seat in enumerate(table.seating.seats) if seat.kind == "person"}
        due = table.auctioneer.next_move(table.game.state, persons)
        if due:
            await table.play(due[0], [due[1]])
        return due is not None

    async def _close_auction(self) -> bool:
        """Pass for those whose countdown has run out. Gives whether it had."""
        table, state = self._table, self._table.game.state
        high_bid = table.auctioneer.high_bid(state)
        if not table.auction_countdown.has_run_out(table.presence, high_bid):
            return False
        late = state.owing
        table.notify(f"Going, going, gone: no bid came from {table.presence.names_in(late)}.")
        for seat in late:
            if table.auctioneer.high_bid(table.game.state) == high_bid:
                await table.play(seat, [table.auctioneer.drop_out()])
        return True

    def _check_turn_timer(self) -> None:
        table, game = self._table, self._table.game
        allowed, seconds = table.seating.turn_seconds, game.stopwatch.seconds
        late = table.timer.check(game.state, table.presence.human_seats(), allowed, seconds)
        for seat in sorted(late):
            name = table.seating.seats[seat].name
            table.notify(f"{name} ran out of time, so a bot plays for them this turn.")

    def _levels(self) -> dict[int, str]:
        """The bot for each seat that no person is playing."""
        table = self._table
        human_seats = table.presence.human_seats() - table.timer.overdue
        return {
            index: seat.level or (DEFAULT_LEVEL if seat.auto else STAND_IN)
            for index, seat in enumerate(table.seating.seats)
            if index not in human_seats
        }

    async def _record_standing(self, game: LiveGame, view: State) -> None:
        try:
            async with asyncio.timeout(self._table.context.limits.bot_seconds):
                game.add_standing(await in_thread(lambda: round_scores(view)))
        except Exception:  # a gap in a plot is no reason to stop a game
            log.exception("Table %s: no standing for round %d", game.id, view.round)

    async def _move_bot(self, request: BotRequest, view: State, unseen: list[Event]) -> None:
        level = self._runner.levels[request.seat]
        bot_move = await self._runner.choose_move(request, view, unseen)
        # A move that came with faults is played at once, so that they are reported.
        levels = {} if bot_move.faults else self._runner.levels
        if not await self._outbidding.hold(request.seat, bot_move.move, view, levels):
            play = partial(self._play_bot_move, request.seat, level, bot_move, view)
            await self._table.submit(play)

    async def _answer_rival_bid(
        self, held: HeldDeal, request: BotRequest, bid: Proposal, view: State
    ) -> None:
        seat, bidder = request.seat, request.maker
        assert bidder is not None
        held.restart_time()
        answer = BotMove(*await in_thread(lambda: held.deal.answer(view, bidder, bid)))
        level = self._runner.levels[seat]
        await self._table.submit(partial(self._play_bot_move, seat, level, answer, view))

    async def _play_bot_move(self, seat: int, level: str, bot_move: BotMove, seen: State) -> None:
        """Play it, unless the game has moved on meanwhile: then the bot is asked again."""
        table, game, move = self._table, self._table.game, bot_move.move
        if game is not self._runner.game:
            return
        self._report(seat, bot_move.faults)
        ruleset, state = game.ruleset, game.state
        if (
            table.stops_bots
            or self._levels().get(seat) != level
            or ruleset.subject(state, seat, move) != ruleset.subject(seen, seat, move)
            or ruleset.refusal(state, seat, move)
        ):
            return
        await table.play(seat, [move])
        persons = table.presence.human_seats()
        if isinstance(move, Proposal | Accept | Reject) and move.partner in persons:
            table.remark(seat, bot_move.remark)

    def _report(self, seat: int, faults: list[str]) -> None:
        """The details may tell of the host's files, so guests get none."""
        table = self._table
        name = table.seating.seats[seat].name
        brief = f"{name}'s bot went wrong, so another stood in."
        for fault in faults:
            log.warning("Table %s: %s: %s", table.game.id, name, fault)
            for each in table.presence.participants:
                text = f"{name}: {fault}" if each.connection.identity.owner else brief
                each.connection.send(wire.Line("notice", text))
