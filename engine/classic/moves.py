"""The classic game's moves."""

from msgspec import Struct

from passgo.engine.moves import (
    Accept,
    Bail,
    End,
    Move,
    Pay,
    Proposal,
    Reject,
    Resign,
    Roll,
    Withdraw,
)


class Buy(Move, frozen=True): ...


class Decline(Move, frozen=True): ...


class Bid(Move, frozen=True):
    amount: int
    square: int | None = None  # in a building auction, where the piece would go


class Pass(Move, frozen=True): ...


class UseCard(Move, frozen=True, tag="card"): ...


class TakeChance(Move, frozen=True, tag="chance"): ...


class PayPercent(Move, frozen=True, tag="percent"):
    """Pay a tax as a percentage of worth. `Pay` pays its flat sum."""


class Bankrupt(Move, frozen=True): ...


class Build(Move, frozen=True):
    square: int


class Sell(Move, frozen=True):
    square: int


class Mortgage(Move, frozen=True):
    square: int


class Lift(Move, frozen=True):
    square: int


class Ride(Move, frozen=True):
    """Take the Speed Die's Bus: one white die, or their sum."""

    steps: int


class Advance(Move, frozen=True):
    """Go anywhere, after three of a kind with the Speed Die."""

    square: int


class Borrow(Move, frozen=True):
    amount: int


class Repay(Move, frozen=True):
    amount: int


class FreeLandings(Struct, frozen=True, forbid_unknown_fields=True):
    square: int
    landings: int


class Promise(Struct, frozen=True, forbid_unknown_fields=True):
    """To pay `amount` after so many of one's own turns."""

    amount: int
    turns: int


class Goods(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One side of a trade."""

    cash: int = 0
    deeds: tuple[int, ...] = ()
    cards: int = 0  # how many jail-free cards
    immunity: tuple[FreeLandings, ...] = ()
    promise: Promise | None = None


class Offer(Proposal, frozen=True):
    give: Goods = Goods()
    take: Goods = Goods()


AnyMove = (
    Roll | Bail | UseCard | Buy | Decline | Bid | Pass | Pay | TakeChance | Bankrupt | End
    | Build | Sell | Mortgage | Lift | Resign | Offer | Accept | Reject | Withdraw
    | Ride | Advance | Borrow | Repay | PayPercent
)  # fmt: skip
