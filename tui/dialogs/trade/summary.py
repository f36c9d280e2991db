"""The part of the trade dialog that shows the trade's effects on each side."""

from collections.abc import Sequence

from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import rule, wrapped, write_wrapped
from passgo.tui.widgets.text import Line, Span, muted

Effects = Sequence[tuple[Span, Sequence[Line]]]  # each side's name, and the effects on them

LEAST_ROWS = 2  # kept for effects and for notes, so that the goods do not jump as they change


def effect_rows(sides: Effects, width: int) -> int:
    return 1 + max(LEAST_ROWS, *(len(wrapped(lines, _side_width(width))) for _, lines in sides))


def paint_effects(canvas: Canvas, sides: Effects) -> None:
    middle = canvas.width // 2
    rule(canvas, 0)
    for y in range(canvas.height):
        canvas.write(middle, y, Span("│" if y else "┼", "rule"))
    for x, (name, lines) in zip((0, middle + 2), sides, strict=True):
        if lines:
            canvas.write(x + 1, 0, [muted(" For "), name, " "])
        write_wrapped(canvas, Region(x, 1, _side_width(canvas.width), canvas.height - 1), lines)


def _side_width(width: int) -> int:
    return max(1, (width - 3) // 2)
