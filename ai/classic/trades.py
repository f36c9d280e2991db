"""What a trade does to each side's chances, at any price."""

from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from passgo.ai.classic.board_stats import mask_of, squares_in
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.pricing import break_even
from passgo.ai.classic.promises import extras_worth
from passgo.ai.classic.valuation import Valuation
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.state import OpenOffer
from passgo.engine.classic.values import interest

_LEAST_GAIN = 0.001  # so that a player with no hope does not give the game to another
# Times their printed price: the most that is paid for deeds that finish no set.
_FOR_A_NEW_GROUP, _FOR_A_STARTED_GROUP = 1.5, 3


class Swap(NamedTuple):
    """The deeds of a trade, as masks."""

    partner: int
    given: int
    taken: int

    @classmethod
    def of(cls, offer: Offer) -> "Swap":
        return cls(offer.partner, mask_of(offer.give.deeds), mask_of(offer.take.deeds))

    def sets_finished(self, ownership: Ownership, seat: int) -> tuple[int, int]:
        """The streets of the sets that it finishes for `seat`, and for the partner."""
        moved, sets_in = self.given | self.taken, ownership.sets_in
        mine, theirs = ownership.owned[seat], ownership.owned[self.partner]
        return sets_in(mine ^ moved) & ~sets_in(mine), sets_in(theirs ^ moved) & ~sets_in(theirs)


class Standard(NamedTuple):
    """The least gain for which a player trades."""

    margin: float  # as a share of their odds of winning
    share: float  # and this share of what the partner gains
    wariness: float  # how fast the margin grows against a partner who is likely to win
    allowance: float = 0  # the chance of winning that they give up for a set each
    large_trade: float = 0  # in printed prices; a smaller one with no set in it needs less margin


class TradeValue:
    """A trade as `seat` sees it, with the cash left open. A price is what `seat` would pay."""

    def __init__(self, valuation: Valuation, seat: int, swap: Swap, extras: float = 0) -> None:
        """`extras` is what `seat` gains by whatever is neither cash nor a deed."""
        self.valuation, self.seat, self.swap, self.extras = valuation, seat, swap, extras
        ownership, view = valuation.ownership, valuation.view
        self.partner = partner = swap.partner
        self.moved = swap.given | swap.taken
        self.sets_finished = swap.sets_finished(ownership, seat)
        major = any(self.sets_finished) or ownership.sets_in(ownership.owned[seat]) & swap.given
        stakes = inf if major else ownership.printed(self.moved) + abs(extras)
        self._minor_stakes = stakes / ownership.board.unit
        self._my_interest = self._their_interest = 0
        if self.moved & ownership.mortgaged:
            self._my_interest = interest(view, squares_in(swap.taken))
            self._their_interest = interest(view, squares_in(swap.given))
        self.highest = view.players[seat].cash - self._my_interest
        self.lowest = self._their_interest - view.players[partner].cash
        self.my_chance, self.their_chance = valuation.chances[seat], valuation.chances[partner]
        owned = ownership.owned.copy()
        owned[seat] ^= self.moved
        owned[partner] ^= self.moved
        self._deeds = valuation.encode(owned)
        self._gains: dict[float, tuple[float, float]] = {}  # by price

    @classmethod
    def of(cls, valuation: Valuation, seat: int, offer: Offer) -> "TradeValue":
        """The trade in an offer that `seat` might make."""
        board, view = valuation.ownership.board, valuation.view
        extras = extras_worth(board, view, offer.partner, offer.take, to_giver=False)
        extras -= extras_worth(board, view, seat, offer.give, to_giver=True)
        return cls(valuation, seat, Swap.of(offer), extras)

    def with_swap(self, swap: Swap) -> "TradeValue":
        return TradeValue(self.valuation, self.seat, swap, self.extras)

    @property
    def ceiling(self) -> float:
        """The most that it pays by printed prices, in case the valuation errs on a small trade."""
        if self.sets_finished[0]:
            return inf
        ownership, (_, given, taken) = self.valuation.ownership, self.swap
        kept = ownership.owned[self.seat] ^ given
        started = taken and any(mask & kept and mask & taken for mask in ownership.board.masks)
        times = _FOR_A_STARTED_GROUP if started else _FOR_A_NEW_GROUP
        return times * ownership.printed(taken) - ownership.printed(given) + self.extras

    def gains(self, price: float) -> tuple[float, float]:
        """The change in `seat`'s chance of winning, and in the partner's."""
        gains = self._gains.get(price)
        if gains is None:
            cash = self.valuation.cash.copy()
            cash[self.seat] += self.extras - self._my_interest - price
            cash[self.partner] -= self.extras + self._their_interest - price
            odds = self.valuation.odds_with(self._deeds, cash)
            total = sum(odds)
            gains = self._gains[price] = (
                odds[self.seat] / total - self.my_chance,
                odds[self.partner] / total - self.their_chance,
            )
        return gains

    def surplus(self, price: float, standard: Standard) -> float:
        """By how much `seat`'s gain exceeds the least for which it would trade."""
        gains = self.gains(price)
        if not self.swap.given and price + self._my_interest <= 0 <= self.extras:
            return max(gains[0], _LEAST_GAIN)  # a gift
        surplus = self.surplus_of(*gains, standard)
        return -_LEAST_GAIN if surplus > 0 and price > self.ceiling else surplus

    def surplus_of(self, mine: float, theirs: float, standard: Standard) -> float:
        if standard.allowance and all(self.sets_finished):
            return mine + standard.allowance
        margin = standard.margin
        if self._minor_stakes < standard.large_trade:
            margin *= self._minor_stakes / standard.large_trade
        if self.their_chance > 0.5 and self.sets_finished[1]:
            margin += standard.wariness * (self.their_chance - 0.5)
        least = _LEAST_GAIN + margin * self.my_chance * (1 - self.my_chance)
        return mine - least - standard.share * max(theirs, 0)

    def most_to_pay(self, standard: Standard) -> int | None:
        """None if even all the partner's cash would be too little."""
        low, high = self.lowest, min(self.highest, self.ceiling)
        step = self.valuation.ownership.board.step
        if low > high or self.surplus(low, standard) <= 0:
            return None
        root = break_even(lambda price: self.surplus(price, standard), low, high, 2 * step)
        gift = low if self.swap.given or self.extras < 0 else -self._my_interest
        price = min(max(int(root // step) * step, low, gift), self.highest)
        return price if self.surplus(price, standard) > 0 else low

    def payable(self, price: float) -> int:
        """The nearest round price that the one who pays has the cash for."""
        step = self.valuation.ownership.board.step
        return min(max(round(price / step) * step, self.lowest), self.highest)


def offer_of(swap: Swap, price: int, like: Offer | None = None) -> Offer:
    """The offer of this swap at this price, with whatever else is in `like`."""
    give, take = (like.give, like.take) if like else (Goods(), Goods())
    return Offer(
        swap.partner,
        replace(give, deeds=tuple(squares_in(swap.given)), cash=max(price, 0)),
        replace(take, deeds=tuple(squares_in(swap.taken)), cash=max(-price, 0)),
    )


def price_of(offer: Offer) -> int:
    return offer.give.cash - offer.take.cash


def mirrored(maker: int, offer: Offer | OpenOffer) -> Offer:
    """The same trade, as its partner would offer it."""
    return Offer(maker, offer.take, offer.give)
