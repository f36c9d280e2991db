"""What a trade does to each side's chances, and the cash that balances it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from passgo.ai.classic.board_stats import mask_of, squares_in
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.promises import extras_worth
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.state import OpenOffer
from passgo.engine.classic.values import interest

_TO_BREAK_A_STALEMATE = 0.02  # the chance of winning that a restless player will give up
_MINE, _THEIRS = 0, 1
_FAVOURITE = 0.5  # the chance of winning from which a player is the one to stop
_LEAST_PRIDE = 0.1  # never none, or trades back and forth could drain a player


class Swap(NamedTuple):
    """The deeds of a trade, as masks."""

    partner: int
    given: int
    taken: int


class TradeValue:
    """A trade as `seat` sees it, with the cash left open. A price is what `seat` would pay."""

    def __init__(self, valuation: Valuation, seat: int, swap: Swap, extras: float = 0) -> None:
        """`extras` is what `seat` gains by whatever is neither cash nor a deed."""
        self.valuation, self.seat, self.swap, self.extras = valuation, seat, swap, extras
        ownership, view = valuation.ownership, valuation.view
        self.partner = partner = swap.partner
        self.moved = moved = swap.given | swap.taken
        self._mine = ownership.holding(ownership.owned[seat] ^ moved)
        self._theirs = ownership.holding(ownership.owned[partner] ^ moved)
        my_interest = their_interest = 0
        if moved & ownership.mortgaged:
            my_interest = interest(view, squares_in(swap.taken))
            their_interest = interest(view, squares_in(swap.given))
        self._my_cash = valuation.cash[seat] + extras - my_interest
        self._their_cash = valuation.cash[partner] - extras - their_interest
        self.highest = view.players[seat].cash - my_interest
        self.lowest = their_interest - view.players[partner].cash
        self._others = sum([o for s, o in enumerate(valuation.odds) if s != seat and s != partner])
        self.my_chance = valuation.odds[seat] / valuation.total
        self.their_chance = valuation.odds[partner] / valuation.total
        self._gains: dict[float, tuple[float, float]] = {}  # by price

    @classmethod
    def of(cls, valuation: Valuation, seat: int, offer: Offer) -> "TradeValue":
        """The deal in an offer that `seat` might make."""
        board, view = valuation.ownership.board, valuation.view
        extras = extras_worth(board, view, offer.partner, offer.take, to_giver=False)
        extras -= extras_worth(board, view, seat, offer.give, to_giver=True)
        swap = Swap(offer.partner, mask_of(offer.give.deeds), mask_of(offer.take.deeds))
        return cls(valuation, seat, swap, extras)

    def seen_by(self, valuation: Valuation) -> "TradeValue":
        return TradeValue(valuation, self.seat, self.swap, self.extras)

    def gains(self, price: float) -> tuple[float, float]:
        """The change in `seat`'s chance of winning, and in the partner's."""
        if price in self._gains:
            self.valuation.work += 2  # so that remembering does not change how far a search gets
            return self._gains[price]
        odds_with = self.valuation.odds_with
        mine = odds_with(self.seat, self._mine, self._my_cash - price)
        theirs = odds_with(self.partner, self._theirs, self._their_cash + price)
        total = mine + theirs + self._others
        self._gains[price] = mine / total - self.my_chance, theirs / total - self.their_chance
        return self._gains[price]

    def my_surplus(self, price: float, envy: float) -> float:
        """By how much `seat`'s gain exceeds the least for which it would trade."""
        return self._surplus(_MINE, price, envy)

    def their_surplus(self, price: float) -> float:
        return self._surplus(_THEIRS, price, self.valuation.style.greed)

    def most_i_would_pay(self, envy: float) -> int | None:
        """None if even all the partner's cash would be too little."""
        return self._last_price(lambda p: self.my_surplus(p, envy), self.lowest, self.highest)

    def least_they_would_take(self) -> int | None:
        """None if even all of `seat`'s cash would be too little."""
        paid = self._last_price(lambda p: self.their_surplus(-p), -self.highest, -self.lowest)
        return None if paid is None else -paid

    def even_price(self) -> int:
        """The price at which both gain alike, or the nearest to it that can be paid."""

        def lead(price: float) -> float:
            mine, theirs = self.gains(price)
            return mine - theirs

        step = self.valuation.ownership.board.step
        price = break_even(lead, self.lowest, self.highest, step)
        return min(-int(-price // step) * step, self.highest)

    def _surplus(self, side: int, price: float, envy: float) -> float:
        style, gains = self.valuation.style, self.gains(price)
        chances = (self.my_chance, self.their_chance)
        chance, rival, rival_gain = chances[side], chances[1 - side], gains[1 - side]
        if rival > _FAVOURITE:
            # The favourite soon wins back what they pay, so the deeds count as given away.
            alarm = style.wariness * (rival - _FAVOURITE)
            rival_gain += min(alarm, 1) * max(self._gains_unpaid[1 - side] - rival_gain, 0)
            envy *= 1 + alarm
        least = style.margin * chance * (1 - chance) + envy * max(rival_gain, 0)
        # Long games wear down anyone's standards, or some would never end.
        pride = min(max(2 - self.valuation.view.round / style.patience, _LEAST_PRIDE), 1)
        if self.valuation.restless and self._finishes_both:
            return gains[side] + _TO_BREAK_A_STALEMATE
        return gains[side] - least * pride

    @cached_property
    def _finishes_both(self) -> bool:
        ownership, moved = self.valuation.ownership, self.moved
        return all(
            ownership.sets_in(ownership.owned[s] ^ moved) & moved for s in (self.seat, self.partner)
        )

    @cached_property
    def _gains_unpaid(self) -> tuple[float, float]:
        return self.gains(0)

    def _last_price(self, surplus: Callable[[float], float], low: int, high: int) -> int | None:
        if low > high or surplus(low) <= 0:
            return None
        step = self.valuation.ownership.board.step
        price = max(int(break_even(surplus, low, high, step) // step) * step, low)
        return price if surplus(price) > 0 else low


def offer_of(swap: Swap, price: int) -> Offer:
    give, take = (Goods(deeds=tuple(squares_in(deeds))) for deeds in (swap.given, swap.taken))
    return priced(Offer(swap.partner, give, take), price)


def priced(offer: Offer, price: int) -> Offer:
    give, take = replace(offer.give, cash=max(price, 0)), replace(offer.take, cash=max(-price, 0))
    return Offer(offer.partner, give, take)


def price_of(offer: Offer) -> int:
    return offer.give.cash - offer.take.cash


def mirrored(maker: int, offer: Offer | OpenOffer) -> Offer:
    """The same trade, as its partner would offer it."""
    return Offer(maker, offer.take, offer.give)
