"""Which island events an undo may take back. A new event cannot be until it is listed."""

from passgo.engine.events import Event, Freed, Jailed, Moved, OfferClosed, TurnBegan
from passgo.engine.island import events as e
from passgo.engine.island.edition import Task
from passgo.engine.island.state import IslandState

_REVERSIBLE = (
    TurnBegan | Moved | Jailed | Freed | OfferClosed | e.Flew | e.Collected | e.Paid
    | e.Learned | e.Offered | e.LastLapBegan | e.Finished | e.SettlingBegan | e.Settled
)  # fmt: skip


def is_reversible(view: IslandState, event: Event) -> bool:
    """A sale or a trade shows what chips are worth, and a finished task shows what it was."""
    match event:
        case e.Redeemed(card=card):
            return not isinstance(card, Task)
        case e.Bought():
            return not view.rules.fresh_shop  # under which the audit returns the shop to the deck
    return isinstance(event, _REVERSIBLE)
