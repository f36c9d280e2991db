"""Which classic moves are luck and which are choices, and how a turning point is told."""

from collections.abc import Sequence
from types import UnionType

from passgo.ai.causes import CHOICE, FORCED, ROLL, SPENDING, Cause, Clause, as_logged
from passgo.engine.classic import events as e
from passgo.engine.classic.state import State
from passgo.engine.events import Event, Freed, Jailed, Moved, StayedInJail
from passgo.engine.sentences import in_words, where

_MANAGING = e.Built | e.Sold | e.Mortgaged | e.Lifted
_TOLD = Jailed | StayedInJail | e.Bought | e.Declined | e.Traded | e.WentBankrupt


def cause(before: State, events: Sequence[Event]) -> Cause | None:
    """Buying the deed that a roll led to, or paying the debt that it did, is part of its luck."""

    def has(kind: type | UnionType) -> bool:
        return any(isinstance(event, kind) for event in events)

    if has(e.Rolled):
        return ROLL
    if has(e.Traded | e.Declined) or before.decision == "bid":
        return CHOICE
    if before.decision in ("buy", "debt", "tax", "choose") and not _is_onlookers(before, events):
        return FORCED
    if has(_MANAGING):
        return SPENDING
    return CHOICE if has(Moved | Freed | e.WentBankrupt) else None


def clauses(before: State, events: Sequence[Event]) -> list[Clause]:
    edition, told = before.edition, []
    last_stop = next((event for event in reversed(events) if isinstance(event, Moved)), None)
    jailed = any(isinstance(event, Jailed) for event in events)
    for event in events:
        match event:
            case e.CardDrawn(seat, card):
                deck = edition.name_of(edition.deck_of(card))
                told.append(Clause(seat, [f" drew a {deck} card"]))
            case Moved(seat, to) if event is last_stop and not jailed:
                told.append(Clause(seat, [" landed on ", where(edition.squares, to)]))
            case e.Paid(reason="rent" | "tax" | "card" | "jackpot" | "bail"):
                told += as_logged(before, event)
            case e.Bought(seat, _, price, at_auction=False) if last_stop:
                told.append(Clause(seat, [f" bought it for {edition.money(price)}"]))
            case Freed(how="card"):
                told += as_logged(before, event)
            case _ if isinstance(event, _TOLD):
                told += as_logged(before, event)
    return told or _spending(before, events)


def _is_onlookers(before: State, events: Sequence[Event]) -> bool:
    """Whether someone who does not owe the decision managed their deeds or resigned."""
    own = (event for event in events if isinstance(event, _MANAGING | e.WentBankrupt))
    return any(event.seat not in before.owing for event in own)


def _spending(before: State, events: Sequence[Event]) -> list[Clause]:
    """Building is told by the set, since it takes many moves."""
    edition = before.edition
    built = [event for event in events if isinstance(event, e.Built)]
    if not built:
        managed = [event for event in events if isinstance(event, _MANAGING)]
        told = [clause for event in managed for clause in as_logged(before, event)]
        return told if len(told) <= 2 else [told[0], Clause(told[0].seat, [" more besides"])]
    sets = dict.fromkeys(edition.name_of(edition.set_name(event.square)) for event in built)
    cost = edition.money(sum(event.cost for event in built))
    return [Clause(built[0].seat, [f" spent {cost} building on {in_words(list(sets))}"])]
