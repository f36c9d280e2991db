"""Presence: who is connected to a table, who is away, and so who plays each seat."""

import time
from dataclasses import dataclass
from typing import Literal

from passgo.engine.sentences import in_words
from passgo.net.protocol.messages import PACES, Pace, whole_pace
from passgo.net.server.access import Limits
from passgo.net.server.connection import Connection
from passgo.net.server.table.clocks import now
from passgo.net.server.table.live_game import LiveGame, Seats
from passgo.net.server.table.player_choices import PlayerChoices

_GRACES_ON_RESUMING = 4  # people need time to learn that the game is back


@dataclass(eq=False)
class Participant:
    """A connection's stay at one table."""

    connection: Connection
    code: str  # their rejoin code, which is what holds seats
    name: str = ""  # as a spectator


class Presence:
    def __init__(self, game: LiveGame, limits: Limits) -> None:
        self.game = game
        self.participants: list[Participant] = []  # in order of arrival
        self.choices = PlayerChoices()
        self.empty_since = now()
        self._limits = limits
        # By rejoin code: when each absentee's grace period ends, and those for whom it has.
        self.graces: dict[str, float] = {}
        self.with_stand_in: set[str] = set()
        self.restart_graces(_GRACES_ON_RESUMING)
        # A lobby's game is reopened by whoever looks in, so it waits for nobody.
        waits = game.stage == "over" or (game.stage == "playing" and not game.seating.opener)
        self._expected = set(game.seating.parties) if waits else set()

    @property
    def expected(self) -> set[str]:
        """The players whom a game that was opened from its save still waits for."""
        is_player = self.game.seating.seats_of if self.game.stage == "over" else self.is_in_game
        return set(filter(is_player, self._expected))

    @property
    def gathering(self) -> bool:
        return self.game.stage == "playing" and bool(self.expected)

    def stop_expecting(self) -> None:
        """Whoever is still away has the usual grace period from now."""
        self._expected.clear()
        self.restart_graces()

    def restart_graces(self, graces: int = 1) -> None:
        """Restart the grace period of all who are away, since the stopwatch is new."""
        self.graces.clear()
        self.with_stand_in.clear()
        for code in self.game.seating.parties:
            if not self.connected(code):
                self._start_grace(code, graces)

    def add(self, participant: Participant) -> None:
        self.participants.append(participant)
        self.forget(participant.code)
        self._expected.discard(participant.code)
        self.note_visit()

    def note_visit(self) -> None:
        """A lobby keeps a game for so long after a player was last at its table."""
        if self.host and self.game.seating.opener:
            self.game.played_at = time.time()

    def drop(self, participant: Participant) -> None:
        self.note_visit()
        self.participants.remove(participant)
        self.choices.forget(participant.code)
        if self.expected:
            self._expected.add(participant.code)
        self.empty_since = now()
        self._start_grace(participant.code)

    def forget(self, code: str) -> None:
        self.graces.pop(code, None)
        self.with_stand_in.discard(code)

    def end_grace(self, code: str) -> None:
        del self.graces[code]
        self.with_stand_in.add(code)

    def grace_expired(self) -> list[str]:
        seconds = self.game.stopwatch.seconds
        return [code for code, end in self.graces.items() if end <= seconds]

    def find(self, connection: Connection) -> Participant | None:
        return next((each for each in self.participants if each.connection is connection), None)

    def connected(self, code: str) -> Participant | None:
        return next((each for each in self.participants if each.code == code), None)

    def seats_of(self, participant: Participant) -> Seats:
        return self.game.seating.seats_of(participant.code)

    def names_of(self, code: str) -> str:
        return self.names_in(self.game.seating.seats_of(code))

    def names_in(self, seats: Seats) -> str:
        return in_words([self.game.seating.seats[seat].name for seat in seats])

    def is_in_game(self, code: str) -> bool:
        players = self.game.state.players
        return any(not players[seat].out for seat in self.game.seating.seats_of(code))

    def players(self) -> list[Participant]:
        return [each for each in self.participants if self.seats_of(each)]

    def spectators(self) -> list[Participant]:
        return [each for each in self.participants if not self.seats_of(each)]

    @property
    def host(self) -> Participant | None:
        """While the host is away, the player who has been here longest has the controls."""
        return self.connected(self.game.seating.host) or next(iter(self.players()), None)

    @property
    def bots_only(self) -> bool:
        """Whether the game is running with no person left in it."""
        seats = self.game.seating.seats
        in_game = (seats[index].kind for index in self.game.state.seats_in())
        return self.game.stage == "playing" and "person" not in in_game

    @property
    def unattended(self) -> bool:
        """Spectators alone do not keep a game going while its players are all away."""
        if self.game.seating.opener and self.bots_only:
            return False  # a lobby has its bots finish it
        if any(seat.kind == "person" for seat in self.game.seating.seats):
            return self.host is None
        return not self.participants

    def status(self, code: str) -> Literal["here", "away", "minded"]:
        if self.connected(code):
            return "here"
        return "minded" if code in self.with_stand_in else "away"

    def human_seats(self) -> set[int]:
        """The seats whose moves are left to a person, here or expected back."""
        return {
            index
            for index, seat in enumerate(self.game.seating.seats)
            if seat.kind == "person" and not seat.auto and seat.holder not in self.with_stand_in
        }

    def pace_of(self, participant: Participant) -> Pace:
        seating = self.game.seating
        return participant.connection.pace or whole_pace(seating.pace, seating.slow)

    @property
    def pace(self) -> Pace:
        """The bots keep to the slowest player's."""
        paces: list[Pace] = [self.pace_of(each) for each in self.players() or self.participants]
        return PACES[max(map(PACES.index, paces), default=0)]

    def bidding_in_turn(self) -> set[int]:
        """The seats whose bid the bots wait for, since their people cannot follow a race."""
        return self.human_seats() & {
            seat
            for each in self.participants
            if each.connection.bids_in_turn and self.pace_of(each) != "instant"
            for seat in self.seats_of(each)
        }

    def holds(self) -> dict[Participant, float | None]:
        """Who holds the bots, and until when. Only keeping other people waiting has a limit."""
        players = self.players()
        holds: dict[Participant, float | None] = {}
        for participant in players or self.participants:
            if (since := self.choices.holding_since.get(participant.code)) is None:
                continue
            others = [each for each in players or self.participants if each is not participant]
            if not any(self.is_in_game(each.code) or not players for each in others):
                holds[participant] = None
            elif (end := since + self._limits.hold_seconds) > now():
                holds[participant] = end
        return holds

    def _start_grace(self, code: str, graces: int = 1) -> None:
        if self.game.seating.seats_of(code):
            self.graces[code] = self.game.stopwatch.seconds + graces * self._limits.grace_seconds
