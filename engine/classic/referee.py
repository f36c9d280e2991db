"""Move validation and dispatch: the decisions each move answers, its check and its action."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from passgo.engine import offers
from passgo.engine.classic import (
    auctions,
    bankruptcy,
    buildings,
    cards,
    jail,
    mortgages,
    payments,
    speed_die,
    taxes,
    trades,
    turn,
)
from passgo.engine.classic import moves as m
from passgo.engine.classic.agenda import run_agenda
from passgo.engine.classic.game import Game
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit
from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Resign, Roll, Withdraw
from passgo.engine.turns import cannot_move_reason, not_now


class MoveHandler(NamedTuple):
    answers: tuple[str, ...]  # none for a move that may be made at any time
    refusal: Callable[[State, int, Any], str | None] | None
    make: Callable[[Game, int, Any], None]


HANDLERS: dict[type[Move], MoveHandler] = {
    Roll: MoveHandler(("roll",), None, turn.roll),
    End: MoveHandler(("end",), None, turn.end),
    Bail: MoveHandler(("roll",), jail.bail_refusal, jail.bail),
    m.UseCard: MoveHandler(("roll",), jail.card_refusal, jail.use_card),
    m.Buy: MoveHandler(("buy",), auctions.buy_refusal, auctions.buy),
    m.Decline: MoveHandler(("buy",), None, auctions.decline),
    m.Bid: MoveHandler(("bid",), auctions.bid_refusal, auctions.bid),
    m.Pass: MoveHandler(("bid",), None, auctions.drop_out),
    Pay: MoveHandler(("debt", "choose", "tax"), payments.pay_refusal, payments.pay),
    m.TakeChance: MoveHandler(("choose",), None, cards.take_chance),
    m.PayPercent: MoveHandler(("tax",), None, taxes.pay_percent),
    m.Bankrupt: MoveHandler(("debt",), bankruptcy.bankrupt_refusal, bankruptcy.leave),
    m.Ride: MoveHandler(("bus",), speed_die.ride_refusal, speed_die.ride),
    m.Advance: MoveHandler(("triple",), speed_die.advance_refusal, speed_die.advance),
    m.Build: MoveHandler((), buildings.build_refusal, buildings.build),
    m.Sell: MoveHandler((), buildings.sell_refusal, buildings.sell),
    m.Mortgage: MoveHandler((), mortgages.mortgage_refusal, mortgages.mortgage),
    m.Lift: MoveHandler((), mortgages.lift_refusal, mortgages.lift),
    m.Borrow: MoveHandler((), mortgages.borrow_refusal, mortgages.borrow),
    m.Repay: MoveHandler((), mortgages.repay_refusal, mortgages.repay),
    m.Offer: MoveHandler((), trades.offer_refusal, trades.make_offer),
    Accept: MoveHandler((), trades.accept_refusal, trades.accept),
    Reject: MoveHandler((), offers.answer_refusal, offers.turn_down),
    Withdraw: MoveHandler((), offers.answer_refusal, offers.turn_down),
    Resign: MoveHandler((), None, bankruptcy.leave),
}
DECIDING = frozenset(kind for kind, handler in HANDLERS.items() if handler.answers)
BATCH_MOVES = frozenset(
    {m.Build, m.Sell, m.Mortgage, m.Lift, m.Borrow, m.Repay, m.Buy, m.UseCard, Bail}
    | {Reject, Withdraw}
)
_TASKS = {
    "roll": "roll",
    "buy": "buy or decline",
    "bid": "bid or pass",
    "debt": "settle a debt",
    "choose": "pay or draw a card",
    "tax": "choose how to pay a tax",
    "bus": "ride the Bus",
    "triple": "advance to any square",
    "end": "end the turn",
}


class RefereedGame(Game, kw_only=True):
    def apply(self, seat: int, move: Move) -> list[Event]:
        if why := refusal(self.state, seat, move):
            raise Refused(why)
        events = self.events
        HANDLERS[type(move)].make(self, seat, move)
        run_agenda(self)
        self.events = []
        return events


def refusal(state: State, seat: int, move: Move) -> str | None:
    handler = HANDLERS.get(type(move))
    if handler is None:
        return "That move belongs to another game."
    answers, check, _ = handler
    if answers:
        if state.decision not in answers or seat not in state.owing:
            return cannot_move_reason(state, seat) or _out_of_turn(state, seat, answers)
    elif why := cannot_move_reason(state, seat):
        return why
    return check(state, seat, move) if check else None


def legal_moves(state: State, seat: int) -> list[Move]:
    if cannot_move_reason(state, seat):
        return []
    return [move for move in _candidates(state, seat) if not refusal(state, seat, move)]


def _candidates(state: State, seat: int) -> Iterator[Move]:
    player, deeds = state.players[seat], state.deeds_of(seat)
    if seat in state.owing:
        yield from (Roll(), Bail(), m.UseCard(), m.Buy(), m.Decline(), Pay(), m.TakeChance(), End())
        if state.auction:
            sites = deeds if state.auction.piece else [None]
            yield from (m.Bid(auctions.least_bid(state, site), site) for site in sites)
        yield from (m.Pass(), m.PayPercent(), m.Bankrupt())
        if state.decision == "bus":
            yield from map(m.Ride, speed_die.rides(state))
        if state.decision == "triple":
            yield from map(m.Advance, range(len(state.owners)))
    for kind in (m.Build, m.Sell, m.Mortgage, m.Lift):
        yield from map(kind, deeds)
    yield from (m.Borrow(credit(state, seat)), m.Repay(min(player.loan, player.cash)))
    yield from offers.answers(state, seat)
    yield Resign()


def _out_of_turn(state: State, seat: int, answers: tuple[str, ...]) -> str:
    auction, name = state.auction, state.players[seat].name
    if auction and "bid" in answers:
        leads = seat == auction.high_bidder
        return f"{name} has the high bid." if leads else f"{name} is not in this auction."
    return not_now(state, _TASKS[state.decision])
