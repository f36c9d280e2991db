"""The valuation function: each player's chance of winning, now or after a change.

A scorer gives each player's odds: the network in features.py, or the quicker formula.py. Near a
limit of rounds, worth takes over.
"""

from collections.abc import Sequence
from math import asinh, exp, sqrt
from typing import Any, Protocol, TypeVar

from passgo.ai.classic.features import NetworkScorer
from passgo.ai.classic.formula import FormulaScorer
from passgo.ai.classic.holdings import Holding, Ownership
from passgo.ai.classic.network import shipped_network
from passgo.ai.classic.promises import standing_claims
from passgo.ai.classic.style import Style
from passgo.engine.classic.state import State

USUAL_WILLINGNESS = 0.7  # to trade, from 0 to 1, of a player who has shown nothing yet
DISTANT = 25  # rounds: a limit further off than this changes nothing
_TO_A_BANKRUPTCY = 15  # rounds, as a guess, when a bankruptcy will end the game

Deeds = TypeVar("Deeds")


class Scorer(Protocol[Deeds]):
    def encode(self, owned: Sequence[int]) -> Deeds:
        """Everyone's deeds, prepared once for any number of prices."""

    def holdings(self, encoded: Deeds) -> dict[int, Holding]:
        """For each seat in the game."""

    def odds(self, encoded: Deeds, cash: Sequence[float]) -> list[float]:
        """By seat, in proportion to the chance of winning."""


class Valuation:
    """One style's opinion of one position, and of what might be made of it. Lists are by seat."""

    def __init__(
        self,
        ownership: Ownership,
        view: State,
        style: Style,
        willingness: Sequence[float] | None = None,
    ) -> None:
        self.ownership, self.view = ownership, view
        self.cash = cash = standing_claims(ownership.board, view)
        self._scorer: Scorer[Any]
        if style.network:
            for seat, player in enumerate(view.players):  # the next salary draws near
                cash[seat] += view.edition.salary * player.at / len(view.owners)
            willingness = willingness or [_table_willingness(ownership, view, style)] * len(cash)
            self._scorer = NetworkScorer(shipped_network(), ownership, view, willingness)
        else:
            self._scorer = FormulaScorer(ownership, view.seats_in(), cash, style)
        self.encode = self._scorer.encode
        self._rounds = rounds_left(view)
        self.chances = self.chances_with(self.encode(ownership.owned), cash)

    def chances_with(self, encoded: object, cash: Sequence[float]) -> list[float]:
        """With deeds that `encode` gave, and this cash."""
        odds = self.odds_with(encoded, cash)
        total = sum(odds)
        return [each / total for each in odds]

    def odds_with(self, encoded: object, cash: Sequence[float]) -> list[float]:
        """The same, before they are scaled to add up to 1."""
        odds = self._scorer.odds(encoded, cash)
        if self._rounds < DISTANT:
            self._weigh_worth(odds, self._scorer.holdings(encoded), cash)
        return odds

    def _weigh_worth(
        self, odds: list[float], holdings: dict[int, Holding], cash: Sequence[float]
    ) -> None:
        """The nearer the end, the more it is only worth that counts."""
        turns, far = self._rounds * len(holdings), self._rounds / DISTANT
        worths = {
            seat: cash[seat] + held.worth + turns * held.rent_with(0.9 * (cash[seat] + held.spare))
            for seat, held in holdings.items()
        }
        rents = sum(holding.build_plan.rent for holding in holdings.values())
        luck = sqrt(self._rounds + 0.1) * (60 * self.ownership.board.unit + 2 * rents)
        most = max(worths.values())
        for seat, worth in worths.items():
            lead = 2 * asinh((worth - most) / luck / 2)
            odds[seat] = odds[seat] ** far * exp(lead * (1 - far))


def _table_willingness(ownership: Ownership, view: State, style: Style) -> float:
    """How willing the players seem to trade.

    Whole sets are the view's sign of a table that trades. A late round and repeated refusals are
    its signs of one that will not, where nobody can catch up by a deal and a lead is safer.
    """
    seats, sets = view.seats_in(), sum(map(ownership.sets_in, ownership.owned))
    progress = 1 + sum(bool(sets & mask) for mask in ownership.board.set_masks)
    refusals = [r.times for r in view.rejections if r.maker in seats and r.partner in seats]
    repeats = (1 + sum(refusals)) / (1 + len(refusals))
    against = view.round**style.per_round * repeats**style.per_refusal
    odds: float = style.trading_odds * progress**style.per_set / against
    return odds / (1 + odds)


def rounds_left(view: State) -> float:
    """Until a limit ends the game by worth; `DISTANT` if none is near."""
    if view.time_up:
        return 0
    last = view.likely_final_round
    left = max(last - view.round, 0) + 0.5 if last else DISTANT
    if 0 < view.rules.bankruptcies < len(view.players) - 1:
        left = min(left, _TO_A_BANKRUPTCY)
    return min(left, DISTANT)
