"""The quick way to score a player, which `easy` and `normal` use.

A player's strength is their money and the rent to come: that which their money can build, and a
share of that of their unfinished sets. Money with nothing to buy counts for less and less. Strength
is marked down for the risk that rivals' buildings ruin them, and the odds are a power of it.
"""

from collections.abc import Sequence

from passgo.ai.classic.holdings import Holding, Ownership
from passgo.ai.classic.style import Style

_LEAST_MEANS = 100  # below this, money shrinks towards nothing and never reaches it


class FormulaScorer:
    """A change alters the odds of only those players whom it touches, so it is cheap to judge."""

    def __init__(
        self, ownership: Ownership, seats: Sequence[int], cash: Sequence[float], style: Style
    ) -> None:
        self._ownership, self._seats, self._cash, self._style = ownership, seats, cash, style
        self._holdings = holdings = ownership.holdings()
        unit = ownership.board.unit
        self._rents = sum([holding.build_plan.rent for holding in holdings])
        self._hope = 1 / (1 + style.fade * self._rents / unit)  # a set finished late is too late
        self._turns = style.horizon * len(seats)
        self._least, self._most_idle = _LEAST_MEANS * unit, style.most_idle * unit
        self._odds = [0.0] * len(cash)
        for seat in seats:
            self._odds[seat] = self._odds_of(seat, holdings[seat], cash[seat])

    def encode(self, owned: Sequence[int]) -> list[Holding]:
        ownership, holdings = self._ownership, self._holdings.copy()
        for seat in self._seats:
            if owned[seat] != ownership.owned[seat]:
                holdings[seat] = ownership.holding(owned[seat])
        return holdings

    def holdings(self, encoded: list[Holding]) -> dict[int, Holding]:
        return {seat: encoded[seat] for seat in self._seats}

    def odds(self, encoded: list[Holding], cash: Sequence[float]) -> list[float]:
        odds = self._odds.copy()
        for seat in self._seats:
            if encoded[seat] is not self._holdings[seat] or cash[seat] != self._cash[seat]:
                odds[seat] = self._odds_of(seat, encoded[seat], cash[seat])
        return odds

    def _odds_of(self, seat: int, holding: Holding, cash: float) -> float:
        style, plan, least = self._style, holding.build_plan, self._least
        funds = cash + holding.spare
        rent = holding.rent_with(funds * style.spending)
        rent += style.growth * (plan.top_rent + holding.loose_rent - rent)
        hopes = style.part_set * holding.part_sets + style.near_set * holding.near_sets
        rent += self._hope * hopes + style.full_group * holding.full_rent
        means = funds + style.set_credit * plan.raisable
        if means < least:
            means = least * least / (2 * least - means)
        exposure = self._rents - self._holdings[seat].build_plan.rent
        survival = means / (means + style.ruin * exposure)
        if (idle := funds - plan.room) > 0:
            means -= idle * idle / (idle + self._most_idle)
        odds: float = ((means + self._turns * rent) * survival / least) ** style.sharpness
        return odds
