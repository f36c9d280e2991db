"""The types that plain mode's commands share: console, question, command line and command."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.move_parser import MoveParser
from passgo.engine.moves import Move, Proposal
from passgo.engine.sentences import counted
from passgo.engine.state import State
from passgo.engine.text import printable
from passgo.net.client.client import Client
from passgo.net.protocol.messages import Pace, SetPace, pace_field
from passgo.net.ssh.target import Target
from passgo.tui.exit_message import SshLines
from passgo.tui.invitation import Invitation
from passgo.tui.plain.bot_hold import BotHold
from passgo.tui.plain.narration import narrate
from passgo.tui.plain.presenter import TextPresenter, text_presenter_for

LONGEST_ANSWER = 10  # lines

Action = Callable[["CommandLine"], Awaitable[None]]
Topic = Literal[
    "moves", "questions", "trading", "advice", "history", "listening", "talk", "table", "hosting"
]


@dataclass(frozen=True)
class Question:
    """Something that was asked. An empty line repeats its text, and `yes` or `no` answers it."""

    text: str
    yes: Action | None = None
    no: Action | None = None
    reply: Action | None = None  # takes any line that is not a command
    seat: int | None = None  # whom it is put to, if not everyone at this keyboard
    is_decision: bool = False  # the game waits for it
    maker: int | None = None  # of the offer that it is about


@dataclass
class Console:
    client: Client
    write: Callable[[str], object]
    is_serving: bool = False  # the game runs in this person's own process
    ssh_lines: SshLines | None = None
    joined: Target | None = None  # where `passgo join` connected to
    brief: bool = False  # the narration leaves out other players' routine
    pace: Pace | None = None  # until one is chosen, the table's
    save_settings: Callable[..., None] | None = None  # only for the person whose machine this is

    finished: bool = False
    note: str = ""  # for the next offer
    prompts: dict[Hashable, Question] = field(default_factory=dict)  # the table's, oldest first
    follow_up: Question | None = None  # a command's own question, which comes before those
    untold: list[Event] = field(default_factory=list)  # a bot's turn so far
    last_told: deque[str] = field(default_factory=lambda: deque(maxlen=LONGEST_ANSWER))
    unread: list[str] = field(default_factory=list)  # the rest of a long answer, for `more`

    def __post_init__(self) -> None:
        self.hold = BotHold(self.client)

    @property
    def presenter(self) -> TextPresenter[Any]:
        return text_presenter_for(self.client.ruleset.name)

    def tell(self, *lines: str) -> None:
        if lines:
            self.tell_events()
        for line in map(printable, lines):
            self.last_told.append(line)
            self.write(line)

    def tell_events(self) -> None:
        """Narrate what has been kept back, as one line."""
        events, self.untold = self.untold, []
        if events and (sentences := narrate(self.client, events, brief=self.brief)):
            self.tell(" ".join(sentences))

    def answer(self, lines: Iterable[str]) -> None:
        """Tell as many of the lines as one answer may have, and keep the rest for `more`."""
        told, self.unread = list(lines), []
        if len(told) > LONGEST_ANSWER:
            told, self.unread = told[: LONGEST_ANSWER - 1], told[LONGEST_ANSWER - 1 :]
            told.append(f"Type more for the other {counted(len(self.unread), 'line')}.")
        self.tell(*told)

    def ask(self, question: Question) -> None:
        self.follow_up = question
        self.tell(question.text)

    def questions(self) -> list[Question]:
        """Those that wait for an answer, the latest first."""
        return [*filter(None, [self.follow_up]), *reversed(self.prompts.values())]

    async def play(self, seat: int, *moves: Move, seen: State | None = None) -> None:
        """Make the moves. An offer takes the note with it."""
        note = self.note if isinstance(moves[-1], Proposal) else ""
        await self.client.play(seat, *moves, seen=seen, note=note)
        if note:
            self.note = ""

    async def send_pace(self) -> None:
        self.pace = self.pace or self.client.pace
        slow = self.pace == "slow"
        await self.client.request(SetPace(pace_field(self.pace), bids_in_turn=True, slow=slow))

    def name(self, seat: int) -> str:
        return self.client.table.seats[seat].name or f"Seat {seat + 1}"

    @property
    def invitation(self) -> Invitation:
        return Invitation.to(self.client.table, self.joined)

    def is_deciding(self) -> bool:
        """Whether someone here still plays by hand, so that the bots will stop for their turn."""
        client = self.client
        if not client.at_table or client.table.stage != "playing":
            return False
        return any(
            not client.table.seats[seat].auto and not client.view.players[seat].out
            for seat in client.seats
        )


@dataclass(frozen=True)
class CommandLine:
    """A typed line: the player named at its start, if any, and the words after its verb."""

    console: Console
    commands: Mapping[str, Command]  # by verb
    named: int | None
    words: MoveParser
    # As they were when the line was typed, before any bots played on.
    seen: State | None
    questions: Sequence[Question]

    @property
    def client(self) -> Client:
        return self.console.client

    def seat(self, for_decision: bool = False) -> int:
        """The seat that the line acts for. A decision owed by one local player needs no name."""
        seats = self.client.seats
        if self.named is not None:
            return self.named
        if not seats:
            raise Refused("You are watching. To play, type sit and your name.")
        owing = [seat for seat in seats if for_decision and seat in self.client.view.owing]
        if len(seats) == 1 or len(owing) == 1:
            return (owing or seats)[0]
        names = " or ".join(map(self.console.name, seats))
        raise Refused(f"Start the line with the player's name: {names}.")

    def viewer(self) -> int:
        """The seat to show information for: the one named, else a local one that must decide."""
        view, seats = self.client.view, self.client.seats
        likely = [self.named, *(seat for seat in seats if seat in view.owing), *seats, view.turn]
        return next(seat for seat in likely if seat is not None)

    def subject(self) -> int:
        """The player that the rest of the line names, or else the viewer."""
        seat = self.words.player(self.client.view) if self.words else self.viewer()
        self.words.finish()
        return seat

    def require_game(self) -> None:
        if self.client.table.stage == "waiting":
            raise Refused("The game has not started yet.")

    def rest(self) -> str:
        text, self.words.left = " ".join(self.words.left), []
        return text


class Command(NamedTuple):
    usage: str  # the verb and what follows it; Tab completes the words in capitals
    about: str
    run: Action
    topic: Topic
    immediate: bool = False  # does not wait for the bots to finish their turns
    place: Literal["table", "lobby", "anywhere"] = "table"
    listed: Callable[[Console], bool] = lambda console: True  # in help and completion

    @property
    def verb(self) -> str:
        return self.usage.split()[0]
