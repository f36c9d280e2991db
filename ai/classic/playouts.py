"""A second opinion on a close trade, from playing the next rounds with it and without it.

The valuation does not see who is about to land where, nor the house rules. Playouts do, but they
are noisy, so the two are weighed by their variances.
"""

from collections.abc import Callable
from statistics import fmean, variance

from passgo.ai.bot import Bot
from passgo.ai.bot_scheduler import BotScheduler
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.preview import preview_trade
from passgo.engine.classic.referee import RefereedGame
from passgo.engine.classic.state import State
from passgo.engine.rng import Rng, new_secret

_TURNS = 8  # in one playout
_VALUATION_VARIANCE = 0.03**2  # of its error in a trade's gain

Judge = Callable[[State], list[float]]  # each seat's chance of winning


class Playouts:
    def __init__(self, seed: int, make_bot: Callable[[int], Bot[State]], judge: Judge) -> None:
        """`make_bot` fills each seat of a playout, and `judge` scores where it stops."""
        self._seed, self._make_bot, self._judge = seed, make_bot, judge

    def correction(self, view: State, seat: int, offer: Offer, gain: float, pairs: int) -> float:
        """What to add to `gain`, the valuation's change in the seat's chance by this offer."""
        gains = self.gains(view, seat, offer, pairs)
        trust = _VALUATION_VARIANCE / (_VALUATION_VARIANCE + variance(gains) / pairs)
        return trust * (fmean(gains) - gain)

    def gains(self, view: State, seat: int, offer: Offer, pairs: int) -> list[float]:
        """For each pair of playouts, the seat's chance with the trade less that without it."""
        traded = preview_trade(view, seat, offer)
        # The bot's own seed gives the dice, and each pair of playouts shares them.
        secrets = [new_secret(f"{self._seed}/{view.round}/{pair}") for pair in range(pairs)]
        return [self._play(traded, each)[seat] - self._play(view, each)[seat] for each in secrets]

    def _play(self, view: State, secret: bytes) -> list[float]:
        state, rng = view.copy(), Rng(secret)
        state.offers = []
        held = {card for player in state.players for card in player.jail_cards}
        decks = {
            deck: rng.shuffled(deck, [card for card in cards if card not in held])
            for deck, cards in state.edition.decks.items()
        }
        game = RefereedGame(state=state, rng=rng, decks=decks)
        scheduler = BotScheduler({seat: self._make_bot(seat) for seat in state.seats_in()})
        for _ in range(_TURNS):
            turn = state.round, state.turn
            while turn == (state.round, state.turn) and (request := scheduler.due(state)):
                game.apply(request.seat, scheduler.ask(request, state))
        if state.winners:
            return [(s in state.winners) / len(state.winners) for s in range(len(state.players))]
        return self._judge(state)
