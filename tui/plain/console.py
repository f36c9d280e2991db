"""The types that plain mode's commands share: console, command line and command."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.move_parser import MoveParser
from passgo.engine.state import State
from passgo.engine.text import printable
from passgo.net.client.client import Client
from passgo.tui.exit_message import SshLines
from passgo.tui.plain.presenter import TextPresenter, text_presenter_for


@dataclass(frozen=True)
class Console:
    client: Client
    write: Callable[[str], object]
    is_serving: bool = False  # the game runs in this person's own process
    ssh_lines: SshLines | None = None

    @property
    def presenter(self) -> TextPresenter[Any]:
        return text_presenter_for(self.client.ruleset.name)

    def tell(self, *lines: str) -> None:
        for line in lines:
            self.write(printable(line))

    def name(self, seat: int) -> str:
        return self.client.table.seats[seat].name or f"Seat {seat + 1}"

    def lines_for(self, word: str, default: Sequence[str]) -> Sequence[str]:
        """The `ssh` lines for an invite or a rejoin code."""
        return self.ssh_lines(word) if self.ssh_lines and word else default

    def is_deciding(self) -> bool:
        """Whether someone here still plays by hand, so that the bots will stop for their turn."""
        client = self.client
        if not client.at_table or client.table.stage != "playing":
            return False
        return any(
            not client.table.seats[seat].auto and not client.view.players[seat].out
            for seat in client.seats
        )

    def narrate(self, events: list[Event]) -> list[str]:
        view = self.client.view
        sentences = (self.client.ruleset.describe(view, event) for event in events)
        texts = (sentence.text(view) for sentence in sentences if sentence)
        return [text if text.endswith((".", "!")) else f"{text}." for text in texts]


@dataclass(frozen=True)
class CommandLine:
    """A typed line: the player named at its start, if any, and the words after its verb."""

    console: Console
    named: int | None
    words: MoveParser
    seen: State | None  # the view when the line was typed, before any bots played on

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

    def require_game(self) -> None:
        if self.client.table.stage == "waiting":
            raise Refused("The game has not started yet.")

    def rest(self) -> str:
        text, self.words.left = " ".join(self.words.left), []
        return text


class Command(NamedTuple):
    usage: str
    about: str
    run: Callable[[CommandLine], Awaitable[None]]
    immediate: bool = False  # does not wait for the bots to finish their turns

    @property
    def verb(self) -> str:
        return self.usage.split()[0]
