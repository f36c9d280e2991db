"""Who is at a table, who is away, and so who plays each seat."""

from typing import Literal

from passgo.engine.sentences import in_words
from passgo.net.protocol.messages import PACES, Pace
from passgo.net.server.access import Limits
from passgo.net.server.table.clocks import now
from passgo.net.server.table.live_game import LiveGame, Seats
from passgo.net.server.table.participant import Participant

_GRACES_ON_RESUMING = 4  # everyone has first to hear that the game is back


class Presence:
    def __init__(self, match: LiveGame, limits: Limits) -> None:
        self.match = match
        self.visitors: list[Participant] = []  # in order of arrival
        self.empty_since = now()
        self.barred: set[str] = set()  # the keys of those whom the host removed
        self._limits = limits
        # By rejoin code: when each absentee's grace ends, and those whose grace has ended.
        self.graces: dict[str, float] = {}
        self.minded: set[str] = set()
        self.expect_everyone(_GRACES_ON_RESUMING)

    def expect_everyone(self, graces: int = 1) -> None:
        """Start the grace of all who are away: the stopwatch is new."""
        self.graces.clear()
        self.minded.clear()
        for code in self.match.seating.parties:
            if not self.holder(code):
                self._expect(code, graces)

    def add(self, visitor: Participant) -> None:
        self.visitors.append(visitor)
        self.forget(visitor.code)

    def drop(self, visitor: Participant) -> None:
        self.visitors.remove(visitor)
        self.empty_since = now()
        self._expect(visitor.code)

    def forget(self, code: str) -> None:
        self.graces.pop(code, None)
        self.minded.discard(code)

    def overstayed(self) -> list[str]:
        seconds = self.match.stopwatch.seconds
        return [code for code, end in self.graces.items() if end <= seconds]

    def holder(self, code: str) -> Participant | None:
        return next((visitor for visitor in self.visitors if visitor.code == code), None)

    def seats_of(self, visitor: Participant) -> Seats:
        return self.match.seating.seats_of(visitor.code)

    def names_of(self, code: str) -> str:
        return self.names_in(self.match.seating.seats_of(code))

    def names_in(self, seats: Seats) -> str:
        names = [self.match.seating.seats[seat].name for seat in seats]
        return in_words(names)

    def is_in_game(self, code: str) -> bool:
        players = self.match.state.players
        return any(not players[seat].out for seat in self.match.seating.seats_of(code))

    def players(self) -> list[Participant]:
        holders = {seat.holder for seat in self.match.seating.seats}
        return [visitor for visitor in self.visitors if visitor.code in holders]

    def spectators(self) -> list[Participant]:
        holders = {seat.holder for seat in self.match.seating.seats}
        return [visitor for visitor in self.visitors if visitor.code not in holders]

    @property
    def host(self) -> Participant | None:
        """While the host is away, the player who has been here longest has the controls."""
        return self.holder(self.match.seating.host) or next(iter(self.players()), None)

    @property
    def deserted(self) -> bool:
        """Spectators alone do not keep a game going while its players are all away."""
        if any(seat.kind == "person" for seat in self.match.seating.seats):
            return self.host is None
        return not self.visitors

    def presence(self, code: str) -> Literal["here", "away", "minded"]:
        if self.holder(code):
            return "here"
        return "minded" if code in self.minded else "away"

    def on_auto(self) -> set[int]:
        return {seat for visitor in self.visitors for seat in visitor.auto}

    def by_hand(self) -> set[int]:
        """The seats whose moves are left to a person, here or expected back."""
        return {
            index
            for index, seat in enumerate(self.match.seating.seats)
            if seat.kind == "person" and seat.holder not in self.minded
        } - self.on_auto()

    def pace_of(self, visitor: Participant) -> Pace:
        return visitor.pace or self.match.seating.pace

    @property
    def pace(self) -> Pace:
        """The bots keep to the slowest player's."""
        paces: list[Pace] = [self.pace_of(each) for each in self.players() or self.visitors]
        return PACES[max(map(PACES.index, paces), default=0)]

    def holds(self) -> dict[Participant, float | None]:
        """Who holds the bots, and until when. Only keeping other people waiting has a limit."""
        players = self.players()
        holds: dict[Participant, float | None] = {}
        for visitor in players or self.visitors:
            if visitor.holding_since is None:
                continue
            others = [each for each in players or self.visitors if each is not visitor]
            if not any(self.is_in_game(each.code) or not players for each in others):
                holds[visitor] = None
            elif (end := visitor.holding_since + self._limits.hold_seconds) > now():
                holds[visitor] = end
        return holds

    def _expect(self, code: str, graces: int = 1) -> None:
        if self.match.seating.seats_of(code):
            self.graces[code] = self.match.stopwatch.seconds + graces * self._limits.grace_seconds
