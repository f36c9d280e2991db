"""A summary of each player's deeds, for the valuation."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress
from operator import itemgetter

from msgspec import Struct

from passgo.ai.classic.board_stats import BoardStats, Group, board_stats, squares_in
from passgo.ai.classic.build_plan import NO_SETS, PLENTY, BuildPlan, build_plan_of
from passgo.engine.classic.state import State

_USUAL_BUDGETS = (500, 1100)  # what a player has to build with on finishing a set
_Sums = tuple[int, int, float, float, float, float]


class Holding(Struct, frozen=True, gc=False):
    """One player's deeds. A loose deed is one that is not in a whole set of streets."""

    build_plan: BuildPlan
    spare: int  # what mortgaging the loose deeds would raise
    pledged: int  # what it has raised already
    loose_rent: float  # what they earn when free of mortgage
    # The rent that unfinished groups would bring, weighed in three ways by how near each is.
    foothold: float
    near_set: float
    network: float

    @property
    def worth(self) -> int:
        return 2 * self.spare + self.pledged + self.build_plan.worth

    def rent_with(self, budget: float) -> float:
        """The rent that this much money can keep up: on the sets first, then in loose deeds."""
        build_plan = self.build_plan
        left = budget - build_plan.room
        if left < 0:
            return build_plan.rent_with(budget)
        upkeep = self.spare + self.pledged * 1.1
        return build_plan.top_rent + self.loose_rent * (left / upkeep if left < upkeep else 1)


class Ownership:
    """The deeds of one position. It stays true for as long as the state's `revision` does."""

    def __init__(self, board: BoardStats, view: State, earlier: "Ownership | None" = None) -> None:
        """An `earlier` summary of the same game saves work."""
        self.board = board
        self.revision = view.revision
        self.mortgaged: int = sum(compress(board.bits, view.mortgaged))
        self._houses = min(view.houses, PLENTY) if view.rules.building_limit else PLENTY
        self._holdings: list[Holding] = []
        self._by_seat: dict[int, BuildPlan] = {}
        self._buildings: list[int]
        self._build_plans: dict[tuple[int, int], BuildPlan]  # by sets and mortgages
        if earlier and earlier._buildings == view.buildings and earlier._houses == self._houses:
            self._buildings, self._build_plans = earlier._buildings, earlier._build_plans
        else:
            self._buildings, self._build_plans = view.buildings.copy(), {}
        self._owners: list[int | None]
        self.owned: list[int]  # by seat
        self.free: int  # the bank's
        if earlier and earlier._owners == view.owners:
            self._owners, self.owned, self.free = earlier._owners, earlier.owned, earlier.free
        else:
            self._owners, self.owned = view.owners.copy(), [0] * len(view.players)
            for owner, bit in zip(view.owners, board.bits, strict=True):
                if owner is not None:
                    self.owned[owner] |= bit
            self.free = board.deeds - sum(self.owned)

    def sets_in(self, deeds: int) -> int:
        """Those of these deeds that make whole sets of streets."""
        sets = 0
        for mask in self.board.set_masks:
            if deeds & mask == mask:
                sets |= mask
        return sets

    def build_plan(self, sets: int) -> BuildPlan:
        if not sets:
            return NO_SETS
        key = (sets, sets & self.mortgaged)
        build_plan = self._build_plans.get(key)
        if build_plan is None:
            built = _picker(sets)(self._buildings)
            build_plan = self._build_plans[key] = build_plan_of(
                self.board, *key, built, self._houses
            )
        return build_plan

    def spare(self, deeds: int) -> int:
        """What mortgaging the loose ones among these deeds would raise."""
        return _add_up(self.board, deeds, deeds & self.mortgaged)[1][0]

    def build_plan_for(self, seat: int) -> BuildPlan:
        build_plan = self._by_seat.get(seat)
        if build_plan is None:
            build_plan = self._by_seat[seat] = self.build_plan(self.sets_in(self.owned[seat]))
        return build_plan

    def holding(self, deeds: int) -> Holding:
        """What these deeds would be to one player."""
        sets, sums = _add_up(self.board, deeds, deeds & self.mortgaged)
        return Holding(self.build_plan(sets), *sums)

    def holdings(self) -> list[Holding]:
        """By seat."""
        if not self._holdings:
            self._holdings = [self.holding(deeds) for deeds in self.owned]
        return self._holdings


