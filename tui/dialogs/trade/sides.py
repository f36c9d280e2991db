"""The two sides of a trade, laid out over what it would do and what is said of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import Window, wrapped, write_wrapped
from passgo.tui.widgets.text import Line, Row, Span, muted

_GUTTER = 3
_LEAST_ROWS = 5  # of a long list of goods, however much there is to say
_NOTE_ROWS = 2  # kept for each kind of note, so that the list does not jump as they come and go


class Side(NamedTuple):
    heading: Row
    goods: Callable[[int], Canvas]  # draws them all, in so many columns
    owner: Span  # the name of whoever gives the goods, and bears the effects
    effects: Sequence[Line]
    window: Window
    cursor: int | None = None  # a row to keep in sight


def paint_sides(
    canvas: Canvas, area: Region, sides: Sequence[Side], notes: Sequence[Line], goods: int
) -> None:
    """`goods` is how many the longer side lists."""
    width = (area.width - _GUTTER) // 2
    note_rows = max(_NOTE_ROWS, len(wrapped(notes, area.width)))
    effect_rows = max(_NOTE_ROWS, *(len(wrapped(side.effects, width)) for side in sides))
    spare = area.height - note_rows - 3  # a heading and two rules
    rows = max(min(goods, _LEAST_ROWS), spare - effect_rows)
    above, below = area.y + 1 + rows, area.bottom - note_rows - 1
    middle = area.x + width + 1
    for y in range(area.y, below):
        canvas.write(middle, y, Span("│", "rule"))
    for y, joint in ((above, "┼"), (below, "┴")):
        canvas.write(area.x, y, Span("─" * (width + 1) + joint + "─" * area.width, "rule"))
    for x, side in zip((area.x, area.right - width), sides, strict=True):
        canvas.justify(Region(x, area.y, width, 1), area.y, side.heading)
        _paint_goods(canvas, Region(x, area.y + 1, width, rows), side)
        if side.effects:
            canvas.write(x + 1, above, [muted(" For "), side.owner, " "])
        write_wrapped(canvas, Region(x, above + 1, width, below - above - 1), side.effects)
    write_wrapped(canvas, Region(area.x, below + 1, area.width, note_rows), notes)


def _paint_goods(canvas: Canvas, area: Region, side: Side) -> None:
    goods = side.goods(area.width)
    if goods.height > area.height:
        goods = side.goods(area.width - 2)  # leave room for the bar
    side.window.show(canvas, area, goods, side.cursor)
