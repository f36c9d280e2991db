"""Tax squares: a flat sum, or the player's choice of that and a percentage of their worth."""

from passgo.engine.classic.game import Game
from passgo.engine.classic.moves import PayPercent
from passgo.engine.classic.payments import charge
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import TaxChoice
from passgo.engine.classic.values import worth


def tax_percent(state: State, square: int) -> int:
    """0 where there is no choice. The house rule is for Income Tax, the first on the board."""
    rule = state.rules.income_tax_percent
    if rule and square == state.edition.squares_of("tax")[0]:
        return rule
    return state.edition.squares[square].percent


def charge_tax(game: Game, seat: int, square: int) -> None:
    state = game.state
    if tax_percent(state, square):
        state.agenda.append(TaxChoice(state.new_id(), square))
    else:
        charge(game, seat, None, state.edition.squares[square].amount, "tax", square)


def tax_choices(state: State) -> tuple[int, int]:
    """The flat sum, and what the percentage comes to, rounded up."""
    square = state.players[state.turn].at
    share = max(worth(state, state.turn), 0) * tax_percent(state, square)
    return state.edition.squares[square].amount, -(-share // 100)


def pay_percent(game: Game, seat: int, move: PayPercent) -> None:
    state = game.state
    state.agenda.pop()
    charge(game, seat, None, tax_choices(state)[1], "tax", state.players[seat].at)
