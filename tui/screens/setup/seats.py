"""The seats of the set-up screen: who plays each, under what name and with which token."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from passgo.ai.registry import levels
from passgo.engine.text import NAME_CELLS
from passgo.net.protocol.messages import SeatSetup
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.tokens import PIECES
from passgo.tui.widgets.fields import Picker, PickerOption, TextField
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.text import bold, muted

MAX_SEATS = 8
_INITIAL = "The token is the name's first letter"


def token_options(initial: str, *, named: bool = False) -> list[PickerOption[str]]:
    """The first letter of the name, and then the pieces."""
    options = [PickerOption("", "your initial" if named else initial, _INITIAL)]
    for name, glyph in PIECES.items():
        label = f"{glyph} {name}".strip() if named or not glyph else glyph
        options.append(PickerOption(name, label, f"The token is the {name}"))
    return options


class SeatRow(Horizontal):
    def __init__(self, index: int, seat: SeatSetup | None, ruleset: str) -> None:
        super().__init__(id=f"seat-{index}")
        self.index = index
        self.who = Picker("", _players(ruleset), seat and _player(seat))
        self.number = TextBlock()
        self.name_field = TextField(
            seat.name if seat else "",
            about=f"A name in any script, up to {NAME_CELLS} letters wide",
            placeholder="any name",
        )
        self.token = Picker("", token_options(""), seat.token if seat else "")
        self.who.add_class("who")
        self.token.add_class("token")

    def compose(self) -> ComposeResult:
        yield from (self.number, self.who, self.name_field, self.token)

    def set_ruleset(self, ruleset: str, *, allowed: bool) -> None:
        """A seat beyond the edition's last stays visible until it is emptied."""
        self.who.offer(_players(ruleset), self.who.value)
        player = self.who.value
        self.display = allowed or player is not None or self.who.has_focus
        self.name_field.display = self.token.display = bool(player and player.kind != "open")

    def read(self) -> SeatSetup | None:
        player = self.who.value
        if player is None or player.kind == "open":
            return player
        return SeatSetup(player.kind, self.name_field.value.strip(), self.token.value, player.level)


def show_tokens(rows: Sequence[SeatRow]) -> None:
    """Number the seats in the colours that they will play in, and show each one's initial."""
    taken = 0
    for row in rows:
        if row.who.value:
            row.number.say(bold(str(taken + 1), seat_colour(taken)))
            taken += 1
        else:
            row.number.say(muted("·"))
        initial = row.name_field.value.strip()[:1].upper() or "·"
        row.token.offer(token_options(initial), row.token.value)


def _player(seat: SeatSetup) -> SeatSetup:
    return SeatSetup(seat.kind, level=seat.level) if seat.kind == "bot" else SeatSetup(seat.kind)


def _players(ruleset: str) -> list[PickerOption[SeatSetup | None]]:
    return [
        PickerOption(None, "empty", "Nobody sits here. Left or right adds a player"),
        PickerOption(SeatSetup("here"), "here", "A person at this keyboard"),
        PickerOption(SeatSetup("open"), "remote", "A friend elsewhere, who needs nothing but ssh"),
        *(
            PickerOption[SeatSetup | None](SeatSetup("bot", level=level), f"{level} bot", about)
            for level, about in levels(ruleset).items()
        ),
    ]
