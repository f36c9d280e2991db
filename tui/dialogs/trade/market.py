"""The interface through which a ruleset lists tradable goods and a trade's effects."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from passgo.engine.moves import Proposal
from passgo.tui.dialogs.base import S
from passgo.tui.widgets.text import Line

Basket = dict[Hashable, int]  # how many of each good, by its key; never 0


class Good(NamedTuple):
    """Something that a player could hand over."""

    key: Hashable
    label: str
    colour: str = ""  # of the band beside it
    note: Line = ""
    most: int = 1  # a good of which there is one is ticked; any other is counted
    money: bool = False
    step: int = 1  # by which it is counted
    barred: str = ""  # why it cannot be traded now, in a sentence
    wanted: bool = False  # the other side has a special use for it
    short: str = ""  # for where the label does not fit
    group: str = ""  # what the band stands for, told where there is room
    least: int = 0

    @property
    def counted(self) -> bool:
        return self.money or self.most != 1


class Market(ABC, Generic[S]):
    @abstractmethod
    def goods(self, view: S, giver: int, taker: int) -> Sequence[Good]:
        """All that `giver` could hand over, beginning with their money."""

    def terms(self, view: S, giver: int, gives: Basket, gets: Basket) -> Iterable[Good]:
        """More goods, which depend on what the trade holds so far."""
        return ()

    @abstractmethod
    def offer(self, partner: int, give: Basket, take: Basket) -> Proposal:
        """The move that offers these baskets."""

    @abstractmethod
    def baskets(self, offer: Any) -> tuple[Basket, Basket]:
        """What the maker gives and takes in an open offer, or in the move that makes one."""

    @abstractmethod
    def effects(self, view: S, seat: int, gives: Basket, gets: Basket) -> Sequence[Line]:
        """What the trade would do for one side, in a few short lines that anyone may read."""
