"""One square of the board, drawn with as much detail as its size allows."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from passgo.tui.board.presenter import Tile
from passgo.tui.board.ring import Side
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Span, bold, cells, fitting, plain, wrap


class Piece(NamedTuple):
    token: str
    seat: int
    jailed: bool = False


class Square(NamedTuple):
    """All that decides how a square looks."""

    tile: Tile
    side: Side
    size: Size
    fill: str
    owner: str  # their token
    pieces: tuple[Piece, ...]  # the mover's first
    selected: bool = False  # under the cursor


@lru_cache(1024)
def draw_square(square: Square) -> Canvas:
    """The result is shared between frames and guests: paste it, never draw on it."""
    canvas = Canvas(*square.size, square.fill)
    if square.side == "corner":
        _corner(canvas, square)
    elif square.side in ("left", "right"):
        _left_or_right(canvas, square)
    elif canvas.height > 2:
        _top_or_bottom(canvas, square)
    else:
        _two_lines(canvas, square)
    return canvas


def token_line(pieces: tuple[Piece, ...], width: int) -> list[Span]:
    """Every token if they fit, or else the mover's and how many more."""
    if not pieces:
        return []
    wide = [_token(piece, "║{}║" if piece.jailed else " {} ") for piece in pieces]
    narrow = [_token(piece, "║{}" if piece.jailed else "{}") for piece in pieces]
    more = [bold(f"+{len(pieces) - 1}", "ink")] if len(pieces) > 1 else []
    first = _token(pieces[0], "{}")
    for line in (wide, narrow, [wide[0], *more], [first, *more]):
        if cells(line) <= width:
            return line
    return [first, bold(str(len(pieces)), "ink")][: max(1, width)]


def _token(piece: Piece, shape: str) -> Span:
    return Span(shape.format(piece.token), fill=seat_colour(piece.seat), bold=True)


def _top_or_bottom(canvas: Canvas, square: Square) -> None:
    """A square of the top or bottom row: the band, and then name, value and tokens."""
    tile, width = square.tile, canvas.width - 1
    top = square.side == "top"
    band = Region(0, canvas.height - 1 if top else 0, canvas.width, 1)
    body = Region(0, 0 if top else 1, width, canvas.height - 1)
    if tile.colour:
        canvas.fill(band, tile.colour, "")
    canvas.centre(band.crop_size((width, 1)), band.y, bold(fitting(width, *tile.marks)))
    if body.height >= 4:
        edge = (0, 0 if top else canvas.height - 1)
        _owner_edge(canvas, square, [edge], ("▔" if top else "▁") * width)
        body = Region(0, 1, width, body.height - 1)
    lines = 1 + (body.height > 3)
    names = _names(square, width, lines)
    y = body.y + max(0, body.height - lines - 2) // 2
    for row, name in enumerate(names, y + (lines - len(names)) * top):
        canvas.centre(body, row, name)
    if body.height == 2:
        _value_and_pieces(canvas, square, y + 1, canvas.area)
        return
    icon = Span("" if names[0].text == tile.icon else tile.icon, "muted")
    canvas.centre(body, y + lines, _value(square, width) or icon)
    canvas.centre(body, y + lines + 1, token_line(square.pieces, width))


def _two_lines(canvas: Canvas, square: Square) -> None:
    """Two lines: the name on the band, and owner, buildings and tokens outside it."""
    band = 1 if square.side == "top" else 0
    name = _names(square, canvas.width - 1, 1)[0]
    if square.tile.colour:
        canvas.fill(Region(0, band, canvas.width, 1), square.tile.colour, "")
        name = name if square.selected else Span(name.text)
    canvas.write(0, band, name)
    _value_and_pieces(canvas, square, 1 - band, canvas.area, terse=True)


