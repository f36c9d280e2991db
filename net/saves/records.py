"""The record types of save format 1. A new field needs a default, and none may be renamed."""

from typing import Literal

from msgspec import Raw, Struct

from passgo.net.protocol.messages import PaceField, SeatInfo, Stage

ANONYMOUS = "unknown"  # the opener who had neither a key nor an address of their own


class ScenarioStart(Struct, frozen=True):
    """A scenario's game, to start from, and the events of the moves that led to it."""

    game: bytes
    events: Raw


class GameConfig(Struct, frozen=True, kw_only=True):
    """The settings that are fixed when a table opens."""

    ruleset: str
    fixed: dict[str, Raw]  # the edition and the rules
    commitment: str
    secret: bytes  # empty in a guest's receipt, until the game is over
    seeded: bool = False
    staged: ScenarioStart | None = None


class Seat(Struct, kw_only=True):
    kind: Literal["person", "bot", "open"]
    name: str = ""
    token: str = ""
    colour: str = ""
    level: str = ""
    holder: str = ""  # a person's rejoin code
    auto: bool = False  # a bot plays while its person watches
    extra_money: int = 0

    def info(self) -> SeatInfo:
        """As others see it. A custom bot's level shows only its class, not the host's file."""
        level = self.level.rpartition(":")[2]
        return SeatInfo(
            kind=self.kind, name=self.name, token=self.token, colour=self.colour, level=level
        )


class SeatHolder(Struct, frozen=True, kw_only=True):
    """Whoever holds a rejoin code: one or more players who share a keyboard."""

    key: str = ""
    word: str = ""  # the invite that they came by, which goes on working with their key


class Hosting(Struct, frozen=True):
    """Where a game was hosted, so that the same link and line work when it is resumed."""

    port: int
    bind: str | None = None
    via: str | None = None
    address: str | None = None  # the name to give out, in place of this machine's addresses
    web: bool | None = None  # whether there is a link; None for one through a public relay only
    web_port: int | None = None  # if the host named one
    last_web_port: int = 0
    online: bool = False
    last_routes: dict[str, tuple[str, str]] = {}  # the relay and address, for "link" and "ssh"


class RematchPlan(Struct, frozen=True, kw_only=True):
    """What the host has proposed for the next game."""

    rules: Raw
    seats: list[Seat]
    hints: bool
    turn_seconds: int
    summary: str


class Seating(Struct, kw_only=True):
    """Who sits where, and the host's choices. It carries over to a rematch."""

    seats: list[Seat]
    parties: dict[str, SeatHolder]  # by rejoin code
    host: str  # the host's rejoin code
    invite: str
    hints: bool = True
    turn_seconds: int = 0
    pace: PaceField = "normal"
    slow: bool = False
    auction_countdown: bool = True
    hosting: Hosting | None = None
    opener: str = ""  # the key or address that opened it from a lobby; empty for the owner's own
    origin: str = ""  # the opener's address, unless it was a relay's
    closed: bool = False  # by the server's operator
    banned_keys: set[str] = set()  # of those whom the host removed
    label: str = ""  # the name that the host has given the game
    rematch_votes: set[str] = set()  # rejoin codes
    rematch_plan: RematchPlan | None = None
    games_played: int = 0  # that this one is a rematch of
    wins: dict[str, int] = {}  # in those, by folded name

    def seats_of(self, code: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.holder == code)

    def codes_with(self, key: str) -> list[str]:
        return [code for code, holder in self.parties.items() if key and holder.key == key]

    def open_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.kind == "open"]

    def drop_unseated(self) -> None:
        """Forget those who no longer hold a seat, so that their codes stop working."""
        held = {seat.holder for seat in self.seats} | {self.host}
        self.parties = {code: holder for code, holder in self.parties.items() if code in held}

    def ban(self, key: str) -> None:
        if key:
            self.banned_keys.add(key)

    def charged_to(self) -> tuple[str, str]:
        """The key and the address whose quota of games this counts towards. Either may be empty."""
        return "" if self.opener == ANONYMOUS else self.opener, self.origin

    def has_guests(self) -> bool:
        return any(seat.kind != "bot" and seat.holder != self.host for seat in self.seats)


class GameSummary(Struct, frozen=True, kw_only=True):
    """Enough to list a game without reading the rest."""

    edition: str  # its title
    names: tuple[str, ...]
    stage: Stage
    round: int
    winners: tuple[int, ...]
    played_at: float  # Unix time; in a lobby, a player's visit counts as play
    seconds: float = 0.0  # of play, for the `minutes` rule
    hosted: bool = False
    served: bool = False  # it belongs to a lobby
    joined: bool = False  # it is a guest's receipt, good only for `verify`
    label: str = ""


class SavedState(Struct, frozen=True):
    """The whole game, secrets and all, after update `number`."""

    number: int
    game: bytes


class OpeningState(Struct, frozen=True):
    """The state before the first move, with nothing hidden."""

    state: Raw
    staged: bool = False  # by a scenario


class SeenUpdates(Struct, frozen=True):
    """In a receipt: the updates that the guest saw live, as (number, their seats, events)."""

    updates: list[tuple[int, tuple[int, ...], Raw]]


Record = GameConfig | Seating | GameSummary | SavedState | OpeningState | SeenUpdates
ROW_NAMES: dict[type, str] = {  # in the `records` table
    GameConfig: "terms",
    Seating: "seating",
    GameSummary: "summary",
    SavedState: "current",
    OpeningState: "opening",
    SeenUpdates: "witnessed",
}


class SavedUpdate(Struct, frozen=True, array_like=True):
    """One update. Entry 0 is the start, and its `changes` are a whole view."""

    number: int
    seat: int | None
    events: Raw  # with nothing hidden
    changes: dict[str, Raw]  # to a spectator's view
