"""The best order in which to spend money on whole sets, and the rent at each rung."""

from bisect import bisect
from functools import lru_cache
from typing import NamedTuple

from passgo.ai.classic.board import Board, Group
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.values import tenth

PLENTY = 12  # a bank with this many houses is taken never to run out

# A whole set as it stands: the set, the mask of its mortgaged streets, and its buildings.
Site = tuple[Group, int, tuple[int, ...]]


class Rung(NamedTuple):
    """One building, or one mortgage lifted."""

    square: int
    cost: int
    gain: float
    houses: int  # taken from the bank: 0 for a mortgage, and negative for a hotel
    # Rent for each unit of money, counting the better rungs that this one leads to.
    slope: float = 0.0


class Ladder:
    def __init__(self, board: Board, sites: tuple[Site, ...], houses: int) -> None:
        self.rungs = _within_stock(board, sites, houses)
        self.rent = bare = 0.0
        bricks = mortgages = self.worth = 0
        for group, mortgaged, buildings in sites:
            for square, built in zip(group.squares, buildings, strict=True):
                self.worth += board.prices[square] // 2
                if not mortgaged >> square & 1:
                    self.rent += board.set_rent(square, built)
                    bare += board.set_rent(square, 0)
                    mortgages += board.prices[square] // 2
                    levels = board.rules.hotel_after + 1 if built == HOTEL else built
                    bricks += levels * board.edition.building_cost[square]
        self.worth += mortgages + bricks

        # Below nothing to spend, the buildings are sold and then the streets are mortgaged.
        self.raisable = bricks // 2 + mortgages
        self._budgets = [-self.raisable, -(bricks // 2), 0]
        self._rents = [0.0, bare, self.rent]
        for rung in self.rungs:
            self._budgets.append(self._budgets[-1] + rung.cost)
            self._rents.append(self._rents[-1] + rung.gain)
        self.room, self.top_rent = self._budgets[-1], self._rents[-1]

    def rent_with(self, budget: float) -> float:
        if budget >= self.room:
            return self.top_rent
        budgets, rents = self._budgets, self._rents
        above = bisect(budgets, budget)
        if not above:
            return 0.0
        part = (budgets[above] - budget) / (budgets[above] - budgets[above - 1])
        return rents[above] - part * (rents[above] - rents[above - 1])


@lru_cache(maxsize=4096)
def ladder_of(board: Board, sites: tuple[Site, ...], houses: int) -> Ladder:
    return Ladder(board, sites, houses)


def _within_stock(board: Board, sites: tuple[Site, ...], houses: int) -> list[Rung]:
    rungs = [rung for site in sites for rung in _climb(board, site)]
    rungs.sort(key=lambda rung: -rung.slope)  # stable, so each set keeps its own order
    if houses >= PLENTY:
        return rungs
    possible, stuck = [], 0
    for rung in rungs:
        if rung.houses > houses:
            stuck |= board.group_at[rung.square].mask
        elif not stuck >> rung.square & 1:
            houses -= rung.houses
            possible.append(rung)
    return possible


@lru_cache(maxsize=2048)
def _climb(board: Board, site: Site) -> list[Rung]:
    """Every rung from this set's present state up to hotels."""
    group, mortgaged, buildings = site
    lifts = [
        Rung(square, half + tenth(half), board.set_rent(square, 0), 0)
        for square in group.squares
        if mortgaged >> square & 1
        for half in [board.prices[square] // 2]
    ]
    ranked = [
        pair
        for square, start in zip(group.squares, buildings, strict=True)
        for pair in _street_rungs(board, square, start)
    ]
    if board.rules.even_build:
        ranked.sort(key=lambda pair: (pair[0], -pair[1].gain))
    else:
        ranked.sort(key=lambda pair: -pair[1].slope)
    return _with_slopes(lifts + [rung for _, rung in ranked])


def _street_rungs(board: Board, square: int, start: int) -> list[tuple[int, Rung]]:
    """One street's rungs, each with the buildings that stand there before it."""
    cost, most_houses = board.edition.building_cost[square], board.rules.hotel_after
    levels = [built for built in range(start, HOTEL) if built <= most_houses]
    rungs = []
    for built in levels:
        after, houses = (HOTEL, -most_houses) if built == most_houses else (built + 1, 1)
        gain = board.set_rent(square, after) - board.set_rent(square, built)
        rungs.append(Rung(square, cost, gain, houses))
    return list(zip(levels, _with_slopes(rungs), strict=True))


def _with_slopes(rungs: list[Rung]) -> list[Rung]:
    """Pools each rung with the better ones after it, so that slopes only ever fall."""
    pools: list[tuple[float, int, int]] = []  # gain, cost and number of rungs
    for rung in rungs:
        gain, cost, count = rung.gain, max(rung.cost, 1), 1
        while pools and pools[-1][0] / pools[-1][1] <= gain / cost:
            before = pools.pop()
            gain, cost, count = gain + before[0], cost + before[1], count + before[2]
        pools.append((gain, cost, count))
    slopes = [gain / cost for gain, cost, count in pools for _ in range(count)]
    return [rung._replace(slope=slope) for rung, slope in zip(rungs, slopes, strict=True)]
