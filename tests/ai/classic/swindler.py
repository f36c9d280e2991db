"""A bot that plays as `normal`, and also tries the tricks that fleece other programs' bots."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from passgo.ai.arena.match import Series
from passgo.ai.bot import Bot
from passgo.ai.classic.heuristic_bot import ClassicBot
from passgo.ai.classic.negotiator import standards
from passgo.ai.classic.style import style_of
from passgo.ai.classic.trades import TradeValue, price_of
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.auctions import least_bid
from passgo.engine.classic.moves import Bid, Goods, Offer, Pass
from passgo.engine.classic.state import State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Move

TRICKS_IN_A_TURN = 2
MOST_CONSIDERED = 3  # offers of each kind


class Swindler(ClassicBot):
    def __init__(self, seat: int, seed: int) -> None:
        super().__init__(seat, seed, style_of("normal"))
        self.tried: Counter[str] = Counter()
        self._random = Random(seed)
        self._tries: Counter[int] = Counter()  # by round
        self._last_trick: Offer | None = None
        self._loops: list[Offer] = []  # trades that it has made, undone at a profit

    def decide(self, view: State) -> Move:
        move = super().decide(view)
        return (isinstance(move, Pass) and self._bid_up(view)) or move

    def volunteer(self, view: State) -> Move | None:
        self._note_outcome(view)
        if (move := super().volunteer(view)) or self._tries[view.round] >= TRICKS_IN_A_TURN:
            return move
        self._tries[view.round] += 1
        tricks: list[Callable[[State], Iterator[Offer]]] = [
            self.lowball,
            self.finisher_at_list_price,
            self.mortgaged_junk,
            self.dear_sale,
        ]
        self._random.shuffle(tricks)
        for trick in (self.buy_back, *tricks):
            offers = list(trick(view))
            self._random.shuffle(offers)
            for offer in offers[:MOST_CONSIDERED]:
                if not swap_refusal(view, self.seat, offer) and (
                    trick == self.buy_back or self._profits(view, offer)
                ):
                    self.tried[trick.__name__] += 1
                    self._last_trick = offer
                    return offer
        return None

    def lowball(self, view: State) -> Iterator[Offer]:
        for deed, owner in self._rivals_deeds(view):
            cash = int(self._price(view, deed) * self._random.uniform(0.3, 0.9))
            yield Offer(owner, Goods(cash=cash), Goods(deeds=(deed,)))

    def finisher_at_list_price(self, view: State) -> Iterator[Offer]:
        """For cash, or for a utility or railroad with the difference in cash."""
        others = [d for d in view.deeds_of(self.seat) if not view.edition.squares[d].color]
        for deed, owner in self._rivals_deeds(view):
            rest = [view.owners[other] for other in view.edition.set_of[deed] if other != deed]
            if set(rest) == {self.seat}:
                price = self._price(view, deed)
                yield Offer(owner, Goods(cash=price), Goods(deeds=(deed,)))
                for given in others:
                    cash = max(price - self._price(view, given), 0)
                    yield Offer(owner, Goods(cash=cash, deeds=(given,)), Goods(deeds=(deed,)))

    def mortgaged_junk(self, view: State) -> Iterator[Offer]:
        """Sells a mortgaged deed at the price of a clear one."""
        for deed, rival in self._junk(view):
            if view.mortgaged[deed]:
                yield Offer(rival, Goods(deeds=(deed,)), Goods(cash=self._price(view, deed)))

    def dear_sale(self, view: State) -> Iterator[Offer]:
        """Opens a buy-back loop."""
        for deed, rival in self._junk(view):
            cash = int(self._price(view, deed) * self._random.uniform(1.5, 3))
            yield Offer(rival, Goods(deeds=(deed,)), Goods(cash=cash))

    def buy_back(self, view: State) -> Iterator[Offer]:
        if self._loops:
            yield self._loops.pop()

    def _profits(self, view: State, offer: Offer) -> bool:
        """A trick that would harm the swindler would prove nothing."""
        deal = TradeValue.of(Valuation(self.ownership(view), view, self.style), self.seat, offer)
        return deal.surplus(price_of(offer), standards(self.style, view)[0]) > 0

    def _note_outcome(self, view: State) -> None:
        trick, self._last_trick = self._last_trick, None
        if trick and trick.give.deeds and view.owners[trick.give.deeds[0]] == trick.partner:
            cash = Goods(cash=trick.take.cash * 4 // 5, deeds=trick.take.deeds)
            self._loops.append(Offer(trick.partner, cash, Goods(deeds=trick.give.deeds)))
        elif trick and trick.take.deeds and view.owners[trick.take.deeds[0]] == self.seat:
            cash = Goods(cash=trick.give.cash * 2)
            if not view.owns_set(self.seat, trick.take.deeds[0]):
                self._loops.append(Offer(trick.partner, Goods(deeds=trick.take.deeds), cash))

    def _bid_up(self, view: State) -> Bid | None:
        """Bids just under what it knows that the high bidder will go to."""
        auction = view.auction
        if not auction or auction.piece or auction.high_bidder is None or view.debt_of(self.seat):
            return None
        bidder = ClassicBot(auction.high_bidder, 0, style_of("hard"))
        limit = bidder.deed_limit(view, auction.square)
        amount = min(limit * 9 // 10, view.players[self.seat].cash)
        if amount < least_bid(view):
            return None
        self.tried["bid_up"] += 1
        return Bid(amount)

    def _rivals_deeds(self, view: State) -> list[tuple[int, int]]:
        owners = enumerate(view.owners)
        return [(deed, owner) for deed, owner in owners if owner not in (None, self.seat)]

    def _junk(self, view: State) -> list[tuple[int, int]]:
        """Its lone deeds, each with a rival who has none of that set."""
        return [
            (deed, rival)
            for deed in view.deeds_of(self.seat)
            for holders in [[view.owners[other] for other in view.edition.set_of[deed]]]
            if holders.count(self.seat) == 1
            for rival in view.seats_in()
            if rival not in holders
        ]

    def _price(self, view: State, deed: int) -> int:
        return view.edition.squares[deed].price


class SwindledSeries(Series, frozen=True):
    """A match in which the swindler takes the first entrant's place."""

    def make_bot(self, entrant: int, seat: int, seed: int) -> Bot[Any]:
        return Swindler(seat, seed) if entrant == 0 else super().make_bot(entrant, seat, seed)
