"""Choosing what to mortgage or sell to raise cash."""

from collections.abc import Iterator
from itertools import filterfalse

from passgo.ai.classic.board_stats import BoardStats
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.moves import Borrow, Mortgage, Sell
from passgo.engine.classic.preview import preview
from passgo.engine.classic.rent import AVERAGE_ROLL, rent
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, raisable
from passgo.engine.moves import Move

_RIVAL_TURNS = 15  # for which what is given up is likely to be missed
_INTEREST = 0.1


def next_cash_move(board: BoardStats, view: State, seat: int, need: int) -> Move | None:
    """The move that loses least for each unit of `need` that it raises."""
    if lendable := credit(view, seat):
        return Borrow(min(need, lendable))
    best, least = None, float("inf")
    for kind, square, proceeds, harm in _cash_moves(board, view, seat):
        if proceeds and (rate := harm / min(proceeds, need)) < least:
            best, least = (kind, square), rate
    return best[0](best[1]) if best else None


def can_raise(view: State, seat: int, amount: int) -> bool:
    return raisable(view, seat) + credit(view, seat) >= amount


def raising_plan(board: BoardStats, view: State, seat: int, amount: int) -> list[Move]:
    """The moves that bring this player's cash up to the amount; none if it cannot be done."""
    plan = []
    while (need := amount - view.players[seat].cash) > 0:
        move = next_cash_move(board, view, seat, need)
        if move is None:
            return []
        plan.append(move)
        view = preview(view, seat, [move])
    return plan


def mortgageable(board: BoardStats, view: State, deeds: int) -> list[tuple[float, int]]:
    """The unmortgaged loose deeds among these, by the rent that each unit raised would lose."""
    return sorted(
        (earnings(board, view, square) / (board.mortgage_values[square]), square)
        for group in board.groups
        if deeds & group.mask and not (group.streets and deeds & group.mask == group.mask)
        for square in group.squares
        if deeds >> square & 1 and not view.mortgaged[square] and board.prices[square] > 1
    )


def earnings(board: BoardStats, view: State, square: int) -> float:
    return rent(view, square, AVERAGE_ROLL) * board.traffic[square]


def _cash_moves(
    board: BoardStats, view: State, seat: int
) -> Iterator[tuple[type[Mortgage | Sell], int, int, float]]:
    """Each legal way to raise cash: the move, its square, its proceeds and its harm."""
    buildings = view.buildings
    for square in filterfalse(view.mortgaged.__getitem__, view.deeds_of(seat)):
        built = buildings[square]
        tallest = max(map(buildings.__getitem__, view.edition.set_of[square]))
        if not tallest:
            proceeds = board.mortgage_values[square]
            lost = earnings(board, view, square)
            yield Mortgage, square, proceeds, lost * _RIVAL_TURNS + proceeds * _INTEREST
        elif built == tallest or (built and not view.rules.even_build):
            yield Sell, square, *_sale(board, view, square)


def _sale(board: BoardStats, view: State, square: int) -> tuple[int, float]:
    built, rules = view.buildings[square], view.rules
    left = rules.hotel_after if built == HOTEL else built - 1
    proceeds = view.edition.building_cost[square] // 2
    lost = board.set_rent(square, built) - board.set_rent(square, left)
    if built == HOTEL and rules.building_limit and view.houses < left:
        # With too few houses to break it into, every hotel of the set comes down.
        streets = view.edition.set_of[square]
        proceeds *= sum(left + 1 for s in streets if view.buildings[s] == HOTEL) - view.houses
        lost = sum(earnings(board, view, street) for street in streets)
    return proceeds, lost * _RIVAL_TURNS + proceeds
