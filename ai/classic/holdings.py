"""Who holds what, boiled down to the few sums that the valuation needs."""

from functools import lru_cache

from msgspec import Struct

from passgo.ai.classic.board import Board, Group, squares_in
from passgo.ai.classic.ladder import NO_SETS, PLENTY, Ladder, ladder_of
from passgo.engine.classic.state import State
from passgo.engine.classic.values import tenth

_USUAL_BUDGETS = (500, 1100)  # what a player has to build with on finishing a set
_NOTHING = (0.0,) * 7


class Holding(Struct, frozen=True, gc=False):
    """One player's deeds. A loose deed is one that is not in a whole set of streets."""

    ladder: Ladder
    spare: float  # what mortgaging the loose deeds would raise
    upkeep: float  # what it takes, from there, to have them all free of mortgage
    loose_rent: float  # and what they earn then
    loose_worth: float
    # The rent that unfinished sets would bring, weighed in three ways by how near each is.
    foothold: float
    near_set: float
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
        self._holdings: list[Holding] = []
        self._ladders: dict[tuple[Group, ...], Ladder] = {(): NO_SETS}

    def sets_in(self, deeds: int) -> tuple[Group, ...]:
        """The whole sets of streets among these deeds."""
        return _sets_in(self.board, deeds)

    def ladder(self, deeds: int) -> Ladder:
        """The ladder of the whole sets among these deeds."""
        sets = _sets_in(self.board, deeds)
        ladder = self._ladders.get(sets)
        if ladder is None:
            built, mortgaged = self.buildings, self.mortgaged
            sites = [(g, mortgaged & g.mask, tuple([built[s] for s in g.squares])) for g in sets]
            ladder = self._ladders[sets] = ladder_of(self.board, tuple(sites), self.houses)
        return ladder

    def holding(self, deeds: int) -> Holding:
        """What these deeds would be to one player."""
        sets, sums = _sorted_out(self.board, deeds, deeds & self.mortgaged)
        return Holding(self._ladders.get(sets) or self.ladder(deeds), *sums)

    def holdings(self) -> list[Holding]:
        """By seat."""
        if not self._holdings:
            self._holdings = [self.holding(deeds) for deeds in self.owned]
        return self._holdings


@lru_cache(maxsize=2048)
def _sets_in(board: Board, deeds: int) -> tuple[Group, ...]:
    return tuple([g for g in board.groups if deeds & g.mask == g.mask and g.streets])


@lru_cache(maxsize=2048)
def _sorted_out(
    board: Board, deeds: int, mortgaged: int
) -> tuple[tuple[Group, ...], tuple[float, ...]]:
    """The whole sets among these deeds, and the sums over the rest."""
    parts = [
        _group_sums(board, group, held, mortgaged & held)
        for group in board.groups
        if (held := deeds & group.mask) and (held != group.mask or not group.streets)
    ]
    return _sets_in(board, deeds), tuple(map(sum, zip(*parts, strict=True))) or _NOTHING


@lru_cache(maxsize=4096)
def _group_sums(board: Board, group: Group, held: int, mortgaged: int) -> tuple[float, ...]:
    """What part of one group adds to each of a holding's sums."""
    mine = list(squares_in(held))
    pledged = sum(board.prices[square] // 2 for square in squares_in(mortgaged))
    spare = sum(board.prices[square] // 2 for square in mine) - pledged
    rent = sum(board.rent(square, 0 if group.streets else len(mine) - 1) for square in mine)
    sums = (spare, spare + pledged + tenth(pledged), rent, 2 * spare + pledged)
    size = len(group.squares)
    share = len(mine) / size
    if not group.streets:
        whole = sum(board.rent(square, size - 1) for square in group.squares)
        return (*sums, 0, 0, whole * share - rent)
    ladder = ladder_of(board, ((group, 0, (0,) * size),), PLENTY)
    budgets = [budget * board.unit - pledged for budget in _USUAL_BUDGETS]
    prize = sum(map(ladder.rent_with, budgets)) / len(budgets)
    return (*sums, prize * share, prize * share**3, 0)
