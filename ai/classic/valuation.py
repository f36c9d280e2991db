"""The valuation function: each player's chance of winning, now or after a trade.

A player's strength is their money and the rent to come: that which their money can build, and a
share of that of their unfinished sets. It is marked down for the risk that rivals' buildings ruin
them first. The odds of winning are a power of the strength.
"""

from math import asinh, exp, sqrt

from passgo.ai.classic.bills import next_roll_swings
from passgo.ai.classic.holdings import Holding, Ownership
from passgo.ai.classic.promises import standing_claims
from passgo.ai.classic.style import Style
from passgo.engine.classic.state import State

DISTANT = 25  # rounds: a limit further off than this changes nothing
_TO_A_BANKRUPTCY = 15  # rounds, as a guess, when a bankruptcy will end the game
_PITTANCE = 100  # below this, money shrinks towards nothing and never reaches it


class Valuation:
    """One style's opinion of one position. Its lists are by seat."""

    def __init__(self, ownership: Ownership, view: State, style: Style) -> None:
        self.ownership, self.view, self.style = ownership, view, style
        self.seats = seats = view.seats_in()
        self.holdings = holdings = ownership.holdings()
        self.cash = standing_claims(ownership.board, view)
        if style.next_roll:
            swings = next_roll_swings(ownership.board, view)
            self.cash = [c + style.next_roll * s for c, s in zip(self.cash, swings, strict=True)]
        self.restless = False  # whether it would give a little for sets all round
        self.work = 0  # how many times it has been consulted, which is how thinking is rationed

        unit = ownership.board.unit
        self._rents = sum([holding.build_plan.rent for holding in holdings])
        self._hope = 1 / (1 + style.fade * self._rents / unit)  # a set finished late is too late
        self._turns = style.horizon * len(seats)
        self._pittance = _PITTANCE * unit
        self._rounds = rounds_left(view)
        self._par = 0.0
        if self._rounds < DISTANT:
            self._par = max(self._final_worth(holdings[seat], self.cash[seat]) for seat in seats)
        self.odds = [0.0] * len(holdings)
        for seat in seats:
            self.odds[seat] = self.odds_with(seat, holdings[seat], self.cash[seat])
        self.total = sum(self.odds)

    @property
    def chances(self) -> list[float]:
        return [odds / self.total for odds in self.odds]

    def odds_with(self, seat: int, holding: Holding, cash: float) -> float:
        """This player's odds if they had these deeds and this cash, and the others were as now."""
        self.work += 1
        style, build_plan, pittance = self.style, holding.build_plan, self._pittance
        funds = cash + holding.spare
        rent = holding.rent_with(funds * style.spending)
        means = funds + style.bricks * build_plan.raisable
        if means < pittance:
            means = pittance * pittance / (2 * pittance - means)
        unfinished = (
            style.foothold * holding.foothold
            + style.near_set * holding.near_set
            + style.network * holding.network
        )
        rent += style.growth * (build_plan.top_rent + holding.loose_rent - rent)
        strength = means + self._turns * (rent + self._hope * unfinished)
        exposure = self._rents - self.holdings[seat].build_plan.rent
        survival = means / (means + style.ruin * exposure)
        odds: float = (strength * survival / pittance) ** style.sharpness
        return odds if self._rounds >= DISTANT else self._near_limit(odds, holding, cash)

    def _near_limit(self, odds: float, holding: Holding, cash: float) -> float:
        """The nearer the end, the more it is only worth that counts."""
        luck = sqrt(self._rounds + 0.1) * (60 * self.ownership.board.unit + 2 * self._rents)
        lead = 2 * asinh((self._final_worth(holding, cash) - self._par) / luck / 2)
        far = self._rounds / DISTANT
        return float(odds**far) * exp(lead * (1 - far))

    def _final_worth(self, holding: Holding, cash: float) -> float:
        rent = holding.rent_with((cash + holding.spare) * self.style.spending)
        return cash + holding.worth + self._rounds * len(self.seats) * rent


def rounds_left(view: State) -> float:
    """Until a limit ends the game by worth; `DISTANT` if none is near."""
    if view.time_up:
        return 0
    left = view.rules.rounds - view.round + 0.5 if view.rules.rounds else DISTANT
    if 0 < view.rules.bankruptcies < len(view.players) - 1:
        left = min(left, _TO_A_BANKRUPTCY)
    return min(left, DISTANT)
