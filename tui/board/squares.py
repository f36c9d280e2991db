"""One square of the board, drawn with as much detail as its size allows.

An owner is a name on an area of their colour. A token is a framed letter or a picture.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from passgo.engine.text import clipped
from passgo.tui.board.pieces import PICTURED_WIDTH, Piece, token_line, token_pictures
from passgo.tui.board.presenter import Landing, Tile
from passgo.tui.board.ring import Side
from passgo.tui.theme.palette import seat_colour
from passgo.tui.theme.token_pictures import PICTURE_HEIGHT
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, clip, fitting, plain, wrap

_LANDING_STYLES = {  # colour and fill
    "loss": ("card-loss", "card"),
    "gain": ("gain", ""),
    "choice": ("card-ink", "card"),
}


class Square(NamedTuple):
    """All that decides how a square looks."""

    tile: Tile
    side: Side
    size: Size
    fill: str
    owner: tuple[str, ...] = ()  # their name, in ever fewer cells
    pieces: tuple[Piece, ...] = ()  # the first is the last to be left out
    landing: Landing | None = None  # shown in place of the tile's value
    selected: bool = False  # under the cursor
    pictures: bool = True  # whether the font has the blocks that they are drawn with
    staggered: bool = False  # its figure changes lines, clear of the one to its left


@lru_cache(1024)
def draw_square(square: Square) -> Canvas:
    """The result is shared between frames and guests: paste it, never draw on it."""
    canvas = Canvas(*square.size, square.fill)
    if square.side in ("top", "bottom"):
        _in_row(canvas, square)
    elif square.side == "corner" and not square.tile.colour:
        _corner(canvas, square)
    else:  # a custom board may put a deed on a corner
        _in_column(canvas, square)
    return canvas


def ends_in_a_figure(square: Square) -> bool:
    """Whether the outer line of a low square is a figure that reaches its right edge."""
    width, height = square.size
    low = square.side in ("top", "bottom") and height == 3
    if not low or square.pieces or square.staggered:
        return False
    return cells(_value(square, width - 1, width)) == width


def _in_row(canvas: Canvas, square: Square) -> None:
    """A square of the top or bottom row, with its name on a band against the centre."""
    tile, top = square.tile, square.side == "top"
    inside = canvas.area.shrink((0, 1, 0, 0))  # a column parts its words from its neighbour's
    depth = 2 if canvas.height >= 7 else 1
    band = Region(0, canvas.height - depth if top else 0, canvas.width, depth)
    if tile.colour:
        canvas.fill(band, tile.colour, "")
    names = _names(square, inside.width, depth, on_band=True)
    for y, name in enumerate(names, band.y + (depth - len(names)) * top):
        canvas.centre(inside, y, name)
    if canvas.height < 5:
        canvas.write(inside.right, band.y, _brief_mark(tile))
    blocks = _row_blocks(square, canvas.height - depth)
    lines = [line for block in (reversed(blocks) if top else blocks) for line in block]
    for y, line in enumerate(lines, band.y - len(lines) if top else depth):
        canvas.centre(inside if cells(line) <= inside.width else canvas.area, y, line)


def _row_blocks(square: Square, height: int) -> list[Sequence[Line]]:
    """What lies beyond the band, from the band outwards."""
    width = square.size.width
    owner, tokens = _owner(square, width - 1), token_line(square.pieces, width)
    value = _value(square, width - 1, width)
    if height == 2:  # a token takes the value's line, and what matters more takes the owner's
        near = value if tokens and (square.landing or not owner) else owner
        return [[tokens or value], [near]] if square.staggered else [[near], [tokens or value]]
    if height == 3:
        return [[owner], [value], [tokens]]
    marks = _marks(square, width - 1)
    if height >= 3 + PICTURE_HEIGHT and square.pictures and width > PICTURED_WIDTH:
        buildings = _picture(square.tile, width - 1) or ["", marks]
        pictures = token_pictures(square.pieces, width)
        return [buildings, [_owner_and_value(square, width - 1)], pictures]
    return [[marks], [owner], [value], [tokens]]


def _in_column(canvas: Canvas, square: Square) -> None:
    """A square of the left or right column, with a band against the centre."""
    tile, left, wide = square.tile, square.side == "left", canvas.width >= 14
    thick = 1 + wide
    band = Region(canvas.width - thick if left else 0, 0, thick, canvas.height)
    margin = int(canvas.width >= 19)
    body = Region(margin if left else thick + wide, 0, canvas.width - thick - wide - margin, 1)
    if tile.colour:
        canvas.fill(band, tile.colour, "")
    pictured = square.pictures and canvas.height > PICTURE_HEIGHT and body.width >= 20
    buildings = _picture(tile, body.width - PICTURED_WIDTH + 1) if pictured else ()
    if not pictured and (canvas.height < 3 or square.pieces):
        canvas.centre(band, (canvas.height - 1) // 2, bold(fitting(thick, *tile.marks)))
    if canvas.height == 1:
        _one_line(canvas, body, square)
        return
    top = max(0, canvas.height - 4) // 2
    if pictured:
        pictures = token_pictures(square.pieces, body.width - 8 if square.pieces[1:2] else 10)
        taken = cells(pictures[0])
        holder = _owner_and_value(square, body.width - taken)
        marks = _marks(square, 0 if tile.faded else body.width - taken)
        lines: list[Line] = [*_names(square, body.width, 1), holder, *(buildings or [marks])]
        for y, line in enumerate(lines, top):
            canvas.write(body.x, y, line)
        for y, line in enumerate(pictures, top + 1):
            canvas.write(body.right - taken + 1, y, line)
        return
    if canvas.height == 2:
        tokens = token_line(square.pieces, max(1, body.width - 3 - (body.width > 6)))
        name = _names(square, body.width - cells(tokens), 1)[0]
        canvas.write(body.x, 0, name)
        canvas.write(body.right - cells(tokens), 0, tokens)
    else:
        canvas.write(body.x, top, _names(square, body.width, 1)[0])
        tokens = token_line(square.pieces, body.width)
        canvas.justify(body, top + 2, Row("" if tokens else _marks(square, body.width), tokens))
    canvas.write(body.x, top + 1, _owner_and_value(square, body.width))


def _one_line(canvas: Canvas, body: Region, square: Square) -> None:
    tokens = token_line(square.pieces, max(1, min(3, body.width - 7)))
    longest = 3 if body.width < 14 else 5 if body.width < 24 else 12
    canvas.write(body.x, 0, _names(square, longest, 1)[0])
    room = body.width - longest - 1 - cells(tokens)
    canvas.write(body.x + longest + 1, 0, _owner_and_value(square, room))
    canvas.write(body.right - cells(tokens), 0, tokens)


def _corner(canvas: Canvas, square: Square) -> None:
    width, height = canvas.area.size
    value, tokens = _value(square, width - (width > 5)), [token_line(square.pieces, width)]
    if square.pictures and height >= 3 + PICTURE_HEIGHT and width >= PICTURED_WIDTH:
        tokens = token_pictures(square.pieces, width)
    below = [[value], *tokens] if height > 2 else tokens if square.pieces else [[value]]
    below = [line for line in below if cells(line) or height > 3]
    names = _names(square, width - (width > 5) - (width > 12), min(2, height - len(below)))
    lines = [[name if square.selected else bold(name.text.upper(), "gold")] for name in names]
    for y, line in enumerate([*lines, *below], (height - len(lines) - len(below) + 1) // 2):
        canvas.centre(canvas.area, y, line)


def _names(square: Square, width: int, lines: int, *, on_band: bool = False) -> list[Span]:
    """The longest of the edition's names that fits without breaking a word."""
    tile = square.tile
    rows = [tile.names[-1]]
    whole, short, label, code = tile.names
    if short.startswith(label) and short[len(label) :][:1].isalpha() and width > cells(label):
        label = clipped(short, width)  # it was cut from the name, so cut it no more than need be
    for name in (whole, short, label, code):
        wrapped = [plain(line) for line in wrap(name, max(1, width))]
        if len(wrapped) <= lines and " ".join(wrapped) == name:
            rows = wrapped
            break
    if square.selected:
        return [Span(row, fill="gold", bold=True) for row in rows]
    if on_band and tile.colour:
        return [Span(row) for row in rows]
    return [Span(row, "ink" if tile.colour and not tile.faded else "muted") for row in rows]


