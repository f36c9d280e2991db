"""What one rival will accept, learned from what they offer, take and refuse.

Their lowest price for a trade is a weighted sum of a few amounts. Each weight has a normal
distribution, which every answer updates (Bayesian probit regression).
"""

from collections.abc import Sequence
from math import sqrt
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.trades import Swap
from passgo.ai.classic.valuation import USUAL_WILLINGNESS

NORMAL = NormalDist()
_NOISE = 0.1  # of the amounts: what the weights cannot explain
_PRIOR_ANSWERS = 2.5  # how many answers the usual willingness counts for


class Amounts(NamedTuple):
    """What a rival may count in pricing a trade. All but the last are at printed prices."""

    deeds_lost: float
    deeds_gained: float  # negative
    sets_balance: float  # the sets that the bot finishes, less those that the rival does
    set_for_none: float  # the sets that the bot finishes, if the rival finishes none
    sets_conceded: float
    true_worth: float = 0  # how far the price by the valuation is above a usual player's


_MEANS = Amounts(1.5, 1.1, 0.7, 0.5, 0.1, 0.35)
_DEVIATIONS = Amounts(0.5, 0.35, 0.45, 0.9, 0.35, 0.35)


def amounts_of(ownership: Ownership, seat: int, swap: Swap) -> Amounts:
    mine, theirs = map(ownership.printed, swap.sets_finished(ownership, seat))
    lost, gained = ownership.printed(swap.taken), ownership.printed(swap.given)
    return Amounts(lost, -gained, mine - theirs, 0 if theirs else mine, mine)


def with_true_price(amounts: Amounts, price: float) -> Amounts:
    return Amounts(*amounts[:-1], price - sum(map(mul, _MEANS[:-1], amounts)))


class OpponentModel:
    def __init__(self) -> None:
        self._means = list(_MEANS)
        self._variances = [deviation**2 for deviation in _DEVIATIONS]
        self._for = _PRIOR_ANSWERS * USUAL_WILLINGNESS
        self._against = _PRIOR_ANSWERS - self._for

    @property
    def willingness(self) -> float:
        """How readily they trade at all, from 0 to 1."""
        return round(self._for / (self._for + self._against), 1)

    @property
    def insight(self) -> float:
        """How far they go by what a trade truly does, and not by printed prices."""
        return min(max(self._means[-1], 0), 1)

    def lowest_price(self, amounts: Sequence[float]) -> float:
        mean: float = sum(map(mul, self._means, amounts))
        return mean

    def deviation(self, amounts: Sequence[float]) -> float:
        noise = _NOISE * sum(map(abs, amounts)) or 1
        return sqrt(sum(map(mul, self._variances, map(mul, amounts, amounts))) + noise * noise)

    def learn(self, amounts: Sequence[float], price: float, *, accepted: bool) -> None:
        """From their answer to an offer. An offer of their own is one that they accept."""
        deviation, sign = self.deviation(amounts), 1 if accepted else -1
        expected = max(sign * (price - self.lowest_price(amounts)) / deviation, -3)
        surprise = NORMAL.pdf(expected) / NORMAL.cdf(expected)
        for index, amount in enumerate(amounts):
            share = self._variances[index] * amount / deviation
            self._means[index] -= sign * share * surprise
            narrowing = share * amount / deviation * surprise * (surprise + expected)
            self._variances[index] *= 1 - narrowing / 2  # halved, since people change their minds
        # To refuse a mean offer says little of their willingness.
        self.count(1 if accepted else 0.1 + NORMAL.cdf(-expected), willing=accepted)

    def count(self, weight: float, *, willing: bool) -> None:
        if willing:
            self._for += weight
        else:
            self._against += weight
