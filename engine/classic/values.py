"""Prices, interest and net worth."""

from collections.abc import Iterable

from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.state import State


def tenth(amount: int) -> int:
    """Interest: 10%, rounded up."""
    return -(-amount // 10)


def mortgage_value(state: State, square: int) -> int:
    return state.edition.squares[square].price // 2


def interest(state: State, deeds: Iterable[int]) -> int:
    """What the bank charges whoever receives these deeds from a player."""
    return sum(tenth(mortgage_value(state, deed)) for deed in deeds if state.mortgaged[deed])


def lift_cost(state: State, square: int) -> int:
    principal, owner = mortgage_value(state, square), state.owners[square]
    prepaid = owner is not None and square in state.players[owner].prepaid
    return principal if prepaid else principal + tenth(principal)


def levels(state: State, square: int) -> int:
    """How many buildings were paid for here: a hotel counts the houses that it replaced."""
    buildings = state.buildings[square]
    return state.rules.hotel_after + 1 if buildings == HOTEL else buildings


def resale_value(state: State, square: int) -> int:
    """What the bank pays for all the buildings here."""
    return levels(state, square) * (state.edition.building_cost[square] // 2)


def raisable(state: State, seat: int) -> int:
    """The most that this player can pay without trading."""
    return state.players[seat].cash + sum(
        resale_value(state, deed) + mortgage_value(state, deed)
        for deed in state.deeds_of(seat)
        if not state.mortgaged[deed]
    )


def deed_worth(state: State, square: int) -> int:
    if state.mortgaged[square]:
        return mortgage_value(state, square)
    edition = state.edition
    return edition.squares[square].price + levels(state, square) * edition.building_cost[square]


def worth(state: State, seat: int) -> int:
    player = state.players[seat]
    return player.cash - player.loan + sum(deed_worth(state, deed) for deed in state.deeds_of(seat))


def credit(state: State, seat: int) -> int:
    """How much more the bank will lend."""
    if not state.rules.bank_loans:
        return 0
    return max(worth(state, seat) // 2 - state.players[seat].loan, 0)


def pieces(state: State, squares: Iterable[int]) -> tuple[int, int]:
    """The houses and the hotels that stand on these squares."""
    buildings = [state.buildings[square] for square in squares]
    hotels = buildings.count(HOTEL)
    return sum(buildings) - HOTEL * hotels, hotels


def shortfall(state: State, seat: int, cost: int) -> str | None:
    """The refusal for a cost that this player's cash does not cover."""
    player = state.players[seat]
    if player.cash >= cost:
        return None
    money = state.edition.money
    return f"That takes {money(cost)}, and {player.name} has {money(player.cash)}."
