"""The board's geometry where no ring fits: a strip of a few squares, or all of them in columns."""

from textual.geometry import Region, Size

from passgo.tui.board.ring import NARROWEST_SQUARE, SHALLOWEST_SQUARE

_WANTED_SQUARES = 14  # one behind the token, its own, and as far as two dice reach


def strip(squares: int, size: Size, token: int, selected: int | None) -> dict[int, Region]:
    """The squares around and ahead of the token, or around a selected one that lies beyond them."""
    width = max(NARROWEST_SQUARE, size.width // _WANTED_SQUARES)
    count = min(squares, size.width // width)
    first = token - 1
    if selected is not None and (selected - first) % squares >= count:
        first = selected - count // 2
    left = (size.width - count * width) // 2
    height = min(5, max(SHALLOWEST_SQUARE, size.height - 14))
    return {
        (first + step) % squares: Region(left + step * width, 0, width, height)
        for step in range(count)
    }


def columns(squares: int, size: Size) -> dict[int, Region]:
    """Every square, with a column for each side of the board."""
    rows, width = squares // 4, size.width // 4
    height = 2 if size.height >= 2 * rows + 4 else 1
    return {
        at: Region(at // rows * width, at % rows * height, width, height) for at in range(squares)
    }
