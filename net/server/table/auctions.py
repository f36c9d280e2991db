"""The interface for proxy bidding, by which a table bids and passes for people."""

from collections.abc import Collection
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from passgo.engine.errors import Refused
from passgo.engine.moves import Move
from passgo.engine.rulesets import import_part
from passgo.engine.state import State
from passgo.net.protocol.messages import BidUpTo, PassEstate

S = TypeVar("S", bound=State)

TOO_LATE = "Too late: that auction is over."


class Auctioneer(Generic[S]):
    """This base class serves a ruleset with no auctions."""

    def bid_up_to(self, state: S, order: BidUpTo) -> None:
        raise Refused("This game has no auctions.")

    def pass_estate(self, state: S, order: PassEstate) -> None:
        raise Refused("This game has no auctions.")

    def forget(self, seat: int) -> None:
        """Drop the seat's standing orders, which would only repeat what it has taken back."""

    def is_running(self, state: S) -> bool:
        return False

    def high_bid(self, state: S) -> tuple[int, int] | None:
        """The running auction's id, and its highest bid so far."""
        return None

    def bidding_by_hand(self, state: S) -> set[int]:
        """The seats that are still in the auction, and have given no limit."""
        return set()

    def drop_out(self) -> Move:
        """The move that leaves an auction."""
        raise Refused("This game has no auctions.")

    def is_bidding(self, move: Move) -> bool:
        """Whether the move belongs to an auction."""
        return False

    def limits(self, state: S, seats: Collection[int]) -> tuple[tuple[int, int], ...]:
        return ()

    def next_move(self, state: S, persons: Collection[int]) -> tuple[int, Move] | None:
        """A bid or a pass to make at once for one of the persons."""
        return None


def auctioneer_for(ruleset_name: str) -> Auctioneer[Any]:
    """The `AUCTIONEER` in RULESET/auctions.py. A ruleset with no auctions needs no folder here."""
    package = "passgo.net.server.table"
    if find_spec(f"{package}.{ruleset_name}") is None:
        return Auctioneer()
    auctioneer: Auctioneer[Any] = import_part(package, ruleset_name, "auctions").AUCTIONEER()
    return auctioneer
