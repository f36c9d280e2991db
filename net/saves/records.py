"""What a save holds. These are format 1: a new field needs a default, and none may be renamed."""

from typing import Literal

from msgspec import Raw, Struct

from passgo.net.protocol.messages import Pace, Stage
from passgo.net.server.access import Hosting


class Staged(Struct, frozen=True):
    """A scenario's game, to start from, and the events of the moves that led to it."""

    game: bytes
    events: Raw


class Terms(Struct, frozen=True, kw_only=True):
    """What is settled when a table opens."""

    ruleset: str
    fixed: dict[str, Raw]  # the edition and the rules
    commitment: str
    secret: bytes  # empty in a guest's receipt, until the game is over
    seeded: bool = False
    staged: Staged | None = None


class Seat(Struct, kw_only=True):
    kind: Literal["person", "bot", "open"]
    name: str = ""
    token: str = ""
    level: str = ""
    holder: str = ""  # a person's rejoin code

    @property
    def shown_level(self) -> str:
        """Of someone's own bot, only the class: where its file lies is the host's business."""
        return self.level.rpartition(":")[2]


class Party(Struct, frozen=True, kw_only=True):
    """The people at one keyboard."""

    key: str = ""
    word: str = ""  # the invite that they came by, which goes on working with their key


class Seating(Struct, kw_only=True):
    """Who sits where, and the host's choices. It carries over to a rematch."""

    seats: list[Seat]
    parties: dict[str, Party]  # by rejoin code
    host: str  # the host's rejoin code
    invite: str
    hints: bool = True
    turn_seconds: int = 0
    pace: Pace = "normal"
    hosting: Hosting | None = None
    opener: str = ""  # the key or address that opened it from a lobby; empty for the owner's own

    def seats_of(self, code: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.holder == code)

    def codes_with(self, key: str) -> list[str]:
        return [code for code, party in self.parties.items() if key and party.key == key]

    def open_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.kind == "open"]

    def tidy(self) -> None:
        """Forget those who no longer hold a seat, so that their codes stop working."""
        held = {seat.holder for seat in self.seats} | {self.host}
        self.parties = {code: party for code, party in self.parties.items() if code in held}

    def has_guests(self) -> bool:
        return any(seat.kind != "bot" and seat.holder != self.host for seat in self.seats)


class Summary(Struct, frozen=True, kw_only=True):
    """Enough to list a game without reading the rest."""

    edition: str  # its title
    names: tuple[str, ...]
    stage: Stage
    round: int
    winners: tuple[int, ...]
    played_at: float  # Unix time
    seconds: float = 0.0  # of play, for the `minutes` rule
    hosted: bool = False
    served: bool = False  # it belongs to a lobby
    joined: bool = False  # it is a guest's receipt, good only for `verify`


class Current(Struct, frozen=True):
    """The whole game, secrets and all, after update `number`."""

    number: int
    game: bytes


class Opening(Struct, frozen=True):
    """The state before the first move, with nothing hidden."""

    state: Raw
    staged: bool = False  # by a scenario


class Witnessed(Struct, frozen=True):
    """In a receipt: the updates that the guest saw live, as (number, their seats, events)."""

    updates: list[tuple[int, tuple[int, ...], Raw]]


Record = Terms | Seating | Summary | Current | Opening | Witnessed
ROW_NAMES: dict[type, str] = {  # in the `records` table
    Terms: "terms",
    Seating: "seating",
    Summary: "summary",
    Current: "current",
    Opening: "opening",
    Witnessed: "witnessed",
}


class Entry(Struct, frozen=True, array_like=True):
    """One update. Entry 0 is the start, and its `changes` are a whole view."""

    number: int
    seat: int | None
    events: Raw  # with nothing hidden
    changes: dict[str, Raw]  # to a spectator's view
