"""The seats of the set-up screen: who plays each, under what name and with which token."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from passgo.ai.registry import levels
from passgo.engine.text import NAME_CELLS
from passgo.net.protocol.messages import SeatSetup
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import PIECES
from passgo.tui.widgets.fields import Option, Picker, TextField
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.text import bold, muted

MOST_SEATS = 8


def token_options(initial: str, *, named: bool = False) -> list[Option[str]]:
    """The first letter of the name, and then the pieces."""
    first = Option("", "your initial" if named else initial, "The token is the name's first letter")
    return [
        first,
        *(
            Option(name, f"{glyph} {name}" if named else glyph, f"The token is the {name}")
            for name, glyph in PIECES.items()
        ),
    ]


class SeatRow(Horizontal):
    def __init__(self, index: int, seat: SeatSetup | None, ruleset: str) -> None:
        super().__init__(id=f"seat-{index}")
        self.index = index
        self.who = Picker("", _players(ruleset), seat and _player(seat))
        self.number = TextBlock()
        self.called = TextField(
            seat.name if seat else "",
            about=f"A name in any script, up to {NAME_CELLS} letters wide",
            placeholder="any name",
        )
        self.token = Picker("", token_options(""), seat.token if seat else "")
        self.who.add_class("who")
        self.token.add_class("token")

    def compose(self) -> ComposeResult:
        yield from (self.number, self.who, self.called, self.token)

    def follow(self, ruleset: str, *, allowed: bool) -> None:
        """A seat beyond the edition's last stays on show until it is emptied: nobody vanishes."""
        self.who.offer(_players(ruleset), self.who.value)
        player = self.who.value
        self.display = allowed or player is not None or self.who.has_focus
        self.called.display = self.token.display = bool(player and player.kind != "open")

    def read(self) -> SeatSetup | None:
        player = self.who.value
        if player is None or player.kind == "open":
            return player
        return SeatSetup(player.kind, self.called.value.strip(), self.token.value, player.level)


def show_tokens(rows: Sequence[SeatRow]) -> None:
    """Number the seats in the colours that they will play in, and show each one's initial."""
    taken = 0
    for row in rows:
        if row.who.value:
            row.number.say(bold(str(taken + 1), seat_colour(taken)))
            taken += 1
        else:
            row.number.say(muted("·"))
        initial = row.called.value.strip()[:1].upper() or "·"
        row.token.offer(token_options(initial), row.token.value)


def _player(seat: SeatSetup) -> SeatSetup:
    return SeatSetup(seat.kind, level=seat.level) if seat.kind == "bot" else SeatSetup(seat.kind)


def _players(ruleset: str) -> list[Option[SeatSetup | None]]:
    return [
        Option(None, "empty", "Nobody sits here. Left or right adds a player"),
        Option(SeatSetup("here"), "here", "A person at this keyboard"),
        Option(SeatSetup("open"), "remote", "A friend elsewhere, who needs nothing but ssh"),
        *(
            Option[SeatSetup | None](SeatSetup("bot", level=level), f"{level} bot", about)
            for level, about in levels(ruleset).items()
        ),
    ]
