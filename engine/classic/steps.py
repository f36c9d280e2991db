"""The steps on the agenda: decisions that wait for players, and automatic steps."""

from typing import ClassVar, Literal

from msgspec import Struct

from passgo.engine.classic.edition import Deck
from passgo.engine.events import snake_case

Piece = Literal["house", "hotel"]
Reason = Literal[
    "salary", "go_bonus", "snake_eyes", "jackpot", "rent", "tax", "card", "bail",
    "interest", "loan_interest", "promise", "borrowed", "repaid",
]  # fmt: skip


class Step(Struct, tag=snake_case): ...


class Decision(Step):
    word: ClassVar[str]
    id: int


class ForSale(Decision):
    word = "buy"
    square: int


class FineOrChance(Decision):
    word = "choose"
    amount: int


class TaxChoice(Decision):
    word = "tax"
    square: int


class Bus(Decision):
    word = "bus"


class Triple(Decision):
    word = "triple"


class Debt(Decision):
    word = "debt"
    debtor: int
    creditor: int | None  # None is the bank
    amount: int
    reason: Reason
    square: int | None = None


class Auction(Decision):
    """Of the deed `square`, or else of one `piece`, which the high bidder would put on `square`."""

    word = "bid"
    square: int
    bidders: tuple[int, ...]  # all who have not passed, the high bidder too
    piece: Piece | None = None
    high_bid: int = 0
    high_bidder: int | None = None
    estate: int | None = None  # whose deeds are being sold off


class Payment(Step):
    payer: int
    payee: int | None
    amount: int
    reason: Reason


class Lot(Step):
    """A bankrupt's deed that waits for its auction."""

    square: int
    estate: int


class Landing(Step):
    """The mover has yet to resolve their square."""

    by_nearest_card: bool = False


class Draw(Step):
    deck: Deck


class Release(Step):
    """Forced bail is paid, so the mover leaves jail and moves by their roll."""


class MrMonopoly(Step): ...


class TurnOver(Step): ...


AnyStep = (
    ForSale | FineOrChance | TaxChoice | Bus | Triple | Debt | Auction
    | Payment | Lot | Landing | Draw | Release | MrMonopoly | TurnOver
)  # fmt: skip
