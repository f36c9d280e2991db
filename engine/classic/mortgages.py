"""Borrowing from the bank: against a deed, or by the `bank_loans` house rule."""

from passgo.engine.classic.deeds import deed_refusal, set_mortgaged
from passgo.engine.classic.events import Lifted, Mortgaged
from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import Borrow, Lift, Mortgage, Repay
from passgo.engine.classic.payments import charge, collect, spending_refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, lift_cost, mortgage_value, shortfall


def mortgage_refusal(state: State, seat: int, move: Mortgage) -> str | None:
    if state.auction and state.auction.high_bidder == seat:
        return "The high bidder may not mortgage."
    if refusal := deed_refusal(state, seat, move.square):
        return refusal
    name = state.edition.squares[move.square].name
    if state.mortgaged[move.square]:
        return f"{name} is mortgaged already."
    if state.set_is_built_on(move.square):
        return f"Sell the buildings in {name}'s set first."
    return None


def mortgage(game: Game, seat: int, move: Mortgage) -> None:
    proceeds = mortgage_value(game.state, move.square)
    game.state.players[seat].cash += proceeds
    game.events.append(Mortgaged(seat, move.square, proceeds))
    set_mortgaged(game, move.square, True)


def lift_refusal(state: State, seat: int, move: Lift) -> str | None:
    refusal = spending_refusal(state, "lift a mortgage") or deed_refusal(state, seat, move.square)
    if refusal:
        return refusal
    if not state.mortgaged[move.square]:
        return f"{state.edition.squares[move.square].name} is not mortgaged."
    return shortfall(state, seat, lift_cost(state, move.square))


def lift(game: Game, seat: int, move: Lift) -> None:
    cost = lift_cost(game.state, move.square)
    game.state.players[seat].cash -= cost
    game.events.append(Lifted(seat, move.square, cost))
    set_mortgaged(game, move.square, False)


def borrow_refusal(state: State, seat: int, move: Borrow) -> str | None:
    if not state.rules.bank_loans:
        return "The bank lends only with the house rule bank_loans."
    name, most = state.players[seat].name, credit(state, seat)
    if not most:
        return f"The bank will lend {name} no more."
    if not 1 <= move.amount <= most:
        return f"The bank will lend {name} from 1 to {state.edition.money(most)}."
    return None


def borrow(game: Game, seat: int, move: Borrow) -> None:
    game.state.players[seat].loan += move.amount
    collect(game, seat, move.amount, "borrowed")


def repay_refusal(state: State, seat: int, move: Repay) -> str | None:
    player = state.players[seat]
    if not player.loan:
        return f"{player.name} has no loan from the bank."
    if not 1 <= move.amount <= player.loan:
        return f"{player.name} can repay from 1 to {state.edition.money(player.loan)}."
    return spending_refusal(state, "repay a loan") or shortfall(state, seat, move.amount)


def repay(game: Game, seat: int, move: Repay) -> None:
    game.state.players[seat].loan -= move.amount
    charge(game, seat, None, move.amount, "repaid")
