"""The coach: hints, trade ratings and win chances, computed from a view."""

from passgo.ai.levels import weights_of
from passgo.ai.ruleset_ai import Hint, Quote, Rating, ruleset_ai
from passgo.engine.moves import Move, Proposal
from passgo.engine.state import State

__all__ = ["Hint", "Quote", "Rating", "asking_price", "chances", "hint", "raise_cash", "rate_offer"]


def hint(view: State, seat: int) -> Hint | None:
    """What `hard` would do in this seat and why, or None if it would wait."""
    if view.over or view.players[seat].out:
        return None
    return ruleset_ai(view.edition.ruleset).hint(view, seat)


def rate_offer(view: State, seat: int, maker: int, offer: Proposal) -> Rating:
    """How good `maker`'s offer is for `seat`, who is either its maker or its partner.

    The offer may be a draft. To rate an open one, pass it as the move that made it.
    """
    return ruleset_ai(view.edition.ruleset).rate_offer(view, seat, maker, offer)


def asking_price(view: State, asker: int, offer: Proposal, level: str = "normal") -> Quote:
    """What the offer's partner, a bot of this level, would take for what `asker` wants.

    The quote is the draft with its cash changed, and perhaps more goods, ready for `asker` to make.
    """
    return ruleset_ai(view.edition.ruleset).asking_price(view, asker, offer, level)


def chances(view: State) -> list[float]:
    """Each seat's chance of winning. They add up to 1."""
    if view.over:
        return [(seat in view.winners) / len(view.winners) for seat in range(len(view.players))]
    name = view.edition.ruleset
    return ruleset_ai(name).chances(view, weights_of(name, "hard"))


def raise_cash(view: State, seat: int) -> list[Move]:
    """The least harmful moves that cover this seat's debt, without the final `pay`.

    It is empty if the seat has the cash already, or cannot raise it.
    """
    return ruleset_ai(view.edition.ruleset).raise_cash(view, seat)
