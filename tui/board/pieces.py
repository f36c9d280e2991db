"""The tokens on a square: a line of letters, or pictures where there is room."""

from collections.abc import Sequence
from typing import NamedTuple

from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.token_pictures import PICTURE_HEIGHT, PICTURE_WIDTH, picture
from passgo.tui.widgets.text import Span, bold, cells

_LABEL_WIDTH = 3
PICTURED_WIDTH = PICTURE_WIDTH + _LABEL_WIDTH  # of a picture with its letter


class Piece(NamedTuple):
    token: str
    seat: int
    jailed: bool = False
    yours: bool = False
    picture: str = ""


def token_line(pieces: Sequence[Piece], width: int) -> list[Span]:
    """Every token if they fit, or else the first and how many more."""
    if not pieces:
        return []
    wide = [span for piece in pieces for span in _framed(piece)]
    narrow = [_on_colour(piece, "║" * piece.jailed + piece.token) for piece in pieces]
    bare = [_on_colour(piece, piece.token) for piece in pieces]
    more = [bold(f"+{len(pieces) - 1}", "ink")] if len(pieces) > 1 else []
    first = _framed(pieces[0])
    for line in (wide, [*first, *narrow[1:]], narrow, bare, [*first, *more], [bare[0], *more]):
        if cells(line) <= width:
            return line
    return [bare[0], bold("+", "ink")][: max(1, width)]


def token_pictures(pieces: Sequence[Piece], width: int) -> list[list[Span]]:
    """Lines with as many pictures as fit, and beside the last, the letters of those left over."""
    count = min(len(pieces), width // PICTURED_WIDTH)
    lines: list[list[Span]] = [[] for _ in range(PICTURE_HEIGHT)]
    for index, piece in enumerate(pieces[:count]):
        last = index == count - 1
        others = pieces[count:] if last else ()
        room = _LABEL_WIDTH + (width - count * PICTURED_WIDTH if last else 0)
        half = (len(others) + 1) // 2
        labels = [
            token_line(others[half:], room),
            token_line(others[:half], room),
            token_line([piece], room),
        ]
        widest = max(map(cells, labels))
        for line, row, label in zip(lines, picture(piece.picture), labels, strict=True):
            line += [Span(row, seat_colour(piece.seat)), *label]
            line.append(Span(" " * (widest - cells(label))))
    return lines


def _framed(piece: Piece) -> list[Span]:
    """An owner's name never has a frame. Brackets show only where the colour cannot."""
    if piece.jailed or piece.yours:
        return [_on_colour(piece, ("║{}║" if piece.jailed else "▶{}◀").format(piece.token))]
    colour = seat_colour(piece.seat)
    return [Span("[", colour, colour), _on_colour(piece, piece.token), Span("]", colour, colour)]


def _on_colour(piece: Piece, text: str) -> Span:
    return Span(text, fill=seat_colour(piece.seat), bold=True)
