"""The layout of the trade dialog under its tabs: two lists of goods, the effects and the notes."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.dialogs.trade.stacked import SWITCH_ROWS, paint_stacked, paint_switch, stacked_rows
from passgo.tui.dialogs.trade.summary import LEAST_ROWS, effect_rows, paint_effects
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import ScrollSheet, Sheet, rule, wrapped, write_wrapped
from passgo.tui.widgets.text import Line, Span
from passgo.tui.widgets.window import shape_of


class TradeBody(Vertical):
    def __init__(self, editor: Callable[[], TradeEditor], notes: Callable[[], list[Line]]) -> None:
        super().__init__()
        self.editor, self.notes = editor, notes
        self.lists = [self._list(0), self._list(1)]
        self.stacked = ScrollSheet(
            lambda canvas: paint_stacked(canvas, self.editor(), shape_of(self).pitch),
            lambda width: stacked_rows(self.editor(), width, shape_of(self).pitch),
            id="stacked",
        )

    def compose(self) -> ComposeResult:
        yield Sheet(
            lambda canvas: paint_switch(canvas, self.editor()), id="switch", rows=self._switch_rows
        )
        yield self.stacked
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
        editor = self.editor()
        row = editor.cursor(editor.draft.side)
        self.stacked.show_cursor(
            (row or 0) * shape_of(self).pitch, (editor, editor.draft.side, row)
        )

    def _list(self, side: int) -> ScrollSheet:
        return ScrollSheet(
            lambda canvas: self.editor().paint_goods(canvas, side),
            lambda _: self.editor().rows(side),
        )

    def _paint_heading(self, side: int, canvas: Canvas) -> None:
        canvas.justify(canvas.area, 0, self.editor().heading(side))

    def _switch_rows(self, width: int) -> int:
        return 0 if self.editor().negotiation.offer else SWITCH_ROWS + (not shape_of(self).short)

    def _foot_rows(self, width: int) -> int:
        least = 1 if shape_of(self).short else LEAST_ROWS
        return 1 + max(least, len(wrapped(self.notes(), width))) + self._shows_hints

    @property
    def _shows_hints(self) -> bool:
        return not self.editor().negotiation.offer and not shape_of(self).short

    def _paint_foot(self, canvas: Canvas) -> None:
        rule(canvas, 0)
        if not shape_of(self).small:
            canvas.write(canvas.width // 2, 0, Span("┴", "rule"))
        write_wrapped(canvas, canvas.area.shrink((1, 0, 0, 0)), self.notes())
        if self._shows_hints:
            canvas.centre(canvas.area, canvas.height - 1, self.editor().hints(canvas.width))
