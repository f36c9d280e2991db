"""The layout of the trade dialog under its tabs: two lists of goods, the effects and the notes."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.dialogs.trade.summary import LEAST_ROWS, effect_rows, paint_effects
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import ScrollSheet, Sheet, rule, wrapped, write_wrapped
from passgo.tui.widgets.text import Line, Span


class TradeBody(Vertical):
    def __init__(self, editor: Callable[[], TradeEditor], notes: Callable[[], list[Line]]) -> None:
        super().__init__()
        self.editor, self.notes = editor, notes
        self.lists = [self._list(0), self._list(1)]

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

    def _list(self, side: int) -> ScrollSheet:
        return ScrollSheet(
            lambda canvas: self.editor().paint_goods(canvas, side),
            lambda _: self.editor().rows(side),
        )

    def _paint_heading(self, side: int, canvas: Canvas) -> None:
        canvas.justify(canvas.area, 0, self.editor().heading(side))

    def _foot_rows(self, width: int) -> int:
        notes = max(LEAST_ROWS, len(wrapped(self.notes(), width)))
        return 1 + notes + (not self.editor().negotiation.offer)

    def _paint_foot(self, canvas: Canvas) -> None:
        rule(canvas, 0)
        canvas.write(canvas.width // 2, 0, Span("┴", "rule"))
        write_wrapped(canvas, canvas.area.shrink((1, 0, 0, 0)), self.notes())
        if not self.editor().negotiation.offer:
            canvas.centre(canvas.area, canvas.height - 1, self.editor().hints(canvas.width))
