"""Who holds what, boiled down to the few sums that the valuation needs."""

from functools import lru_cache

from msgspec import Struct

from passgo.ai.classic.board import Board, Group
from passgo.ai.classic.ladder import PLENTY, Ladder, ladder_of
from passgo.engine.classic.state import State

_USUAL_BUDGETS = (500, 1100)  # what a player has to build with on finishing a set


class Holding(Struct, frozen=True, gc=False):
    """One player's deeds. A loose deed is one that is not in a whole set of streets."""

    ladder: Ladder
    spare: float  # what mortgaging the loose deeds would raise
    upkeep: float  # what it takes, from there, to have them all free of mortgage
    loose_rent: float  # and what they earn then
    loose_worth: float
    # The rent that unfinished sets would bring, weighed in four ways by how near each is.
    foothold: float
    near_set: float
    open_set: float
    network: float

    @property
    def worth(self) -> float:
        return self.loose_worth + self.ladder.worth

    def rent_with(self, budget: float) -> float:
        """The rent that this much money can keep up, spent on the sets first."""
        ladder = self.ladder
        left = budget - ladder.room
        if left < 0:
            return ladder.rent_with(budget)
        if left < self.upkeep:
            return ladder.top_rent + self.loose_rent * left / self.upkeep
        return ladder.top_rent + self.loose_rent


class Survey:
    """The deeds of one position. It stays true for as long as the state's `revision` does."""

    def __init__(self, board: Board, view: State) -> None:
        self.board = board
        self.revision = view.revision
        self.buildings = view.buildings.copy()
        self.houses = min(view.houses, PLENTY) if view.rules.building_limit else PLENTY
        self.owned = owned = [0] * len(view.players)
        free = pledged = 0
        owners, mortgaged = view.owners, view.mortgaged
        for square in board.edition.deeds:
            owner = owners[square]
            if owner is None:
                free |= 1 << square
            else:
                owned[owner] |= 1 << square
                if mortgaged[square]:
                    pledged |= 1 << square
        self.free, self.mortgaged = free, pledged
        self._holdings: dict[tuple[int, int], Holding] = {}

    def sets_in(self, deeds: int) -> list[Group]:
        """The whole sets of streets among these deeds."""
        return [g for g in self.board.groups if deeds & g.mask == g.mask and g.streets]

    def ladder(self, sets: list[Group]) -> Ladder:
        built, mortgaged = self.buildings.__getitem__, self.mortgaged
        sites = [
            (group, mortgaged & group.mask, tuple(map(built, group.squares))) for group in sets
        ]
        return ladder_of(self.board, tuple(sites), self.houses if sets else PLENTY)

    def holding(self, deeds: int, sold: int = 0) -> Holding:
        """What these deeds would be to one player, once the bank has `sold` any that it holds."""
        holding = self._holdings.get((deeds, sold))
        if holding is None:
            holding = self._holdings[deeds, sold] = self._add_up(deeds, self.free & ~sold)
        return holding

    def _add_up(self, deeds: int, free: int) -> Holding:
        board, mortgaged = self.board, self.mortgaged & deeds
        sets = []
        parts = [(0.0,) * 8]
        for group in board.groups:
            mask = group.mask
            if held := deeds & mask:
                if held == mask and group.streets:
                    sets.append(group)
                else:
                    parts.append(_loose(board, group, held, mortgaged & mask, free & mask))
        return Holding(self.ladder(sets), *map(sum, zip(*parts, strict=True)))


@lru_cache(maxsize=8192)
def _loose(board: Board, group: Group, held: int, mortgaged: int, free: int) -> tuple[float, ...]:
    """What part of one group adds to each of a holding's sums."""
    mine = [square for square in group.squares if held >> square & 1]
    spare = sum(board.prices[square] // 2 for square in mine if not mortgaged >> square & 1)
    pledged = sum(board.prices[square] // 2 for square in mine if mortgaged >> square & 1)
    rent = sum(board.rent(square, 0 if group.streets else len(mine) - 1) for square in mine)
    sums = (spare, spare + pledged * 1.1, rent, 2 * spare + pledged)
    size = len(group.squares)
    share = len(mine) / size
    if not group.streets:
        whole = sum(board.rent(square, size - 1) for square in group.squares)
        return (*sums, 0, 0, 0, whole * share - rent)
    ladder = ladder_of(board, ((group, 0, (0,) * size),), PLENTY)
    budgets = [budget * board.unit - pledged for budget in _USUAL_BUDGETS]
    prize = sum(map(ladder.rent_with, budgets)) / len(budgets)
    unblocked = (held | free) == group.mask
    return (*sums, prize * share, prize * share**3, prize * share * unblocked, 0)
