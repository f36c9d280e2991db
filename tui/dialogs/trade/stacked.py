"""The trade dialog's layout on a small window: one list, with a switch between the two sides."""

from collections.abc import Iterator
from functools import partial

from textual.geometry import Region

from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import Painter, paint_spaced, wrapped, write_lines
from passgo.tui.widgets.text import Line, bold, fitting, muted, plain

Part = tuple[int, int, Painter]  # its rows, the lines that each takes, and what paints it

SWITCH_ROWS = 2


def paint_switch(canvas: Canvas, editor: TradeEditor) -> None:
    """A draft lists one side at a time. These two buttons say which, and what each holds."""
    negotiation, draft = editor.negotiation, editor.draft
    area = Region(0, 0, canvas.width, SWITCH_ROWS)
    for side, half in enumerate(area.split_vertical(canvas.width // 2)):
        shown, picked = side == draft.side, len(draft.baskets[side])
        words = ("You give", "You get")[side] + f" ({picked})" * bool(picked)
        name = negotiation.view.players[negotiation.seats[side]].name
        has = plain(editor.heading(side).right)
        canvas.fill(half, "gold" if shown else "button", "")
        canvas.centre(half, 0, bold(f"[{words}]" if shown else (f"← {words}", f"{words} →")[side]))
        canvas.centre(half, 1, fitting(half.width, f"{name} {has}", has))
        canvas.on_click(half, partial(editor.edit, partial(draft.point, side, draft.row)))


def stacked_rows(editor: TradeEditor, width: int, pitch: int) -> int:
    return sum(rows * each for rows, each, _ in _parts(editor, width, pitch))


def paint_stacked(canvas: Canvas, editor: TradeEditor, pitch: int) -> None:
    top = 0
    for rows, each, painter in _parts(editor, canvas.width, pitch):
        paint_spaced(canvas, top, rows, each, painter)
        top += rows * each


def _parts(editor: TradeEditor, width: int, pitch: int) -> Iterator[Part]:
    """An offer shows both of its sides, so that nobody accepts half of one."""
    if editor.negotiation.offer:
        for side in (0, 1):
            yield 1, 1, partial(_paint_heading, editor, side)
            yield editor.rows(side), 1, partial(editor.paint_goods, side=side)
    else:
        side = editor.draft.side
        yield editor.rows(side), pitch, partial(editor.paint_goods, side=side)
    for name, effects in editor.effects():
        if effects:
            heading: Line = [muted("── For "), name, muted(" ──")]
            lines = wrapped([heading, *effects], width)
            yield len(lines), 1, partial(write_lines, lines=lines)


def _paint_heading(editor: TradeEditor, side: int, canvas: Canvas) -> None:
    canvas.fill(canvas.area, "tile")
    canvas.justify(canvas.area, 0, editor.heading(side))
