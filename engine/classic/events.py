"""The classic game's events. A seat of None is the bank."""

from passgo.engine.classic.moves import Goods
from passgo.engine.classic.state import OpenOffer, SpeedFace
from passgo.engine.classic.steps import Piece, Reason
from passgo.engine.events import Drew, Event, Left, SharedEvent


class Dealt(Event, frozen=True):
    seat: int
    deeds: tuple[int, ...]


class Rolled(Event, frozen=True):
    seat: int
    dice: tuple[int, int]
    speed_face: SpeedFace | None = None


class ThrewForRent(Event, frozen=True):
    seat: int
    dice: tuple[int, int]


class Paid(Event, frozen=True):
    payer: int | None
    payee: int | None
    amount: int
    reason: Reason
    square: int | None = None  # of a rent or tax


class FellShort(Event, frozen=True):
    """A debt was opened."""

    debtor: int
    creditor: int | None
    amount: int


class RentWaived(Event, frozen=True):
    seat: int
    square: int
    landings_left: int


class CardDrawn(Drew, frozen=True):
    card: int  # an index into the edition's cards


class CardReturned(Event, frozen=True):
    """A jail-free card went under its deck."""

    card: int


class TurnMissed(Event, frozen=True):
    seat: int


class Bought(Event, frozen=True):
    seat: int
    square: int
    price: int
    at_auction: bool = False


class Declined(Event, frozen=True):
    seat: int
    square: int


class AuctionOpened(Event, frozen=True):
    square: int
    piece: Piece | None = None


class BidMade(Event, frozen=True):
    seat: int
    amount: int


class Passed(Event, frozen=True):
    seat: int


class Unsold(Event, frozen=True):
    """An auction had no bid, or was called off."""

    square: int
    piece: Piece | None = None


class Built(Event, frozen=True):
    seat: int
    square: int
    buildings: int  # now on the square
    cost: int


class Sold(Event, frozen=True):
    seat: int
    square: int
    piece: Piece
    proceeds: int
    set_came_down: bool = False  # the bank had too few houses to break the hotel into


class Mortgaged(Event, frozen=True):
    seat: int
    square: int
    proceeds: int


class Lifted(Event, frozen=True):
    seat: int
    square: int
    cost: int


class Offered(Event, frozen=True):
    offer: OpenOffer


class Traded(Event, frozen=True):
    maker: int
    partner: int
    give: Goods
    take: Goods


class WentBankrupt(Left, frozen=True):
    creditor: int | None
    resigned: bool
    cash: int  # handed over, with what the buildings fetched if it went to a player
    deeds: tuple[int, ...]


AnyEvent = (
    SharedEvent | Dealt | Rolled | ThrewForRent | Paid | FellShort | RentWaived | CardDrawn
    | CardReturned | Bought | Declined | AuctionOpened | BidMade | Passed | Unsold | Built | Sold
    | Mortgaged | Lifted | Offered | Traded | WentBankrupt | TurnMissed
)  # fmt: skip
