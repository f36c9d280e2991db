"""Widgets that a function paints, with or without scrolling, and helpers for painting them."""

from collections.abc import Callable, Sequence

from textual import events
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import Action
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Row, Span, cells, clip, spans, wrap

Painter = Callable[[Canvas], object]
Rows = Callable[[int], int]  # the height that is needed at a width


class Sheet(CanvasWidget):
    """It is as tall as `rows`, or else fills the room. `wheel` gets -1 or 1, and the column."""

    DEFAULT_CSS = read_styles(__file__)
    SCOPED_CSS = False  # the file also styles ScrollSheet
    paper = "bar"

    def __init__(
        self,
        painter: Painter,
        wheel: Callable[[int, int], None] = lambda rows, x: None,
        id: str | None = None,
        *,
        rows: Rows | int | None = None,
    ) -> None:
        super().__init__(id=id)
        self.painter, self.wheel = painter, wheel
        self._rows = rows if callable(rows) else lambda width: rows or 0
        self._measured = 0
        self.set_class(rows is not None, "measured")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._measured = self._rows(width) if width else 0
        return self._measured

    def redraw(self) -> None:
        if self.size.width and self._rows(self.size.width) != self._measured:
            self.refresh(layout=True)
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        self.painter(canvas)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheel(1, event.x)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheel(-1, event.x)


class ScrollSheet(VerticalScroll, can_focus=False):
    """A sheet that scrolls when it needs more rows than there is room for."""

    def __init__(
        self, painter: Painter, rows: Rows, *, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(Sheet(painter, rows=rows), id=id, classes=classes)
        self._cursor: int | None = None
        self._listed: object = None

    def scroll_rows(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def show_cursor(self, row: int | None, listed: object = None) -> None:
        """Scroll to the row if it, or what is `listed`, is a new one; and again after a resize."""
        if (row, listed) != (self._cursor, self._listed):
            self._cursor, self._listed = row, listed
            self._scroll_to_cursor()
            self.call_after_refresh(self._scroll_to_cursor)  # the sheet may be about to grow

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    def _scroll_to_cursor(self) -> None:
        if self._cursor is not None and self.size:
            self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, immediate=True)


def paint_spaced(canvas: Canvas, top: int, rows: int, pitch: int, painter: Painter) -> None:
    """Have the painter draw a list of one-line rows, and give each row `pitch` lines."""
    listed = Canvas(canvas.width, rows, "bar")
    painter(listed)
    for row, line in enumerate(listed.rows):
        padding = [(" ", line[0][1])] * canvas.width
        for y in range(top + row * pitch, min(canvas.height, top + (row + 1) * pitch)):
            canvas.rows[y] = list(padding if (y - top) % pitch else line)
    for (x, row, width, height), then in listed.hotspots:
        canvas.on_click(Region(x, top + row * pitch, width, height * pitch), then)


def link(canvas: Canvas, x: int, y: int, line: Line, then: Action) -> int:
    """Write a line that can be clicked, and return the column after it."""
    end = canvas.write(x, y, line)
    canvas.on_click(Region(x, y, end - x, 1), then)
    return end


def write_right(canvas: Canvas, right: int, y: int, line: Line) -> None:
    canvas.write(right - cells(line), y, line)


def write_wrapped(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    """Fill the area with the lines, wrapped. What does not fit ends in an ellipsis."""
    rows = wrapped(lines, area.width)
    if 0 < area.height < len(rows):
        rows[area.height - 1] = clip([*rows[area.height - 1], " …"], area.width)
    for y, row in enumerate(rows[: max(0, area.height)], area.y):
        canvas.write(area.x, y, row)


def write_lines(canvas: Canvas, lines: Sequence[Line], top: int = 0) -> None:
    for y, line in enumerate(lines, top):
        canvas.write(0, y, line)


def lines_sheet(lines: Callable[[int], Sequence[Line]]) -> Sheet:
    """A sheet of the lines for a width, wrapped, and as tall as they are."""
    return Sheet(
        lambda canvas: write_lines(canvas, wrapped(lines(canvas.width), canvas.width)),
        rows=lambda width: len(wrapped(lines(width), width)),
    )


def wrapped(lines: Sequence[Line], width: int) -> list[list[Span]]:
    return [row for line in lines for row in wrap(line, width)]


def justified(row: Row, width: int) -> list[Line]:
    """The row as one line if both its parts fit, and otherwise as a line for each."""
    gap = width - cells(row.left) - cells(row.right)
    if gap > 0:
        return [[*spans(row.left), Span(" " * gap), *spans(row.right)]]
    return [part for part in row if cells(part)]


def rule(canvas: Canvas, y: int) -> None:
    canvas.write(0, y, Span("─" * canvas.width, "rule"))


def warning(sentence: str) -> Span:
    return Span(f"! {sentence}", "loss")


def small_button(text: str, enabled: bool = True) -> Span:
    return Span(f" {text} ", fill="button", bold=True) if enabled else Span(f" {text} ", "rule")
