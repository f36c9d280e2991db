"""Dice, in three sizes."""

from collections.abc import Sequence

from textual.geometry import Region

from passgo.tui.board.presenter import Die
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Span, bold, cells

# Where the pips are, on a grid read as a page: 0 1 2, 3 4 5, 6 7 8.
_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
_WIDTHS = {3: 7, 5: 9}


def draw_dice(canvas: Canvas, area: Region, dice: Sequence[Die]) -> None:
    """Draw the dice side by side in an area that is 1, 3 or 5 lines high."""
    if area.height == 1:
        canvas.centre(area, area.y, dice_line(dice))
        return
    width = _WIDTHS[area.height]
    left = area.x + (area.width - len(dice) * (width + 3) + 3) // 2
    for index, die in enumerate(dice):
        _large(canvas, Region(left + index * (width + 3), area.y, width, area.height), die)


def dice_line(dice: Sequence[Die]) -> list[Span]:
    faces = [Span(f" {die.face} ", "", die.fill, True) for die in dice]
    return [span for face in faces for span in (Span(" "), face)][1:]


def _large(canvas: Canvas, area: Region, die: Die) -> None:
    if area.height == 5:  # half a line above and below makes it square
        canvas.half_line(area.x, area.y, area.width, die.fill, upper=False)
        canvas.half_line(area.x, area.bottom - 1, area.width, die.fill, upper=True)
        area = area.shrink((1, 0, 1, 0))
    canvas.fill(area, die.fill, "")
    x, y = area.x + area.width // 2, area.y + area.height // 2
    if die.face in _PIPS:
        for pip in _PIPS[int(die.face)]:
            row, column = divmod(int(pip), 3)
            canvas.write(x + (column - 1) * 2, y + row - 1, "●")
        return
    text = str(die.face)
    words = [text] if cells(text) <= area.width else text.split()[:3]
    for row, word in enumerate(words, y - len(words) // 2):
        canvas.centre(area, row, bold(word))
