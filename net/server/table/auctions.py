"""What a table does for people in an auction, so that nobody bids a dollar at a time."""

from collections.abc import Collection
from importlib import import_module
from typing import Any, Generic, TypeVar

from passgo.engine.errors import Refused
from passgo.engine.moves import Move
from passgo.engine.state import State
from passgo.net.protocol.messages import BidUpTo, PassEstate

S = TypeVar("S", bound=State)

TOO_LATE = "Too late: that auction is over."
_MODULES = {
    "classic": "passgo.net.server.table.classic_auctions"
}  # each names its class `AUCTIONEER`


class Auctioneer(Generic[S]):
    """As it stands, for a ruleset with no auctions."""

    def bid_up_to(self, state: S, order: BidUpTo) -> None:
        raise Refused("This game has no auctions.")

    def pass_estate(self, state: S, order: PassEstate) -> None:
        raise Refused("This game has no auctions.")

    def is_running(self, state: S) -> bool:
        return False

    def is_bidding(self, move: Move) -> bool:
        """Whether the move belongs to an auction."""
        return False

    def limits(self, state: S, seats: Collection[int]) -> tuple[tuple[int, int], ...]:
        return ()

    def next_move(self, state: S, persons: Collection[int]) -> tuple[int, Move] | None:
        """A bid or a pass to make at once for one of the persons."""
        return None


def auctioneer_for(ruleset_name: str) -> Auctioneer[Any]:
    if ruleset_name not in _MODULES:
        return Auctioneer()
    auctioneer: Auctioneer[Any] = import_module(_MODULES[ruleset_name]).AUCTIONEER()
    return auctioneer
