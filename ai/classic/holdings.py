"""A summary of each player's deeds, for the valuation."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import itemgetter, ne

from msgspec import Struct

from passgo.ai.classic.board_stats import BoardStats, Group, board_stats, squares_in
from passgo.ai.classic.build_plan import NO_SETS, PLENTY, BuildPlan, build_plan_of
from passgo.engine.classic.state import State

_Sums = tuple[int, int, float, float, float, float]
_USUAL_BUDGETS = (500, 1100)  # what a player has to build with on finishing a set


class Holding(Struct, frozen=True, gc=False):
    """One player's deeds. A loose deed is one that is not in a whole set of streets."""

    build_plan: BuildPlan
    spare: int  # what mortgaging the loose deeds would raise
    pledged: int  # what it has raised already
    loose_rent: float  # what they earn when free of mortgage
    full_rent: float  # what its railroads and utilities would earn in whole groups
    part_sets: float  # what its unfinished sets would earn, each by the share that it holds
    near_sets: float  # and by the cube of that share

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
        self._by_deeds: dict[int, Holding] = {}
        self._by_seat: dict[int, BuildPlan] = {}
        self._buildings: list[int]
        self._build_plans: dict[tuple[int, int], BuildPlan]  # by sets and mortgages
        if earlier and earlier._buildings == view.buildings and earlier._houses == self._houses:
            self._buildings, self._build_plans = earlier._buildings, earlier._build_plans
        else:
            self._buildings, self._build_plans = view.buildings.copy(), {}
        self.owners: list[int | None]  # by square
        self.owned: list[int]  # by seat
        self.free: int  # the bank's
        if earlier and earlier.owners == view.owners:
            self.owners, self.owned, self.free = earlier.owners, earlier.owned, earlier.free
            return
        self.owners = owners = view.owners.copy()
        before = earlier.owners if earlier else [None] * len(owners)
        self.owned = owned = earlier.owned.copy() if earlier else [0] * len(view.players)
        for square in compress(count(), map(ne, before, owners)):
            for seat in before[square], owners[square]:
                if seat is not None:
                    owned[seat] ^= 1 << square
        self.free = board.deeds - sum(owned)

    def sets_in(self, deeds: int) -> int:
        """Those of these deeds that make whole sets of streets."""
        return _sets_in(self.board, deeds)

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
        return _raisable(self.board, (deeds ^ _sets_in(self.board, deeds)) & ~self.mortgaged)

    def printed(self, deeds: int) -> int:
        """These deeds' printed prices, halved for those that are mortgaged."""
        return _printed(self.board, deeds, deeds & self.mortgaged) if deeds else 0

    def build_plan_for(self, seat: int) -> BuildPlan:
        build_plan = self._by_seat.get(seat)
        if build_plan is None:
            sets = _sets_in(self.board, self.owned[seat])
            build_plan = self._by_seat[seat] = self.build_plan(sets)
        return build_plan

    def holding(self, deeds: int) -> Holding:
        """What these deeds would be to one player."""
        holding = self._by_deeds.get(deeds)
        if holding is None:
            sets = _sets_in(self.board, deeds)
            sums = _add_up(self.board, loose := deeds ^ sets, loose & self.mortgaged)
            holding = self._by_deeds[deeds] = Holding(self.build_plan(sets), *sums)
        return holding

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
def _sets_in(board: BoardStats, deeds: int) -> int:
    return sum([mask for mask in board.set_masks if deeds & mask == mask])


@lru_cache(maxsize=256)
def _raisable(board: BoardStats, deeds: int) -> int:
    return sum(compress(board.mortgage_values, map(deeds.__and__, board.bits)))


@lru_cache(maxsize=256)
def _add_up(board: BoardStats, loose: int, mortgaged: int) -> _Sums:
    """A holding's sums over its loose deeds."""
    spare = pledged = 0
    rent = full_rent = part_sets = near_sets = 0.0
    for mask in board.masks:
        if held := loose & mask:
            part = _part(board, held, mortgaged & held)
            spare += part[0]
            pledged += part[1]
            rent += part[2]
            full_rent += part[3]
            part_sets += part[4]
            near_sets += part[5]
    return spare, pledged, rent, full_rent, part_sets, near_sets


@lru_cache(maxsize=1024)
def _printed(board: BoardStats, deeds: int, mortgaged: int) -> int:
    return sum(board.prices[square] >> (mortgaged >> square & 1) for square in squares_in(deeds))


@lru_cache(maxsize=1024)
def _picker(sets: int) -> Callable[[list[int]], tuple[int, ...]]:
    """Picks these squares' entries from a list by square, in board order."""
    squares = list(squares_in(sets))
    return itemgetter(*squares) if len(squares) > 1 else lambda entries: (entries[squares[0]],)


@lru_cache(maxsize=4096)
def _part(board: BoardStats, held: int, mortgaged: int) -> _Sums:
    """What a player's loose deeds in one group add to their holding."""
    group, mine = board.group_at[held.bit_length() - 1], list(squares_in(held))
    pledged = sum(board.mortgage_values[square] for square in squares_in(mortgaged))
    spare = sum(board.mortgage_values[square] for square in mine) - pledged
    share, (whole, _) = len(mine) / len(group.squares), group_rents(board, group)
    rent = sum(board.rent(square, 0 if group.streets else len(mine) - 1) for square in mine)
    if group.streets:
        return spare, pledged, rent, 0, whole * share, whole * share**3
    return spare, pledged, rent, whole * share, 0, 0


@lru_cache(maxsize=256)
def group_rents(board: BoardStats, group: Group) -> tuple[float, float]:
    """What a whole group earns with a usual budget, and at most."""
    size = len(group.squares)
    if not group.streets:
        return (sum(board.rent(square, size - 1) for square in group.squares),) * 2
    plan = build_plan_of(board, group.mask, 0, (0,) * size, PLENTY)
    usual = sum(plan.rent_with(budget * board.unit) for budget in _USUAL_BUDGETS)
    return usual / len(_USUAL_BUDGETS), plan.top_rent
