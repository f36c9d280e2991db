"""The bots' occasional word on a big moment. The lines are in config/bots/comments.toml."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from passgo.config import SHIPPED
from passgo.engine.events import Event, GameEnded
from passgo.engine.rulesets import import_part
from passgo.engine.state import State

QUIET_ROUNDS = 3  # after a comment, unless the next is a farewell
_FAREWELLS = ("out", "won", "lost")


class Moment(NamedTuple):
    """Something that `speaker` might comment on. It holds nothing that a spectator cannot see."""

    kind: str
    speaker: int
    other: int | None = None  # the player whom it concerns
    thing: str = ""


class Commentator:
    """Chooses the comments of one game, and never uses a line twice."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)
        self._used: set[str] = set()
        self._quiet_until = 0

    def comment(
        self, view: State, events: Sequence[Event], temperaments: Mapping[int, str]
    ) -> tuple[int, str] | None:
        """A seat and its words, given the view after the events and each bot's temperament."""
        found = [each for each in _moments(view, events) if each.speaker in temperaments]
        if view.round < self._quiet_until:
            found = [each for each in found if each.kind in _FAREWELLS]
        if len(found) > 1:
            found = self._random.sample(found, len(found))
            found.sort(key=lambda each: (each.kind != "won", each.kind not in _FAREWELLS))
        for kind, speaker, other, thing in found:
            lines = _lines()[kind].get(temperaments[speaker], [])
            if fresh := [line for line in lines if line not in self._used]:
                self._used.add(line := self._random.choice(fresh))
                self._quiet_until = view.round + QUIET_ROUNDS
                name = "" if other is None else view.players[other].name
                opening = thing[:1].upper() + thing[1:] if line.startswith("{thing}") else thing
                return speaker, line.format(name=name, thing=opening)
        return None


def _moments(view: State, events: Sequence[Event]) -> Iterator[Moment]:
    moments = import_part("passgo.ai", view.edition.ruleset, "comments").moments
    for event in events:
        if not isinstance(event, GameEnded):
            yield from moments(view, event)
            continue
        for seat in range(len(view.players)):
            yield Moment("won" if seat in event.winners else "lost", seat, event.winners[0])


@cache
def _lines() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((SHIPPED / "bots" / "comments.toml").read_text("utf-8"))
