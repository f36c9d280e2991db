"""The agenda: a stack of pending steps, run until one needs a decision."""

from collections.abc import Callable
from typing import Any

from passgo.engine.classic import auctions, cards, jail, movement, payments, speed_die, steps, turn
from passgo.engine.classic.game import Game
from passgo.engine.classic.state import State

_RUN: dict[type[steps.Step], Callable[[Game, Any], None]] = {
    steps.Draw: cards.draw,
    steps.Payment: payments.make_payment,
    steps.Lot: auctions.open_lot,
    steps.Auction: auctions.close,  # once nobody is left to answer
    steps.Release: jail.release,
    steps.MrMonopoly: speed_die.mr_monopoly,
    steps.Landing: lambda game, step: movement.land(game, step.by_nearest_card),
    steps.TurnOver: lambda game, step: turn.next_turn(game),
}


def run_agenda(game: Game) -> None:
    """Run the automatic steps, then record the pending decision and who owes it."""
    state = game.state
    while state.agenda:
        step = state.agenda[-1]
        if isinstance(step, steps.Decision) and (owing := _owing(state, step)):
            state.decision, state.owing, state.decision_id = step.word, owing, step.id
            return
        _RUN[type(step)](game, state.agenda.pop())
    if not state.winners:
        state.decision, state.owing = "roll" if state.must_roll else "end", (state.turn,)
        state.decision_id = state.turn_id


def _owing(state: State, decision: steps.Decision) -> tuple[int, ...]:
    if isinstance(decision, steps.Auction):
        return tuple(seat for seat in decision.bidders if seat != decision.high_bidder)
    return (decision.debtor if isinstance(decision, steps.Debt) else state.turn,)
