"""Search for the best trade to propose."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil
from typing import NamedTuple

from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.style import Style, style_of
from passgo.ai.classic.trades import Swap, TradeValue
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.state import State

_BETTER_BY = 50  # a refused trade is offered again only for this much more
_MOST_EXTRAS = 2  # groups thrown in beside those that a trade is about
_WORTH_A_CLAUSE = 0.003  # the rise in the chance of winning that justifies throwing one in


class PricedTrade(NamedTuple):
    gain: float
    deal: TradeValue
    price: int


def _gain(terms: PricedTrade) -> float:
    return terms.gain


def finishing_swaps(ownership: Ownership, seat: int, partners: Iterable[int]) -> list[Swap]:
    """Trades that finish a set for this player: first those that finish one for both."""
    mine = ownership.owned[seat]
    started = [m for m in ownership.board.set_masks if 0 < mine & m < m and not ownership.free & m]
    if not started:
        return []
    mutual, bought = [], []
    for partner in partners:
        theirs = ownership.owned[partner]
        shared = [mask for mask in started if (mine | theirs) & mask == mask]
        for mask in shared:
            mutual += [Swap(partner, mine & m, theirs & mask) for m in shared if m != mask]
            bought.append(Swap(partner, 0, theirs & mask))
    return mutual + bought


def nearing_swaps(ownership: Ownership, seat: int, partners: Iterable[int]) -> list[Swap]:
    """Purchases that add to a group of this player's without finishing a set."""
    mine = ownership.owned[seat]
    return [
        Swap(partner, 0, taken)
        for partner in partners
        for group in ownership.board.groups
        if mine & group.mask and (taken := ownership.owned[partner] & group.mask)
        if not group.streets or mine & group.mask | taken != group.mask
    ]


def selling_swaps(ownership: Ownership, seat: int, partners: Iterable[int]) -> list[Swap]:
    """Sales of loose deeds to those who hold more of their group."""
    mine = ownership.owned[seat]
    return [
        Swap(partner, given, 0)
        for partner in partners
        for group in ownership.board.groups
        if (given := mine & group.mask) and ownership.owned[partner] & group.mask
    ]


def bartering_swaps(ownership: Ownership, seat: int, partners: Iterable[int]) -> list[Swap]:
    """For those who will not sell: a set for them, for their part of every set begun here."""
    mine, masks = ownership.owned[seat], ownership.board.set_masks
    swaps = []
    for partner in partners:
        theirs = ownership.owned[partner]
        shared = [mask for mask in masks if mine & mask and theirs & mask]
        for gift in (mask for mask in shared if (mine | theirs) & mask == mask):
            if taken := theirs & (sum(shared) - gift):
                swaps.append(Swap(partner, mine & gift, taken))
    return swaps


class TradeSearch:
    """Prices trades for one player, until the work that its style allows is spent."""

    def __init__(self, ownership: Ownership, view: State, seat: int, style: Style) -> None:
        self.seat = seat
        self.valuation = Valuation(ownership, view, style)
        # With a model of what others would accept, it need offer no more than that.
        self.rival = Valuation(ownership, view, style_of("normal")) if style.reads_rivals else None

    def best(self, swaps: list[Swap], refused: Mapping[Swap, int]) -> PricedTrade | None:
        """`refused` holds the last price named for each swap that was offered before."""
        found = sorted(self._priced(swaps, refused), reverse=True, key=_gain)
        for terms in found:
            if self.rival and terms.deal.swap not in refused:
                terms = self._improved(terms, refused)
            if self.worth_doing(terms):
                return terms
        return None

    def terms(self, deal: TradeValue) -> PricedTrade | None:
        """The price to name for a deal, if there is one that the partner might take."""
        if self.rival:
            price = deal.seen_by(self.rival).least_they_would_take()
        else:
            within_reach = deal.lowest <= deal.highest and deal.their_surplus(deal.highest) > 0
            price = deal.even_price() if within_reach else None
            if price is not None and deal.their_surplus(price) <= 0:
                return None
        return None if price is None else PricedTrade(deal.gains(price)[0], deal, price)

    def asking_price(self, deal: TradeValue) -> int | None:
        """A price that both might like, or else this player's own limit, if it has one."""
        terms = self.terms(deal)
        if terms and self.worth_doing(terms):
            return terms.price
        return deal.most_i_would_pay(self.valuation.style.envy)

    def counter_price(self, deal: TradeValue, asked: int) -> int | None:
        """A try-on is met with a steep price, or else trying it on would cost nothing."""
        price = self.asking_price(deal)
        if price is None or deal.gains(asked)[0] >= 0:
            return price
        steep = deal.most_i_would_pay(self.valuation.style.grudge)
        return None if steep is None else min(price, steep)

    def worth_doing(self, terms: PricedTrade) -> bool:
        return terms.deal.my_surplus(terms.price, self.valuation.style.envy) > 0

    def _priced(self, swaps: Iterable[Swap], refused: Mapping[Swap, int]) -> Iterator[PricedTrade]:
        for swap in swaps:
            if self._spent():
                return
            deal = TradeValue(self.valuation, self.seat, swap)
            terms = self._sweetened(deal, refused[swap]) if swap in refused else self.terms(deal)
            if terms:
                yield terms

    def _sweetened(self, deal: TradeValue, refused: int) -> PricedTrade | None:
        """A refused trade at a clearly better price: most of the way to this player's limit."""
        board = self.valuation.ownership.board
        least = max(refused + _BETTER_BY * board.unit, deal.lowest)
        envy = self.valuation.style.envy
        if least > deal.highest or deal.my_surplus(least, envy) <= 0:
            return None
        limit = deal.most_i_would_pay(envy)
        if limit is None or limit < least:
            return None
        price = min(ceil((least + limit) / 2 / board.step) * board.step, limit)
        return PricedTrade(deal.gains(price)[0], deal, price)

    def _improved(self, terms: PricedTrade, refused: Mapping[Swap, int]) -> PricedTrade:
        """The deal with loose deeds thrown in, wherever that pays better than cash."""
        for _ in range(_MOST_EXTRAS):
            best = max(self._priced(self._wider(terms.deal), refused), key=_gain, default=terms)
            if best.gain < terms.gain + _WORTH_A_CLAUSE:
                break
            terms = best
        return terms

    def _wider(self, deal: TradeValue) -> Iterator[Swap]:
        """The deal with one more group's deeds, but never another whole set for the partner."""
        partner, given, taken = deal.swap
        ownership = self.valuation.ownership
        mine, theirs = ownership.owned[self.seat], ownership.owned[partner]
        for group in ownership.board.groups:
            if not deal.moved & group.mask:
                finishes = (mine | theirs) & group.mask == group.mask
                if 0 < mine & group.mask < group.mask and not finishes:
                    yield Swap(partner, given | mine & group.mask, taken)
                if 0 < theirs & group.mask < group.mask:
                    yield Swap(partner, given, taken | theirs & group.mask)

    def _spent(self) -> bool:
        return (
            self.valuation.work + (self.rival.work if self.rival else 0)
            >= self.valuation.style.effort
        )