def _owner(square: Square, width: int) -> list[Span]:
    tile, name = square.tile, fitting(width, *square.owner)
    if tile.owner is None or not name:
        return []
    return [Span(name, "ink" if tile.dangerous else seat_colour(tile.owner), bold=not tile.faded)]


def landing_badge(landing: Landing, wording: str) -> Span:
    return Span(wording, *_LANDING_STYLES[landing.kind], bold=True)


def _value(square: Square, *widths: int) -> Span:
    """In the first of the widths that any wording fits."""
    tile, landing = square.tile, square.landing
    wordings = landing.wordings if landing else tile.values
    text = next(filter(None, (fitting(width, *wordings) for width in widths)), "")
    if landing and text:
        return landing_badge(landing, text)
    return Span(text, "muted" if tile.owner is None or tile.faded else "ink", bold=tile.dangerous)


def _owner_and_value(square: Square, width: int) -> list[Span]:
    """Both if they fit, or else the one that matters more."""
    shortest = cells(square.owner[-1]) if square.owner else -1
    value = _value(square, width - shortest - 1)
    if not value.text and (square.tile.dangerous or square.landing):
        value = _value(square, width - shortest, width)
    owner = _owner(square, max(shortest, width - cells(value) - bool(value.text)))
    if cells([*owner, value]) > width:
        return [value] if value.text else []
    return [
        *owner,
        Span(" " * bool(owner and value.text and cells([*owner, value]) < width)),
        value,
    ]


def _marks(square: Square, width: int) -> Span:
    tile = square.tile
    if tile.marks:
        return bold(fitting(width, *tile.marks), "ink" if tile.dangerous else tile.mark_colour)
    return Span("" if tile.icon in tile.names else tile.icon, "muted")


def _brief_mark(tile: Tile) -> list[Span]:
    """For a band. It has a fill of its own, to stand apart from the name."""
    mark = fitting(1, *tile.marks)
    return [Span(mark, tile.mark_colour, "page", bold=True)] if mark else []


def _picture(tile: Tile, width: int) -> Sequence[Line]:
    return [clip(line, width) for line in tile.picture]
