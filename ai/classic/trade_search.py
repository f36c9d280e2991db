"""Search for the trade to propose: the one whose gain, by its chance of acceptance, is most."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from passgo.ai.classic import swaps
from passgo.ai.classic.opponent_model import Amounts, Evidence, OpponentModel
from passgo.ai.classic.style import Style
from passgo.ai.classic.trades import Standard, Swap, TradeValue
from passgo.ai.classic.valuation import Valuation

_BETTER_BY = 50  # a refused trade is offered again only for this much more
_PRICED = 3  # the most promising trades of a search
_WORTH_A_CLAUSE = 1.15  # how much better a trade must get to justify more deeds in it
_MOST_OF_THEIR_CASH = 0.85  # that a partner is asked for
_MOST_OF_ITS_CASH = 0.9  # that it opens with


class Lead(NamedTuple):
    """A trade that has been valued at one price."""

    promise: float  # a guess at its surplus
    trade: TradeValue
    evidence: Evidence
    price: int


class PricedTrade(NamedTuple):
    merit: float
    trade: TradeValue
    evidence: Evidence
    price: int


class TradeSearch:
    def __init__(
        self,
        valuation: Valuation,
        seat: int,
        style: Style,
        standard: Standard,
        opponents: Sequence[OpponentModel],
        refused: Mapping[Swap, int],
        formula: Valuation | None,
    ) -> None:
        """`refused` holds the last price named for each swap that was offered before.

        `formula` is how rivals who reckon rents would see the position, if the bot allows for them.
        """
        self._formula = formula
        self.valuation, self.seat, self.style, self.standard = valuation, seat, style, standard
        self._opponents, self._refused = opponents, refused
        self._ownership = valuation.ownership

    def lead(self, swap: Swap) -> Lead:
        trade = TradeValue(self.valuation, self.seat, swap)
        evidence, opponent = Evidence.of(trade, self._formula), self._opponents[swap.partner]
        estimate = opponent.estimate(evidence)
        wanted, insight = estimate.mean, opponent.insight
        if estimate.weight > 0.5 or (estimate.weight > 0.2 and estimate.reckoned < wanted):
            wanted, insight = estimate.reckoned, 0
        if self._must_ask(trade):
            wanted = min(wanted, 2 * evidence.amounts.deeds_lost)
        price = trade.payable(wanted)
        mine, theirs = trade.gains(price)
        shared = (mine + theirs) / (1 + self.style.offered_share)
        if wanted > trade.highest:
            mine, shared = mine * trade.highest / (2 * wanted or 1), min(shared, mine)
        # Those who see what a trade does must be given their share, and others only their price.
        gain = max(mine + insight * (shared - mine), shared)
        return Lead(trade.surplus_of(gain, 0, self.standard), trade, evidence, price)

    def best(self, leads: Sequence[Lead]) -> PricedTrade | None:
        first = [lead for lead in leads if self._must_ask(lead.trade)]
        hopeful = _most_promising(first, _PRICED) or _most_promising(leads, _PRICED)
        best = max(filter(None, map(self._priced, hopeful)), key=_merit, default=None)
        trade = best.trade if best else hopeful[0].trade if hopeful else None
        for _ in range(int(self.style.extra_groups) if trade and any(trade.sets_finished) else 0):
            assert trade
            wider = chain(
                swaps.giving_more(self._ownership, self.seat, trade.swap),
                swaps.asking_more(self._ownership, trade.swap) if best else (),
            )
            found = map(self._priced, _most_promising(map(self.lead, wider), 2))
            better = max(filter(None, found), key=_merit, default=None)
            if not better or (best and better.merit < best.merit * _WORTH_A_CLAUSE):
                break
            best, trade = better, better.trade
        return best

    def _must_ask(self, trade: TradeValue) -> bool:
        """Between two players no price is fair to both, yet a set is worth asking for once."""
        wanted = trade.sets_finished[0] and not trade.swap.given and trade.swap not in self._refused
        return bool(wanted) and len(self.valuation.view.seats_in()) == 2

    def _price_range(self, trade: TradeValue, amounts: Amounts) -> tuple[int, int]:
        """The least and the most that it would open with."""
        lowest = trade.payable(trade.lowest * _MOST_OF_THEIR_CASH)
        if trade.sets_finished[0] or not trade.swap.given:
            # An offer that is a loss to the partner even at printed prices only annoys.
            their_sets = self._ownership.printed(trade.sets_finished[1])
            lowest = max(lowest, int(amounts.deeds_lost + amounts.deeds_gained - their_sets))
        if trade.swap in self._refused:
            better = int(_BETTER_BY * self._ownership.board.unit)
            lowest = max(lowest, self._refused[trade.swap] + better)
        lowest = max(lowest, trade.lowest)
        most = trade.payable(min(trade.highest * _MOST_OF_ITS_CASH, trade.ceiling))
        return lowest, max(most, lowest)

    def _priced(self, lead: Lead) -> PricedTrade | None:
        """The best price to name, with the gains taken as linear in it until it is chosen."""
        trade, style, opponent = lead.trade, self.style, self._opponents[lead.trade.partner]
        lowest, most = self._price_range(trade, lead.evidence.amounts)
        if lowest > trade.highest:
            return None
        line = GainLine(trade, lead.price, style.offered_share)
        fair, evidence = (
            trade.payable(line.fair_price),
            lead.evidence.with_true_price(line.fair_price),
        )
        estimate = opponent.estimate(evidence)
        likely = map(trade.payable, estimate.likely_prices())
        prices = {min(price, most) for price in (*likely, fair, lowest)}
        if not style.lowballs and trade.surplus_of(*line.gains(fair), self.standard) > 0:
            lowest = max(lowest, min(fair, most))
        ranked, least_chance = [], style.least_chance
        if self._must_ask(trade):
            prices, lowest, least_chance = prices | {lead.price}, lead.price, 0
        for price in prices:
            chance = estimate.chance(price)
            surplus = trade.surplus_of(*line.gains(price), self.standard)
            if price >= lowest and surplus > 0 and chance > least_chance:
                ranked.append((chance**style.urgency * surplus, chance, price))
        for _, chance, price in sorted(ranked, reverse=True)[:2]:
            if (surplus := trade.surplus(price, self.standard)) > 0:
                merit = chance**style.urgency * surplus * (opponent.willingness + 0.1)
                return PricedTrade(merit, trade, evidence, price)
        return None


class GainLine:
    """Both sides' gains as straight lines through two prices."""

    def __init__(self, trade: TradeValue, price: int, share: float) -> None:
        """The fair price is that at which the partner gains this share of what the bot does."""
        self._price, (self._mine, self._theirs) = price, trade.gains(price)
        excess = share * self._mine - self._theirs
        step = 300 * trade.valuation.ownership.board.unit * (1 if excess > 0 else -1)
        mine, theirs = trade.gains(price + step)
        self._slopes = (mine - self._mine) / step, (theirs - self._theirs) / step
        closing = max(self._slopes[1] - share * self._slopes[0], abs(excess / step) / 8, 1e-18)
        self.fair_price = price + excess / closing

    def gains(self, price: float) -> tuple[float, float]:
        more = price - self._price
        return self._mine + more * self._slopes[0], self._theirs + more * self._slopes[1]


def _merit(priced: PricedTrade) -> float:
    return priced.merit


def _most_promising(leads: Iterable[Lead], count: int) -> list[Lead]:
    hopeful = [lead for lead in leads if lead.promise > 0]
    return sorted(hopeful, key=lambda lead: -lead.promise)[:count]
