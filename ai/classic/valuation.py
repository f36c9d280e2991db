"""The one valuation: each player's chance of winning, now or after a deal.

Each player's money is spent up their ladder, which gives their rent. Looking ahead, rents move
money between players and the ladders are climbed again. A player's strength is then their money
and their rent to come, unfinished sets included, less the risk that others' rents ruin them.
"""

from collections.abc import Sequence
from math import asinh, exp, sqrt

from passgo.ai.classic.holdings import Holding, Survey
from passgo.ai.classic.promises import standing_claims
from passgo.ai.classic.style import Style
from passgo.engine.classic.state import State

DISTANT = 25  # rounds: a limit further off than this changes nothing
_TO_A_BANKRUPTCY = 15  # rounds, as a guess, when a bankruptcy will end the game


class Position:
    """The players still in the game, as lists in the order of `seats`."""

    def __init__(self, survey: Survey, view: State) -> None:
        self.survey, self.view = survey, view
        self.seats = view.seats_in()
        self.holdings = [survey.holding(survey.owned[seat]) for seat in self.seats]
        money = standing_claims(survey.board, view)
        self.cash = [money[seat] for seat in self.seats]
        self.rounds_left = rounds_left(view)

    def chances(self, style: Style) -> list[float]:
        """By seat."""
        chances = [0.0] * len(self.view.players)
        for seat, chance in zip(
            self.seats, self.judge(style, self.holdings, self.cash), strict=True
        ):
            chances[seat] = chance
        return chances

    def judge(
        self, style: Style, holdings: Sequence[Holding], cash: Sequence[float]
    ) -> list[float]:
        """The chances if the players had these holdings and this cash."""
        logits = self._logits(style, holdings, cash)
        if self.rounds_left < DISTANT:
            far = self.rounds_left / DISTANT
            at_limit = self._logits_by_worth(holdings, cash)
            logits = [far * a + (1 - far) * b for a, b in zip(logits, at_limit, strict=True)]
        odds = list(map(exp, logits))
        total = sum(odds)
        return [each / total for each in odds]

    def _logits(
        self, style: Style, holdings: Sequence[Holding], cash: Sequence[float]
    ) -> list[float]:
        board, players = self.survey.board, len(holdings)
        cushion, stride = style.cushion * board.unit, style.stride
        funds = [money + h.spare - cushion for money, h in zip(cash, holdings, strict=True)]
        rents = list(map(Holding.rent_with, holdings, funds))
        for _ in range(int(style.steps)):
            flow = board.income - sum(rents)
            funds = [f + stride * (flow + players * r) for f, r in zip(funds, rents, strict=True)]
            rents = list(map(Holding.rent_with, holdings, funds))

        total = sum(rents)
        hope = 1 / (1 + total * style.fade / board.unit)  # a set finished late comes too late
        turns, scale = style.horizon * players, style.scale * board.unit
        logits = []
        for h, money, rent in zip(holdings, funds, rents, strict=True):
            promise = (
                style.foothold * h.foothold
                + style.near_set * h.near_set
                + style.open_set * h.open_set
                + style.network * h.network
            )
            means = money + style.bricks * h.ladder.raisable
            bills = total - rent
            risk = bills / (bills + style.stamina * (means if means > 0 else 0) + board.unit)
            strength = means + turns * (rent + hope * promise)
            logits.append(style.sharpness * asinh(strength / scale) - style.ruin * risk)
        return logits

    def _logits_by_worth(self, holdings: Sequence[Holding], cash: Sequence[float]) -> list[float]:
        """Near a limit, the richest wins: worth now, and what rents will move before the end."""
        rents = [h.rent_with(money + h.spare) for h, money in zip(holdings, cash, strict=True)]
        turns = self.rounds_left * len(holdings)
        worths = [
            money + h.worth + turns * rent
            for h, money, rent in zip(holdings, cash, rents, strict=True)
        ]
        luck = sqrt(self.rounds_left + 0.1) * (60 * self.survey.board.unit + 2 * sum(rents))
        best = max(worths)
        return [2 * asinh((worth - best) / luck / 2) for worth in worths]


def rounds_left(view: State) -> float:
    """Until a limit ends the game by worth; `DISTANT` if none is near."""
    if view.time_up:
        return 0
    left = view.rules.rounds - view.round + 0.5 if view.rules.rounds else DISTANT
    if 0 < view.rules.bankruptcies < len(view.players) - 1:
        left = min(left, _TO_A_BANKRUPTCY)
    return min(left, DISTANT)
