"""Moving money, and debts."""

from passgo.engine.classic.events import FellShort, Paid
from passgo.engine.classic.game import Game
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Debt, FineOrChance, Payment, Reason, TaxChoice
from passgo.engine.classic.values import shortfall
from passgo.engine.moves import Pay

_PAID_INTO_POT = ("tax", "bail", "card")


def collect(game: Game, seat: int, amount: int, reason: Reason) -> None:
    """The bank pays a player."""
    if amount:
        game.state.players[seat].cash += amount
        game.events.append(Paid(None, seat, amount, reason))


def charge(
    game: Game,
    payer: int,
    payee: int | None,
    amount: int,
    reason: Reason,
    square: int | None = None,
) -> None:
    """Make a payment that cash covers, or else open a debt."""
    if not amount:
        return
    state = game.state
    player = state.players[payer]
    if player.cash < amount:
        state.agenda.append(Debt(state.new_id(), payer, payee, amount, reason, square))
        game.events.append(FellShort(payer, payee, amount))
        return
    player.cash -= amount
    if payee is not None:
        state.players[payee].cash += amount
    elif state.rules.parking_jackpot and reason in _PAID_INTO_POT:
        state.pot += amount
    game.events.append(Paid(payer, payee, amount, reason, square))


def make_payment(game: Game, payment: Payment) -> None:
    charge(game, payment.payer, payment.payee, payment.amount, payment.reason)


def pay_refusal(state: State, seat: int, move: Pay) -> str | None:
    debt = state.pending
    return shortfall(state, seat, debt.amount) if isinstance(debt, Debt) else None


def pay(game: Game, seat: int, move: Pay) -> None:
    match game.state.agenda.pop():
        case Debt(_, _, creditor, amount, reason, square):
            charge(game, seat, creditor, amount, reason, square)
        case FineOrChance(_, amount):
            charge(game, seat, None, amount, "card")
        case TaxChoice(_, square):
            charge(game, seat, None, game.state.edition.squares[square].amount, "tax", square)


def spending_refusal(state: State, what: str) -> str | None:
    """Why nobody may spend by choice just now."""
    if not state.agenda:
        return None
    if state.auction:
        return f"Nobody may {what} during an auction."
    if debts := state.debts:
        return f"Nobody may {what} until {state.players[debts[0].debtor].name}'s debt is settled."
    return None
