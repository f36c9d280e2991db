"""The message types of the wire protocol. docs/protocol.md is the manual for client authors.

Moves, events and views belong to a ruleset, so here they are `Raw` and each end decodes them.
A message's `tag` is its `type` on the wire. Tags and field names never change; class names may.
"""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

VERSION = 1
REVISION = 1  # counts the times that a new value was added to a field of version 1
CHAT_LENGTH = 300
LONGEST_BATCH = 200
LONGEST_TIMER = 86_400
LONGEST_CLOCK = 100_000  # minutes

Pace = Literal["instant", "fast", "normal", "slow"]
PACES: tuple[Pace, ...] = ("instant", "fast", "normal", "slow")
PaceField = Literal["instant", "fast", "normal"]  # all that the first clients accept; see `slow`
Stage = Literal["waiting", "playing", "over"]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Timer = Annotated[int, Meta(ge=0, le=LONGEST_TIMER)]  # seconds for each decision; 0 is no timer
NIL = Raw(b"\xc0")


def pace_field(pace: Pace) -> PaceField:
    """The slow pace is sent and saved as `normal`, with a `slow` field beside it."""
    return "normal" if pace == "slow" else pace


def whole_pace(field: PaceField, slow: bool) -> Pace:
    return "slow" if slow else field


# Setting up a table


class SeatSetup(Struct, frozen=True):
    """`here` is a person at the keyboard of whoever opens the table; `open` waits for a guest."""

    kind: Literal["here", "open", "bot"]
    name: str = ""  # left empty, the table chooses one
    token: str = ""  # the name of a playing piece; left empty, screens choose by seat
    level: str = "normal"  # a bot's
    colour: str = ""  # a colour's name; left empty, screens choose by seat
    extra_money: int = 0  # to start with, beyond what the rules give


class Setup(Struct, frozen=True, kw_only=True):
    seats: tuple[SeatSetup, ...]
    edition: str = "us"
    preset: str = ""
    rules: dict[str, bool | int | str] = {}  # house rules, over the preset's
    hints: bool = True
    turn_seconds: Timer = 0
    pace: PaceField = "normal"
    slow: bool = False


# What a table and a lobby look like


class SeatInfo(Struct, frozen=True, kw_only=True):
    kind: Literal["person", "bot", "open"]
    name: str = ""
    token: str = ""
    colour: str = ""
    level: str = ""  # a bot's
    presence: Literal["here", "away", "minded"] = "here"  # minded: a bot stands in for now
    auto: bool = False  # a bot plays while its person watches
    rematch: bool = False  # has asked for one
    extra_money: int = 0
    wins: int = 0  # of the table's `games_played`


class SeatClaim(Struct, frozen=True):
    """Someone who has lost their rejoin code, and says that this seat is theirs."""

    id: int
    seat: int
    address: str


class UndoRequest(Struct, frozen=True):
    """A player asks to take back a move that others have responded to."""

    number: int  # for `AnswerUndo`
    seat: int
    move: str  # as a sentence
    waiting: tuple[int, ...]  # the seats that have yet to agree
    since: tuple[str, ...] = ()  # the later moves, which would be taken back too


class Countdown(Struct, frozen=True):
    """The time that some seats have left to answer. The turn timer is apart from it."""

    kind: str  # "auction", "undo" or "deal"; more may be added
    seats: tuple[int, ...]
    seconds: float  # left, when this was sent


class TableInfo(Struct, frozen=True, kw_only=True):
    """A table as one connection sees it."""

    id: str  # the saved game's; a rematch has a new one
    stage: Stage
    seats: tuple[SeatInfo, ...]
    yours: tuple[int, ...] = ()
    host: bool = False  # you have the host's controls
    invite: str = ""  # shown to the host and to seated players
    invite_lines: tuple[str, ...] = ()  # `ssh` lines that use it, best first; none if not hosted
    code: str = ""  # your rejoin code, which works in place of the invite
    rejoin_lines: tuple[str, ...] = ()
    spectators: tuple[str, ...] = ()
    knocks: tuple[SeatClaim, ...] = ()  # all of them if you may answer, or else your own
    paused: str = ""  # why, in a sentence
    holding: tuple[int, ...] = ()  # the bots wait for these seats to finish planning or reading
    pace: PaceField = "normal"  # yours; the bots keep to the slowest player's
    hints: bool = True
    turn_seconds: int = 0
    timer: float | None = None  # seconds left for the decision, when this was sent
    clock: float | None = None  # seconds left on the game's clock, when this was sent
    bid_limits: tuple[tuple[int, int], ...] = ()  # (seat, limit), for your seats alone
    commitment: str = ""  # SHA-256 of the dice's secret
    secret: str = ""  # in hex, once the game is over
    seeded: bool = False  # the host chose the dice, by a seed or a scenario
    invite_links: tuple[str, ...] = ()  # for browsers, best first
    code_token: str = ""  # `code` in the long form that wrong guesses never lock out
    undo: UndoRequest | None = None
    gathering: bool = False  # resumed, and paused until all are back or the host starts it
    label: str = ""  # the name that the host has given the game
    games_played: int = 0  # those that this is a rematch of, and this one once it is over
    rematch_plan: str = ""  # the players and rules, if the host has proposed a change
    slow: bool = False
    countdown: Countdown | None = None
    auction_countdown: bool = True  # the host's choice
    paused_for: int | None = None  # the seat that asked for this pause, which any player may end


