"""The seats of the set-up screen: who plays each, and their name, token and colour."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.dom import DOMNode

from passgo.ai.registry import levels
from passgo.engine.text import NAME_CELLS
from passgo.net.protocol.messages import SeatSetup
from passgo.tui.base_app import app_of
from passgo.tui.theme.app import palette_of
from passgo.tui.theme.palette import SEAT_COLOURS, colour_order, seat_colour
from passgo.tui.theme.tokens import PIECES, glyph_of
from passgo.tui.widgets.fields import Picker, PickerOption, TextField
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.text import bold, muted

MAX_SEATS = 8
_INITIAL = "The token is the name's first letter"


def token_options(initial: str, own: Sequence[str] = ()) -> list[PickerOption[str]]:
    """The first letter of the name, then the board's own pieces, and then the usual ones."""
    options = [PickerOption("", initial, _INITIAL)]
    for name in dict.fromkeys((*filter(None, own), *PIECES)):
        glyph = glyph_of(name)
        about = "" if glyph else ": a picture on a large board, and else the initial"
        options.append(PickerOption(name, glyph or name, f"The token is the {name}{about}"))
    return options


def colour_options(node: DOMNode, *, named: bool = False) -> list[PickerOption[str]]:
    """Any colour that is free, and then each one, on a swatch."""
    palette = palette_of(node)
    order = app_of(node).seat_order
    options = [PickerOption("", "any" if named else "·", "The colour goes by the seat")]
    for index, name in enumerate(SEAT_COLOURS):
        swatch = palette.colour(seat_colour(order.index(index)))
        label = f" {name} " if named else " "
        options.append(PickerOption(name, label, f"The colour is {name}", swatch))
    return options


class SeatRow(Horizontal):
    def __init__(self, index: int, seat: SeatSetup | None, ruleset: str) -> None:
        super().__init__(id=f"seat-{index}")
        self.index = index
        self.extra_money = seat.extra_money if seat else 0
        self._kept = _kept_player(seat, ruleset)
        self.who = Picker("", [*_players(ruleset), *self._kept], seat and _player(seat))
        self.number = TextBlock()
        self.name_field = TextField(
            seat.name if seat else "",
            about=f"A name in any script, up to {NAME_CELLS} letters wide",
            placeholder="any name",
        )
        token = seat.token if seat else ""
        self.token = Picker("", token_options("", [token]), token)
        self.colour = Picker("", colour_options(self), seat.colour if seat else "")
        self.who.add_class("who")
        self.token.add_class("token")
        self.colour.add_class("colour")

    def compose(self) -> ComposeResult:
        yield from (self.number, self.who, self.name_field, self.token, self.colour)

    def set_ruleset(self, ruleset: str, *, allowed: bool) -> None:
        """A seat beyond the edition's last stays visible until it is emptied."""
        self.who.offer([*_players(ruleset), *self._kept], self.who.value)
        player = self.who.value
        self.display = allowed or player is not None or self.who.has_focus
        for field in (self.name_field, self.token, self.colour):
            field.display = bool(player and player.kind != "open")

    def read(self) -> SeatSetup | None:
        player = self.who.value
        if player is None or player.kind == "open":
            return player and replace(player, extra_money=self.extra_money)
        name = self.name_field.value.strip()
        return SeatSetup(
            player.kind, name, self.token.value, player.level, self.colour.value, self.extra_money
        )


def show_tokens(rows: Sequence[SeatRow], own: Sequence[str]) -> None:
    """Number the seats in the colours that they will play in, and show each one's initial."""
    taken, order = 0, colour_order([row.colour.value for row in rows if row.who.value])
    for row in rows:
        if row.who.value:
            row.number.say(
                bold(f"{taken + 1}{'+' * bool(row.extra_money)}", seat_colour(order[taken]))
            )
            taken += 1
        else:
            row.number.say(muted("·"))
        initial = row.name_field.value.strip()[:1].upper() or "·"
        row.token.offer(token_options(initial, own), row.token.value)


def _kept_player(seat: SeatSetup | None, ruleset: str) -> list[PickerOption[SeatSetup | None]]:
    """For a rematch: the guest or the bot of one's own that had this seat."""
    if seat and seat.kind == "open" and seat.name:
        return [PickerOption(_player(seat), seat.name, f"{seat.name} keeps this seat")]
    if seat and seat.kind == "bot" and seat.level not in levels(ruleset):
        return [PickerOption(_player(seat), seat.level, "The same bot as before")]
    return []


def _player(seat: SeatSetup) -> SeatSetup:
    if seat.kind == "open":
        return replace(seat, extra_money=0)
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
