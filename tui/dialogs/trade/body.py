"""The layout of the trade dialog under its tabs: two lists of goods, the effects and the notes."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.dialogs.trade.summary import effect_rows, note_rows, paint_effects, paint_notes
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import ScrollSheet, Sheet
from passgo.tui.widgets.text import Line


class TradeBody(Vertical):
    def __init__(self, editor: Callable[[], TradeEditor], notes: Callable[[], list[Line]]) -> None:
        super().__init__()
        self.editor, self.notes = editor, notes
        self.lists = [
            ScrollSheet(partial(self._paint_goods, side), partial(self._goods_rows, side))
            for side in (0, 1)
        ]

    def compose(self) -> ComposeResult:
        with Horizontal(id="sides"):
            for side, goods in enumerate(self.lists):
                heading = Sheet(partial(self._paint_heading, side), rows=1)
                yield Vertical(heading, goods, id=f"side-{side}")
        yield ScrollSheet(
            lambda canvas: paint_effects(canvas, self.editor().effects()),
            lambda width: effect_rows(self.editor().effects(), width),
            id="effects",
        )
        yield Sheet(self._paint_foot, rows=self._foot_rows)

    def scroll_rows(self, rows: int) -> None:
        for part in self.query(ScrollSheet):
            part.scroll_rows(rows)

    def show_cursor(self) -> None:
        for side, goods in enumerate(self.lists):
            goods.show_cursor(self.editor().cursor(side))

    def _paint_heading(self, side: int, canvas: Canvas) -> None:
        canvas.justify(canvas.area, 0, self.editor().heading(side))

    def _paint_goods(self, side: int, canvas: Canvas) -> None:
        self.editor().paint_goods(canvas, side)

    def _goods_rows(self, side: int, width: int) -> int:
        return self.editor().rows(side)

    def _foot_rows(self, width: int) -> int:
        return note_rows(self.notes(), width) + (not self.editor().negotiation.offer)

    def _paint_foot(self, canvas: Canvas) -> None:
        paint_notes(canvas, self.notes())
        if not self.editor().negotiation.offer:
            canvas.centre(canvas.area, canvas.height - 1, self.editor().hints(canvas.width))