class TableSummary(Struct, frozen=True, kw_only=True):
    id: str
    edition: str  # its title
    stage: Stage
    seats: tuple[SeatInfo, ...]
    yours: bool = False  # your key holds a seat there


class EditionSummary(Struct, frozen=True, kw_only=True):
    name: str  # for `Setup.edition`
    title: str
    ruleset: str
    about: str = ""
    presets: dict[str, dict[str, bool | int | str]] = {}  # what each sets, on this edition
    tokens: tuple[str, ...] = ()  # its own
    starting_money: int = 0


class RoundScores(Struct, frozen=True):
    """Each seat's score and chance of winning as a round began; the last is the present."""

    round: int
    scores: tuple[int, ...]
    chances: tuple[float, ...]


# From a client. Each request is answered by `Done` or `Refusal`, with its id.


class Request(Struct, kw_only=True):
    id: Count = 0


class Hello(Request, tag="hello"):
    """The first message."""

    version: int
    revision: int = 0


class Open(Request, tag="open"):
    """In the lobby: open a table, and enter it as its host."""

    setup: Setup


class Enter(Request, tag="enter"):
    """In the lobby: go to a table, as a spectator unless a seat there is yours."""

    table: str


class Leave(Request, tag="leave"):
    """Go back to the lobby. In a running game your seats stay yours."""


class Sit(Request, tag="sit"):
    """Take an open seat: the first, unless one is named. Again, for a second player."""

    name: str
    token: str = ""
    seat: Count | None = None
    colour: str = ""


class StandUp(Request, tag="stand"):
    """Before the start: give up a seat."""

    seat: Count


class Watch(Request, tag="watch"):
    """Give a spectator a name to chat under."""

    name: str


class Claim(Request, tag="claim"):
    """Ask for your old seat. It is yours once a seated player lets you in."""

    seat: Count


class LetIn(Request, tag="let_in"):
    knock: Count
    allow: bool = True


class PlayStep(Struct, frozen=True):
    move: Raw
    subject: Count = 0  # the id of the decision, auction or offer that it answers


class Play(Request, tag="play"):
    """Make these moves, all or none."""

    seat: Count
    steps: Annotated[list[PlayStep], Meta(min_length=1, max_length=LONGEST_BATCH)]
    note: str = ""  # a chat line to go with the offer that the last move makes


class Undo(Request, tag="undo"):
    """Take back a seat's last move: with no seat, the last made at this keyboard."""

    seat: Count | None = None


class AnswerUndo(Request, tag="answer_undo"):
    """Answer for all your seats. Whoever asked can withdraw by not agreeing."""

    number: Count
    agree: bool


class BidUpTo(Request, tag="bid_up_to"):
    """Have the table bid for a seat, and pass beyond the limit. A limit of 0 takes it back."""

    seat: Count
    subject: Count
    limit: Count
    square: Count | None = None  # where to build, in an auction of a building


class PassEstate(Request, tag="pass_estate"):
    """Pass on this auction, and on the rest of a bankrupt's deeds."""

    seat: Count
    subject: Count


class Hold(Request, tag="hold"):
    """Keep the bots from going on with their turns while you plan or read; they still answer."""

    on: bool


class Auto(Request, tag="auto"):
    """Have a bot play a seat while you watch, or take it back."""

    seat: Count
    on: bool


class SetPace(Request, tag="set_pace"):
    pace: PaceField
    bids_in_turn: bool = False  # no bot bids while you owe a bid, unless your pace is instant
    slow: bool = False
    countdown: bool = False  # an auction may close without your bid, if you keep others waiting


class Say(Request, tag="say"):
    text: str
    seat: Count | None = None  # who speaks, at a shared keyboard


class AskPause(Request, tag="ask_pause"):
    """Pause the game until any player goes on with it; or end such a pause."""

    on: bool
    seat: Count | None = None  # who asks, at a shared keyboard


class Rematch(Request, tag="rematch"):
    """Ask for another game. It begins when every player still here has asked."""


class ChangeRematch(Request, tag="change_rematch"):
    """Host: ask for a rematch with these seats and rules. Everyone must then ask afresh."""

    setup: Setup


