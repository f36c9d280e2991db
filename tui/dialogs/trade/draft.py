"""A draft offer, and the cursor that edits it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.geometry import clamp

from passgo.engine.numbers import MOST_MONEY
from passgo.tui.dialogs.trade.market import Basket, Good


@dataclass
class Draft:
    """Two baskets, the maker's first, and a cursor among the goods that could fill them."""

    baskets: tuple[Basket, Basket] = field(default_factory=lambda: ({}, {}))
    goods: tuple[Sequence[Good], Sequence[Good]] = ((), ())
    side: int = 1  # most trades begin with something wanted
    row: int = 0
    typing: bool = False  # another digit adds to the amount, instead of replacing it

    @property
    def empty(self) -> bool:
        return not any(self.baskets)

    @property
    def good(self) -> Good:
        return self.goods[self.side][self.row]

    @property
    def amount(self) -> int:
        return self.baskets[self.side].get(self.good.key, 0)

    def update_goods(self, goods: tuple[Sequence[Good], Sequence[Good]]) -> list[str]:
        """Take up what each side now holds, and name whatever had to be dropped."""
        under_cursor = self.good.key if self.goods[self.side] else None
        dropped = []
        for basket, before, now in zip(self.baskets, self.goods, goods, strict=True):
            gone = basket.keys() - {good.key for good in now if not good.barred}
            dropped += [good.label for good in before if good.key in gone]
            for key in gone:
                del basket[key]
            basket.update(
                {good.key: basket.get(good.key, good.least) for good in now if good.least}
            )
        self.goods = goods
        rows = (row for row, good in enumerate(goods[self.side]) if good.key == under_cursor)
        self.row = next(rows, min(self.row, len(goods[self.side]) - 1))
        return dropped

    def point(self, side: int, row: int) -> None:
        self.side, self.row, self.typing = side, clamp(row, 0, len(self.goods[side]) - 1), False

    def put(self, amount: int) -> None:
        self.typing, amount = False, max(amount, self.good.least)
        if amount and not self.good.barred:
            self.baskets[self.side][self.good.key] = amount
        else:
            self.baskets[self.side].pop(self.good.key, None)

    def load(self, baskets: tuple[Basket, Basket]) -> None:
        """Replace the draft, so that a number typed next starts afresh."""
        self.baskets, self.typing = baskets, False

    def clear(self) -> None:
        self.load(({}, {}))

    def step(self, steps: int) -> None:
        self.put(clamp(self.amount + steps * self.good.step, 0, self.good.most))

    def toggle(self) -> None:
        """Add one more; or, with no more to add, take them all out."""
        if self.amount >= self.good.most:
            self.put(0)
        else:
            self.step(1)

    def type_digit(self, digit: int) -> None:
        """Type into the amount under the cursor, or else into that side's money."""
        if not self.good.counted:
            rows = (row for row, good in enumerate(self.goods[self.side]) if good.money)
            self.point(self.side, next(rows))
        amount = self.amount * 10 + digit if self.typing else digit
        self.put(amount if amount <= MOST_MONEY else self.amount)
        self.typing = True

    def erase(self) -> None:
        self.put(self.amount // 10)
        self.typing = True


Drafts = dict[tuple[int, int], Draft]  # left unsent, by maker and partner
