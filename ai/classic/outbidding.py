"""Beating a deal between two bots that finishes a set.

A bid beats it if the seller gets more at printed prices, and also a better chance of winning.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from passgo.ai.coach import chances
from passgo.ai.outbidding import AgreedDeal, Invitation
from passgo.ai.ruleset_ai import Quote, Rating
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.preview import preview_trade
from passgo.engine.classic.state import OpenOffer, State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.classic.values import deed_worth
from passgo.engine.moves import Accept, Move, Proposal, Reject

_WORTH_ASKING = 0.7  # of the chance that the deal leaves a person: a bid must leave them this much
_SLIGHT = 0.01  # a difference between two chances that is too small to matter


class ClassicDeal(AgreedDeal[State]):
    offer: OpenOffer

    def invitations(
        self, view: State, sellers: Collection[int], persons: Collection[int]
    ) -> list[Invitation]:
        wanted = {
            seller: deeds
            for seller in self._parties
            if seller in sellers and (deeds := self._finishing(view, seller))
        }
        return [found for person in persons if (found := self._invite(view, person, wanted))]

    def is_rival_bid(self, view: State, bidder: int, bid: Proposal) -> bool:
        assert isinstance(bid, Offer)
        if bid.partner not in self._parties or bidder in self._parties:
            return False
        return not set(bid.take.deeds).isdisjoint(self._sides(bid.partner)[0].deeds)

    def answer(self, view: State, bidder: int, bid: Proposal) -> tuple[Move, str]:
        assert isinstance(bid, Offer)
        if self._is_beaten_by(view, bidder, bid):
            return Accept(bidder), f"That beats {self._buyer(view, bid.partner)}'s offer."
        quote = self.quote(view, bidder, bid)
        if isinstance(quote.offer, Offer):
            return _from_seller(bidder, quote.offer), quote.reason
        return Reject(bidder), quote.reason

    def quote(self, view: State, bidder: int, bid: Proposal) -> Quote:
        assert isinstance(bid, Offer)
        buyer = self._buyer(view, bid.partner)
        if least := self._least(view, bidder, bid):
            return Quote(least, f"It takes this much to beat {buyer}'s offer.")
        return Quote(None, f"{buyer}'s offer is better for me, even with all your cash.")

    def rate(self, view: State, bidder: int, bid: Proposal) -> Rating:
        assert isinstance(bid, Offer)
        if why := swap_refusal(view, bidder, bid):
            return Rating("poor", why)
        bought = _chance(_after(view, bidder, bid), bidder)
        passed = _chance(self._outcome(view) or view, bidder)
        reason = (
            f"Your chance of winning is {bought:.0%} with this trade,"
            f" and {passed:.0%} if {self._buyer(view, bid.partner)}'s closes instead."
        )
        if abs(bought - passed) < _SLIGHT:
            return Rating("fair", reason)
        return Rating("good" if bought > passed else "poor", reason)

    @property
    def _parties(self) -> tuple[int, int]:
        return self.offer.maker, self.offer.partner

    def _sides(self, seller: int) -> tuple[Goods, Goods]:
        """What this party gives in the deal, and what it gets."""
        offer = self.offer
        return (offer.give, offer.take) if seller == offer.maker else (offer.take, offer.give)

    def _buyer(self, view: State, seller: int) -> str:
        return view.players[sum(self._parties) - seller].name

    def _outcome(self, view: State) -> State | None:
        """The view after the deal, if it can still be made."""
        offer = self.offer
        return _after(view, offer.maker, Offer(offer.partner, offer.give, offer.take))

    def _finishing(self, view: State, seller: int) -> tuple[int, ...]:
        """The seller's streets that finish a set for the other party."""
        after, buyer = self._outcome(view), sum(self._parties) - seller
        streets = [
            deed for deed in self._sides(seller)[0].deeds if view.edition.squares[deed].color
        ]
        return tuple(deed for deed in streets if after and after.owns_set(buyer, deed))

    def _invite(
        self, view: State, person: int, wanted: dict[int, tuple[int, ...]]
    ) -> Invitation | None:
        """The best for the person of the bids that would beat the deal."""
        bids = {
            bid: _chance(_after(view, person, bid), person)
            for seller, deeds in wanted.items()
            for bid in self._winning_bids(view, person, Offer(seller, take=Goods(deeds=deeds)))
        }
        best = max(bids, key=bids.__getitem__, default=None)
        if best is None or bids[best] < _WORTH_ASKING * _chance(self._outcome(view), person):
            return None
        edition = view.edition
        sets = dict.fromkeys(edition.name_of(edition.set_name(deed)) for deed in best.take.deeds)
        remark = (
            f"{self._buyer(view, best.partner)} is about to finish {' and '.join(sets)} with this."
            " It is yours instead, if you are quick."
        )
        return Invitation(best.partner, _from_seller(person, best), remark)

    def _winning_bids(self, view: State, person: int, draft: Offer) -> Iterator[Offer]:
        """Cash alone if that will do, or else cash with any one deed."""
        if bid := self._least(view, person, draft):
            yield bid
            return
        for deed in view.deeds_of(person):
            if bid := self._least(view, person, replace(draft, give=Goods(deeds=(deed,)))):
                yield bid

    def _least(self, view: State, bidder: int, bid: Offer) -> Offer | None:
        """Promises and rent-free landings are left out, since the deal is not judged by them."""
        take = Goods(deeds=bid.take.deeds)

        def paying(cash: int) -> Offer:
            return Offer(bid.partner, Goods(cash=cash, deeds=bid.give.deeds), take)

        def wins(cash: int) -> bool:
            return self._is_beaten_by(view, bidder, paying(cash))

        amounts = range(0, view.players[bidder].cash + 1, view.edition.step(10))
        # Interest on mortgaged deeds may put the last few amounts out of reach.
        amounts = amounts[
            : bisect_left(amounts, True, key=lambda cash: not _after(view, bidder, paying(cash)))
        ]
        if not amounts or not wins(amounts[-1]):
            return None
        return paying(amounts[bisect_left(amounts[:-1], True, key=wins)])

    def _is_beaten_by(self, view: State, bidder: int, bid: Offer) -> bool:
        seller, after = bid.partner, _after(view, bidder, bid)
        if after is None or bid.take != Goods(cash=bid.take.cash, deeds=bid.take.deeds):
            return False
        gives, gets = (_printed(view, goods) for goods in self._sides(seller))
        if _printed(view, bid.give) - _printed(view, bid.take) <= gets - gives:
            return False
        return _chance(after, seller) > _chance(self._outcome(view) or view, seller)


def _after(view: State, maker: int, offer: Offer) -> State | None:
    return None if swap_refusal(view, maker, offer) else preview_trade(view, maker, offer)


def _chance(view: State | None, seat: int) -> float:
    return chances(view)[seat] if view else 0.0


def _printed(view: State, goods: Goods) -> int:
    return goods.cash + sum(deed_worth(view, deed) for deed in goods.deeds)


def _from_seller(bidder: int, bid: Offer) -> Offer:
    return Offer(bidder, bid.take, bid.give)


DEAL = ClassicDeal
