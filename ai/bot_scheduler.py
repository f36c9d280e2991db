"""The bots' turn order: which bot is asked for what next, at a table or in the arena.

while request := scheduler.due(game.state):
    move = scheduler.ask(request, game.view([request.seat]))
    game.apply(request.seat, move)
"""

from typing import Any

from msgspec import Struct

from passgo.ai.bot import Bot
from passgo.engine.moves import Move, Proposal, Reject
from passgo.engine.state import State

MOST_OPTIONAL_MOVES = 80  # in one turn: enough to build up three sets
MOST_OFFERS = 6  # new ones in one turn, and counters between two bots
_SEATS = 8


class BotRequest(Struct, frozen=True, gc=False):
    """`seat` is to answer the offer from `maker`, or else to make the move that it owes."""

    seat: int
    maker: int | None = None


_TO_MOVE = tuple(BotRequest(seat) for seat in range(_SEATS))


class BotScheduler:
    """Asks the bots of one game. Change `bots` whenever a seat changes hands."""

    def __init__(self, bots: dict[int, Bot[Any]]) -> None:
        self.bots = bots
        self._turn = (0, 0)
        self._optional_moves = 0
        self._offers = 0

    def due(self, state: State) -> BotRequest | None:
        """The next question for a bot, or None while only people can move. It changes nothing."""
        bots = self.bots
        if state.offers and not state.winners:
            for offer in state.offers:
                if offer.partner in bots:
                    return BotRequest(offer.partner, offer.maker)
        for seat in state.owing:
            if seat in bots:
                return _TO_MOVE[seat]
        return None

    def ask(self, request: BotRequest, view: State) -> Move:
        """The bot's move. This is where it thinks, so a table asks from a thread, with a copy.

        A bot is asked for optional moves when nothing is left of its turn but to end it.
        """
        bot = self.bots[request.seat]
        bot.remark = ""
        if request.maker is not None:
            return self._answer(bot, view, request.maker)
        if view.decision in view.closing_decisions:
            move = bot.volunteer(view)
            if move is not None and self._allows(view, move):
                return move
        return bot.decide(view)

    def _answer(self, bot: Bot[Any], view: State, maker: int) -> Move:
        move = bot.answer(view, maker)
        among_bots = isinstance(move, Proposal) and move.partner in self.bots
        if among_bots and not self._allows(view, move):
            bot.remark = "That is enough talk for one turn."
            return Reject(maker)
        return move

    def _allows(self, view: State, move: Move) -> bool:
        """Count an optional move against this turn's allowance."""
        if self._turn != (view.round, view.turn):
            self._turn = (view.round, view.turn)
            self._optional_moves = self._offers = 0
        if isinstance(move, Proposal):
            self._offers += 1
            return self._offers <= MOST_OFFERS
        self._optional_moves += 1
        return self._optional_moves <= MOST_OPTIONAL_MOVES
