"""The board's geometry: a ring of any number of squares, as large as the window allows."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from textual.geometry import Region, Size

Side = Literal["bottom", "left", "top", "right", "corner"]

PANES_WIDTH = 24  # the least that the players, hand and log need
_NARROWEST_SQUARE, _NARROWEST_CORNER = 4, 8
_MIN_CENTRE = Size(35, 14)


class Ring(NamedTuple):
    squares: tuple[Region, ...]  # clockwise from GO, at the bottom right
    centre: Region
    width: int

    def side(self, square: int) -> Side:
        quarter, step = divmod(square, len(self.squares) // 4)
        sides: tuple[Side, ...] = ("bottom", "left", "top", "right")
        return sides[quarter] if step else "corner"

    def towards(self, square: int, dx: int, dy: int, among: list[int]) -> int:
        """The square that an arrow key leads to: the same one, if none lies that way."""
        x, y = self.squares[square].center
        costs = {}
        for other in among:
            there = self.squares[other].center
            across, down = there[0] - x, 2 * (there[1] - y)  # a cell is twice as tall as wide
            if (ahead := across * dx + down * dy) > 0:
                costs[other] = ahead + 100 * abs(across * dy + down * dx)
        return min(costs, key=costs.__getitem__, default=square)


def min_window(squares: int) -> Size:
    between = squares // 4 - 1
    return Size(max(80, between * _NARROWEST_SQUARE + 2 * _NARROWEST_CORNER + PANES_WIDTH), 24)


@lru_cache(32)
def ring_for(squares: int, width: int, height: int) -> Ring:
    """The ring of this height in a window of this width, leaving room for the panes."""
    between = squares // 4 - 1
    xs, ys = _columns(between, width), _rows(between, height)
    last = between + 1
    places = [
        *((last - step, last) for step in range(last)),
        *((0, last - step) for step in range(last)),
        *((step, 0) for step in range(last)),
        *((last, step) for step in range(last)),
    ]
    columns, rows = list(pairwise(xs)), list(pairwise(ys))
    regions = tuple(
        Region.from_corners(columns[x][0], rows[y][0], columns[x][1], rows[y][1]) for x, y in places
    )
    return Ring(regions, Region.from_corners(xs[1], ys[1], xs[-2], ys[-2]), xs[-1])


def _columns(between: int, width: int) -> list[int]:
    board = width - min(52, max(PANES_WIDTH, width * 3 // 10))
    least = max(_NARROWEST_SQUARE, ceil(_MIN_CENTRE.width / between))
    square = max(least, (board - 2 * min(20, board // 6)) // between)
    corner = (board - between * square) // 2
    if corner < 10:  # a long board takes what it needs from the panes
        corner = min(10, (width - PANES_WIDTH - between * square) // 2)
    return _edges(between, corner, between * square, corner)


def _rows(between: int, height: int) -> list[int]:
    corner = 2 if height < 26 else 4 if height < 44 else 5
    room = height - 2 * corner
    square = room // between
    # Squares of one height look best, but not at the price of one-line squares or a small centre.
    even = square > 1 and square * between >= _MIN_CENTRE.height and room - square * between <= 8
    centre = square * between if even else room
    top = (height - centre) // 2
    return _edges(between, top, centre, height - centre - top)


def _edges(between: int, first: int, middle: int, last: int) -> list[int]:
    inner = [first + middle * step // between for step in range(between + 1)]
    return [0, *inner, first + middle + last]
