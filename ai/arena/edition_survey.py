"""How an edition plays: figures from bots' games, and sentences on what is lopsided.

What every ruleset has is here. The rest is in RULESET/edition_survey.py.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from passgo.ai.arena.match import LAST_ROUND, GameWatcher, Series, arrange
from passgo.ai.arena.tally import Tally, wilson_interval
from passgo.ai.registry import DEFAULT_LEVEL
from passgo.engine.events import Event, Moved
from passgo.engine.game import Game
from passgo.engine.rulesets import import_part, ruleset_of
from passgo.engine.state import Edition, State

PLAYERS = 4
_ENOUGH_END = 0.9  # of games
_SEAT_EDGE = 0.05  # beyond an even share of wins
_LENGTH_RATIO = 1.8  # against the reference's median


class Figure(NamedTuple):
    label: str
    value: float | None  # None if the games gave nothing to go on
    trials: int = 0  # for a share: of how many

    def is_above(self, share: float) -> bool:
        """With 95% confidence, so that a few games raise no false alarm."""
        return self.value is not None and wilson_interval(self.value, self.trials)[0] > share

    def is_below(self, share: float) -> bool:
        return self.value is not None and wilson_interval(self.value, self.trials)[1] < share


class Section(NamedTuple):
    title: str
    kind: Literal["share", "number"]
    figures: dict[str, Figure]


Sections = dict[str, Section]


class GameRecord(Struct, frozen=True):
    starter: int
    winners: tuple[int, ...]
    landings: list[int]  # by square
    details: Any  # the ruleset's own

    def won(self, seat: int) -> float:
        return (seat in self.winners) / (len(self.winners) or 1)


class Surveyor(GameWatcher, ABC):
    """Records one game. A ruleset's subclass, its `SURVEYOR`, also sums up the records."""

    reference: ClassVar[str]  # the shipped edition that others are shown beside

    def __init__(self, state: State) -> None:
        self._state = state
        self._landings = [0] * len(state.edition.squares)

    def after_move(self, seat: int, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Moved):
                self._landings[event.to] += 1
            else:
                self.note(self._state, event)

    def finish(self) -> GameRecord:
        state = self._state
        return GameRecord(state.starter, state.winners, self._landings, self.details(state))

    @abstractmethod
    def note(self, state: Any, event: Event) -> None: ...

    @abstractmethod
    def details(self, state: Any) -> object:
        """What to keep of the game, which has ended or been stopped."""

    @staticmethod
    @abstractmethod
    def sections(edition: Any, records: Sequence[GameRecord], turns: int) -> Sections: ...

    @staticmethod
    @abstractmethod
    def findings(sections: Sections, reference: Sections) -> Iterator[str]: ...


class SurveyedSeries(Series, frozen=True):
    def watch(self, number: int, game: Game[Any]) -> GameWatcher:
        return surveyor_of(self.edition)(game.state)


class Survey(NamedTuple):
    edition: Edition
    games: int
    sections: Sections


def surveyor_of(edition: Edition) -> type[Surveyor]:
    found: type[Surveyor] = import_part("passgo.ai", edition.ruleset, "edition_survey").SURVEYOR
    return found


def arrange_survey(edition_name: str, seed: str) -> SurveyedSeries:
    """Games among `normal` bots, by the edition's own rules but for any clock."""
    series = arrange(edition_name, [DEFAULT_LEVEL] * PLAYERS, seed, None, {"minutes": 0})
    return SurveyedSeries(*astuple(series))


def sum_up(edition: Edition, tally: Tally) -> Survey:
    records = [record for _, record in sorted(tally.records.items())]
    ended = [record for record in records if record.winners]
    lengths = {
        "p5": Figure("Short game", tally.length(5)),
        "median": Figure("Usual game", tally.length(50)),
        "p95": Figure("Long game", tally.length(95)),
    }
    seats = {
        str(place + 1): share_of(label, [r.won((r.starter + place) % PLAYERS) for r in ended])
        for place, label in enumerate(("First", "Second", "Third", "Fourth"))
    }
    finished = share_of("End", [bool(record.winners) for record in records])
    sections = {
        "rounds": Section("Rounds in a game", "number", lengths),
        "ending": Section(f"Games, by round {LAST_ROUND:,}", "share", {"finished": finished}),
        "seats": Section("Wins by order of play", "share", seats),
    }
    own = surveyor_of(edition).sections(edition, records, tally.turns)
    return Survey(edition, tally.games, sections | own)


def findings(survey: Survey, reference: Survey) -> list[str]:
    """A sentence on each thing that is lopsided, after any slips that may explain it."""
    sections, other = survey.sections, reference.edition.title
    slips = ruleset_of(survey.edition).edition_warnings(survey.edition)
    found = [f"Warning: {slip}" for slip in slips]
    if (finished := sections["ending"].figures["finished"]).is_below(_ENOUGH_END):
        found.append(
            f"Only {finished.value:.0%} of games end. Players earn more than the board takes back."
        )
    length, usual = (s.sections["rounds"].figures["median"].value for s in (survey, reference))
    if length and usual and max(length / usual, usual / length) > _LENGTH_RATIO:
        pace = "long" if length > usual else "short"
        found.append(f"Games are {pace}: usually {length} rounds, against {usual} on {other}.")
    for seat in sections["seats"].figures.values():
        if seat.is_above(1 / PLAYERS + _SEAT_EDGE) or seat.is_below(1 / PLAYERS - _SEAT_EDGE):
            found.append(
                f"Whoever plays {seat.label.lower()} wins {seat.value:.0%} of games,"
                f" where {1 / PLAYERS:.0%} is fair."
            )
    return [*found, *surveyor_of(survey.edition).findings(sections, reference.sections)]


def share_of(label: str, outcomes: Sequence[float]) -> Figure:
    return Figure(label, sum(outcomes) / len(outcomes) if outcomes else None, len(outcomes))


def landings_a_turn(records: Iterable[GameRecord], turns: int) -> list[float]:
    """By square."""
    return [sum(counts) / turns for counts in zip(*(r.landings for r in records), strict=True)]
