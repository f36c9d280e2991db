"""What a ruleset's `causes` module defines, so that turning points can be found and told."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, cast

from passgo.engine.events import Event
from passgo.engine.rulesets import import_part, ruleset_of
from passgo.engine.sentences import Part, Who
from passgo.engine.state import State


class Cause(NamedTuple):
    kind: Literal["luck", "choice"]
    step: str  # a move continues the moment before it only if both have the same step
    begins: bool = False  # it never continues one


ROLL = Cause("luck", "roll", begins=True)
FORCED = Cause("luck", "roll")  # by the roll before it
SPENDING = Cause("choice", "spending")
CHOICE = Cause("choice", "", begins=True)


class Clause(NamedTuple):
    """What a player did, to follow their name."""

    seat: int
    parts: Sequence[Part]


class Causes(Protocol):
    def cause(self, before: Any, events: Sequence[Event], /) -> Cause | None:
        """Why a move changed the chances. None is for one that only lets time pass."""

    def clauses(self, before: Any, events: Sequence[Event], /) -> list[Clause]:
        """The little that is worth telling of a moment's events, which a spectator saw."""


def causes_of(ruleset_name: str) -> Causes:
    return cast(Causes, import_part("passgo.ai", ruleset_name, "causes"))


def as_logged(view: State, event: Event) -> list[Clause]:
    """The log's sentence for an event, if it begins with a player."""
    sentence = ruleset_of(view.edition).describe(view, event)
    if sentence and isinstance(who := sentence.parts[0], Who):
        return [Clause(who.seat, sentence.parts[1:])]
    return []
