"""How a window of any size is shared between the board and the panes."""

from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

from passgo.tui.board import ring
from passgo.tui.board.ring import PANES_WIDTH, Ring
from passgo.tui.widgets.window import MIN_WINDOW

_BARS = 2  # the window's top and bottom lines
_DESKTOP_WIDTH = 80
_MIN_PANES_HEIGHT = 6
_STRIP_BOARD_HEIGHT = 19  # the strip, a card and thumb-sized buttons


class Layout(NamedTuple):
    board: Region
    panes: Region = NULL_REGION  # if empty, a pane shows only while it is enlarged
    ring: Ring | None = None  # with none, the board is a strip of squares
    touch: bool = True  # whether the window may be a phone's, so that buttons should be large
    too_small: bool = False


def layout_for(squares: int, size: Size) -> Layout:
    """The layout of what lies between the window's top and bottom lines."""
    width, height = size
    if width < MIN_WINDOW.width or height < MIN_WINDOW.height - _BARS:
        return Layout(size.region, too_small=True)
    spare = width - ring.min_width(squares)
    beside = spare >= PANES_WIDTH and height >= ring.MIN_HEIGHT
    above = spare >= 0 and height >= ring.MIN_HEIGHT + _MIN_PANES_HEIGHT
    if beside and (width >= _DESKTOP_WIDTH or not above):
        board = ring.ring_beside_panes(squares, width, height)
        return Layout(*size.region.split_vertical(board.size.width), board, touch=False)
    if above:
        lines = 33 if height >= 47 else 24 if height >= 32 else ring.MIN_HEIGHT
        board = ring.ring_above_panes(squares, width, lines)
        return Layout(*size.region.split_horizontal(lines), board)
    if height >= _STRIP_BOARD_HEIGHT + _MIN_PANES_HEIGHT:
        lines = max(_STRIP_BOARD_HEIGHT, height * 3 // 5)
        return Layout(*size.region.split_horizontal(lines))
    if width >= MIN_WINDOW.width + PANES_WIDTH:
        return Layout(*size.region.split_vertical(width - max(PANES_WIDTH, width * 3 // 10)))
    return Layout(size.region)
