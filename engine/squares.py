"""What the squares of every board have in common."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from passgo.engine.sentences import Where
from passgo.engine.text import clipped, width

FEWEST_SQUARES, MOST_SQUARES = 16, 60
_CELLS = {"name": 30, "short": 12, "label": 5, "code": 3}
_Text = Annotated[str, Meta(max_length=120)]


class Named(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A name in four lengths, for the room that a screen has. Any left out is cut from `name`."""

    name: Annotated[str, Meta(min_length=1, max_length=120)]
    short: _Text = ""
    label: _Text = ""
    code: _Text = ""

    def __post_init__(self) -> None:
        for form in ("short", "label", "code"):
            if not getattr(self, form):
                force_setattr(self, form, clipped(self.short or self.name, _CELLS[form]))


def where(squares: Sequence[Named], square: int) -> Where:
    return Where(square, squares[square].name, squares[square].short)


def board_faults(squares: Sequence[Named]) -> Iterator[str]:
    """Why these squares cannot be drawn as a ring."""
    if len(squares) % 4 or not FEWEST_SQUARES <= len(squares) <= MOST_SQUARES:
        yield (
            f"squares: There are {len(squares)}. A board has {FEWEST_SQUARES} to {MOST_SQUARES},"
            " in a multiple of four: add or remove some."
        )
    for index, square in enumerate(squares):
        for form, cells in _CELLS.items():
            if width(getattr(square, form)) > cells:
                yield f"squares[{index}] ({square.name}).{form}: Shorten it to {cells} cells."