_latest: tuple[State, Ownership] | None = None


def ownership_of(view: State, earlier: Ownership | None) -> Ownership:
    """Bots that are shown the very same state, as in the arena, share one summary of it."""
    global _latest
    latest = _latest  # read once, since bots at other tables think in other threads
    if latest and latest[0] is view:
        earlier = latest[1]
        if earlier.revision == view.revision:
            return earlier
    ownership = Ownership(
        earlier.board if earlier else board_stats(view.edition, view.rules), view, earlier
    )
    _latest = (view, ownership)
    return ownership


@lru_cache(maxsize=256)  # about one game's worth
def _add_up(board: BoardStats, deeds: int, mortgaged: int) -> tuple[int, _Sums]:
    """The whole sets among these deeds, and a holding's sums over the rest."""
    parts = _parts_of(board)
    sets = spare = pledged = 0
    rent = foothold = near_set = network = 0.0
    for mask in board.masks:
        if held := deeds & mask:
            part = parts[held, mortgaged & held]
            if part is None:
                sets |= mask
                continue
            spare += part.spare
            pledged += part.pledged
            rent += part.rent
            foothold += part.foothold
            near_set += part.near_set
            network += part.network
    return sets, (spare, pledged, rent, foothold, near_set, network)


@lru_cache(maxsize=1024)
def _picker(sets: int) -> Callable[[list[int]], tuple[int, ...]]:
    """Picks these squares' entries from a list by square, in board order."""
    squares = list(squares_in(sets))
    return itemgetter(*squares) if len(squares) > 1 else lambda entries: (entries[squares[0]],)


class _Part(Struct, frozen=True, gc=False):
    """What a player's deeds in one unfinished group add to their holding."""

    spare: int
    pledged: int
    rent: float
    foothold: float = 0
    near_set: float = 0
    network: float = 0


class _Parts(dict[tuple[int, int], _Part | None]):
    """By the deeds held and those of them that are mortgaged. None stands for a whole set."""

    def __init__(self, board: BoardStats) -> None:
        self._board = board

    def __missing__(self, key: tuple[int, int]) -> _Part | None:
        held, mortgaged = key
        group = self._board.group_at[held.bit_length() - 1]
        whole = group.streets and held == group.mask
        part = self[key] = None if whole else _part(self._board, group, held, mortgaged)
        return part


@lru_cache(maxsize=16)
def _parts_of(board: BoardStats) -> _Parts:
    return _Parts(board)


def _part(board: BoardStats, group: Group, held: int, mortgaged: int) -> _Part:
    mine, size = list(squares_in(held)), len(group.squares)
    pledged = sum(board.mortgage_values[square] for square in squares_in(mortgaged))
    spare = sum(board.mortgage_values[square] for square in mine) - pledged
    rent = sum(board.rent(square, 0 if group.streets else len(mine) - 1) for square in mine)
    share = len(mine) / size
    if not group.streets:
        whole = sum(board.rent(square, size - 1) for square in group.squares)
        return _Part(spare, pledged, rent, network=whole * share - rent)
    build_plan = build_plan_of(board, group.mask, 0, (0,) * size, PLENTY)
    budgets = [budget * board.unit - pledged for budget in _USUAL_BUDGETS]
    prize = sum(map(build_plan.rent_with, budgets)) / len(budgets)
    return _Part(spare, pledged, rent, prize * share, prize * share**3)
