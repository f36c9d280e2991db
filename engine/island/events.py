"""The island game's events. secrets.py blanks chips' values and tasks for those not entitled."""

from passgo.engine.events import Drew, Event, Left, SharedEvent
from passgo.engine.island.edition import ChanceCard, CrannyFace, Decoration, MilesCard, Skill
from passgo.engine.island.state import Chip, Goods, HeldCard, IslandOffer


class Rolled(Event, frozen=True):
    seat: int
    number: int
    cranny: CrannyFace | None  # none in jail


class Flew(Event, frozen=True):
    """A flight took off. A `Moved` follows."""

    seat: int
    to: int


class Discovered(Event, frozen=True):
    seat: int
    square: int


class Gathered(Event, frozen=True):
    """Chips taken from the top of one pile: none, if it was empty."""

    seat: int
    square: int
    chips: tuple[Chip, ...]
    visiting: bool  # false for the discoverer's share of another's visit


class DrewChance(Drew, frozen=True):
    card: ChanceCard


class DrewMiles(Drew, frozen=True):
    card: HeldCard


class Collected(Event, frozen=True):
    seat: int
    bells: int


class Paid(Event, frozen=True):
    """A Chance payment, or bail."""

    seat: int
    bells: int


class FellShort(Event, frozen=True):
    """Bells did not cover a payment. If chips could not make it up either, it was `excused`."""

    seat: int
    bells: int
    excused: bool


class Sold(Event, frozen=True):
    seat: int
    chips: tuple[Chip, ...]
    bells: int  # the Merchant's extra included


class Learned(Event, frozen=True):
    seat: int
    skill: Skill


class Bought(Event, frozen=True):
    seat: int
    slot: int
    decoration: Decoration
    bells: int


class ShopCleared(Event, frozen=True):
    """The shop's cards went under the deck, slot 1 first."""


class Stocked(Event, frozen=True):
    slot: int
    decoration: Decoration


class Redeemed(Event, frozen=True):
    seat: int
    card: MilesCard
    chips: tuple[Chip, ...]


class Offered(Event, frozen=True):
    offer: IslandOffer


class Traded(Event, frozen=True):
    maker: int
    partner: int
    give: Goods
    take: Goods


class LastLapBegan(Event, frozen=True):
    seat: int


class Finished(Event, frozen=True):
    seat: int


class SettlingBegan(Event, frozen=True):
    seats: tuple[int, ...]


class Settled(Event, frozen=True):
    seat: int


class Resigned(Left, frozen=True):
    chips: tuple[Chip, ...]


IslandEvent = (
    SharedEvent
    | Rolled
    | Flew
    | Discovered
    | Gathered
    | DrewChance
    | DrewMiles
    | Collected
    | Paid
    | FellShort
    | Sold
    | Learned
    | Bought
    | ShopCleared
    | Stocked
    | Redeemed
    | Offered
    | Traded
    | LastLapBegan
    | Finished
    | SettlingBegan
    | Settled
    | Resigned
)
