"""Previews of moves and trades, computed from a view alone."""

from collections.abc import Iterable

from passgo.engine.classic import moves, trades
from passgo.engine.classic.game import Game
from passgo.engine.classic.referee import HANDLERS, refusal
from passgo.engine.classic.state import State
from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move
from passgo.engine.rng import Rng

_PREVIEWABLE = (moves.Build, moves.Sell, moves.Mortgage, moves.Lift, moves.Borrow, moves.Repay)


def preview(view: State, seat: int, plan: Iterable[Move]) -> State:
    """The view after building, selling, mortgaging, lifting, borrowing or repaying; or `Refused`.

    A `build` in a shortage leaves its auction open in the result.
    """
    game = _scratch(view)
    for move in plan:
        if not isinstance(move, _PREVIEWABLE):
            raise Refused(f"What follows {move.word} cannot be foreseen.")
        if why := refusal(game.state, seat, move):
            raise Refused(why)
        HANDLERS[type(move)].make(game, seat, move)
    return game.state


def preview_trade(view: State, maker: int, offer: moves.Offer) -> State:
    """The view if this offer were made and accepted, or `Refused`."""
    if why := trades.swap_refusal(view, maker, offer):
        raise Refused(why)
    game = _scratch(view)
    trades.make_offer(game, maker, offer)
    trades.accept(game, offer.partner, Accept(maker))
    return game.state


def _scratch(view: State) -> Game:
    return Game(state=view.copy(), rng=Rng(b""), decks={})
