"""One bot's side of all its bargaining, with a memory of what has been refused."""

from collections import Counter
from functools import reduce
from operator import or_, xor
from typing import NamedTuple

from passgo.ai.classic import reasons
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.style import Style
from passgo.ai.classic.trade_search import (
    TradeSearch,
    bartering_swaps,
    finishing_swaps,
    nearing_swaps,
    selling_swaps,
)
from passgo.ai.classic.trades import Swap, TradeValue, mirrored, offer_of, price_of, priced
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Accept, Move, Reject

LONGEST_SILENCE = 16  # rounds, towards someone who keeps refusing
MOST_COUNTERS = 2  # to one player in one turn
_LONGEST_REST = 3  # times the usual one, while looks keep finding nothing


class _Asked(NamedTuple):
    moved: int  # the deeds of the last offer
    owned: int  # and those that it held then
    times: int  # offers since the last trade
    round: int


_NEVER = _Asked(0, 0, 0, 0)


class ClassicNegotiator:
    def __init__(self, seat: int, style: Style) -> None:
        self.seat, self.style = seat, style
        self._owned: list[int] = []  # when it last looked
        self._seen: set[Swap] = set()
        self._next_look = 0.0  # the round in which the trades that it has seen are due another
        self._fruitless = 0  # looks in a row that found nothing
        self._offered: dict[Swap, int] = {}  # the last price named for each
        self._asked: dict[int, _Asked] = {}  # by partner
        self._counters: Counter[int] = Counter()  # in this turn, by partner
        self._turn = (0, 0)
        self._conceded = False

    def propose(self, ownership: Ownership, view: State) -> tuple[Offer, str] | None:
        """The best trade to offer now, and what to say with it."""
        if view.round >= self._next_look:
            self._next_look = view.round + self.style.rest * min(1 + self._fruitless, _LONGEST_REST)
            self._seen.clear()
        elif ownership.owned is self._owned or not self._has_news(ownership):
            return None
        self._owned = ownership.owned
        swaps = [swap for swap in self._candidates(ownership, view) if swap not in self._seen]
        if not swaps:
            return None
        if view.round > self.style.patience:
            first = view.round % len(swaps)  # so that a small effort gets round them all
            swaps = swaps[first:] + swaps[:first]
        terms = self._search(ownership, view).best(swaps, self._offered)
        if terms is None:
            self._fruitless += not self._seen
            self._seen.update(swaps)
            return None
        self._fruitless = 0
        swap = terms.deal.swap
        self._offered[swap] = terms.price
        times = self._asked.get(swap.partner, _NEVER).times + 1
        self._asked[swap.partner] = _Asked(
            swap.taken | swap.given, ownership.owned[self.seat], times, view.round
        )
        return offer_of(swap, terms.price), reasons.for_offer(terms.deal)

    def answer(self, ownership: Ownership, view: State, maker: int) -> tuple[Move, str]:
        """Accept, counter or reject, and what to say with it."""
        open_offer = view.offer_between(self.seat, maker)
        assert open_offer, "only asked about an open offer"
        if self._turn != (view.round, view.turn):
            self._turn, self._counters = (view.round, view.turn), Counter()
        search, offer = self._search(ownership, view), mirrored(maker, open_offer)
        deal, asked = TradeValue.of(search.valuation, self.seat, offer), price_of(offer)
        acceptable = deal.my_surplus(asked, self.style.envy) > 0
        content = acceptable and (
            self._counters[maker] or deal.my_surplus(asked, self.style.greed) > 0
        )
        price = None if content else search.counter_price(deal, asked)
        if price is not None and price < asked:
            fresh = price != self._offered.get(deal.swap) and self._counters[maker] < MOST_COUNTERS
            if fresh and not swap_refusal(view, self.seat, priced(offer, price)):
                self._counters[maker] += 1
                self._offered[deal.swap] = price
                return priced(offer, price), reasons.for_counter(deal, price)
        if not acceptable:
            named = search.asking_price(deal) if price is None else price
            return Reject(maker), reasons.for_refusing(deal, named)
        if why := refusal(view, self.seat, Accept(maker)):
            return Reject(maker), why
        self._conceded |= search.valuation.restless
        return Accept(maker), reasons.for_accepting(deal)

    def _search(self, ownership: Ownership, view: State) -> TradeSearch:
        search = TradeSearch(ownership, view, self.seat, self.style)
        # Between the last two, no trade helps both; so one is made, once, to get the game moving.
        stale = view.round > self.style.patience and len(search.valuation.seats) == 2
        search.valuation.restless = stale and not self._conceded
        return search

    def _has_news(self, ownership: Ownership) -> bool:
        """Whether the deeds that changed hands since it last looked could make a new trade."""
        moved = reduce(or_, map(xor, ownership.owned, self._owned), 0)
        self._owned = ownership.owned
        if self.style.reads_rivals:
            return bool(moved)
        mine, free = ownership.owned[self.seat], ownership.free
        return any(m & moved and m & mine and not m & free for m in ownership.board.set_masks)

    def _candidates(self, ownership: Ownership, view: State) -> list[Swap]:
        seat, keen = self.seat, self.style.reads_rivals or view.round > self.style.patience
        rivals = [rival for rival, deeds in enumerate(ownership.owned) if deeds and rival != seat]
        if len(rivals) == 1 and not keen and len(view.seats_in()) == 2:
            return []  # what one gains, the other loses
        if self._asked:
            rivals = [rival for rival in rivals if self._may_ask(ownership, view, rival)]
        swaps = finishing_swaps(ownership, seat, rivals)
        if stubborn := [r for r, asked in self._asked.items() if asked.times and r in rivals]:
            swaps += [
                swap for swap in bartering_swaps(ownership, seat, stubborn) if swap not in swaps
            ]
        if keen or not (swaps or ownership.free or ownership.sets_in(ownership.owned[seat])):
            swaps += nearing_swaps(ownership, seat, rivals)
        if self.style.reads_rivals:
            swaps += selling_swaps(ownership, seat, rivals)
        return swaps

    def _may_ask(self, ownership: Ownership, view: State, partner: int) -> bool:
        """Each refusal doubles the wait, and a trade clears it."""
        if partner not in self._asked:
            return True
        moved, owned, times, when = self._asked[partner]
        if (ownership.owned[self.seat] ^ owned) & moved:
            self._asked[partner] = _Asked(0, 0, 0, when)
            return view.round > when
        return view.round >= when + min(1 << times, LONGEST_SILENCE)
