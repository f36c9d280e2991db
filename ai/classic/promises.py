"""Money that is not cash: debts, loans, jail-free cards and rent-free landings."""

from passgo.ai.classic.board_stats import BoardStats
from passgo.engine.classic.moves import FreeLandings, Goods
from passgo.engine.classic.rent import AVERAGE_ROLL, rent
from passgo.engine.classic.state import State
from passgo.engine.classic.values import raisable

CARD_WORTH = 0.5  # of bail: late in a game, nobody wants to leave jail
_KEPT_EACH_TURN = 0.93  # how much of a promise survives each turn of waiting for it
_TURNS_TO_COME = 40  # in which rent-free landings may be used


def standing_claims(board: BoardStats, view: State) -> list[float]:
    """Each seat's cash, once all that is owed to it and by it is counted."""
    card = CARD_WORTH * view.edition.bail
    money = [p.cash - p.loan + card * len(p.jail_cards) for p in view.players]
    for debt in view.debts if view.agenda else ():
        money[debt.debtor] -= debt.amount
        if debt.creditor is not None:
            money[debt.creditor] += min(debt.amount, raisable(view, debt.debtor))
    for loan in view.loans:
        means = money[loan.debtor] - view.players[loan.debtor].cash + raisable(view, loan.debtor)
        money[loan.creditor] += _collectable(loan.amount, loan.turns, means)
        money[loan.debtor] -= min(loan.amount, max(means, 0))
    for grant in view.immunities:
        if (owner := view.owners[grant.square]) is not None:
            saved = _landings(board, grant.square, grant.landings) * _rent_now(view, grant.square)
            money[grant.seat] += saved
            money[owner] -= saved
    return money


def extras_worth(
    board: BoardStats, view: State, giver: int, goods: Goods, *, to_giver: bool
) -> float:
    """What the goods hold beside cash and deeds. Each side takes the gloomy view of it."""
    worth = goods.cards * view.edition.bail * (1 if to_giver else CARD_WORTH)
    worth += sum(_grant_worth(board, view, grant, to_giver) for grant in goods.immunity)
    if promise := goods.promise:
        owed = sum(loan.amount for loan in view.loans if loan.debtor == giver)
        means = (view.players[giver].cash - view.players[giver].loan) / 2 - owed
        worth += promise.amount if to_giver else _collectable(promise.amount, promise.turns, means)
    return worth


def _collectable(amount: int, turns: int, means: float) -> float:
    return min(amount, max(means, 0)) * _KEPT_EACH_TURN**turns


def _grant_worth(board: BoardStats, view: State, grant: FreeLandings, to_giver: bool) -> float:
    deed = view.edition.squares[grant.square]
    if to_giver:
        highest = deed.rent[-1] * (AVERAGE_ROLL if deed.kind == "utility" else 1)
        return _landings(board, grant.square, grant.landings) * highest
    if any(held.square == grant.square for held in view.immunities):
        return 0  # more landings than will ever be made
    return _landings(board, grant.square, grant.landings) * _rent_now(view, grant.square) / 2


def _landings(board: BoardStats, square: int, granted: int) -> float:
    """About how many of the landings will be used."""
    expected = board.traffic[square] * _TURNS_TO_COME
    return granted * expected / (granted + expected)


def _rent_now(view: State, square: int) -> int:
    return rent(view, square, AVERAGE_ROLL)
