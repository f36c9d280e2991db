"""Running a table's bots in threads. One that fails is replaced for that move."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from typing import Any

from passgo.ai.bot import Bot
from passgo.ai.bot_scheduler import BotRequest, BotScheduler
from passgo.ai.registry import DEFAULT_LEVEL, STAND_IN, make_bot, make_stand_in
from passgo.engine.errors import BadInput
from passgo.engine.events import Event
from passgo.engine.moves import Move, Reject
from passgo.engine.state import State
from passgo.net.saves.own_bots import is_trusted_bot
from passgo.net.server.table.live_game import LiveGame
from passgo.net.server.table.personalities import temperaments
from passgo.net.server.threads import in_thread

log = logging.getLogger(__name__)


@dataclass
class BotMove:
    move: Move
    remark: str = ""
    faults: list[str] = field(default_factory=list)


class _Failure(Exception):
    """What a bot did, to follow its name in a sentence."""


class BotRunner:
    def __init__(self, game: LiveGame, timeout: float) -> None:
        self.game = game
        self.levels: dict[int, str] = {}
        self._timeout = timeout
        self.scheduler = BotScheduler({})
        self._bots: dict[tuple[int, str], Bot[Any]] = {}  # kept, so that each remembers its deals
        self._next_update: dict[tuple[int, str], int] = {}  # the first that each has not observed

    async def assign(self, levels: dict[int, str]) -> None:
        """Put bots of these levels in these seats, and no others."""
        for role in levels.items():
            if role not in self._bots:
                self._bots[role] = await in_thread(partial(self._make_or_default, *role))
        self.levels = levels
        self.scheduler.bots = {seat: self._bots[seat, level] for seat, level in levels.items()}

    def take_unseen(self, seat: int) -> list[Event]:
        """The events that the seat's bot has yet to observe: at first, the whole game so far."""
        role = seat, self.levels[seat]
        first, self._next_update[role] = self._next_update.get(role, 0), self.game.number + 1
        if first > self.game.number or not self._bots[role].observes:
            return []
        return self.game.events_from(first, (seat,))

    def take_all_unseen(self) -> dict[int, list[Event]]:
        return {seat: events for seat in self.levels if (events := self.take_unseen(seat))}

    async def show_ending(self, unseen: dict[int, list[Event]]) -> None:
        """Let each bot observe the last events of the game."""
        for seat, events in unseen.items():
            try:
                async with asyncio.timeout(self._timeout):
                    await in_thread(partial(self.scheduler.bots[seat].observe, events))
            except Exception:
                log.exception("Table %s: a bot failed", self.game.id)

    async def choose_move(self, request: BotRequest, view: State, unseen: list[Event]) -> BotMove:
        """A legal move, whatever the bot does."""
        try:
            return await self._ask(self.scheduler, request, view, unseen)
        except _Failure as failure:
            fault = f"The bot {failure}, so another played that move."
        # It may still be running, or have a broken state, so a new one is made.
        role = request.seat, self.levels.pop(request.seat)
        del self._bots[role], self._next_update[role]
        stand_in = BotScheduler({request.seat: self._make(request.seat, STAND_IN)})
        try:
            move = (await self._ask(stand_in, request, view, [])).move
        except _Failure:
            move = self._fallback_move(request, view)
        return BotMove(move, faults=[fault])

    async def _ask(
        self, scheduler: BotScheduler, request: BotRequest, view: State, unseen: list[Event]
    ) -> BotMove:
        bot = scheduler.bots[request.seat]

        def think() -> Move:
            if unseen:
                bot.observe(unseen)
            return scheduler.ask(request, view)

        try:
            async with asyncio.timeout(self._timeout):
                move = await in_thread(think)
            word, refusal = move.word, self.game.ruleset.refusal(view, request.seat, move)
        except TimeoutError:
            raise _Failure("took too long") from None
        except Exception as error:
            log.error("Table %s: a bot failed", self.game.id, exc_info=error)
            raise _Failure(f"raised {type(error).__name__}") from None
        if refusal:
            raise _Failure(f"tried an illegal `{word}` ({refusal.rstrip('.')})")
        faults, bot.faults = bot.faults, []
        return BotMove(move, bot.remark, faults)

    def _fallback_move(self, request: BotRequest, view: State) -> Move:
        """The last answer listed, which commits to least; in a debt, the first way to find cash."""
        if request.maker is not None:
            return Reject(request.maker)
        ruleset = self.game.ruleset
        moves = ruleset.legal_moves(view, request.seat)
        answers = list(filter(ruleset.decides, moves))
        return answers[-1] if answers else moves[0]

    def _make_or_default(self, seat: int, level: str) -> Bot[Any]:
        try:
            return self._make(seat, level)
        except BadInput as error:  # a save may name a bot that cannot be loaded
            bot = self._make(seat, DEFAULT_LEVEL)
            bot.faults.append(f"{error.problems[0]} The {DEFAULT_LEVEL} bot plays instead.")
            return bot

    def _make(self, seat: int, level: str) -> Bot[Any]:
        config = self.game.config
        # A hash, so that a seeded game repeats and yet no bot can work back to the dice.
        seed = int.from_bytes(blake2b(b"bot:%d" % seat, key=config.secret, digest_size=6).digest())
        if level == STAND_IN:
            return make_stand_in(config.ruleset, seat, seed)
        trusted = is_trusted_bot(level, self.game.save.path.parent)
        manner = temperaments(self.game).get(seat)
        return make_bot(level, config.ruleset, seat, seed, allow_code=trusted, temperament=manner)
