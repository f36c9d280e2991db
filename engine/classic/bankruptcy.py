"""Leaving the game, and what becomes of the estate."""

from passgo.engine import offers
from passgo.engine.classic.auctions import go_on_without
from passgo.engine.classic.deeds import hand_over, hand_over_card, set_buildings
from passgo.engine.classic.events import WentBankrupt
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import Bankrupt
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import AnyStep, Debt, Lot, Payment, TurnOver
from passgo.engine.classic.turn import finish
from passgo.engine.classic.values import interest, raisable, resale_value
from passgo.engine.moves import Resign


def bankrupt_refusal(state: State, seat: int, move: Bankrupt) -> str | None:
    debt = state.debt_of(seat)
    if debt and raisable(state, seat) >= debt.amount:
        name, amount = state.players[seat].name, state.edition.money(debt.amount)
        return f"{name} can still raise {amount}, by selling and mortgaging if need be."
    return None


def leave(game: Game, seat: int, move: Bankrupt | Resign) -> None:
    state = game.state
    debt, auction = state.debt_of(seat), state.auction
    if auction:
        state.agenda.pop()
    _cancel_pending(game, seat)
    state.agenda += _hand_over_estate(game, seat, debt.creditor if debt else None, move)
    left = len(state.seats_in())
    if left == 1:
        finish(game, "last_player")
    elif len(state.players) - left == state.rules.bankruptcies:
        finish(game, "bankruptcies")
    elif auction:
        go_on_without(game, auction, seat)


def _cancel_pending(game: Game, seat: int) -> None:
    state = game.state
    state.agenda = [step for step in state.agenda if _survives_leaving(step, seat, state.turn)]
    if seat == state.turn:
        state.agenda.insert(0, TurnOver())
    state.immunities = tuple(grant for grant in state.immunities if grant.seat != seat)
    state.loans = tuple(loan for loan in state.loans if seat not in (loan.debtor, loan.creditor))


def _survives_leaving(step: AnyStep, leaver: int, mover: int) -> bool:
    match step:
        case Payment(payer, payee) | Debt(_, payer, payee):
            return leaver not in (payer, payee)
        case Lot():
            return True
    return leaver != mover  # every other step is part of the mover's turn


def _hand_over_estate(
    game: Game, seat: int, creditor: int | None, move: Bankrupt | Resign
) -> list[AnyStep]:
    """Transfer all that the player has, and return the interest or auctions that follow."""
    state = game.state
    player, deeds = state.players[seat], state.deeds_of(seat)
    cash = player.cash
    if creditor is not None:
        cash += sum(resale_value(state, deed) for deed in deeds)
        state.players[creditor].cash += cash
    game.events.append(WentBankrupt(seat, creditor, isinstance(move, Resign), cash, tuple(deeds)))
    offers.lapse_for(game, seat)
    player.out, player.jailed, player.tries, player.cash, player.loan = True, False, 0, 0, 0
    for card in player.jail_cards:
        hand_over_card(game, card, seat, creditor)
    heir = None if state.rules.auction_estates else creditor
    for deed in deeds:
        set_buildings(game, deed, 0)
        hand_over(game, deed, heir)
    if heir is not None:
        return [Payment(heir, None, interest(state, deeds), "interest")]
    return [Lot(deed, seat) for deed in reversed(deeds) if state.rules.auctions]
