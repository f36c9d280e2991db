"""What the dialogs draw with: a sheet that a function paints, tabs, and scrolling."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region, Size, clamp

from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, Span, bold, cells, clip, muted, spans, wrap

Action = Callable[[], object]


class Sheet(CanvasWidget):
    """The body of a dialog. The wheel is reported with the column that it turned over."""

    DEFAULT_CSS = "Sheet { height: 1fr; }"
    paper = "bar"

    def __init__(
        self,
        painter: Callable[[Canvas], None],
        wheel: Callable[[int, int], None],
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.painter, self.wheel = painter, wheel

    def paint(self, canvas: Canvas) -> None:
        self.painter(canvas)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheel(1, event.x)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheel(-1, event.x)


class Window:
    """The part of a long list that is in sight."""

    def __init__(self, moved: Action) -> None:
        self.top = 0
        self._moved = moved
        self._followed: tuple[int | None, Size] | None = None

    def scroll(self, rows: int) -> None:
        self.top += rows
        self._moved()

    def show(self, canvas: Canvas, area: Region, whole: Canvas, cursor: int | None = None) -> None:
        """Copy the part of a tall canvas that is in sight into the area, with its clicks.

        It scrolls to the cursor's row when that has moved, or the area has changed.
        """
        if cursor is not None and (cursor, area.size) != self._followed:
            self.top = clamp(self.top, cursor - area.height + 1, cursor)
        self._followed = (cursor, area.size)
        self.top = clamp(self.top, 0, max(0, whole.height - area.height))
        whole.rows = whole.rows[self.top : self.top + area.height]
        canvas.paste(area.x, area.y, whole)
        for spot, then in whole.hotspots:
            canvas.on_click(spot.translate((area.x, area.y - self.top)).intersection(area), then)
        self._paint_bar(canvas, area, whole.height)

    def _paint_bar(self, canvas: Canvas, area: Region, total: int) -> None:
        """Draw a scroll bar in the area's last column, if the list is longer than the area."""
        if total <= area.height or area.height < 3:
            return
        x, track = area.right - 1, area.height - 2
        length = max(1, track * area.height // total)
        start = round((track - length) * self.top / (total - area.height))
        for offset in range(track):
            held = start <= offset < start + length
            canvas.write(x, area.y + 1 + offset, muted("█") if held else Span("│", "rule"))
        halves = Region(x, area.y, 1, area.height).split_horizontal(area.height // 2)
        for half, y, arrow, sign in zip(
            halves, (area.y, area.bottom - 1), "▲▼", (-1, 1), strict=True
        ):
            canvas.write(x, y, Span(arrow, "gold"))
            canvas.on_click(half, partial(self.scroll, sign * track))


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


def wrapped(lines: Sequence[Line], width: int) -> list[list[Span]]:
    return [row for line in lines for row in wrap(line, width)]


def rule(canvas: Canvas, y: int) -> None:
    canvas.write(0, y, Span("─" * canvas.width, "rule"))


def paint_tabs(
    canvas: Canvas,
    x: int,
    labels: Sequence[Line],
    chosen: int,
    choose: Callable[[int], object],
    hint: str = "",
) -> None:
    """Draw tabs on the first line and a rule on the second, which is heavy under the chosen one."""
    rule(canvas, 1)
    for index, label in enumerate(labels):
        parts = [Span(" "), *spans(label), Span(" ")]
        if index == chosen:
            parts = [Span(part.text, fill="gold", bold=True) for part in parts]
            canvas.write(x, 1, Span("━" * cells(parts), "gold"))
        end = canvas.write(x, 0, parts)
        canvas.on_click(Region(x, 0, end - x, 2), partial(choose, index))
        x = end
    if x + cells(hint) < canvas.width:
        write_right(canvas, canvas.width, 0, bold(hint, "gold"))


def key_hints(width: int, *hints: tuple[str, str]) -> list[Span]:
    """Keys and what they do, as many as fit on one line."""
    line: list[Span] = []
    for key, does in hints:
        more = [Span("  " if line else ""), bold(key, "gold"), muted(f" {does}")]
        if cells([*line, *more]) <= width:
            line += more
    return line


def small_button(text: str, enabled: bool = True) -> Span:
    return Span(f" {text} ", fill="button", bold=True) if enabled else Span(f" {text} ", "rule")
