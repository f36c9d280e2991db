"""What one rival will accept, learned from what they offer, take and refuse.

There are two hypotheses, which every answer reweighs. Either the rival reckons rents much as the
formula does, or their lowest price is a weighted sum of a few amounts. Each of those weights has a
normal distribution, which every answer updates too (Bayesian probit regression).
"""

from math import sqrt
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

from passgo.ai.classic.trades import Standard, Swap, TradeValue
from passgo.ai.classic.valuation import USUAL_WILLINGNESS, Valuation

_NORMAL = NormalDist()
_NOISE = 0.1  # of the amounts: what the weights cannot explain
_PRIOR_ANSWERS = 2.5  # how many answers the usual willingness counts for
_PRICES = (-1.2, -0.8, -0.4, 0, 0.4, 0.8, 1.3)  # in deviations from their likely lowest
_RECKONS_RENTS = 0.35  # the prior of that hypothesis
_RECKONING_NOISE = 0.1  # of the deeds' printed prices
_WHIM = 0.06  # the chance of an answer that neither hypothesis explains
_USUAL_STANDARD = Standard(margin=0.06, share=0.4, wariness=6, large_trade=1000)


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


class Evidence(NamedTuple):
    """What each hypothesis needs to price one trade."""

    amounts: Amounts
    reckoned: float | None  # the rival's lowest price by the formula, if the bot weighs that

    @classmethod
    def of(cls, trade: TradeValue, formula: Valuation | None) -> "Evidence":
        printed, swap = trade.valuation.ownership.printed, trade.swap
        mine, theirs = map(printed, trade.sets_finished)
        lost, gained = printed(swap.taken), printed(swap.given)
        amounts = Amounts(lost, -gained, mine - theirs, 0 if theirs else mine, mine)
        if formula is None:
            return cls(amounts, None)
        mirror = TradeValue(formula, swap.partner, Swap(trade.seat, swap.taken, swap.given))
        most = mirror.most_to_pay(_USUAL_STANDARD)
        return cls(amounts, trade.highest + lost if most is None else -most)

    def with_true_price(self, price: float) -> "Evidence":
        printed = self.amounts[:-1]
        return Evidence(Amounts(*printed, price - sum(map(mul, _MEANS, printed))), self.reckoned)

    @property
    def reckoning_noise(self) -> float:
        return _RECKONING_NOISE * (self.amounts.deeds_lost - self.amounts.deeds_gained) or 1


class Estimate(NamedTuple):
    """A rival's lowest price for one trade, as a mixture of two normal distributions."""

    mean: float
    deviation: float
    weight: float = 0  # of the second, in which they reckon rents
    reckoned: float = 0
    noise: float = 1

    def chance(self, price: float) -> float:
        """That they accept it."""
        chance = (1 - self.weight) * _NORMAL.cdf((price - self.mean) / self.deviation)
        if self.weight:
            chance += self.weight * _NORMAL.cdf((price - self.reckoned) / self.noise)
        return chance

    def likely_prices(self) -> list[float]:
        prices = [self.mean + z * self.deviation for z in _PRICES]
        return prices + [self.reckoned + z * self.noise for z in (0.5, 1.5) if self.weight]


class OpponentModel:
    def __init__(self) -> None:
        self._means = list(_MEANS)
        self._variances = [deviation**2 for deviation in _DEVIATIONS]
        self._reckons = _RECKONS_RENTS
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

    def estimate(self, evidence: Evidence) -> Estimate:
        amounts, reckoned = evidence
        noise = _NOISE * sum(map(abs, amounts)) or 1
        deviation = sqrt(sum(map(mul, self._variances, map(mul, amounts, amounts))) + noise * noise)
        mean = sum(map(mul, self._means, amounts))
        if reckoned is None:
            return Estimate(mean, deviation)
        return Estimate(mean, deviation, self._reckons, reckoned, evidence.reckoning_noise)

    def learn(self, evidence: Evidence, price: float, *, accepted: bool) -> None:
        """From their answer to an offer. An offer of their own is one that they accept."""
        estimate, sign = self.estimate(evidence), 1 if accepted else -1
        deviation = estimate.deviation
        expected = max(sign * (price - estimate.mean) / deviation, -3)
        likelihood = _NORMAL.cdf(expected)
        if estimate.weight:
            by_rents = _NORMAL.cdf(sign * (price - estimate.reckoned) / estimate.noise)
            support = self._reckons * (by_rents + _WHIM)
            self._reckons = support / (support + (1 - self._reckons) * (likelihood + _WHIM))
        surprise = _NORMAL.pdf(expected) / likelihood
        for index, amount in enumerate(evidence.amounts):
            share = self._variances[index] * amount / deviation
            self._means[index] -= sign * share * surprise
            narrowing = share * amount / deviation * surprise * (surprise + expected)
            self._variances[index] *= 1 - narrowing / 2  # halved, since people change their minds
        # To refuse a mean offer says little of their willingness.
        self.count(1 if accepted else 0.1 + estimate.chance(price), willing=accepted)

    def count(self, weight: float, *, willing: bool) -> None:
        if willing:
            self._for += weight
        else:
            self._against += weight
