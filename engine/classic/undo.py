"""Which classic events an undo may take back. A new event cannot be until it is listed."""

from passgo.engine.classic import events as e
from passgo.engine.classic.state import State
from passgo.engine.events import Event, Freed, Jailed, Moved, OfferClosed, TurnBegan

_REVERSIBLE = (
    TurnBegan | Moved | Jailed | Freed | OfferClosed | e.TurnMissed
    | e.Paid | e.FellShort | e.RentWaived | e.Bought | e.Declined
    | e.AuctionOpened | e.BidMade | e.Passed | e.Unsold
    | e.Built | e.Sold | e.Mortgaged | e.Lifted | e.Offered | e.Traded
)  # fmt: skip


def is_reversible(view: State, event: Event) -> bool:
    return isinstance(event, _REVERSIBLE)
