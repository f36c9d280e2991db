"""What a trade does to each side's chances, and the cash that balances it."""

from collections.abc import Callable

from msgspec.structs import replace

from passgo.ai.classic.board import mask_of, squares_in
from passgo.ai.classic.pricing import break_even, round_step
from passgo.ai.classic.promises import extras_worth
from passgo.ai.classic.style import Style
from passgo.ai.classic.valuation import Position
from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.classic.values import interest


class Judge:
    """One style's opinion of one position."""

    def __init__(self, position: Position, style: Style) -> None:
        self.position, self.style = position, style
        self.before = position.judge(style, position.holdings, position.cash)
        self.work = 0  # positions judged, which is how thinking is rationed
        # Long games wear down anyone's standards, or some would never end.
        self.keenness = min(1, max(2 - position.view.round / style.patience, -0.5))

    def surplus(self, index: int, gain: float, rival_gain: float, envy: float) -> float:
        """By how much a player's gain exceeds the least for which they would trade."""
        chance = self.before[index]
        least = self.style.margin * chance * (1 - chance) * self.keenness
        return gain - least - envy * max(self.keenness, 0) * max(rival_gain, 0)


class Deal:
    """A trade as `seat` sees it, with the cash left open. A price is what `seat` would pay."""

    def __init__(
        self, position: Position, seat: int, partner: int, give: Goods, take: Goods
    ) -> None:
        self.position, self.seat, self.partner = position, seat, partner
        self.give, self.take = give, take
        survey, view = position.survey, position.view
        self.me, self.them = position.seats.index(seat), position.seats.index(partner)
        self.given, self.taken = mask_of(give.deeds), mask_of(take.deeds)
        moved = self.given | self.taken
        self._holdings = position.holdings.copy()
        self._holdings[self.me] = survey.holding(survey.owned[seat] ^ moved)
        self._holdings[self.them] = survey.holding(survey.owned[partner] ^ moved)

        my_interest, their_interest = interest(view, take.deeds), interest(view, give.deeds)
        extras = extras_worth(survey.board, view, partner, take, to_giver=False)
        extras -= extras_worth(survey.board, view, seat, give, to_giver=True)
        self._cash = position.cash.copy()
        self._cash[self.me] += extras - my_interest
        self._cash[self.them] -= extras + their_interest
        self.highest = view.players[seat].cash - my_interest
        self.lowest = their_interest - view.players[partner].cash

    @classmethod
    def of_deeds(
        cls, position: Position, seat: int, partner: int, given: int, taken: int
    ) -> "Deal":
        give, take = Goods(deeds=tuple(squares_in(given))), Goods(deeds=tuple(squares_in(taken)))
        return cls(position, seat, partner, give, take)

    @property
    def price(self) -> int:
        """As it was proposed."""
        return self.give.cash - self.take.cash

    def offer(self, price: int) -> Offer:
        give, take = replace(self.give, cash=max(price, 0)), replace(self.take, cash=max(-price, 0))
        return Offer(self.partner, give, take)

    def gains(self, judge: Judge, price: float) -> tuple[float, float]:
        """The change in `seat`'s chance of winning, and in the partner's."""
        me, them, cash = self.me, self.them, self._cash.copy()
        cash[me] -= price
        cash[them] += price
        judge.work += 1
        after = self.position.judge(judge.style, self._holdings, cash)
        return after[me] - judge.before[me], after[them] - judge.before[them]

    def my_surplus(self, judge: Judge, price: float, envy: float) -> float:
        mine, theirs = self.gains(judge, price)
        return judge.surplus(self.me, mine, theirs, envy)

    def their_surplus(self, judge: Judge, price: float) -> float:
        mine, theirs = self.gains(judge, price)
        return judge.surplus(self.them, theirs, mine, judge.style.envy)

    def most_i_would_pay(self, judge: Judge, envy: float) -> int | None:
        """None if even all the partner's cash would be too little."""
        return self._last_price(
            lambda price: self.my_surplus(judge, price, envy), self.lowest, self.highest
        )

    def least_they_would_take(self, judge: Judge) -> int | None:
        """None if even all of `seat`'s cash would be too little."""
        paid = self._last_price(
            lambda paid: self.their_surplus(judge, -paid), -self.highest, -self.lowest
        )
        return None if paid is None else -paid

    def even_price(self, judge: Judge) -> int:
        """The price at which both gain alike, or the nearest to it that can be paid."""

        def lead(price: float) -> float:
            mine, theirs = self.gains(judge, price)
            return mine - theirs

        return self._rounded(
            break_even(lead, self.lowest, self.highest, 3 * self._step), self.lowest
        )

    def _last_price(self, surplus: Callable[[float], float], low: int, high: int) -> int | None:
        if low > high or surplus(low) <= 0:
            return None
        price = self._rounded(break_even(surplus, low, high, self._step), low)
        return price if surplus(price) > 0 else low

    @property
    def _step(self) -> int:
        return round_step(self.position.survey.board.unit)

    def _rounded(self, price: float, low: int) -> int:
        return max(int(price // self._step) * self._step, low)
