"""Looking for the trade that is most worth proposing."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from passgo.ai.classic.deals import Deal, Judge
from passgo.ai.classic.holdings import Survey

_MOST_EXTRAS = 2  # groups thrown in beside those that a trade is about


class Swap(NamedTuple):
    partner: int
    given: int
    taken: int


class Terms(NamedTuple):
    gain: float
    deal: Deal
    price: int


def swaps(survey: Survey, seat: int, partners: Collection[int], *, widely: bool) -> list[Swap]:
    """Trades that finish a set for this player; `widely`, also those that bring one nearer."""
    mine, groups = survey.owned[seat], survey.board.groups
    finishing, nearing = [], []
    for partner in partners:
        theirs = survey.owned[partner]
        both = mine | theirs
        shared = [group for group in groups if mine & group.mask and theirs & group.mask]
        whole = [group for group in shared if both & group.mask == group.mask and group.streets]
        for wanted in whole:
            taken = theirs & wanted.mask
            gifts = [mine & group.mask for group in whole if group is not wanted]
            finishing += [Swap(partner, given, taken) for given in (*gifts, 0)]
        if widely:
            for wanted in (group for group in shared if group not in whole):
                nearing.append(Swap(partner, 0, theirs & wanted.mask))
    finishing.sort(key=lambda swap: not swap.given)  # both sides finishing a set is likeliest
    return finishing + nearing


class Search:
    """Prices trades for one player, until the work that its style allows is spent."""

    def __init__(self, seat: int, judge: Judge, rival: Judge | None) -> None:
        """With a `rival` to say what others would accept, it offers no more than that."""
        self.seat, self.judge, self.rival = seat, judge, rival

    def best(self, candidates: list[Swap], allowed: Callable[[Deal, int], bool]) -> Terms | None:
        found = []
        for swap in candidates:
            if self._spent():
                break
            if terms := self.terms(self._deal(swap)):
                found.append(terms)
        found.sort(key=lambda terms: -terms.gain)
        for terms in found:
            if self.rival and not self._spent():
                terms = self._improved(terms, self.rival)
            if self.worth_doing(terms) and allowed(terms.deal, terms.price):
                return terms
        return None

    def terms(self, deal: Deal) -> Terms | None:
        """The price to name for a deal, if there is one that the partner might take."""
        if deal.lowest > deal.highest:
            return None
        if self.rival:
            price = deal.least_they_would_take(self.rival)
            return None if price is None else Terms(deal.gains(self.judge, price)[0], deal, price)
        price = deal.even_price(self.judge)
        mine, theirs = deal.gains(self.judge, price)
        if self.judge.surplus(deal.them, theirs, mine, self.judge.style.envy) <= 0:
            return None
        return Terms(mine, deal, price)

    def worth_doing(self, terms: Terms) -> bool:
        return terms.deal.my_surplus(self.judge, terms.price, self.judge.style.envy) > 0

    def _improved(self, terms: Terms, rival: Judge) -> Terms:
        """The deal with loose deeds thrown in, wherever the two sides value them differently."""
        for _ in range(_MOST_EXTRAS):
            deal, price = terms.deal, terms.price
            rate = self._exchange_rate(deal, price, rival)
            scores = [
                (
                    wider.gains(self.judge, price)[0] + rate * wider.their_surplus(rival, price),
                    wider,
                )
                for wider in map(self._deal, self._wider(deal))
                if not self._spent()
            ]
            if not scores:
                break
            better = self.terms(max(scores, key=lambda pair: pair[0])[1])
            if better is None or better.gain <= terms.gain + 0.002:
                break
            terms = better
        return terms

    def _exchange_rate(self, deal: Deal, price: int, rival: Judge) -> float:
        """What it costs this player, in cash, to please the partner by one unit."""
        more = price + 50 * deal.position.survey.board.unit
        cost = deal.gains(self.judge, price)[0] - deal.gains(self.judge, more)[0]
        pleasure = deal.their_surplus(rival, more) - deal.their_surplus(rival, price)
        return cost / pleasure if pleasure > 0 else 1

    def _wider(self, deal: Deal) -> Iterator[Swap]:
        survey, moved = deal.position.survey, deal.given | deal.taken
        mine, theirs = survey.owned[self.seat], survey.owned[deal.partner]
        for group in survey.board.groups:
            if not moved & group.mask:
                if 0 < mine & group.mask < group.mask:
                    yield Swap(deal.partner, deal.given | mine & group.mask, deal.taken)
                if 0 < theirs & group.mask < group.mask:
                    yield Swap(deal.partner, deal.given, deal.taken | theirs & group.mask)

    def _deal(self, swap: Swap) -> Deal:
        return Deal.of_deeds(self.judge.position, self.seat, *swap)

    def _spent(self) -> bool:
        return self.judge.work + (self.rival.work if self.rival else 0) >= self.judge.style.effort