class AwaitBots(Request, tag="await_bots"):
    """Answered once the bots have done all that they can without a person."""


class AskHint(Request, tag="ask_hint"):
    seat: Count


class AskRating(Request, tag="ask_rating"):
    """Rate an offer for `seat`: a draft of its own, or else the open one with `partner`."""

    seat: Count
    partner: Count
    draft: Raw = NIL


class AskPrice(Request, tag="ask_price"):
    """Ask a bot what it would take for the things that a draft offer asks of it."""

    seat: Count
    draft: Raw


class AskLog(Request, tag="ask_log"):
    """The page of the log that ends just before this update."""

    before: Count


class AskReplay(Request, tag="ask_replay"):
    """The page of the replay that begins with this update."""

    first: Count


class AskStandings(Request, tag="ask_standings"): ...


class AskProof(Request, tag="ask_proof"):
    """Send `Proof` as each game ends: at once, if this one has."""


class Start(Request, tag="start"):
    """Host: begin now, without the seats that are still open or the players who are not back."""


class Pause(Request, tag="pause"):
    """Host: pause the game, or go on with it."""

    on: bool


class Finish(Request, tag="finish"):
    """Host: call the last round, now or in so many minutes. 0 calls it off, and any clock."""

    minutes: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] | None = None


class Remove(Request, tag="remove"):
    """Host: remove a seat's person, or a spectator by name. The seat is left open."""

    seat: Count | None = None
    spectator: str = ""


class Fill(Request, tag="fill"):
    """Host: give a seat to a bot of this level; with no level, open it for a newcomer."""

    seat: Count
    level: str = ""


class NewInvite(Request, tag="new_invite"):
    """Host: the old invite stops working. Seated players' keys and rejoin codes still work."""


class Configure(Request, tag="configure"):
    """Host: change what is given."""

    hints: bool | None = None
    turn_seconds: Timer | None = None
    label: str | None = None
    auction_countdown: bool | None = None


AnyRequest: Any = reduce(or_, Request.__subclasses__())


# Answers to questions, which `Done` carries


class AdviceReply(Struct, frozen=True):
    text: str
    move: Raw = NIL
    verdict: str = ""  # of an offer: good, fair or poor


class LogPage(Struct, frozen=True):
    first: int  # the number of its first update; the log begins at 0
    updates: list[Raw]  # each a list of events


# From a server


class Message(Struct, frozen=True): ...


class Done(Message, frozen=True, tag="done"):
    id: int
    answer: Raw = NIL


class Refusal(Message, frozen=True, tag="refusal"):
    id: int
    reason: str


class Welcome(Message, frozen=True, tag="welcome"):
    version: int
    lobby: bool  # whether this connection may use the lobby
    name: str = ""  # the name that the guest gave on the `ssh` line
    messages_a_second: int = 0  # the most that it takes; 0 is no limit


class Lobby(Message, frozen=True, tag="lobby"):
    """You are in the lobby. It is sent again whenever it changes."""

    tables: tuple[TableSummary, ...]
    editions: tuple[EditionSummary, ...]


class Line(Message, frozen=True, tag="line"):
    """A line beside the game: a person's `chat`, a bot's `remark`, or the table's `notice`."""

    kind: Literal["chat", "remark", "notice"]
    text: str
    name: str = ""
    seat: int | None = None
    comment: bool = False  # this `chat` is a bot's word on a big moment, which a client may hide
    offer: int = 0  # this `chat` is a note with the offer of this id
    earlier: bool = False  # it was said at this table before a rematch


class Snapshot(Message, frozen=True, tag="snapshot"):
    """The whole table: on entering, at the start, on a rematch and when your seats change."""

    table: TableInfo
    ruleset: str
    number: int  # of the last update; -1 before the start
    view: dict[str, Raw]
    log: LogPage  # the latest page
    lines: tuple[Line, ...]


class Update(Message, frozen=True, tag="update"):
    """A move was made and saved. `view` holds the top-level fields that changed."""

    number: int
    seat: int | None  # who moved; nobody, if the clock did it
    events: Raw
    view: dict[str, Raw]


class ReplayPage(Struct, frozen=True):
    """The answer to `AskReplay`: updates as a spectator got them. The first has a whole view."""

    game: str
    length: int  # how many updates the game has
    updates: list[Update]


class TableUpdate(Message, frozen=True, tag="table_update"):
    table: TableInfo


class Proof(Message, frozen=True, tag="proof"):
    """What is needed to check a finished game's dice."""

    game: str
    secret: bytes
    opening: Raw  # the state before the first move
    updates: list[Raw]  # each a list of events, with nothing hidden
    staged: bool = False  # it began from a scenario


class Goodbye(Message, frozen=True, tag="goodbye"):
    reason: str
    retry: bool = False  # whether dialling again may help


AnyMessage: Any = reduce(or_, Message.__subclasses__())
