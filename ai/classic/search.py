"""Looking for the trade that is most worth proposing."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from passgo.ai.classic.deals import Deal, Swap
from passgo.ai.classic.holdings import Survey
from passgo.ai.classic.valuation import Valuation

_MOST_EXTRAS = 2  # groups thrown in beside those that a trade is about
_WORTH_A_CLAUSE = 0.003  # the rise in the chance of winning that justifies throwing one in


class Terms(NamedTuple):
    gain: float
    deal: Deal
    price: int


def finishing_swaps(survey: Survey, seat: int, partners: Iterable[int]) -> list[Swap]:
    """Trades that finish a set for this player: first those that finish one for both."""
    mine = survey.owned[seat]
    started = [mask for mask in survey.board.set_masks if 0 < mine & mask < mask]
    mutual, bought = [], []
    for partner in partners:
        theirs = survey.owned[partner]
        shared = [mask for mask in started if (mine | theirs) & mask == mask]
        for mask in shared:
            mutual += [Swap(partner, mine & m, theirs & mask) for m in shared if m != mask]
            bought.append(Swap(partner, 0, theirs & mask))
    return mutual + bought


def nearing_swaps(survey: Survey, seat: int, partners: Iterable[int]) -> list[Swap]:
    """Purchases that add to a group of this player's without finishing a set."""
    mine = survey.owned[seat]
    return [
        Swap(partner, 0, taken)
        for partner in partners
        for group in survey.board.groups
        if mine & group.mask and (taken := survey.owned[partner] & group.mask)
        if not group.streets or mine & group.mask | taken != group.mask
    ]


class Search:
    """Prices trades for one player, until the work that its style allows is spent."""

    def __init__(self, seat: int, judge: Valuation, rival: Valuation | None) -> None:
        """With a `rival` to say what others would accept, it offers no more than that."""
        self.seat, self.judge, self.rival = seat, judge, rival

    def best(self, swaps: list[Swap], allowed: Callable[[Terms], bool]) -> Terms | None:
        deals = (Deal(self.judge, self.seat, swap) for swap in swaps if not self._spent())
        found = sorted(filter(None, map(self.terms, deals)), key=lambda terms: -terms.gain)
        for terms in found:
            if self.rival:
                terms = self._improved(terms)
            if self.worth_doing(terms) and allowed(terms):
                return terms
        return None

    def terms(self, deal: Deal) -> Terms | None:
        """The price to name for a deal, if there is one that the partner might take."""
        if self.rival:
            price = deal.seen_by(self.rival).least_they_would_take()
        else:
            within_reach = deal.lowest <= deal.highest and deal.their_surplus(deal.highest) > 0
            price = deal.even_price() if within_reach else None
            if price is not None and deal.their_surplus(price) <= 0:
                return None
        return None if price is None else Terms(deal.gains(price)[0], deal, price)

    def worth_doing(self, terms: Terms) -> bool:
        return terms.deal.my_surplus(terms.price, self.judge.style.envy) > 0

    def _improved(self, terms: Terms) -> Terms:
        """The deal with loose deeds thrown in, wherever that pays better than cash."""
        for _ in range(_MOST_EXTRAS):
            swaps = self._wider(terms.deal)
            deals = (Deal(self.judge, self.seat, swap) for swap in swaps if not self._spent())
            best = max(filter(None, map(self.terms, deals)), key=lambda t: t.gain, default=terms)
            if best.gain < terms.gain + _WORTH_A_CLAUSE:
                break
            terms = best
        return terms

    def _wider(self, deal: Deal) -> Iterator[Swap]:
        partner, given, taken = deal.swap
        survey = self.judge.survey
        mine, theirs = survey.owned[self.seat], survey.owned[partner]
        for group in survey.board.groups:
            if not deal.moved & group.mask:
                if 0 < mine & group.mask < group.mask:
                    yield Swap(partner, given | mine & group.mask, taken)
                if 0 < theirs & group.mask < group.mask:
                    yield Swap(partner, given, taken | theirs & group.mask)

    def _spent(self) -> bool:
        return self.judge.work + (self.rival.work if self.rival else 0) >= self.judge.style.effort