def _left_or_right(canvas: Canvas, square: Square) -> None:
    """A square of the left or right column, with its band against the centre."""
    tile, left = square.tile, square.side == "left"
    wide = canvas.width >= 14
    thick = 2 if wide else 1
    band = Region(canvas.width - thick if left else 0, 0, thick, canvas.height)
    margin = canvas.width >= 19
    x = wide + margin if left else thick + wide
    body = Region(x, 0, canvas.width - thick - wide - 2 * margin, canvas.height)
    if tile.colour:
        canvas.fill(band, tile.colour, "")
    if wide:
        edge = [(0 if left else canvas.width - 1, y) for y in range(canvas.height)]
        _owner_edge(canvas, square, edge, "▏" if left else "▕")
    # A row of like marks, such as houses, is drawn vertically where the band is long enough.
    alike = (mark for mark in tile.marks if len(mark) > 1 and len(set(mark)) == 1)
    column = fitting(band.height, *alike) if band.height > 3 else ""
    marks = [bold(mark) for mark in column] or [bold(fitting(thick, *tile.marks))]
    for y, mark in enumerate(marks, (band.height - len(marks)) // 2):
        canvas.centre(band, y, mark)
    if canvas.height == 1:
        name = _names(square, body.width - 4, 1)[0]
        canvas.write(body.x, 0, name)
        _value_and_pieces(canvas, square, 0, body.shrink((0, 0, 0, cells(name) + 1)))
        return
    names = _names(square, body.width, 1 if canvas.height < 4 else 2)
    y = max(0, (canvas.height - len(names) - 1) // 2)
    for offset, name in enumerate(names):
        canvas.write(body.x, y + offset, name)
    _value_and_pieces(canvas, square, y + len(names), body)


def _corner(canvas: Canvas, square: Square) -> None:
    area, width = canvas.area, canvas.width
    alone = not (square.pieces or square.tile.values)
    names = _names(square, width - 2 - 2 * (width > 12), 1 + (alone or canvas.height > 3))
    lines: list[list[Span]] = [
        [name if square.selected else bold(name.text.upper(), "gold")] for name in names
    ]
    if square.tile.colour and not square.selected:  # a custom board may put a deed here
        marks = fitting(width - 4, *square.tile.marks[-2:])
        name = _names(square, width - 1 - cells(marks), 1)[0].text
        lines = [[Span(f"{name} {marks}".strip().center(width), fill=square.tile.colour)]]
    if canvas.height > 3:
        lines += [_value(square, width - 2), token_line(square.pieces, width)]
    elif not alone:
        owner = [_owned(square, f"{square.owner} ")] if square.owner else []
        pieces = token_line(square.pieces, width - cells(owner))
        lines.append([*owner, *pieces] if pieces else _value(square, width))
    for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
        canvas.centre(area, y, line)


def _value_and_pieces(
    canvas: Canvas, square: Square, y: int, area: Region, *, terse: bool = False
) -> None:
    """Share a line. Tokens give way only to the owner and, if `terse`, the buildings."""
    owner = [] if square.tile.owner is None else [_owned(square, square.owner)]
    if terse and square.tile.marks:
        owner.append(_terse_mark(square))
    whole = owner if terse else _value(square, area.width)
    room = area.width - cells(owner)
    spare = area.width - cells(whole) - bool(whole)
    pieces = token_line(
        square.pieces, spare if spare >= max(3, len(square.pieces)) else min(room, 3)
    )
    room = area.width - cells(pieces) - (area.width > 5 and bool(pieces))
    canvas.write(area.x, y, owner if terse else _value(square, room))
    canvas.write(area.right - cells(pieces), y, pieces)


def _names(square: Square, width: int, lines: int) -> list[Span]:
    """The longest of the edition's names that fits without breaking a word."""
    tile = square.tile
    rows = [tile.names[-1]]
    for name in tile.names:
        wrapped = [plain(line) for line in wrap(name, width)]
        if len(wrapped) <= lines and " ".join(wrapped) == name:
            rows = wrapped
            break
    if square.selected:
        return [Span(row, fill="gold", bold=True) for row in rows]
    dim = tile.faded or not (tile.colour or tile.owner is not None)
    return [Span(row, "muted" if dim else "ink") for row in rows]


def _value(square: Square, width: int) -> list[Span]:
    values = square.tile.values
    if square.tile.owner is None:
        text = fitting(width, *values)
        return [Span(text, "muted")] if text else []
    spaced = [f"{square.owner} {value}" for value in values]
    joined = [square.owner + value for value in values[-1:]]
    return [_owned(square, fitting(width, *spaced, *joined, square.owner))]


def _owned(square: Square, text: str) -> Span:
    owner = square.tile.owner
    return Span(text, "muted" if owner is None else seat_colour(owner), bold=not square.tile.faded)


def _terse_mark(square: Square) -> Span:
    """What follows the owner's token: "3▲" if no piece needs the room, or else "3"."""
    marks = square.tile.marks
    wide = not square.pieces and cells(marks[-1]) == 1
    mark = fitting(2, *marks[-2:]) if wide else marks[-1]
    return Span(mark, "muted" if square.tile.faded else "ink")


def _owner_edge(canvas: Canvas, square: Square, spots: list[tuple[int, int]], stroke: str) -> None:
    """A thin line in the owner's colour along the outer edge, so that holdings stand out."""
    if square.tile.owner is not None:
        for x, y in spots:
            canvas.write(x, y, Span(stroke, seat_colour(square.tile.owner)))
