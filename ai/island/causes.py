"""Which island moves are luck and which are choices, and how a turning point is told."""

from collections.abc import Sequence

from passgo.ai.causes import CHOICE, FORCED, ROLL, SPENDING, Cause, Clause, as_logged
from passgo.engine.events import Event, Freed, Jailed, Moved, StayedInJail, TurnBegan
from passgo.engine.island import events as e
from passgo.engine.island.state import IslandState
from passgo.engine.sentences import counted, where

_CHOSEN = e.Flew | e.Learned | e.Redeemed | e.Traded | e.Resigned | Freed
_TOLD = Jailed | StayedInJail | e.Paid | e.Collected | e.Sold | e.Learned | e.Traded | e.Resigned


def cause(before: IslandState, events: Sequence[Event]) -> Cause | None:
    """A sale is part of the luck of the Cranny die that allowed it."""
    if any(isinstance(event, e.Rolled) for event in events):
        return ROLL
    if any(isinstance(event, _CHOSEN) for event in events):
        return CHOICE
    if before.decision in ("sell", "debt"):
        return FORCED
    return SPENDING if before.decision == "shop" else None


def clauses(before: IslandState, events: Sequence[Event]) -> list[Clause]:
    edition, told = before.edition, []
    last_stop = next((event for event in reversed(events) if isinstance(event, Moved)), None)
    jailed = any(isinstance(event, Jailed) for event in events)
    flight = next((event.to for event in events if isinstance(event, e.Flew)), None)
    for event in events:
        match event:
            case e.DrewChance(seat):
                told.append(Clause(seat, [f" drew a {edition.name_of('chance')} card"]))
            case e.Flew(seat, to):
                told.append(Clause(seat, [" flew to ", where(edition.squares, to)]))
            case Moved(seat, to) if event is last_stop and not jailed:
                if to != flight and before.decision != "shop":
                    told.append(Clause(seat, [" landed on ", where(edition.squares, to)]))
            case _ if isinstance(event, _TOLD | e.DrewMiles | e.Redeemed):
                told += as_logged(before, event)
    return told or _shopping(before, events)


def _shopping(before: IslandState, events: Sequence[Event]) -> list[Clause]:
    if bought := [event for event in events if isinstance(event, e.Bought)]:
        miles = counted(sum(event.decoration.miles for event in bought), "Mile")
        told = [f" bought {counted(len(bought), 'Decoration')} ({miles})"]
        told += [" began the last lap" for event in events if isinstance(event, e.LastLapBegan)]
        return [Clause(before.turn, [words]) for words in told]
    left = before.decision == "shop" and any(isinstance(event, TurnBegan) for event in events)
    return [Clause(before.turn, [" left the shop with nothing"])] * left
