"""Board statistics: landing odds and expected rents, computed once for each edition.

Sets of squares are bit masks. A rent here is what a deed earns, on average, from one turn of
one rival.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log10

from passgo.engine.classic.edition import Edition, Square
from passgo.engine.classic.odds import landing_odds, resting_odds
from passgo.engine.classic.rent import AVERAGE_ROLL
from passgo.engine.classic.rules import HouseRules

ROLLS_IN_A_TURN = 1.17  # doubles roll again, unless they end in jail
_USUAL_PRICE = 200  # weights count money as on a board whose deeds cost this on average
_PAYBACK = 120  # rivals' turns in which a fairly priced deed repays itself at its highest rent
_TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
_SPEED_DIE_STRIDE = 1.3  # how much further a turn goes with the Speed Die
_SPEED_DIE_LANDINGS = 1.4  # and how many more rents it meets, thanks to Mr. Monopoly


@dataclass(frozen=True, eq=False, slots=True)
class Group:
    """A colour set, the railroads or the utilities."""

    name: str
    squares: tuple[int, ...]
    mask: int
    streets: bool


class BoardStats:
    def __init__(self, edition: Edition, rules: HouseRules) -> None:
        self.edition, self.rules = edition, rules
        squares = edition.squares
        self.groups = [
            Group(name, members, mask_of(members), squares[members[0]].kind == "street")
            for name, members in edition.sets.items()
        ]
        self.group_at = {square: group for group in self.groups for square in group.squares}
        self.bits = [1 << square for square in range(len(squares))]
        self.deeds = mask_of(edition.deeds)
        self.masks = [group.mask for group in self.groups]
        self.set_masks = [group.mask for group in self.groups if group.streets]
        self.prices = [square.price for square in squares]
        self.mortgage_values = [price // 2 for price in self.prices]
        self.least_lift = min(self.mortgage_values[deed] for deed in edition.deeds)
        self.unit = (sum(self.prices) / len(edition.deeds) or 1) / _USUAL_PRICE
        self.step = 10 ** max(int(log10(self.unit * 25)), 0)  # bids and prices are round sums
        self.unbuilt_ceilings = [_unbuilt_ceiling(square) for square in squares]

        # By the time rents matter, players wait in jail as long as they may.
        odds = landing_odds(edition, min(rules.jail_tries, 3))
        pace = ROLLS_IN_A_TURN * (_SPEED_DIE_LANDINGS if rules.speed_die else 1)
        self.traffic = [share * pace for share in odds[:-1]]
        self.pays_its_way = {
            deed: self.rent(deed, -1) * _PAYBACK >= self.prices[deed] for deed in edition.deeds
        }
        self.income = self._income(1 - odds[-1])
        self.reach = [self._reach(start) for start in range(len(squares))]

    def rent(self, square: int, index: int) -> float:
        """What a deed earns at this entry of its rent table."""
        deed = self.edition.squares[square]
        pips = AVERAGE_ROLL if deed.kind == "utility" else 1
        return deed.rent[index] * pips * self.traffic[square]

    def set_rent(self, square: int, buildings: int) -> float:
        """What a street of a whole set earns."""
        return self.rent(square, buildings) * (1 if buildings else 2)

    def _income(self, at_large: float) -> float:
        """What the bank pays a player in a turn, less taxes. The cards about cancel out."""
        edition, rules = self.edition, self.rules
        stride = AVERAGE_ROLL * ROLLS_IN_A_TURN * (_SPEED_DIE_STRIDE if rules.speed_die else 1)
        income = edition.salary * stride * at_large / len(edition.squares)
        for square, hits in zip(edition.squares, self.traffic, strict=True):
            income += hits * self.windfall(square.kind, rules.parking_seed)
            income -= 0 if rules.parking_jackpot else hits * square.amount
        return income + rules.snake_eyes * ROLLS_IN_A_TURN / 36

    def windfall(self, kind: str, pot: int) -> int:
        return self.rules.go_bonus if kind == "go" else pot if kind == "parking" else 0

    def _reach(self, start: int) -> dict[int, float]:
        """The squares where one roll from here may end, and the chance of each."""
        size, resting = len(self.prices), resting_odds(self.edition)
        extras = (0, 0, 0, 1, 2, 3) if self.rules.speed_die else (0,)
        reach: dict[int, float] = {}
        for total, chance in _TOTALS.items():
            for extra in extras:
                for square, share in resting[(start + total + extra) % size].items():
                    if square < size:
                        reach[square] = reach.get(square, 0) + chance * share / len(extras)
        return reach


def _unbuilt_ceiling(square: Square) -> int:
    """The most that a square with no buildings can cost."""
    if square.kind == "street":
        return square.rent[0] * 2
    return max(square.rent, default=square.amount) * (
        AVERAGE_ROLL if square.kind == "utility" else 1
    )


@lru_cache(maxsize=16)
def board_stats(edition: Edition, rules: HouseRules) -> BoardStats:
    return BoardStats(edition, rules)


def mask_of(squares: Sequence[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
