"""The board's geometry: a ring of any number of squares, as large as the window allows."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from textual.geometry import Region, Size

Side = Literal["bottom", "left", "top", "right", "corner"]

PANES_WIDTH = 24  # the least that the players, hand and log need
NARROWEST_SQUARE = 4
SHALLOWEST_SQUARE = 3  # of the top and bottom rows: a line each for name, owner and rent
MIN_HEIGHT = 22
_NARROWEST_CORNER, _MIN_CENTRE_WIDTH, _WIDEST_PANES = 5, 35, 44


class Ring(NamedTuple):
    squares: tuple[Region, ...]  # clockwise from GO, at the bottom right
    centre: Region
    size: Size

    def side(self, square: int) -> Side:
        quarter, step = divmod(square, len(self.squares) // 4)
        sides: tuple[Side, ...] = ("bottom", "left", "top", "right")
        return sides[quarter] if step else "corner"

    def towards(self, square: int, dx: int, dy: int, among: list[int]) -> int:
        """The square that an arrow key leads to: the same one, if none lies that way."""
        x, y = self._middle(square)
        costs = {}
        for other in among:
            there = self._middle(other)
            across, down = there[0] - x, 2 * (there[1] - y)  # a cell is twice as tall as wide
            if (ahead := across * dx + down * dy) > 0:
                costs[other] = ahead + 100 * abs(across * dy + down * dx)
        return min(costs, key=costs.__getitem__, default=square)

    def _middle(self, square: int) -> tuple[float, float]:
        """A row counts as level with its corners, even where it is deeper than they are."""
        corner = square - square % (len(self.squares) // 4)
        level = corner if self.side(square) in ("top", "bottom") else square
        return self.squares[square].center[0], self.squares[level].center[1]


def min_width(squares: int) -> int:
    between = squares // 4 - 1
    return between * _narrowest_square(between) + 2 * _NARROWEST_CORNER


@lru_cache(32)
def ring_beside_panes(squares: int, width: int, height: int) -> Ring:
    """The ring of this height in a window of this width, leaving room for the panes."""
    between = squares // 4 - 1
    board = width - min(_WIDEST_PANES, max(PANES_WIDTH, width * 3 // 10))
    middle = _middle_width(between, board)
    corner = (board - middle) // 2
    if corner < 10:  # a long board takes what it needs from the panes
        corner = min(10, (width - PANES_WIDTH - middle) // 2)
    depth = 2 if height < 26 else 4 if height < 44 else 5 if height < 52 else 8
    return _ring(_edges(between, corner, middle, corner), _rows(between, height, depth))


@lru_cache(32)
def ring_above_panes(squares: int, width: int, height: int) -> Ring:
    """The ring that fills this size."""
    between = squares // 4 - 1
    middle = _middle_width(between, width)
    corner = (width - middle) // 2
    xs = _edges(between, corner, middle, width - middle - corner)
    depth = min(SHALLOWEST_SQUARE, (height - 18) // 2)
    return _ring(xs, _edges(between, depth, height - 2 * depth, depth))


def _ring(xs: list[int], ys: list[int]) -> Ring:
    last, height = len(xs) - 2, ys[-1]
    places = [
        *((last - step, last) for step in range(last)),
        *((0, last - step) for step in range(last)),
        *((step, 0) for step in range(last)),
        *((last, step) for step in range(last)),
    ]
    # Between low corners, the top and bottom rows take their last line from the centre.
    top, bottom = max(ys[1], SHALLOWEST_SQUARE), min(ys[-2], height - SHALLOWEST_SQUARE)
    columns, rows = list(pairwise(xs)), list(pairwise(ys))
    regions = []
    for x, y in places:
        (left, right), (upper, lower) = columns[x], rows[y]
        if 0 < x < last:
            upper, lower = (bottom, height) if y else (0, top)
        regions.append(Region.from_corners(left, upper, right, lower))
    centre = Region.from_corners(xs[1], top, xs[-2], bottom)
    return Ring(tuple(regions), centre, Size(xs[-1], height))


def _narrowest_square(between: int) -> int:
    return max(NARROWEST_SQUARE, ceil(_MIN_CENTRE_WIDTH / between))


def _middle_width(between: int, board: int) -> int:
    return between * max(_narrowest_square(between), (board - 2 * min(24, board // 6)) // between)


def _rows(between: int, height: int, corner: int) -> list[int]:
    room = height - 2 * corner
    square = room // between
    # Squares of one height look best, but not at the price of one-line squares or a small centre.
    even = square > 1 and square * between >= 16 and room - square * between <= 8
    centre = square * between if even else room
    top = (height - centre) // 2
    return _edges(between, top, centre, height - centre - top)


def _edges(between: int, first: int, middle: int, last: int) -> list[int]:
    inner = [first + middle * step // between for step in range(between + 1)]
    return [0, *inner, first + middle + last]
