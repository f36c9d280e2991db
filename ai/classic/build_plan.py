"""The best order in which to spend money on whole sets, and the rent at each step."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from passgo.ai.classic.board_stats import BoardStats, Group, squares_in
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.values import tenth

PLENTY = 12  # a bank with this many houses is taken never to run out

# A whole set as it stands: the set, the mask of its mortgaged streets, and its buildings.
Site = tuple[Group, int, tuple[int, ...]]


class BuildStep(NamedTuple):
    """One building, or one mortgage lifted."""

    square: int
    cost: int
    gain: float
    houses: int  # taken from the bank: 0 for a mortgage, and negative for a hotel
    # Rent for each unit of money, counting the better steps that this one leads to.
    slope: float = 0.0


class GroupPlan(NamedTuple):
    """What one whole set adds to a build plan."""

    steps: list[BuildStep]  # from its present state up to hotels
    rent: float
    bare_rent: float
    invested: int  # what its buildings cost
    mortgages: int  # what its streets would raise
    worth: int


_COST, _GAIN, _SLOPE = attrgetter("cost"), attrgetter("gain"), attrgetter("slope")


class BuildPlan:
    """One player's whole sets: what they earn now, and with any budget."""

    def __init__(self, parts: Sequence[GroupPlan], steps: list[BuildStep]) -> None:
        self.steps = steps
        rent = bare = 0.0
        invested = mortgages = self.worth = 0
        for part in parts:
            rent += part.rent
            bare += part.bare_rent
            invested += part.invested
            mortgages += part.mortgages
            self.worth += part.worth
        self.rent, self.raisable = rent, invested // 2 + mortgages
        # Below nothing to spend, the buildings are sold and then the streets are mortgaged.
        self._budgets = [
            -self.raisable,
            -(invested // 2),
            *accumulate(map(_COST, steps), initial=0),
        ]
        self._rents = [0.0, bare, *accumulate(map(_GAIN, steps), initial=rent)]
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


NO_SETS = BuildPlan((), [])


@lru_cache(maxsize=8192)
def build_plan_of(
    board: BoardStats, sets: int, mortgaged: int, built: tuple[int, ...], houses: int
) -> BuildPlan:
    """For these whole sets, whose buildings are in board order, and the bank's houses."""
    parts = [
        group_plan(
            board, (group, mortgaged & group.mask, tuple([built[place] for place in places]))
        )
        for group, places in _layout(board, sets)
    ]
    steps = [step for part in parts for step in part.steps]
    steps.sort(key=_SLOPE, reverse=True)  # stable, so each set keeps its own order
    return BuildPlan(parts, steps if houses >= PLENTY else _within_stock(board, steps, houses))


@lru_cache(maxsize=1024)
def _layout(board: BoardStats, sets: int) -> list[tuple[Group, list[int]]]:
    """Each of the sets, with the places of its streets among them all."""
    squares = list(squares_in(sets))
    return [(g, [squares.index(s) for s in g.squares]) for g in board.groups if g.mask & sets]


def _within_stock(board: BoardStats, steps: list[BuildStep], houses: int) -> list[BuildStep]:
    possible, stuck = [], 0
    for step in steps:
        if step.houses > houses:
            stuck |= board.group_at[step.square].mask
        elif not stuck >> step.square & 1:
            houses -= step.houses
            possible.append(step)
    return possible


@lru_cache(maxsize=2048)
def group_plan(board: BoardStats, site: Site) -> GroupPlan:
    group, mortgaged, buildings = site
    clear = [
        pair for pair in zip(group.squares, buildings, strict=True) if not mortgaged >> pair[0] & 1
    ]
    levels = sum(min(built, board.rules.hotel_after + 1) for built in buildings)
    invested = levels * board.edition.building_cost[group.squares[0]]
    mortgages = sum(board.mortgage_values[square] for square, _ in clear)
    return GroupPlan(
        _build_steps(board, site),
        sum(board.set_rent(square, built) for square, built in clear),
        sum(board.set_rent(square, 0) for square, _ in clear),
        invested,
        mortgages,
        invested + mortgages + sum(board.mortgage_values[square] for square in group.squares),
    )


def _build_steps(board: BoardStats, site: Site) -> list[BuildStep]:
    group, mortgaged, buildings = site
    lifts = [
        BuildStep(square, half + tenth(half), board.set_rent(square, 0), 0)
        for square in group.squares
        if mortgaged >> square & 1
        for half in [board.mortgage_values[square]]
    ]
    ranked = [
        pair
        for square, start in zip(group.squares, buildings, strict=True)
        for pair in _street_steps(board, square, start)
    ]
    if board.rules.even_build:
        ranked.sort(key=lambda pair: (pair[0], -pair[1].gain))
    else:
        ranked.sort(key=lambda pair: -pair[1].slope)
    return _with_slopes(lifts + [step for _, step in ranked])


def _street_steps(board: BoardStats, square: int, start: int) -> list[tuple[int, BuildStep]]:
    """One street's steps, each with the buildings that stand there before it."""
    cost, most_houses = board.edition.building_cost[square], board.rules.hotel_after
    levels = [built for built in range(start, HOTEL) if built <= most_houses]
    steps = []
    for built in levels:
        after, houses = (HOTEL, -most_houses) if built == most_houses else (built + 1, 1)
        gain = board.set_rent(square, after) - board.set_rent(square, built)
        steps.append(BuildStep(square, cost, gain, houses))
    return list(zip(levels, _with_slopes(steps), strict=True))


def _with_slopes(steps: list[BuildStep]) -> list[BuildStep]:
    """Pools each step with the better ones after it, so that slopes only ever fall."""
    pools: list[tuple[float, int, int]] = []  # gain, cost and number of steps
    for step in steps:
        gain, cost, count = step.gain, max(step.cost, 1), 1
        while pools and pools[-1][0] / pools[-1][1] <= gain / cost:
            before = pools.pop()
            gain, cost, count = gain + before[0], cost + before[1], count + before[2]
        pools.append((gain, cost, count))
    slopes = [gain / cost for gain, cost, count in pools for _ in range(count)]
    return [step._replace(slope=slope) for step, slope in zip(steps, slopes, strict=True)]
