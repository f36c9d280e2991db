"""Version 0.1.0's `hard`, and two variants that beat it. Never improve them.

Its trading and bidding are frozen here. It builds and raises cash with the product's code, under
the weights that it had.
"""

from collections import Counter
from math import ceil

from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.classic.board_stats import mask_of
from passgo.ai.classic.buying import means
from passgo.ai.classic.heuristic_bot import ClassicBot
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.style import style_of
from passgo.ai.classic.trades import Swap, offer_of
from passgo.engine.classic.moves import Buy, Decline
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.trades import swap_refusal
from passgo.engine.moves import Accept, Reject
from tests.ai.classic.sparring.frozen_valuation import NORMAL, PATIENCE, Trade, Valuation, Weights

PLAY = {
    "reserve": 30,
    "caution": 0.8,
    "leverage": 0.3,
    "timing": 0.8,
    "bid_cap": 4,
    "jail_liking": 1,
}
EFFORT = 900


class Frozen(ClassicBot):
    weights = Weights()
    observes = False

    def __init__(self, seat, seed):
        super().__init__(seat, seed, replace(style_of("stand_in"), **PLAY))
        self._owned, self._seen, self._next_look, self._fruitless = [], set(), 0, 0
        self._offered, self._asked, self._counters = {}, {}, Counter()
        self._conceded = False

    def volunteer(self, view):
        offer = self._planned_in != view.turn_id and self._propose(self.ownership(view), view)
        return offer or super().volunteer(view)

    def answer(self, view, maker):
        offer, weights = view.offer_between(self.seat, maker), self.weights
        self._begin(view)
        swap = Swap(maker, mask_of(offer.take.deeds), mask_of(offer.give.deeds))
        trade, asked = Trade(self._mine, self.seat, swap), offer.take.cash - offer.give.cash
        turn = view.round, view.turn, maker
        acceptable = trade.surplus(asked, weights.envy) > 0
        if not (acceptable and (self._counters[turn] or trade.surplus(asked, weights.greed) > 0)):
            price = self._counter_price(trade, asked)
            fresh = price not in (None, self._offered.get(swap)) and self._counters[turn] < 2
            if fresh and price < asked and not swap_refusal(view, self.seat, offer_of(swap, price)):
                self._counters[turn] += 1
                self._offered[swap] = price
                return offer_of(swap, price)
        if not acceptable or refusal(view, self.seat, Accept(maker)):
            return Reject(maker)
        self._conceded |= self._mine.restless
        return Accept(maker)

    def _buy(self, view, square):
        board, cash = self.ownership(view).board, view.players[self.seat].cash
        price = board.prices[square]
        if board.pays_its_way[square] and cash - price >= 150 * board.unit:
            return Buy()
        most = means(self.ownership(view), view, self.seat, self.style)
        if price > most or self._sale(view, square)(price) <= 0:
            return Decline()
        return Buy() if cash >= price else self._mortgage_for(view, square) or Decline()

    def deed_limit(self, view, square):
        ownership = self.ownership(view)
        price = ownership.board.prices[square]
        most = min(means(ownership, view, self.seat, self.style), price * 4)
        worth = break_even(self._sale(view, square), 0, most / 0.85, 20 * ownership.board.unit)
        return int(min(max(worth * 0.85, price // 2), most))

    def _sale(self, view, square):
        """By price, what buying gains over letting the keenest rival buy."""
        ownership, seat = self.ownership(view), self.seat
        valuation, owned = Valuation(ownership, view, self.weights), ownership.owned
        group = ownership.board.group_at[square].mask
        bidders = view.auction.bidders if view.auction else valuation.seats
        rival = max(
            [rival for rival in bidders if rival != seat and view.rules.auctions],
            key=lambda s: ((owned[s] & group).bit_count(), view.players[s].cash),
            default=None,
        )

        def chance(buyer, price):
            odds = valuation.odds.copy()
            if buyer is not None:
                held = valuation.held(owned[buyer] | 1 << square)
                odds[buyer] = valuation.odds_with(buyer, held, valuation.cash[buyer] - price)
            return odds[seat] / sum(odds)

        return lambda price: chance(seat, price) - chance(rival, price)

    def _begin(self, view):
        self._mine = Valuation(self.ownership(view), view, self.weights)
        self._theirs = Valuation(self.ownership(view), view, NORMAL)
        stale = view.round > PATIENCE and len(self._mine.seats) == 2
        self._mine.restless = stale and not self._conceded

    def _counter_price(self, trade, asked):
        envy = self.weights.envy
        price = Trade(self._theirs, self.seat, trade.swap).least_they_would_take()
        if price is None or trade.surplus(price, envy) <= 0:
            price = trade.most_i_would_pay(envy)
        if price is None or trade.gains(asked)[0] >= 0:
            return price
        steep = trade.most_i_would_pay(2.5)
        return None if steep is None else min(price, steep)

    def _propose(self, ownership, view):
        if view.round >= self._next_look:
            self._next_look = view.round + min(1 + self._fruitless, 3)
            self._seen.clear()
        elif ownership.owned == self._owned:
            return None
        self._owned = ownership.owned
        swaps = [swap for swap in self._candidates(ownership, view) if swap not in self._seen]
        if not swaps:
            return None
        first = view.round % len(swaps) if view.round > PATIENCE else 0
        self._begin(view)
        found = self._priced(swaps[first:] + swaps[:first])
        for gain, trade, price in sorted(found, key=lambda terms: terms[0], reverse=True):
            for _ in range(0 if trade.swap in self._offered else 2):
                wider = self._priced(self._wider(ownership, *trade.swap))
                best = max(wider, key=lambda terms: terms[0], default=(gain,))
                if best[0] < gain + 0.003:
                    break
                gain, trade, price = best
            if trade.surplus(price, self.weights.envy) > 0:
                partner, self._fruitless = trade.swap.partner, 0
                self._offered[trade.swap] = price
                times = self._asked.get(partner, (0,) * 4)[2] + 1
                self._asked[partner] = trade.moved, ownership.owned[self.seat], times, view.round
                return offer_of(trade.swap, price)
        self._fruitless += not self._seen
        self._seen.update(swaps)
        return None

    def _priced(self, swaps):
        board, envy = self._mine.ownership.board, self.weights.envy
        for swap in swaps:
            if self._mine.work + self._theirs.work >= EFFORT:
                return
            trade, price = Trade(self._mine, self.seat, swap), None
            if swap not in self._offered:
                price = Trade(self._theirs, self.seat, swap).least_they_would_take()
            else:
                least = max(self._offered[swap] + 50 * board.unit, trade.lowest)
                room = least <= trade.highest and trade.surplus(least, envy) > 0
                if room and (limit := trade.most_i_would_pay(envy)) is not None and limit >= least:
                    price = min(ceil((least + limit) / 2 / board.step) * board.step, limit)
            if price is not None:
                yield trade.gains(price)[0], trade, price

    def _wider(self, ownership, partner, given, taken):
        mine, theirs = ownership.owned[self.seat], ownership.owned[partner]
        for mask in ownership.board.masks:
            if not (given | taken) & mask:
                if 0 < mine & mask < mask and (mine | theirs) & mask != mask:
                    yield Swap(partner, given | mine & mask, taken)
                if 0 < theirs & mask < mask:
                    yield Swap(partner, given, taken | theirs & mask)

    def _candidates(self, ownership, view):
        mine, sets = ownership.owned[self.seat], ownership.board.set_masks
        mutual, bought, bartered, nearer, sold = [], [], [], [], []
        for rival, theirs in enumerate(ownership.owned):
            if rival == self.seat or not theirs or not self._may_ask(mine, view, rival):
                continue
            shared = [mask for mask in ownership.board.masks if mine & mask and theirs & mask]
            streets = [mask for mask in shared if mask in sets]
            whole = [mask for mask in streets if (mine | theirs) & mask == mask]
            for mask in whole:
                mutual += [Swap(rival, mine & m, theirs & mask) for m in whole if m != mask]
                bought.append(Swap(rival, 0, theirs & mask))
                if self._asked.get(rival, (0,) * 4)[2] and len(streets) > 1:
                    bartered.append(Swap(rival, mine & mask, theirs & (sum(streets) - mask)))
            nearer += [Swap(rival, 0, theirs & mask) for mask in shared if mask not in whole]
            sold += [Swap(rival, mine & mask, 0) for mask in shared]
        return list(dict.fromkeys(mutual + bought + bartered + nearer + sold))

    def _may_ask(self, mine, view, partner):
        if partner not in self._asked:
            return True
        moved, owned, times, when = self._asked[partner]
        if (mine ^ owned) & moved:
            self._asked[partner] = 0, 0, 0, when
            return view.round > when
        return view.round >= when + min(1 << times, 16)


class Eager(Frozen):
    """Makes any trade that raises its own chance, whatever the other side gains."""

    weights = Weights(envy=0, wariness=0, margin=0.05)


class Outbuilder(Frozen):
    """Asks the price of each set's last deeds, and pays if it can then outbuild the seller."""

    def __init__(self, seat, seed):
        super().__init__(seat, seed)
        self._shopped_in = 0

    def _propose(self, ownership, view):
        if self._shopped_in < view.round:
            self._shopped_in = view.round
            if found := list(self._bargains(ownership, view)):
                return max(found, key=lambda pair: pair[0])[1]
        return super()._propose(ownership, view)

    def _bargains(self, ownership, view):
        mine = ownership.owned[self.seat]
        for rival, theirs in enumerate(ownership.owned):
            for mask in ownership.board.set_masks if rival != self.seat else ():
                if mine & mask and theirs & mask and (mine | theirs) & mask == mask:
                    draft = offer_of(Swap(rival, 0, theirs & mask), 0)
                    if quote := coach.asking_price(view, self.seat, draft, "hard").offer:
                        moved = mask_of(quote.give.deeds + quote.take.deeds)
                        price = quote.give.cash - quote.take.cash
                        now = self._rent(view, self.seat, mine, 0)
                        after = self._rent(view, self.seat, mine ^ moved, -price)
                        lead = after - self._rent(view, rival, theirs ^ moved, price)
                        if lead > 0 and after > now + 10 * ownership.board.unit:
                            yield lead, quote

    def _rent(self, view, seat, deeds, cash):
        holding = self.ownership(view).holding(deeds)
        return holding.build_plan.rent_with(view.players[seat].cash + cash + holding.spare)
